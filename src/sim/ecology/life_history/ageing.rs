use bevy::app::App;
use bevy::ecs::prelude::*;

use super::life_traits::LifeTraits;
use crate::scenario::Species;
use crate::sim::components::{AnimalRng, Cause, MAX_COUNTER, OptionalSystems, RngStream};
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, Dying, InvalidValue, MechanismAppExt, SavedComponent, SpawnKind,
    check_range, overwrite_component,
};
use crate::sim::schedule::{Clock, DT, SlowStep, Tick, TickSet};

/// Lifespans vary by up to this fraction, so that a generation does not die all at once.
const LIFESPAN_VARIATION: f32 = 0.25;

/// The ticks at which an animal was born, and at which it dies if nothing kills it first.
#[derive(Component, Clone, Copy)]
pub struct Age {
    birth_tick: i64,
    death_tick: i64,
}

impl Age {
    fn new(traits: LifeTraits, kind: SpawnKind, tick: u64, rng: &mut AnimalRng) -> Self {
        let lifespan = traits
            .lifespan
            .map(|span| span * (1.0 + LIFESPAN_VARIATION * (2.0 * rng.next_f32() - 1.0)));
        let maturity = traits.maturity.unwrap_or(0.0);
        let seconds = match kind {
            SpawnKind::Initial => rng.next_f32() * lifespan.unwrap_or(4.0 * maturity),
            SpawnKind::Placed { age, .. } => age.unwrap_or(maturity),
            SpawnKind::Born { .. } => 0.0,
        };
        let birth_tick = tick as i64 - (seconds / DT).round() as i64;
        Self {
            birth_tick,
            death_tick: lifespan.map_or(i64::MAX, |lifespan| birth_tick + (lifespan / DT) as i64),
        }
    }

    pub fn seconds(&self, tick: u64) -> f32 {
        (tick as i64 - self.birth_tick) as f32 * DT
    }
}

impl SavedComponent for Age {
    const TAG: &'static str = "age";
    /// The birth tick and the death tick.
    type Saved = (i64, i64);

    fn save(&self, _: &World) -> Option<Self::Saved> {
        Some((self.birth_tick, self.death_tick))
    }

    fn restore(
        (birth_tick, death_tick): Self::Saved,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        check_range("birth_tick", birth_tick, 1 - MAX_COUNTER as i64..MAX_COUNTER as i64)?;
        overwrite_component(animal, Self { birth_tick, death_tick });
        Ok(())
    }
}

pub fn ageing_plugin(app: &mut App) {
    app.save_component::<Age>().add_animal_initializer(init_age).add_systems(
        Tick,
        kill_expired.in_set(TickSet::Expire).in_set(SlowStep).in_set(OptionalSystems),
    );
}

/// A new animal's age, and the generator from which its other initial state is sampled.
pub fn draw_age(animal: &AnimalInit) -> (Age, AnimalRng) {
    let mut rng = animal.seed.rng_for(RngStream::Life, animal.id, animal.tick);
    (Age::new(LifeTraits::of_new_animal(animal), animal.kind, animal.tick, &mut rng), rng)
}

fn init_age(animal: &mut AnimalInit) {
    let Species { lifespan, maturity, metabolism, .. } = *animal.params;
    if !animal.keeps_body() {
        animal.set(lifespan.or(maturity).or(metabolism).map(|_| draw_age(animal).0));
    }
}

pub fn kill_expired(animals: Query<(Entity, &Age)>, clock: Res<Clock>, mut dying: ResMut<Dying>) {
    for (entity, _) in animals.iter().filter(|(_, age)| age.death_tick <= clock.0 as i64) {
        dying.add(entity, Cause::OldAge);
    }
}
