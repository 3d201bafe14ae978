//! Plankton: energy in a grid of cells, which regrows in the light, spreads and drifts.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::{UVec3, Vec2, Vec3, Vec3Swizzles};

use super::flow_noise::FlowNoise;
use crate::scenario::{Plankton, Scenario};
use crate::sim::components::{ActiveScenario, MAX_COUNTER};
use crate::sim::ecology::energy::{
    EnergyCounters, FixedEnergy, fixed_to_f64, scale_fixed, to_fixed,
};
use crate::sim::environment::Basin;
use crate::sim::lifecycle::{
    InvalidValue, MechanismAppExt, SavedResource, ScenarioChange, check_range,
};
use crate::sim::schedule::{Clock, SlowStep, TICKS_PER_SECOND, Tick, TickSet};

/// Seconds between updates of the currents and the patches.
const FLOW_UPDATE_SECONDS: u64 = 10;
/// This fraction of a cell's capacity always reproduces, so that an empty cell recovers.
const SEED_FRACTION: f32 = 0.01;

#[derive(Resource, Clone)]
pub struct PlanktonField {
    config: Plankton,
    nutrients: f32,
    flow_noise: FlowNoise,
    cells: UVec3,
    cell: Vec3,
    stock: Vec<FixedEnergy>,
    properties: Vec<CellProperties>,
    columns: Vec<ColumnFlow>,
}

/// The constant properties of a cell.
#[derive(Clone, Copy)]
struct CellProperties {
    /// The capacity of the cell's water in full light. It is scaled by the fraction of the cell
    /// that is above the seabed.
    full_light_capacity: FixedEnergy,
    light: f32,
}

/// The values shared by all cells of a column.
#[derive(Clone, Copy, Default)]
struct ColumnFlow {
    fertility: f32,
    /// The fraction of a cell's water that crosses its +x and +z faces in a second.
    flow: [f32; 2],
}

impl PlanktonField {
    /// Starts each cell at half its capacity, where logistic growth is fastest.
    fn new(scenario: &Scenario, basin: &Basin, tick: u64) -> Option<Self> {
        let config = scenario.plankton?;
        let cells = UVec3::from_array(config.grid_shape(&scenario.world));
        let cell = basin.size / cells.as_vec3();
        let flow_noise = FlowNoise::new(scenario.seed, basin.size, config.patch);
        let mut plankton = Self {
            config,
            nutrients: scenario.world.nutrients,
            flow_noise,
            cells,
            cell,
            stock: Vec::new(),
            properties: Vec::new(),
            columns: Vec::new(),
        };
        let count = cells.element_product() as usize;
        plankton.properties = (0..count)
            .map(|index| plankton.compute_cell_properties(scenario, basin, index))
            .collect();
        plankton.update_flow(tick / u64::from(TICKS_PER_SECOND));
        plankton.stock = (0..count).map(|index| plankton.capacity(index) / 2).collect();
        Some(plankton)
    }

    pub fn total(&self) -> u128 {
        self.stock.iter().map(|&stock| u128::from(stock)).sum()
    }

    pub fn stock(&self) -> &[FixedEnergy] {
        &self.stock
    }

    /// The maximum sustainable yield in units a second: a quarter of rate times capacity.
    pub fn max_sustainable_yield(&self) -> f64 {
        let capacity = (0..self.stock.len()).map(|index| u128::from(self.capacity(index))).sum();
        fixed_to_f64(capacity) * f64::from(self.config.growth) / 4.0
    }

    #[inline]
    pub fn cell_at(&self, position: Vec3) -> usize {
        let coordinates = (position / self.cell).as_uvec3().min(self.cells - 1);
        ((coordinates.z * self.cells.x + coordinates.x) * self.cells.y + coordinates.y) as usize
    }

    /// The stock of `cell` as a fraction of its capacity in full light, which `richness` sets.
    #[inline]
    pub fn density(&self, cell: usize) -> f32 {
        self.stock[cell] as f32 / self.properties[cell].full_light_capacity.max(1) as f32
    }

    /// In metres a second, along x and z.
    pub fn current(&self, cell: usize) -> Vec2 {
        Vec2::from(self.columns[cell / self.cells.y as usize].flow) * self.cell.xz()
    }

    /// In energy for each 1,000 m³ of water.
    #[inline]
    pub fn concentration(&self, cell: usize) -> f32 {
        self.density(cell) * self.config.richness
    }

