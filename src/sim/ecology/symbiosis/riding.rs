use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use super::bonds::Bond;
use crate::scenario::Habitat;
use crate::sim::components::{AnimalId, OptionalSystems, Position, Velocity};
use crate::sim::environment::{Basin, Collider};
use crate::sim::lifecycle::{AnimalInit, MechanismAppExt};
use crate::sim::schedule::{Tick, TickSet};

/// Swims until it has a slot on a host, and is carried from then on.
#[derive(Component, Clone, Copy)]
pub struct Rider {
    can_swim: bool,
}

pub fn riding_plugin(app: &mut App) {
    app.add_animal_initializer(init_rider)
        .add_systems(Tick, follow_hosts.in_set(TickSet::Carry).in_set(OptionalSystems));
}

fn init_rider(animal: &mut AnimalInit) {
    let rider = Rider { can_swim: animal.params.speed > 0.0 };
    animal.set((animal.params.habitat == Habitat::Rider).then_some(rider));
}

fn follow_hosts(
    mut riders: Query<(&Rider, &Bond, &mut Position, &mut Velocity)>,
    hosts: Query<(&AnimalId, &Position, &Velocity), Without<Rider>>,
    basin: Res<Basin>,
) {
    let collider = Collider::new(&basin);
    for (rider, bond, mut position, mut velocity) in &mut riders {
        // No other system resets the velocity of a non-swimming rider whose host has died.
        if !rider.can_swim {
            velocity.0 = Vec3::ZERO;
        }
        let Some(((host, _), slot_index)) = bond.partner.zip(bond.slot_index) else { continue };
        let Ok((host_id, &Position(centre), &Velocity(host_velocity))) = hosts.get(host) else {
            continue;
        };
        // Each slot is a different offset within 0.2 m. The viewer draws riders on the host's skin.
        let offset = (Vec3::new(f32::from(slot_index % 8), 0.0, f32::from(slot_index / 8))
            - Vec3::new(3.5, 0.0, 3.5))
            * 0.04;
        // The first slots are in one corner, so each host mirrors the grid according to its id.
        let sign = |bit: u64| if host_id.0 & bit == 0 { 1.0 } else { -1.0 };
        let offset = offset * Vec3::new(sign(1), 0.0, sign(2));
        position.0 = collider.offset_in_water(centre, offset).unwrap_or(centre);
        velocity.0 = host_velocity;
    }
}
