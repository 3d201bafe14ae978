//! Growth from the mass at birth to that of an adult.

use bevy::app::App;
use bevy::ecs::prelude::*;

use super::energy::Energy;
use super::life_history::{Age, LifeTraits, MassFraction};
use crate::sim::components::{Genome, OptionalSystems, SpeciesId, SpeciesTable};
use crate::sim::lifecycle::{AnimalInit, MechanismAppExt};
use crate::sim::schedule::{Clock, SlowStep, Tick, TickSet};

pub fn growth_plugin(app: &mut App) {
    app.save_component::<MassFraction>().add_animal_initializer(init_mass_fraction).add_systems(
        Tick,
        update_mass.in_set(TickSet::Grow).in_set(SlowStep).in_set(OptionalSystems),
    );
}

fn init_mass_fraction(animal: &mut AnimalInit) {
    if !animal.keeps_body() {
        let age = animal.params.maturity.and_then(|_| animal.entity.get::<Age>());
        let traits = LifeTraits::of_new_animal(animal);
        animal.set(age.and_then(|age| MassFraction::new(traits, age.seconds(animal.tick))));
    }
}

type BodyQuery<'a> = (Option<&'a Genome>, Option<&'a mut Energy>);

/// Juveniles grow regardless of their reserve, so in a food shortage they starve first. Otherwise
/// juveniles that never mature would consume the food, and no adults would remain.
fn update_mass(
    mut animals: Query<(&SpeciesId, &Age, &mut MassFraction, BodyQuery)>,
    (species_table, clock): (Res<SpeciesTable>, Res<Clock>),
) {
    for (&species, age, mut mass_fraction, (genome, energy)) in
        animals.iter_mut().filter(|(_, _, mass_fraction, _)| mass_fraction.0 < 1.0)
    {
        let traits = LifeTraits::new(species_table.params(species), genome);
        *mass_fraction =
            MassFraction::new(traits, age.seconds(clock.0)).unwrap_or(MassFraction(1.0));
        if let Some(mut energy) = energy {
            energy.grow_to(traits.adult_mass * mass_fraction.0);
        }
    }
}
