use bevy::ecs::prelude::*;
use bevy::math::{DVec3, Vec3};

use crate::sim::components::{ActiveScenario, AnimalId, Census, Position, SpeciesId, Velocity};
use crate::sim::ecology::Energy;
use crate::sim::environment::Basin;

/// The nearest-neighbour distance is measured for about this many animals of a species.
const SAMPLE_SIZE: u64 = 24;

/// The statistics of one species. A value that does not apply is NaN.
#[derive(Clone, Copy)]
pub struct SpeciesStatistics {
    /// The mean fullness of its reserves, from 0 to 1.
    pub energy: f32,
    /// The length of its mean heading: 0 for random, and 1 for parallel.
    pub polarization: f32,
    /// For a species that flocks, the mean distance to the nearest animal of the same species.
    pub nearest_neighbour_distance: f32,
}

/// By species.
pub fn compute_statistics(world: &mut World) -> Vec<SpeciesStatistics> {
    let animals = world.query::<(&AnimalId, &SpeciesId, &Position, &Velocity, Option<&Energy>)>();
    let species = &world.resource::<ActiveScenario>().species;
    let mut sums = vec![(0.0, DVec3::ZERO, Vec::new()); species.len()];
    for (id, species_id, position, velocity, energy) in animals.iter_manual(world) {
        let (fullness, heading, positions) = &mut sums[species_id.index()];
        *fullness += energy.map_or(f64::NAN, |energy| energy.fullness().into());
        *heading += velocity.0.normalize_or_zero().as_dvec3();
        positions.extend(species[species_id.index()].flocks.then_some((id.0, position.0)));
    }
    let statistics =
        sums.into_iter().zip(&world.resource::<Census>().species).map(|(sums, tally)| {
            let ((fullness, heading, positions), count) = (sums, tally.alive() as f64);
            let nearest_neighbour_distance =
                compute_mean_nearest_distance(world.resource(), &positions);
            let polarization =
                if positions.is_empty() { f64::NAN } else { heading.length() / count };
            SpeciesStatistics {
                energy: (fullness / count) as f32,
                polarization: polarization as f32,
                nearest_neighbour_distance,
            }
        });
    statistics.collect()
}

fn compute_mean_nearest_distance(basin: &Basin, positions: &[(u64, Vec3)]) -> f32 {
    let stride = positions.len() as u64 / SAMPLE_SIZE + 1;
    let mut sample: Vec<_> = positions.iter().filter(|(id, _)| id % stride == 0).collect();
    // The query's order differs in a world that has been restored.
    sample.sort_unstable_by_key(|(id, _)| id);
    let distances =
        sample.into_iter().take(2 * SAMPLE_SIZE as usize).filter_map(|&(id, position)| {
            let others = positions.iter().filter(|other| other.0 != id);
            others
                .map(|other| basin.displacement(position, other.1).length_squared())
                .reduce(f32::min)
        });
    let distances: Vec<f32> = distances.map(f32::sqrt).collect();
    distances.iter().sum::<f32>() / distances.len() as f32
}
