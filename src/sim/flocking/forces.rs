//! Applies the flocking rules to the neighbour sums, in parallel over the columns.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::buffers::SteeringBuffers;
use super::neighbour_sums::{NeighbourSums, SumRequest, sum_neighbours};
use super::rules::{InteractionTable, SpeciesRules, build_interaction_table};
use super::shared_separation::compute_shared_separation;
use super::steering_scale::SteeringScale;
use crate::sim::components::{ActiveScenario, SpeciesTable};
use crate::sim::environment::Basin;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::parallel::{SimdLevel, compute_items_per_job, par_resize_with};
use crate::sim::schedule::{Clock, Tick, TickSet};
use crate::sim::spatial::{
    Entry, MAX_LANES, NeighbourEntry, RangeSearch, SeparationEntry, SimdBatch, SortedGrid,
    SpatialIndex,
};

/// With fewer animals than this, waking a second thread costs more than it saves.
const MIN_JOB_SIZE: usize = 768;

/// Consecutive animals of one column, and the slices for their results.
struct ColumnChunk<'a> {
    grid: usize,
    first: usize,
    accelerations: &'a mut [Vec3],
    /// Empty if no timer can run.
    timer_increments: &'a mut [[u64; 3]],
}

impl<'a> ColumnChunk<'a> {
    fn split_front(&mut self, grid: usize, length: usize) -> Self {
        let (first, length) = (self.first, length.min(self.accelerations.len()));
        self.first += length;
        let accelerations = self.accelerations.split_off_mut(..length).unwrap_or_default();
        Self {
            grid,
            first,
            accelerations,
            timer_increments: self.timer_increments.split_off_mut(..length).unwrap_or_default(),
        }
    }

    /// Splits off the next SIMD batch, and the slices for its results.
    #[inline(always)]
    fn next_batch<S: Simd, E: Entry>(
        &mut self,
        simd: S,
        sorted: &SortedGrid<E>,
    ) -> Option<(SimdBatch<S>, Self)> {
        if self.accelerations.is_empty() {
            return None;
        }
        let results = self.split_front(self.grid, S::f32s::LEN);
        Some((SimdBatch::new(simd, sorted, results.first, self.first), results))
    }

    #[inline(always)]
    fn store<S: Simd>(self, _: S, [x, y, z]: [S::f32s; 3]) {
        for (lane, acceleration) in (0..S::f32s::LEN).zip(self.accelerations) {
            *acceleration = Vec3::new(x[lane], y[lane], z[lane]);
        }
    }
}

/// The inputs that all batches share in one tick.
struct ForceContext<'a, 'w, 's> {
    table: &'a [SpeciesRules],
    steering_scales: &'a Query<'w, 's, &'static SteeringScale>,
    /// `None` in a world with no night.
    daylight: Option<f32>,
}

pub fn flocking_plugin(app: &mut App) {
    build_interaction_table(app.world_mut());
    app.init_resource::<SteeringBuffers>()
        .add_scenario_hook(|world, _| build_interaction_table(world))
        .add_systems(Tick, compute_flocking_forces.in_set(TickSet::Flock));
}

fn compute_flocking_forces(
    (index, basin, species_table): (Res<SpatialIndex>, Res<Basin>, Res<SpeciesTable>),
    (interactions, simd_level): (Res<InteractionTable>, Res<SimdLevel>),
    (scenario, clock): (Res<ActiveScenario>, Res<Clock>),
    steering_scales: Query<&'static SteeringScale>,
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let SteeringBuffers { steering, shared_separation, timer_increments } = &mut *steering_buffers;
    let (SpatialIndex { animals, shared_grid }, table, level) =
        (&*index, &interactions.0[..], simd_level.0);
    par_resize_with(steering, animals.count(), || Vec3::ZERO);
    par_resize_with(shared_separation, shared_grid.count(), || Vec3::ZERO);
    par_resize_with(
        timer_increments,
        if species_table.has_timers() { animals.count() } else { 0 },
        || [0; 3],
    );
    let daylight = scenario.world.daylight_at(clock.seconds());
    let context = ForceContext { table, steering_scales: &steering_scales, daylight };
    for_each_chunk(animals, &basin, (steering, timer_increments), |search, chunk| {
        accumulate_interactions(level, search, chunk, &context)
    });
    for_each_chunk(shared_grid, &basin, (shared_separation, &mut []), |search, chunk| {
        accumulate_separation(level, search, chunk, table)
    });
}

