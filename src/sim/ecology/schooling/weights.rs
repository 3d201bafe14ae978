use bevy::app::App;
use bevy::ecs::prelude::*;

use super::alarm::Alarm;
use crate::scenario::HeritableTrait;
use crate::sim::components::{Genome, OptionalSystems};
use crate::sim::flocking::SteeringScale;
use crate::sim::lifecycle::{AnimalInit, MechanismAppExt};
use crate::sim::schedule::{Clock, Tick, TickSet};

/// Full fear multiplies `cohesion` by one more than this.
const FEAR_COHESION_GAIN: f32 = 3.0;

pub fn steering_weights_plugin(app: &mut App) {
    let system = update_steering_scales.in_set(TickSet::BuildIndex);
    app.add_animal_initializer(init_steering_scale)
        .add_systems(Tick, system.in_set(OptionalSystems));
}

fn init_steering_scale(animal: &mut AnimalInit) {
    animal.set(SteeringScale::is_needed_by(animal.params).then_some(SteeringScale::ONE));
}

fn update_steering_scales(
    mut animals: Query<(&mut SteeringScale, Option<&Genome>, Option<&Alarm>)>,
    clock: Res<Clock>,
) {
    animals.iter_mut().for_each(|(mut scale, genome, alarm)| {
        let fear = alarm.map_or(0.0, |alarm| alarm.fear(clock.0));
        *scale = SteeringScale {
            cohesion: Genome::factor(genome, HeritableTrait::Cohesion)
                * (1.0 + FEAR_COHESION_GAIN * fear),
            flee: Genome::factor(genome, HeritableTrait::Flee),
        };
    });
}
