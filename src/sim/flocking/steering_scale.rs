use bevy::ecs::prelude::*;

use crate::scenario::{HeritableTrait, Species};

/// The factors on one animal's `cohesion` and `flee` in this tick.
#[derive(Component, Clone, Copy)]
pub struct SteeringScale {
    pub cohesion: f32,
    pub flee: f32,
}

impl SteeringScale {
    pub const ONE: Self = Self { cohesion: 1.0, flee: 1.0 };

    /// Whether the weights can differ between the animals of a species.
    pub fn is_needed_by(params: &Species) -> bool {
        let traits = [HeritableTrait::Cohesion, HeritableTrait::Flee];
        params.alarm_range.is_some()
            || traits.iter().any(|heritable| params.genes.contains_key(heritable))
    }
}
