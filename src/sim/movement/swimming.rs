//! Integrates the motion of every animal that is not a crawler.

use std::cell::RefCell;

use bevy::app::App;
use bevy::ecs::change_detection::ContiguousMut;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use fearless_simd::dispatch;
use rayon::prelude::*;

use super::avoidance::{
    AvoidanceParams, SteeringErrors, VerticalMargins, compute_axis_repulsion,
    compute_ground_repulsion, compute_periodic_ground_repulsion, compute_wall_repulsion,
    deflect_velocity,
};
use crate::memory::prefetch_all;
use crate::sim::components::{
    AnimalId, Genome, Position, RngStream, Seed, SpeciesId, SpeciesTable, Velocity,
};
use crate::sim::environment::{Basin, CellBatch, Collider, Ground};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::parallel::{
    ANIMALS_PER_JOB, BATCH_SIZE, SimdLevel, Vec3Batch, compute_items_per_job, select_max,
    select_min,
};
use crate::sim::schedule::{Clock, DT, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

/// A velocity no longer than this has no direction.
const ZERO_SPEED: f32 = 1e-15;

/// Marks an animal that walks on the seabed. Its velocity is horizontal, and its y is the floor's.
#[derive(Component, Clone, Copy)]
pub struct Crawler;

pub fn swimming_plugin(app: &mut App) {
    app.add_systems(Tick, integrate_swimmers.in_set(TickSet::Move));
}

/// The read-only inputs that all batches share in one tick.
struct SwimContext<'a> {
    collider: Collider<'a>,
    index: &'a SpatialIndex,
    steering_buffers: &'a SteeringBuffers,
    /// By species.
    avoidances: Vec<AvoidanceParams>,
    /// Whether any species has a margin to steer in.
    has_margins: bool,
    steering_errors: SteeringErrors,
    seed: Seed,
    tick: u64,
}

/// Up to `BATCH_SIZE` rows of one of Bevy's tables.
struct SwimBatch<'a> {
    entities: &'a [Entity],
    ids: &'a [AnimalId],
    species: &'a [SpeciesId],
    /// Empty if these animals have no genes.
    genomes: &'a [Genome],
    positions: &'a mut [Position],
    velocities: &'a mut [Velocity],
}

/// A batch as one array for each quantity.
struct SwimBuffers {
    starts: Vec3Batch,
    ends: Vec3Batch,
    velocities: Vec3Batch,
    accelerations: Vec3Batch,
    repulsions: Vec3Batch,
    min_speeds: [f32; BATCH_SIZE],
    speeds: [f32; BATCH_SIZE],
    inverse_wall_margins: [[f32; BATCH_SIZE]; 2],
    /// The fields of each row's `VerticalMargins`.
    min_ys: [f32; BATCH_SIZE],
    max_ys: [f32; BATCH_SIZE],
    inverse_widths: [f32; BATCH_SIZE],
    start_cells: CellBatch,
    end_cells: CellBatch,
}

thread_local! {
    /// Reused across jobs, because zeroing new buffers is a measurable cost at small populations.
    static BUFFERS: RefCell<SwimBuffers> = const { RefCell::new(SwimBuffers::new()) };
}

