//! A species' `depth`. Collision confines an animal that is within its depth range; this steers
//! back one that is outside it, such as one that the user placed there.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use crate::scenario::Species;
use crate::sim::components::{OptionalSystems, Position, SpeciesId, SpeciesTable, Velocity};
use crate::sim::environment::{Basin, DepthRange};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{AnimalInit, MechanismAppExt};
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

/// The rate at which an animal outside its depth range converges on the return heading, in 1/s.
const RETURN_RATE: f32 = 3.0;
/// The sine of the pitch at which a swimmer returns, and its cosine.
const RETURN_PITCH: (f32, f32) = (0.6, 0.8);

/// Marks an animal that moves, and whose species has a `depth`.
#[derive(Component, Clone, Copy)]
pub struct HasDepthRange;

pub fn depth_range_plugin(app: &mut App) {
    app.add_animal_initializer(init_depth_range)
        .add_systems(Tick, steer_to_depth_range.in_set(TickSet::Pursue).in_set(OptionalSystems));
}

fn init_depth_range(animal: &mut AnimalInit) {
    animal
        .set((animal.params.depth.is_some() && animal.params.speed > 0.0).then_some(HasDepthRange));
}

pub fn steer_to_depth_range(
    animals: Query<(Entity, &SpeciesId, &Position, &Velocity), With<HasDepthRange>>,
    (index, basin, species_table): (Res<SpatialIndex>, Res<Basin>, Res<SpeciesTable>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    if animals.is_empty() {
        return;
    }
    let depth_ranges: Vec<_> = species_table
        .entries()
        .iter()
        .map(|entry| DepthRange::new(&basin, &entry.params))
        .collect();
    let out_of_range = animals.iter().filter_map(|(entity, &species, position, velocity)| {
        let depth_range = depth_ranges[species.index()]
            .filter(|depth_range| !depth_range.contains(position.y))?;
        Some((entity, species_table.params(species), depth_range, position.0, velocity.0))
    });
    steering_buffers.add_accelerations(collect_par_iter(out_of_range).map(
        |(entity, params, depth_range, position, velocity)| {
            let heading = find_return_heading(&basin, params, depth_range, position, velocity)?;
            Some((
                index.bucket_index(entity),
                (heading * (1.5 * params.speed) - velocity) * RETURN_RATE,
            ))
        },
    ));
}

/// `None` where the ground is level and so gives no direction.
fn find_return_heading(
    basin: &Basin,
    params: &Species,
    depth_range: DepthRange,
    position: Vec3,
    velocity: Vec3,
) -> Option<Vec3> {
    // The span grows with the distance to the range, so that local minima of the seabed do not trap
    // the animal.
    let find_downhill = |floor: f32| {
        let distance = (floor - floor.clamp(depth_range.min_y, depth_range.max_y)).abs();
        basin.seabed.as_ref()?.downhill(position, 3.0 + 2.0 * distance)
    };
    let is_above = position.y > depth_range.max_y;
    if params.is_benthic() {
        return find_downhill(position.y)
            .map(|downhill| if is_above { downhill } else { -downhill });
    }
    let floor = basin.floor(position);
    let horizontal = if floor > depth_range.max_y {
        find_downhill(floor)?
    } else {
        velocity.with_y(0.0).normalize_or(Vec3::X)
    };
    let (sine, cosine) = RETURN_PITCH;
    Some((horizontal * cosine).with_y(if is_above { -sine } else { sine }))
}
