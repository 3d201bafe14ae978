//! The exposure timers, which kill and which trigger mating.

use bevy::app::App;
use bevy::ecs::prelude::*;
use rayon::prelude::*;

use super::reproduction::MatingQueue;
use crate::sim::components::{
    AnimalId, ExposureEvent, ExposureTimers, MAX_EXPOSURE, RngStream, SpeciesTable,
};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, Dying, InitReason, InvalidValue, MechanismAppExt, SavedComponent,
    SpawnKind, check_range,
};
use crate::sim::parallel::{ANIMALS_PER_JOB, BATCH_SIZE};
use crate::sim::schedule::{Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

impl SavedComponent for ExposureTimers {
    const TAG: &'static str = "timers";
    /// The predator, parasite and mate timers.
    type Saved = [u64; 3];

    fn save(&self, _: &World) -> Option<[u64; 3]> {
        Some(self.0).filter(|timers| *timers != [0; 3])
    }

    /// Inserts the component, since timers persist after an edit removes the keys that advanced
    /// them.
    fn restore(
        saved: [u64; 3],
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        saved.iter().try_for_each(|&timer| check_range("timer", timer, ..=MAX_EXPOSURE))?;
        animal.insert(Self(saved));
        Ok(())
    }
}

pub fn timers_plugin(app: &mut App) {
    let has_timers = |species_table: Res<SpeciesTable>| species_table.has_timers();
    app.save_component::<ExposureTimers>().add_animal_initializer(init_timers).add_systems(
        Tick,
        advance_exposure_timers.in_set(TickSet::AdvanceTimers).run_if(has_timers),
    );
}

/// An edit leaves existing timers unchanged.
fn init_timers(animal: &mut AnimalInit) {
    if !animal.entry.has_timers || animal.entity.contains::<ExposureTimers>() {
        return;
    }
    // An initial population whose mate timers all started at 0 would breed in the same tick.
    let has_random_phase = animal.kind == SpawnKind::Initial
        && animal.reason != InitReason::Restore
        && animal.params.mate_time.is_some();
    let timers = if has_random_phase {
        ExposureTimers::draw_initial(&mut animal.seed.rng_for(
            RngStream::MateTimer,
            animal.id,
            animal.tick,
        ))
    } else {
        ExposureTimers::default()
    };
    animal.entity.insert(timers);
}

/// Advances the timers, and queues the deaths and matings that are due.
fn advance_exposure_timers(
    mut animals: Query<(Entity, &AnimalId, &mut ExposureTimers)>,
    (index, steering_buffers): (Res<SpatialIndex>, Res<SteeringBuffers>),
    (mut dying, mut mating_queue): (ResMut<Dying>, ResMut<MatingQueue>),
) {
    for (entities, ids, mut exposures) in
        animals.contiguous_iter_mut().expect("animals are stored in tables")
    {
        let batches = (
            entities.par_chunks(BATCH_SIZE),
            exposures.bypass_change_detection().par_chunks_mut(BATCH_SIZE),
        );
        let batches =
            batches.into_par_iter().enumerate().with_min_len(ANIMALS_PER_JOB / BATCH_SIZE);
        let due_events: Vec<(usize, ExposureEvent)> = batches
            .flat_map_iter(|(batch_index, (entities, exposures))| {
                // A separate loop, so that the cache misses overlap.
                let mut increments = [[0; 3]; BATCH_SIZE];
                for (increments, &animal) in increments.iter_mut().zip(entities) {
                    *increments = steering_buffers.timer_increments(index.bucket_index(animal));
                }
                let rows = (batch_index * BATCH_SIZE..).zip(exposures.iter_mut().zip(&increments));
                Vec::from_iter(rows.filter_map(|(row, (exposure, increments))| {
                    Some((row, exposure.advance(increments)?))
                }))
            })
            .collect();
        for (row, event) in due_events {
            match event {
                ExposureEvent::Death(cause) => dying.add(entities[row], cause),
                ExposureEvent::Mating => mating_queue.0.push((ids[row], entities[row])),
            }
        }
    }
}