pub type MotionQuery<'a> =
    (Entity, &'a AnimalId, &'a SpeciesId, Option<&'a Genome>, &'a mut Position, &'a mut Velocity);

/// Applies the steering to each animal, clamps its speed, and moves it.
pub fn integrate_swimmers(
    mut animals: Query<MotionQuery, Without<Crawler>>,
    (index, steering_buffers): (Res<SpatialIndex>, Res<SteeringBuffers>),
    (basin, species_table): (Res<Basin>, Res<SpeciesTable>),
    (seed, clock, simd_level): (Res<Seed>, Res<Clock>, Res<SimdLevel>),
) {
    let avoidances: Vec<_> = species_table
        .entries()
        .iter()
        .map(|entry| AvoidanceParams::new(&basin, &entry.params))
        .collect();
    let context = SwimContext {
        collider: Collider::new(&basin),
        index: &index,
        steering_buffers: &steering_buffers,
        has_margins: avoidances.iter().any(AvoidanceParams::has_margins),
        avoidances,
        steering_errors: SteeringErrors::new(*seed, clock.0),
        seed: *seed,
        tick: clock.0,
    };
    let mut batches = Vec::new();
    for (entities, ids, species, genomes, positions, velocities) in
        animals.contiguous_iter_mut().expect("animals are stored in tables")
    {
        let positions = ContiguousMut::bypass_change_detection_split(positions).0;
        let velocities = ContiguousMut::bypass_change_detection_split(velocities).0;
        let identities =
            entities.chunks(BATCH_SIZE).zip(ids.chunks(BATCH_SIZE)).zip(species.chunks(BATCH_SIZE));
        let motion = positions.chunks_mut(BATCH_SIZE).zip(velocities.chunks_mut(BATCH_SIZE));
        let mut genomes = genomes.unwrap_or_default().chunks(BATCH_SIZE);
        batches.extend(identities.zip(motion).map(
            |(((entities, ids), species), (positions, velocities))| SwimBatch {
                entities,
                ids,
                species,
                genomes: genomes.next().unwrap_or_default(),
                positions,
                velocities,
            },
        ));
    }
    let min_batches =
        compute_items_per_job(batches.len(), index.animals.count(), ANIMALS_PER_JOB / 4);
    let level = simd_level.0;
    batches.into_par_iter().with_min_len(min_batches).with_max_len(4 * min_batches).for_each(
        |batch| {
            BUFFERS.with_borrow_mut(
                |buffers| dispatch!(level, _simd => batch.integrate(&context, buffers)),
            );
        },
    );
}

impl SwimBatch<'_> {
    /// Runs in stages, of which the branchless ones are auto-vectorized.
    #[inline(always)]
    fn integrate(self, context: &SwimContext, buffers: &mut SwimBuffers) {
        let (Collider { basin, ground }, row_count) =
            (context.collider, self.ids.len().min(BATCH_SIZE));
        let get_avoidance = |row: usize| &context.avoidances[self.species[row].index()];
        if (0..row_count).all(|row| get_avoidance(row).min_speed == 0.0) {
            return;
        }
        prefetch_all(self.positions);
        prefetch_all(self.velocities);
        context.steering_buffers.fetch_steering(
            context.index,
            self.entities,
            &mut buffers.accelerations,
        );
        let positions = &mut self.positions[..row_count];
        let velocities = &mut self.velocities[..row_count];
        buffers.starts.fill(positions.iter().map(|position| position.0));
        buffers.velocities.fill(velocities.iter().map(|velocity| velocity.0));
        buffers.load_parameters(self.species, context);
        for (min_speed, genome) in buffers.min_speeds.iter_mut().zip(self.genomes) {
            *min_speed = Genome::scale_speed(Some(genome), *min_speed);
        }

        let mut is_fast_path = [false; BATCH_SIZE];
        for (row, is_fast_path) in is_fast_path[..row_count].iter_mut().enumerate() {
            let velocity = buffers.velocities.get(row) + buffers.accelerations.get(row) * DT;
            let (speed, min_speed) = (velocity.length(), buffers.min_speeds[row]);
            buffers.speeds[row] = select_min(select_max(speed, min_speed), 2.0 * min_speed);
            buffers.velocities.set(row, velocity * (buffers.speeds[row] / speed));
            *is_fast_path = (speed > ZERO_SPEED) & (min_speed > 0.0);
        }
        let has_heading = is_fast_path;
        if context.has_margins {
            buffers.steer_from_boundaries(&self.ids[..row_count], context);
        }
        for (row, is_fast_path) in is_fast_path[..row_count].iter_mut().enumerate() {
            let end = buffers.starts.get(row) + buffers.velocities.get(row) * DT;
            buffers.ends.set(row, end);
            *is_fast_path &= basin.contains(end);
        }
        if context.has_margins {
            for (row, is_fast_path) in is_fast_path[..row_count].iter_mut().enumerate() {
                let y = buffers.ends.get(row).y;
                *is_fast_path &= (buffers.min_ys[row] <= y) & (y <= buffers.max_ys[row]);
            }
        }
        if let Some(ground) = &ground {
            ground.load_cells(&buffers.ends, row_count, &mut buffers.end_cells);
            let cells = [&buffers.start_cells, &buffers.end_cells];
            for (row, is_fast_path) in is_fast_path[..row_count].iter_mut().enumerate() {
                let (start_y, end_y) = (buffers.starts.get(row).y, buffers.ends.get(row).y);
                let min_y = if start_y < end_y { start_y } else { end_y };
                *is_fast_path &= ground.is_step_clear(cells, row, min_y);
            }
        }

        // Every row is written, and the few that may collide or have no heading are then corrected.
        (0..row_count)
            .zip(&mut *positions)
            .for_each(|(row, position)| position.0 = buffers.ends.get(row));
        (0..row_count)
            .zip(&mut *velocities)
            .for_each(|(row, velocity)| velocity.0 = buffers.velocities.get(row));
        if is_fast_path[..row_count].iter().fold(true, |all, &is_fast_path| all & is_fast_path) {
            return;
        }
        for row in (0..row_count).filter(|&row| !is_fast_path[row]) {
            let (start, avoidance) = (buffers.starts.get(row), get_avoidance(row));
            (positions[row].0, velocities[row].0) = if avoidance.min_speed == 0.0 {
                // A rider keeps its host's velocity.
                let previous = context.index.find_entry(self.entities[row]);
                (start, previous.map_or(Vec3::ZERO, |animal| animal.velocity))
            } else {
                let velocity = if has_heading[row] {
                    buffers.velocities.get(row)
                } else {
                    draw_heading(context.seed, self.ids[row], context.tick)
                        * buffers.min_speeds[row]
                };
                context.collider.move_swimmer(start, velocity, avoidance.depth_range)
            };
        }
    }
}