/// Runs `process` on every column in parallel, and leaves the results in bucket order.
fn for_each_chunk<E: Entry>(
    sorted: &SortedGrid<E>,
    basin: &Basin,
    (accelerations, timer_increments): (&mut [Vec3], &mut [[u64; 3]]),
    process: impl Fn(&mut RangeSearch<E>, ColumnChunk) + Sync,
) {
    if accelerations.is_empty() {
        return;
    }
    let (mut remainder, animals) =
        (ColumnChunk { grid: 0, first: 0, accelerations, timer_increments }, sorted.count());
    let columns: Vec<_> = sorted
        .iter_occupied_columns()
        .map(|(grid, sorted_indices)| remainder.split_front(grid, sorted_indices.len()))
        .collect();
    // With this many animals every worker thread is already active, so small jobs add no wake-up
    // cost.
    let is_large = animals > 16 * MIN_JOB_SIZE;
    let min_length =
        if is_large { 1 } else { compute_items_per_job(columns.len(), animals, MIN_JOB_SIZE) };
    let create_buffers = || (RangeSearch::new(sorted, basin), Vec::new(), Vec::new());
    let columns = columns.into_par_iter().with_min_len(min_length).with_max_len(3 * min_length);
    columns.for_each_init(create_buffers, |(search, accelerations, timer_increments), column| {
        accelerations.resize(column.accelerations.len(), Vec3::ZERO);
        timer_increments.clear();
        timer_increments.resize(column.timer_increments.len(), [0; 3]);
        let mut sorted_chunk = ColumnChunk { accelerations, timer_increments, ..column };
        // A crowded column, or a rare species with a large `sight`, can be most of a tick's work.
        let max_chunk_length = if is_large {
            MAX_LANES * (sorted.entries_in_grid(column.grid).len() / 256).clamp(1, 128)
        } else {
            MIN_JOB_SIZE
        };
        if sorted_chunk.accelerations.len() > max_chunk_length {
            let chunks = (0..sorted_chunk.accelerations.len().div_ceil(max_chunk_length))
                .map(|_| sorted_chunk.split_front(column.grid, max_chunk_length));
            Vec::from_iter(chunks)
                .into_par_iter()
                .for_each(|chunk| process(&mut RangeSearch::new(sorted, basin), chunk));
        } else {
            process(search, sorted_chunk);
        }
        sorted.permute_to_bucket_order(column.first, accelerations, column.accelerations);
        sorted.permute_to_bucket_order(column.first, timer_increments, column.timer_increments);
    });
}

fn accumulate_separation(
    level: Level,
    search: &mut RangeSearch<SeparationEntry>,
    mut chunk: ColumnChunk,
    table: &[SpeciesRules],
) {
    dispatch!(level, simd => while let Some((batch, results)) = chunk.next_batch(simd, search.sorted) {
        results.store(simd, compute_shared_separation(search, &batch, table));
    });
}

fn accumulate_interactions(
    level: Level,
    search: &mut RangeSearch<NeighbourEntry>,
    mut chunk: ColumnChunk,
    context: &ForceContext,
) {
    dispatch!(level, simd => while let Some((batch, results)) = chunk.next_batch(simd, search.sorted) {
        let acceleration = compute_batch_forces(search, &batch, (results.grid, context), results.timer_increments);
        results.store(simd, acceleration);
    });
}

