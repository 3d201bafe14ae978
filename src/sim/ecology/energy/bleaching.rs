//! The loss of a coral's symbiotic algae in hot water, and their return.

use bevy::app::App;
use bevy::ecs::prelude::*;

use crate::sim::components::{ActiveScenario, OptionalSystems, Position, SpeciesId, SpeciesTable};
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, check_range,
    overwrite_component,
};
use crate::sim::schedule::{SLOW_STEP_SECONDS, SlowStep, Tick, TickSet};

/// The product of the excess temperature in °C and the time in seconds that bleaches a colony at
/// the surface completely.
const BLEACHING_DOSE: f32 = 60.0;
const RECOVERY_SECONDS: f32 = 120.0;

/// The fraction of its photosynthesis that it has lost.
#[derive(Component, Clone, Copy, Default)]
pub struct Bleaching(pub f32);

impl SavedComponent for Bleaching {
    const TAG: &'static str = "bleaching";
    type Saved = f32;

    fn save(&self, _: &World) -> Option<f32> {
        Some(self.0).filter(|&fraction| fraction > 0.0)
    }

    fn restore(
        saved: f32,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        check_range("bleaching", saved, 0.0..=1.0)?;
        overwrite_component(animal, Self(saved));
        Ok(())
    }
}

pub fn bleaching_plugin(app: &mut App) {
    let system = update_bleaching.in_set(TickSet::Produce).in_set(SlowStep);
    app.save_component::<Bleaching>()
        .add_animal_initializer(init_bleaching)
        .add_systems(Tick, system.in_set(OptionalSystems));
}

fn init_bleaching(animal: &mut AnimalInit) {
    let get_previous = |_| animal.entity.get::<Bleaching>().copied().unwrap_or_default();
    animal.set(animal.params.bleaching.map(get_previous));
}

/// Heat does harm together with light, so a deep colony bleaches more slowly.
fn update_bleaching(
    mut colonies: Query<(&SpeciesId, &Position, &mut Bleaching)>,
    (scenario, species_table): (Res<ActiveScenario>, Res<SpeciesTable>),
) {
    let world = &scenario.world;
    for (&species, position, mut bleaching) in &mut colonies {
        let threshold = species_table.params(species).bleaching;
        let rate = match world.temperature.zip(threshold) {
            Some((temperature, threshold)) if temperature > threshold => {
                (temperature - threshold) * world.light_at(position.y) / BLEACHING_DOSE
            }
            _ => -RECOVERY_SECONDS.recip(),
        };
        bleaching.0 = (bleaching.0 + rate * SLOW_STEP_SECONDS).clamp(0.0, 1.0);
    }
}