impl SwimBuffers {
    const fn new() -> Self {
        Self {
            starts: Vec3Batch::ZERO,
            ends: Vec3Batch::ZERO,
            velocities: Vec3Batch::ZERO,
            accelerations: Vec3Batch::ZERO,
            repulsions: Vec3Batch::ZERO,
            min_speeds: [0.0; BATCH_SIZE],
            speeds: [0.0; BATCH_SIZE],
            inverse_wall_margins: [[0.0; BATCH_SIZE]; 2],
            min_ys: [0.0; BATCH_SIZE],
            max_ys: [0.0; BATCH_SIZE],
            inverse_widths: [0.0; BATCH_SIZE],
            start_cells: CellBatch::ZERO,
            end_cells: CellBatch::ZERO,
        }
    }

    /// Copies each row's speed and margins from its species. `starts` must be filled already.
    #[inline(always)]
    fn load_parameters(&mut self, species: &[SpeciesId], context: &SwimContext) {
        let mut first_row = 0;
        for same_species in species.chunk_by(PartialEq::eq) {
            let avoidance = &context.avoidances[same_species[0].index()];
            let rows = first_row..(first_row + same_species.len()).min(BATCH_SIZE);
            first_row = rows.end;
            if !context.has_margins {
                self.min_speeds[rows].fill(avoidance.min_speed);
                continue;
            }
            for row in rows {
                self.min_speeds[row] = avoidance.min_speed;
                self.inverse_wall_margins[0][row] = avoidance.inverse_wall_margins[0];
                self.inverse_wall_margins[1][row] = avoidance.inverse_wall_margins[1];
                VerticalMargins {
                    min_y: self.min_ys[row],
                    max_y: self.max_ys[row],
                    inverse_width: self.inverse_widths[row],
                } = avoidance.vertical_margins(self.starts.get(row).y);
            }
        }
    }

    /// Deflects `velocities` within the margins. Over terrain it also loads `start_cells`.
    #[inline(always)]
    fn steer_from_boundaries(&mut self, ids: &[AnimalId], context: &SwimContext) {
        let (basin, row_count) = (context.collider.basin, ids.len().min(BATCH_SIZE));
        let has_ground = context.collider.ground.is_some();
        if let Some(ground) = &context.collider.ground {
            self.compute_ground_repulsions(ground, basin, row_count);
        }
        for (row, &id) in ids[..row_count].iter().enumerate() {
            let position = self.starts.get(row);
            let inverse_margins = [0, 1].map(|axis| self.inverse_wall_margins[axis][row]);
            let distances = [position.y - self.min_ys[row], self.max_ys[row] - position.y];
            let repulsion = if has_ground { self.repulsions.get(row) } else { Vec3::ZERO }
                + compute_wall_repulsion(basin.size, position, inverse_margins)
                    .with_y(compute_axis_repulsion(distances, self.inverse_widths[row]));
            let (velocity, speed) = (self.velocities.get(row), self.speeds[row]);
            let error_axis = context.steering_errors.draw_axis(id);
            self.velocities.set(row, deflect_velocity(velocity, speed, repulsion, error_axis));
        }
    }

    #[inline(always)]
    fn compute_ground_repulsions(&mut self, ground: &Ground, basin: &Basin, row_count: usize) {
        ground.load_cells(&self.starts, row_count, &mut self.start_cells);
        for row in 0..row_count {
            let (y, sample) = (self.starts.get(row).y, ground.sample_cell(&self.start_cells, row));
            self.repulsions.set(row, compute_ground_repulsion(y, sample, self.inverse_widths[row]));
        }
        if !basin.wraps(0) {
            return;
        }
        for row in 0..row_count {
            let (position, inverse_width) = (self.starts.get(row), self.inverse_widths[row]);
            let distances = position.min(basin.size - position) * inverse_width;
            if distances.x < 1.0 || distances.z < 1.0 {
                let repulsion =
                    compute_periodic_ground_repulsion(ground, basin.size, position, inverse_width);
                self.repulsions.set(row, repulsion);
            }
        }
    }
}

/// The random level heading of an animal whose velocity has come to zero.
fn draw_heading(seed: Seed, id: AnimalId, tick: u64) -> Vec3 {
    seed.rng_for(RngStream::Heading, id, tick).sample_horizontal_direction()
}

/// `velocity` scaled to between `min_speed` and twice that. If it is zero, it takes a random
/// heading.
#[inline]
pub fn clamp_speed(
    velocity: Vec3,
    min_speed: f32,
    (seed, id, tick): (Seed, AnimalId, u64),
) -> Vec3 {
    let speed = velocity.length();
    if speed > ZERO_SPEED {
        velocity * (speed.max(min_speed).min(2.0 * min_speed) / speed)
    } else {
        draw_heading(seed, id, tick) * min_speed
    }
}
