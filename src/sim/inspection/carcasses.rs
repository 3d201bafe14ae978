use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::ecology::DetritusField;
use crate::sim::environment::Basin;
use crate::sim::schedule::{Clock, DT, TICKS_PER_SLOW_STEP};

const MAX_INSTANCE_COUNT: usize = 1000;

/// A dead body that is sinking, or lying on the seabed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CarcassInstance {
    pub species: usize,
    pub position: Vec3,
    /// What is left of its mass, as a fraction of an adult's.
    pub size: f32,
    /// The low bits of the animal's id.
    pub short_id: u32,
}

/// The oldest of the whole bodies.
pub fn list_carcass_instances(world: &World) -> Vec<CarcassInstance> {
    let Some(field) = world.get_resource::<DetritusField>() else { return Vec::new() };
    // Carcasses move only in slow steps, so their descent since the last is added here.
    let elapsed_ticks =
        (world.resource::<Clock>().0 + TICKS_PER_SLOW_STEP - 1) % TICKS_PER_SLOW_STEP;
    let (basin, descent) =
        (world.resource::<Basin>(), field.config.sinking * elapsed_ticks as f32 * DT);
    let instances = field.carcasses.iter().filter_map(|carcass| {
        let (species, mass_fraction) = carcass.body?;
        Some(CarcassInstance {
            species: species.index(),
            position: carcass
                .position
                .with_y((carcass.position.y - descent).max(basin.floor(carcass.position))),
            size: mass_fraction * carcass.remaining_fraction(),
            short_id: carcass.id as u32,
        })
    });
    instances.take(MAX_INSTANCE_COUNT).collect()
}