    pub fn stock_mut(&mut self) -> &mut [FixedEnergy] {
        &mut self.stock
    }

    fn cell_coordinates(&self, index: usize) -> UVec3 {
        let (column, y) = (index as u32 / self.cells.y, index as u32 % self.cells.y);
        UVec3::new(column % self.cells.x, y, column / self.cells.x)
    }

    fn compute_cell_properties(
        &self,
        scenario: &Scenario,
        basin: &Basin,
        index: usize,
    ) -> CellProperties {
        const SAMPLE_OFFSETS: [f32; 3] = [1.0 / 6.0, 0.5, 5.0 / 6.0];
        let corner = self.cell_coordinates(index).as_vec3() * self.cell;
        let top = corner.y + self.cell.y;
        let water_height = |x: f32, z: f32| {
            (top - basin.floor(corner + self.cell * Vec3::new(x, 0.0, z))).clamp(0.0, self.cell.y)
        };
        let height = SAMPLE_OFFSETS
            .iter()
            .flat_map(|&x| SAMPLE_OFFSETS.map(|z| water_height(x, z)))
            .sum::<f32>()
            / 9.0;
        // A flat world uses a nominal depth of 10 m.
        let volume = self.cell.x * self.cell.z * if basin.is_flat { 10.0 } else { height };
        CellProperties {
            full_light_capacity: to_fixed(self.config.richness * volume / 1000.0),
            light: scenario.world.light_at(top - height / 2.0),
        }
    }

    fn capacity(&self, index: usize) -> FixedEnergy {
        let (cell, column) = (self.properties[index], self.columns[index / self.cells.y as usize]);
        scale_fixed(cell.full_light_capacity, cell.light * column.fertility * self.nutrients)
    }

    fn update_flow(&mut self, second: u64) {
        let seconds = (second - second % FLOW_UPDATE_SECONDS) as f64;
        let (cell, flow_noise, config) = (self.cell, &self.flow_noise, &self.config);
        let column = |index: usize| {
            let corner = self.cell_coordinates(index).as_vec3() * cell;
            let stream = |x: f32, z: f32| {
                flow_noise.stream_function((corner + cell * Vec3::new(x, 0.0, z)).xz(), seconds)
            };
            let (far_corner_stream, scale) = (stream(1.0, 1.0), config.current / (cell.x * cell.z));
            ColumnFlow {
                fertility: 1.0
                    + config.patchiness * flow_noise.fertility((corner + cell / 2.0).xz(), seconds),
                flow: [
                    (far_corner_stream - stream(1.0, 0.0)) * scale,
                    (stream(0.0, 1.0) - far_corner_stream) * scale,
                ],
            }
        };
        self.columns =
            (0..self.properties.len()).step_by(self.cells.y as usize).map(column).collect();
    }

    /// One second of logistic growth, at `rate_factor` times `growth`.
    fn regrow(&mut self, rate_factor: f32, counters: &mut EnergyCounters) {
        for index in 0..self.stock.len() {
            let (stock, capacity) = (self.stock[index], self.capacity(index));
            let crowding = stock as f32 / capacity.max(1) as f32;
            let change = self.config.growth * rate_factor * (1.0 - crowding);
            if change > 0.0 {
                let grown = scale_fixed(stock + scale_fixed(capacity, SEED_FRACTION), change)
                    .min(capacity.saturating_sub(stock));
                self.stock[index] += grown;
                counters.produced += u128::from(grown);
            } else {
                let decayed = scale_fixed(stock, -change).min(stock.saturating_sub(capacity));
                self.stock[index] -= decayed;
                counters.lost += u128::from(decayed);
            }
        }
    }

