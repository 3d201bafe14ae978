//! A species' `noise` and `turn_rate`. They adjust the sum of all steering, before the boundaries
//! deflect it.

use std::f32::consts::PI;

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::swimming::integrate_swimmers;
use crate::scenario::Species;
use crate::sim::components::{AnimalId, OptionalSystems, RngStream, Seed, Velocity};
use crate::sim::environment::Basin;
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, DT, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

#[derive(Component, Clone, Copy)]
struct Turning {
    /// The sine and the cosine of the largest turn in one tick.
    max_turn: (f32, f32),
    /// The root mean square of the random turn in one tick, in radians.
    noise: f32,
    is_benthic: bool,
}

impl Turning {
    fn new(params: &Species) -> Option<Self> {
        params.turn_rate.or(params.noise)?;
        let max_angle = params.turn_rate.map_or(PI, |rate| (rate.to_radians() * DT).min(PI));
        Some(Self {
            max_turn: libm::sincosf(max_angle),
            noise: params.noise.unwrap_or(0.0).to_radians() * DT.sqrt(),
            is_benthic: params.is_benthic(),
        })
    }

    /// The unit vector `heading`, turned at random by the bits of `hash`.
    #[inline]
    fn add_noise(&self, heading: Vec3, hash: u64, is_level: bool) -> Vec3 {
        // Each component is uniform with a variance of 1. A level turn has one degree of freedom,
        // and any other has two.
        let draw_component =
            |shift: u32| ((hash >> shift) as i16 as f32 + 0.5) * (3f32.sqrt() / 32768.0);
        let axis_scales =
            if is_level { Vec3::new(1.0, 0.0, 1.0) } else { Vec3::splat(0.5f32.sqrt()) };
        let offset = Vec3::from_array([0, 16, 32].map(draw_component)) * axis_scales * self.noise;
        let turn = offset.reject_from_normalized(heading);
        // The tangent of the angle, to third order.
        (heading + turn * (1.0 + turn.length_squared() / 3.0)).normalize()
    }

    /// The unit vector nearest to `target` that is within one tick's turn of `heading`.
    #[inline]
    fn limit_turn(&self, heading: Vec3, target: Vec3) -> Vec3 {
        let (sine, cosine) = self.max_turn;
        if heading.dot(target) >= cosine {
            return target;
        }
        // Rounding leaves no reliable side to turn to when `target` is directly behind.
        let normal = target.reject_from_normalized(heading);
        let normal = if normal.length_squared() > 1e-10 { normal } else { heading.cross(Vec3::Y) };
        heading * cosine + normal.normalize_or(Vec3::X) * sine
    }
}

pub fn turning_plugin(app: &mut App) {
    let system = adjust_turns.in_set(TickSet::Move).before(integrate_swimmers);
    app.add_animal_initializer(|animal| animal.set(Turning::new(animal.params)))
        .add_systems(Tick, system.in_set(OptionalSystems));
}

fn adjust_turns(
    animals: Query<(Entity, &AnimalId, &Velocity, &Turning)>,
    (index, basin): (Res<SpatialIndex>, Res<Basin>),
    (seed, clock): (Res<Seed>, Res<Clock>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let corrections = collect_par_iter(animals.iter()).map(|(entity, &id, velocity, turning)| {
        let is_level = basin.is_flat || turning.is_benthic;
        let flatten = |vector: Vec3| if is_level { vector.with_y(0.0) } else { vector };
        let steered = flatten(velocity.0 + steering_buffers.steering(&index, entity) * DT);
        let speed = steered.length();
        let mut target = steered.try_normalize()?;
        if turning.noise > 0.0 {
            target = turning.add_noise(
                target,
                seed.hash(RngStream::HeadingNoise, id, clock.0),
                is_level,
            );
        }
        if let Some(heading) = flatten(velocity.0).try_normalize() {
            target = turning.limit_turn(heading, target);
        }
        Some((index.bucket_index(entity), (target * speed - steered) * DT.recip()))
    });
    let corrections: Vec<_> = corrections.collect();
    steering_buffers.apply_accelerations(corrections);
}
