//! A dead animal's remains sink as a carcass, and then pass into a grid on the seabed, where they
//! rot.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::{UVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::scenario::{Detritus, Scenario};
use crate::sim::components::{ActiveScenario, AnimalId, Cause, MAX_COUNTER, Position, SpeciesId};
use crate::sim::ecology::energy::{Energy, EnergyCounters, FixedEnergy, scale_fixed};
use crate::sim::ecology::life_history::MassFraction;
use crate::sim::ecology::plankton::grow_plankton;
use crate::sim::environment::Basin;
use crate::sim::lifecycle::{
    InvalidValue, MechanismAppExt, SavedResource, ScenarioChange, check_range,
};
use crate::sim::schedule::{SLOW_STEP_SECONDS, SlowStep, Tick, TickSet};

/// The side of a cell in metres, unless that would exceed `MAX_CELLS_PER_SIDE`.
const CELL_SIDE: f32 = 5.0;
const MAX_CELLS_PER_SIDE: f32 = 512.0;
/// The slow steps in which a carcass on the seabed breaks down.
const BREAKDOWN_STEPS: u8 = 50;

#[derive(Clone, Copy)]
pub struct Carcass {
    /// That of the animal.
    pub id: u64,
    pub position: Vec3,
    /// The species and the mass fraction of a whole body. `None` for the scraps of a kill.
    pub body: Option<(SpeciesId, f32)>,
    energy: FixedEnergy,
    remaining_steps: u8,
}

impl Carcass {
    /// Falls from 1 to 0 while it lies on the seabed.
    pub fn remaining_fraction(&self) -> f32 {
        f32::from(self.remaining_steps) / f32::from(BREAKDOWN_STEPS)
    }
}

#[derive(Resource)]
pub struct DetritusField {
    pub config: Detritus,
    /// In no particular order. Each is independent of the others.
    pub carcasses: Vec<Carcass>,
    /// By cell, in rows along z.
    pub stock: Vec<FixedEnergy>,
    pub cell_size: Vec2,
    shape: UVec2,
    species_count: usize,
}

impl DetritusField {
    fn new(scenario: &Scenario) -> Option<Self> {
        let size = Vec3::from(scenario.world.size).xz();
        let shape = (size / CELL_SIDE).round().clamp(Vec2::ONE, Vec2::splat(MAX_CELLS_PER_SIDE));
        Some(Self {
            config: scenario.detritus?,
            carcasses: Vec::new(),
            stock: vec![0; shape.element_product() as usize],
            cell_size: size / shape,
            shape: shape.as_uvec2(),
            species_count: scenario.species.len(),
        })
    }

    /// The energy in the carcasses and on the seabed.
    pub fn total(&self) -> u128 {
        let energies = self.carcasses.iter().map(|carcass| carcass.energy);
        energies.chain(self.stock.iter().copied()).map(u128::from).sum()
    }

