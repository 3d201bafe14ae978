use bevy::app::App;
use bevy::ecs::prelude::*;

use super::courtship::suspend_mate_timers;
use crate::scenario::HeritableTrait;
use crate::sim::components::{ExposureKind, ExposureTimers, Genome, OptionalSystems, SpeciesTable};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::schedule::{Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

pub fn fecundity_plugin(app: &mut App) {
    let system = scale_mate_timers.in_set(TickSet::Protect).after(suspend_mate_timers);
    app.add_systems(Tick, system.in_set(OptionalSystems));
}

/// Fecundity is proportional to the `mass` gene.
fn scale_mate_timers(
    animals: Query<(Entity, &Genome), With<ExposureTimers>>,
    (index, species_table): (Res<SpatialIndex>, Res<SpeciesTable>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    for (entity, genome) in animals.iter().filter(|_| species_table.has_timers()) {
        if let Some(factor) = genome.factors()[HeritableTrait::Mass as usize] {
            steering_buffers.scale_increment(
                index.bucket_index(entity),
                ExposureKind::Mate,
                factor,
            );
        }
    }
}
