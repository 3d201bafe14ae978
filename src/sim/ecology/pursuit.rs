use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::predation::Hunter;
use super::reproduction::Courtship;
use super::symbiosis::Bond;
use crate::sim::components::{Genome, OptionalSystems, SpeciesId, SpeciesTable, Velocity};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::movement::steer_to_depth_range;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

/// An animal stops closing on a mate or a partner at this fraction of the range that it needs.
const ARRIVAL_FRACTION: f32 = 0.6;

pub fn pursuit_plugin(app: &mut App) {
    app.add_systems(
        Tick,
        steer_to_target
            .in_set(TickSet::Pursue)
            .before(steer_to_depth_range)
            .in_set(OptionalSystems),
    );
}

type PursuitTargets<'a> = AnyOf<(&'a Hunter, &'a Courtship, &'a Bond)>;

/// Steers each animal at its prey, or else at its partner, or else at its mate.
fn steer_to_target(
    animals: Query<(Entity, &SpeciesId, &Velocity, Option<&Genome>, PursuitTargets)>,
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let pursuers = animals.iter().filter(|(.., (hunter, courtship, bond))| {
        hunter.is_some_and(|hunter| hunter.target.is_some())
            || courtship.is_some_and(|courtship| courtship.mate.is_some())
            || bond.is_some_and(|bond| bond.partner.is_some())
    });
    let accelerations = collect_par_iter(pursuers).map(
        |(entity, &species, velocity, genome, (hunter, courtship, bond))| {
            let entry = species_table.entry(species);
            let displacement_beyond = |other: Entity, range: f32| -> Option<Vec3> {
                neighbours
                    .displacement(entity, other)
                    .filter(|displacement| displacement.length() > ARRIVAL_FRACTION * range)
            };
            let target = || displacement_beyond(hunter?.target?.0, 0.0);
            let partner = || {
                bond?.partner_and_relationship(entry).and_then(|(partner, relationship)| {
                    displacement_beyond(partner, relationship.range)
                })
            };
            let mate = || displacement_beyond(courtship?.mate?, entry.params.mate_range());
            let displacement = target().or_else(partner).or_else(mate)?;
            let max_velocity = displacement.normalize_or_zero()
                * (2.0 * Genome::scale_speed(genome, entry.params.speed));
            Some((
                neighbours.index.bucket_index(entity),
                (max_velocity - velocity.0) * entry.params.chase,
            ))
        },
    );
    steering_buffers.add_accelerations(accelerations);
}