    /// The cell under `position`, or the nearest one.
    #[inline]
    pub fn cell_at(&self, position: Vec3) -> usize {
        let coordinates = (position.xz() / self.cell_size).as_uvec2().min(self.shape - 1);
        (coordinates.y * self.shape.x + coordinates.x) as usize
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedCarcass {
    id: u64,
    position: [f32; 3],
    body: Option<(u16, f32)>,
    energy: u64,
    remaining_steps: u8,
}

impl SavedResource for DetritusField {
    const TAG: &'static str = "detritus";
    /// The stock of each cell, and the carcasses in order of id.
    type Saved = (Vec<u64>, Vec<SavedCarcass>);

    fn save(&self) -> Option<Self::Saved> {
        let save_carcass = |&Carcass { id, position, body, energy, remaining_steps }| {
            let body = body.map(|(SpeciesId(species), mass_fraction)| (species, mass_fraction));
            SavedCarcass { id, position: position.into(), body, energy, remaining_steps }
        };
        let mut carcasses = Vec::from_iter(self.carcasses.iter().map(save_carcass));
        carcasses.sort_unstable_by_key(|carcass| carcass.id);
        Some((self.stock.clone(), carcasses))
    }

    fn restore(&mut self, saved: Option<Self::Saved>) -> Result<(), InvalidValue> {
        let ((stock, carcasses), cell_count) = (saved.unwrap_or_default(), self.stock.len());
        check_range("cell count", stock.len(), cell_count..=cell_count)?;
        stock.iter().try_for_each(|&stock| check_range("stock", stock, ..MAX_COUNTER))?;
        self.stock = stock;
        for SavedCarcass { id, position, body, energy, remaining_steps } in carcasses {
            position.iter().try_for_each(|&value| check_range("position", value, 0.0..=1e6))?;
            check_range("energy", energy, ..MAX_COUNTER)?;
            check_range("remaining_steps", remaining_steps, 1..=BREAKDOWN_STEPS)?;
            if let Some((species, mass_fraction)) = body {
                check_range("species", usize::from(species), ..self.species_count)?;
                check_range("mass_fraction", mass_fraction, 0.0..=1.0)?;
            }
            let body = body.map(|(species, mass_fraction)| (SpeciesId(species), mass_fraction));
            self.carcasses.push(Carcass {
                id,
                position: position.into(),
                body,
                energy,
                remaining_steps,
            });
        }
        Ok(())
    }
}

/// Its death hook takes over the remains that the energy plugin's has counted as lost.
pub fn detritus_plugin(app: &mut App) {
    if let Some(field) = DetritusField::new(app.world().resource::<ActiveScenario>()) {
        app.insert_resource(field);
    }
    let system = advance_detritus.in_set(TickSet::Produce).after(grow_plankton).in_set(SlowStep);
    app.save_resource::<DetritusField>()
        .add_death_hook(leave_carcass)
        .add_scenario_hook(apply_scenario_change)
        .add_systems(Tick, system.run_if(resource_exists::<DetritusField>));
}

fn leave_carcass(animal: &mut EntityWorldMut, cause: Cause) {
    if matches!(cause, Cause::Removed | Cause::Fishing)
        || !animal.world().contains_resource::<DetritusField>()
    {
        return;
    }
    let (Some(&AnimalId(id)), Some(&species), Some(&Position(position))) =
        (animal.get(), animal.get(), animal.get())
    else {
        return;
    };
    let energy = animal.get().map_or(0, Energy::total);
    let body =
        (cause != Cause::Predation).then(|| (species, MassFraction::value_or_adult(animal.get())));
    animal.resource_mut::<EnergyCounters>().lost -= u128::from(energy);
    let carcass = Carcass { id, position, body, energy, remaining_steps: BREAKDOWN_STEPS };
    animal.resource_mut::<DetritusField>().carcasses.push(carcass);
}

/// Keeps the carcasses and, unless the grid has changed, the stock.
fn apply_scenario_change(world: &mut World, change: &ScenarioChange) {
    let old = world.remove_resource::<DetritusField>();
    let Some(mut field) = DetritusField::new(change.after) else { return };
    if let Some(old) = old {
        field.stock = if old.shape == field.shape { old.stock } else { field.stock };
        field.carcasses = old.carcasses;
    }
    for carcass in &mut field.carcasses {
        carcass.body = carcass.body.and_then(|(species, mass_fraction)| {
            Some((change.new_species_ids[species.index()]?, mass_fraction))
        });
    }
    world.insert_resource(field);
}

fn advance_detritus(
    field: ResMut<DetritusField>,
    basin: Res<Basin>,
    mut counters: ResMut<EnergyCounters>,
) {
    let field = field.into_inner();
    let decay_fraction = -libm::expm1f(-field.config.decay * SLOW_STEP_SECONDS);
    for stock in &mut field.stock {
        let decayed = scale_fixed(*stock, decay_fraction);
        *stock -= decayed;
        counters.lost += u128::from(decayed);
    }
    let mut carcasses = std::mem::take(&mut field.carcasses);
    carcasses.retain_mut(|carcass| {
        let floor = basin.floor(carcass.position);
        carcass.position.y =
            (carcass.position.y - field.config.sinking * SLOW_STEP_SECONDS).max(floor);
        if carcass.position.y == floor {
            let (released, cell) = (
                carcass.energy / u64::from(carcass.remaining_steps),
                field.cell_at(carcass.position),
            );
            field.stock[cell] += released;
            carcass.energy -= released;
            carcass.remaining_steps -= 1;
        }
        carcass.remaining_steps > 0
    });
    field.carcasses = carcasses;
}