#[inline(always)]
fn compute_batch_forces<S: Simd>(
    search: &mut RangeSearch<NeighbourEntry>,
    batch: &SimdBatch<S>,
    (species, context): (usize, &ForceContext),
    timer_increments: &mut [[u64; 3]],
) -> [S::f32s; 3] {
    let SpeciesRules { params, rules, has_steering_scale, .. } = &context.table[species];
    let (simd, own_entries) = (batch.simd, search.sorted.entries(batch.sorted_indices.clone()));
    let zero = S::f32s::splat(simd, 0.0);
    // Setting lanes one at a time is slower than going through memory.
    let mut velocities = [[0.0; MAX_LANES]; 3];
    for (lane, own_entry) in (0..S::f32s::LEN).zip(own_entries) {
        [velocities[0][lane], velocities[1][lane], velocities[2][lane]] =
            own_entry.velocity.to_array();
    }
    let velocity = [
        load_lanes(simd, &velocities[0]),
        load_lanes(simd, &velocities[1]),
        load_lanes(simd, &velocities[2]),
    ];
    let (mut cohesion, mut flee) =
        (S::f32s::splat(simd, params.cohesion), S::f32s::splat(simd, params.flee));
    if *has_steering_scale {
        let scales = fetch_steering_scales(context, own_entries);
        (cohesion, flee) =
            (cohesion * load_lanes(simd, &scales[0]), flee * load_lanes(simd, &scales[1]));
    }
    let sight_factor = context.daylight.map_or(1.0, |daylight| params.sight_factor(daylight));

    let (mut attractor_count, mut aligned_count) = (zero, zero);
    let (mut attractor_offsets, mut aligned_velocities) = ([zero; 3], [zero; 3]);
    let (mut sums, mut acceleration) = (NeighbourSums::zero(simd), [zero; 3]);
    for rule in rules {
        let sight = rule.request.sight.map(|sight| sight * sight_factor);
        let request = SumRequest { sight, ..rule.request };
        if !sum_neighbours(search, (batch, &velocity), request, &mut sums) {
            continue;
        }
        if let Some(sight) = sight.filter(|_| rule.attracts) {
            let count_self =
                |range: f32| f32::from(request.species == species && range * range > 0.0);
            attractor_count += sums.count - count_self(sight);
            let (count, self_count) = match request.perception {
                Some(perception) => {
                    (sums.aligned_count, count_self(perception.alignment_range.min(sight)))
                }
                None => (sums.count, count_self(sight)),
            };
            aligned_count += count - self_count;
            for axis in 0..3 {
                attractor_offsets[axis] += sums.offsets[axis];
                aligned_velocities[axis] += sums.velocities[axis] - velocity[axis] * self_count;
            }
        }
        for axis in 0..3 {
            acceleration[axis] -= sums.separation_sum[axis] * params.separation;
            if rule.threatens {
                acceleration[axis] -= sums.offsets[axis] * flee;
            }
        }
        for exposure in &rule.exposures {
            let in_range =
                sums.min_distance_squared.simd_lt(exposure.range * exposure.range).to_bitmask();
            for (lane, increments) in timer_increments.iter_mut().enumerate() {
                let increment = &mut increments[exposure.timer as usize];
                *increment = (*increment).max((in_range >> lane & 1) * exposure.increment);
            }
        }
    }
    let cohesion = attractor_count.simd_gt(0.0).select(cohesion / attractor_count, zero);
    let inverse_count = S::f32s::splat(simd, 1.0) / aligned_count;
    for axis in 0..3 {
        let alignment =
            (aligned_velocities[axis] * inverse_count - velocity[axis]) * params.alignment;
        acceleration[axis] +=
            attractor_offsets[axis] * cohesion + aligned_count.simd_gt(0.0).select(alignment, zero);
    }
    acceleration
}

#[inline(always)]
fn load_lanes<S: Simd>(simd: S, values: &[f32; MAX_LANES]) -> S::f32s {
    S::f32s::from_slice(simd, &values[..S::f32s::LEN])
}

/// The factors on `cohesion` and on `flee`, by lane.
#[inline(never)]
fn fetch_steering_scales(
    context: &ForceContext,
    entries: &[NeighbourEntry],
) -> [[f32; MAX_LANES]; 2] {
    let mut scales = [[1.0; MAX_LANES]; 2];
    for (lane, entry) in (0..MAX_LANES).zip(entries) {
        let scale = context.steering_scales.get(entry.entity).unwrap_or(&SteeringScale::ONE);
        (scales[0][lane], scales[1][lane]) = (scale.cohesion, scale.flee);
    }
    scales
}
