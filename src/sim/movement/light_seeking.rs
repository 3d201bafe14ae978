//! A species' `preferred_light`. Each animal senses only the light where it is, and with a
//! `day_length` the result is a daily vertical migration.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::depth_range::steer_to_depth_range;
use crate::sim::components::{ActiveScenario, OptionalSystems, Position, Velocity};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

/// The rate at which the vertical velocity converges on its target, in 1/s.
const RESPONSE_RATE: f32 = 1.5;
/// The sine of the pitch at which an animal swims in complete darkness, or in far too much light.
const MAX_PITCH_SINE: f32 = 0.6;

#[derive(Component, Clone, Copy)]
pub struct PreferredLight(f32);

pub fn light_seeking_plugin(app: &mut App) {
    let system = steer_to_light.in_set(TickSet::Pursue).after(steer_to_depth_range);
    app.add_animal_initializer(|animal| {
        animal.set(animal.params.preferred_light.map(PreferredLight))
    })
    .add_systems(Tick, system.in_set(OptionalSystems));
}

pub fn steer_to_light(
    animals: Query<(Entity, &Position, &Velocity, &PreferredLight)>,
    (index, scenario, clock): (Res<SpatialIndex>, Res<ActiveScenario>, Res<Clock>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let daylight = scenario.world.daylight_at(clock.seconds()).unwrap_or(1.0);
    steering_buffers.add_accelerations(collect_par_iter(animals.iter()).map(
        |(entity, position, velocity, &PreferredLight(preferred))| {
            let light = daylight * scenario.world.light_at(position.y);
            let pitch_sine = MAX_PITCH_SINE * (preferred - light) / (preferred + light);
            let acceleration = (pitch_sine * velocity.length() - velocity.y) * RESPONSE_RATE;
            Some((index.bucket_index(entity), Vec3::Y * acceleration))
        },
    ));
}
