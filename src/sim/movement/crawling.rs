//! Integrates the motion of the animals that walk on the seabed.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::avoidance::{AvoidanceParams, SteeringErrors, compute_wall_repulsion, deflect_velocity};
use super::swimming::{Crawler, MotionQuery, clamp_speed, integrate_swimmers};
use crate::scenario::Habitat;
use crate::sim::components::{Genome, OptionalSystems, Seed, SpeciesTable};
use crate::sim::environment::{Basin, Collider};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{AnimalInit, MechanismAppExt};
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, DT, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

pub fn crawling_plugin(app: &mut App) {
    let system = integrate_crawlers.in_set(TickSet::Move).after(integrate_swimmers);
    app.add_animal_initializer(init_crawler).add_systems(Tick, system.in_set(OptionalSystems));
}

fn init_crawler(animal: &mut AnimalInit) {
    animal.set((animal.params.habitat == Habitat::Crawler).then_some(Crawler));
}

fn integrate_crawlers(
    mut crawlers: Query<MotionQuery, With<Crawler>>,
    (index, steering_buffers): (Res<SpatialIndex>, Res<SteeringBuffers>),
    (basin, species_table): (Res<Basin>, Res<SpeciesTable>),
    (seed, clock): (Res<Seed>, Res<Clock>),
) {
    let avoidances: Vec<_> = species_table
        .entries()
        .iter()
        .map(|entry| AvoidanceParams::new(&basin, &entry.params))
        .collect();
    let (collider, steering_errors) = (Collider::new(&basin), SteeringErrors::new(*seed, clock.0));
    collect_par_iter(crawlers.iter_mut()).for_each(
        |(entity, &id, &species, genome, mut position, mut velocity)| {
            let avoidance = &avoidances[species.index()];
            let steered = (velocity.0 + steering_buffers.steering(&index, entity) * DT).with_y(0.0);
            let min_speed = Genome::scale_speed(genome, avoidance.min_speed);
            let mut steered = clamp_speed(steered, min_speed, (*seed, id, clock.0));
            let margins = avoidance.inverse_wall_margins;
            let repulsion = compute_wall_repulsion(basin.size, position.0, margins);
            if repulsion != Vec3::ZERO {
                let error_axis = steering_errors.draw_axis(id);
                steered = deflect_velocity(steered, steered.length(), repulsion, error_axis);
            }
            (position.0, velocity.0) =
                collider.move_crawler(position.0, steered, avoidance.depth_range);
        },
    );
}