    /// One second of diffusion and advection, which conserves the total.
    fn advect_and_diffuse(&mut self) {
        let (cells, before) = (self.cells, self.stock.clone());
        let density: Vec<f32> = (0..before.len()).map(|index| self.density(index)).collect();
        let strides = [cells.y, 1, cells.y * cells.x].map(|stride| stride as usize);
        for index in 0..before.len() {
            let (coordinates, [flow_x, flow_z]) =
                (self.cell_coordinates(index), self.columns[index / strides[0]].flow);
            for (axis, flow) in [flow_x, 0.0, flow_z]
                .into_iter()
                .enumerate()
                .filter(|&(axis, _)| coordinates[axis] + 1 < cells[axis])
            {
                let next = index + strides[axis];
                let upstream = if flow > 0.0 { index } else { next };
                let flux = self.config.diffusion * (density[index] - density[next])
                    + flow * density[upstream];
                let (from, to) = if flux > 0.0 { (index, next) } else { (next, index) };
                // A cell has six faces, so the outflow through each is limited to 1/6 of its stock.
                let moved = scale_fixed(
                    self.properties[index]
                        .full_light_capacity
                        .min(self.properties[next].full_light_capacity),
                    flux.abs(),
                )
                .min(before[from] / 6);
                self.stock[from] -= moved;
                self.stock[to] += moved;
            }
        }
    }
}

impl SavedResource for PlanktonField {
    const TAG: &'static str = "plankton";
    /// The stock of each cell.
    type Saved = Vec<u64>;

    fn save(&self) -> Option<Vec<u64>> {
        Some(self.stock.clone())
    }

    fn restore(&mut self, saved: Option<Vec<u64>>) -> Result<(), InvalidValue> {
        let (stock, cell_count) = (saved.unwrap_or_default(), self.stock.len());
        check_range("cell count", stock.len(), cell_count..=cell_count)?;
        stock.iter().try_for_each(|&stock| check_range("stock", stock, ..MAX_COUNTER))?;
        self.stock = stock;
        Ok(())
    }
}

pub fn plankton_plugin(app: &mut App) {
    init_plankton(app.world_mut());
    let system = grow_plankton.in_set(TickSet::Produce).in_set(SlowStep);
    app.save_resource::<PlanktonField>()
        .add_scenario_hook(apply_scenario_change)
        .add_systems(Tick, system.run_if(resource_exists::<PlanktonField>));
}

fn apply_scenario_change(world: &mut World, change: &ScenarioChange) {
    let &ScenarioChange { before, after, is_same_seabed, .. } = change;
    let has_same_keys =
        (before.plankton, before.world.light) == (after.plankton, after.world.light);
    if before.seed != after.seed {
        init_plankton(world);
    } else if !(is_same_seabed && has_same_keys) {
        rebuild_plankton(world);
    } else if let Some(mut plankton) = world.get_resource_mut::<PlanktonField>() {
        plankton.nutrients = after.world.nutrients;
    }
}

/// Replaces the plankton with the initial field of the active scenario.
fn init_plankton(world: &mut World) {
    world.remove_resource::<PlanktonField>();
    let field = PlanktonField::new(
        &world.resource::<ActiveScenario>().0,
        world.resource(),
        world.resource::<Clock>().0,
    );
    if let Some(field) = field {
        world.resource_mut::<EnergyCounters>().stocked += field.total();
        world.insert_resource(field);
    }
}

/// Rebuilds the field for a new seabed or new keys. Each cell keeps up to twice its capacity.
fn rebuild_plankton(world: &mut World) {
    let old = world.remove_resource::<PlanktonField>();
    init_plankton(world);
    if let Some((old, mut new)) = old.zip(world.get_resource_mut::<PlanktonField>())
        && old.cells == new.cells
    {
        let limit_factor = 2.0 * new.nutrients.max(1.0);
        let old_cells = old.stock.iter().zip(&new.properties);
        new.stock = old_cells
            .map(|(&stock, cell)| stock.min(scale_fixed(cell.full_light_capacity, limit_factor)))
            .collect();
    }
}

pub fn grow_plankton(
    mut plankton: ResMut<PlanktonField>,
    mut counters: ResMut<EnergyCounters>,
    (scenario, clock): (Res<ActiveScenario>, Res<Clock>),
) {
    if !clock.0.is_multiple_of(TICKS_PER_SECOND.into()) {
        return;
    }
    let second = clock.0 / u64::from(TICKS_PER_SECOND);
    if second.is_multiple_of(FLOW_UPDATE_SECONDS) {
        plankton.update_flow(second);
    }
    // Plankton stands for a whole community, whose animals go on growing at night. A mean of 1.
    let rate_factor =
        scenario.world.daylight_at(clock.seconds()).map_or(1.0, |daylight| 0.9 + 0.2 * daylight);
    plankton.regrow(rate_factor, &mut counters);
    plankton.advect_and_diffuse();
}
