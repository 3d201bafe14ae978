//! The energy that an animal stores.

use bevy::app::App;
use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::counters::EnergyCounters;
use super::fixed::{FixedEnergy, scale_fixed, to_fixed};
use super::flows::{EnergyFlows, SpeciesFlows, reindex_flows};
use crate::scenario::Species;
use crate::sim::components::{ActiveScenario, AnimalRng, Cause, MAX_COUNTER, SpeciesId};
use crate::sim::ecology::life_history::{LifeTraits, MassFraction, draw_age};
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InitReason, InvalidValue, MechanismAppExt, SavedComponent, SpawnKind,
    check_range,
};
use crate::sim::schedule::SLOW_STEP_SECONDS;

/// A growing body stores this fraction of its mass as structure, which only a predator can use.
const STRUCTURAL_FRACTION: f32 = 0.5;
/// An animal is fed from this fullness until it falls below its species' `hunger`.
const FED_FULLNESS: f32 = 0.9;

#[derive(Component, Clone, Copy)]
pub struct Energy {
    reserve: FixedEnergy,
    /// The maximum reserve: one unit for each unit of the animal's mass.
    capacity: FixedEnergy,
    structural_mass: FixedEnergy,
    is_fed: bool,
    /// Whether a parasite fed on it in this slow step.
    pub is_drained: bool,
}

impl Energy {
    fn new(
        (params, traits): (&Species, LifeTraits),
        kind: SpawnKind,
        mass_fraction: Option<MassFraction>,
        rng: &mut AnimalRng,
    ) -> Option<Self> {
        params.metabolism?;
        let capacity =
            to_fixed(traits.adult_mass * MassFraction::value_or_adult(mass_fraction.as_ref()));
        let structural_mass =
            if mass_fraction.is_some() { scale_fixed(capacity, STRUCTURAL_FRACTION) } else { 0 };
        let mut is_fed = false;
        let (reserve, structural_mass) = match kind {
            SpawnKind::Initial => {
                let fullness;
                (fullness, is_fed) = draw_initial_reserve(params, mass_fraction, rng);
                (scale_fixed(capacity, fullness), structural_mass)
            }
            SpawnKind::Placed { fullness, .. } => {
                (scale_fixed(capacity, fullness.unwrap_or(0.75)), structural_mass)
            }
            SpawnKind::Born { energy: inherited, .. } => {
                // Its `mass` gene may be so small that its reserve cannot hold the rest.
                let reserve = (inherited - structural_mass.min(inherited / 2)).min(capacity);
                (reserve, inherited - reserve)
            }
        };
        is_fed |= reserve >= scale_fixed(capacity, FED_FULLNESS);
        Some(Self { reserve, capacity, structural_mass, is_fed, is_drained: false })
    }

    /// From 0, which is death, to 1.
    pub fn fullness(&self) -> f32 {
        self.reserve as f32 / self.capacity as f32
    }

    /// An animal with no `Energy` can always breed, and always hunts.
    pub fn is_fed(&self) -> bool {
        self.is_fed
    }

    /// The reserve and the structural mass.
    pub fn total(&self) -> FixedEnergy {
        self.reserve + self.structural_mass
    }

    pub fn free_capacity(&self) -> FixedEnergy {
        self.capacity.saturating_sub(self.reserve)
    }

    /// The energy of one slow step, at a `rate` in full reserves a second.
    pub fn per_slow_step(&self, rate: f32) -> FixedEnergy {
        scale_fixed(self.capacity, rate * SLOW_STEP_SECONDS)
    }

    /// Adds up to `amount` to the reserve, and returns the amount added.
    pub fn deposit(&mut self, amount: FixedEnergy) -> FixedEnergy {
        let deposited = amount.min(self.free_capacity());
        self.reserve += deposited;
        deposited
    }

    /// Removes up to `requested` from the reserve, and returns the amount removed.
    pub fn withdraw(&mut self, requested: FixedEnergy) -> FixedEnergy {
        let withdrawn = requested.min(self.reserve);
        self.reserve -= withdrawn;
        withdrawn
    }

    /// Whether it is fed, and an offspring would not empty its reserve.
    pub fn can_afford_offspring(&self, traits: LifeTraits) -> bool {
        self.is_fed && self.reserve > to_fixed(traits.newborn_mass())
    }

    /// Withdraws the cost of one offspring, and returns that offspring's initial energy.
    pub fn pay_offspring_cost(&mut self, traits: LifeTraits) -> FixedEnergy {
        self.withdraw(to_fixed(traits.newborn_mass()))
    }

    /// Converts reserve into the structural mass of a larger body.
    pub fn grow_to(&mut self, mass: f32) {
        self.capacity = to_fixed(mass);
        self.structural_mass += self.withdraw(
            scale_fixed(self.capacity, STRUCTURAL_FRACTION).saturating_sub(self.structural_mass),
        );
    }

    /// Withdraws one slow step at `rate`, updates `is_fed`, and returns the amount withdrawn.
    #[inline]
    pub fn burn(&mut self, rate: f32, hunger: f32) -> FixedEnergy {
        self.is_fed |= self.fullness() >= FED_FULLNESS;
        let burned = self.withdraw(self.per_slow_step(rate));
        self.is_fed &= self.fullness() >= hunger;
        burned
    }

    pub fn is_empty(&self) -> bool {
        self.reserve == 0
    }

    /// Removes `amount`, which is at most [`Self::total`], from the reserve and then the flesh.
    pub fn consume(&mut self, amount: FixedEnergy) {
        self.structural_mass -= amount - self.withdraw(amount);
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedEnergy {
    reserve: u64,
    capacity: u64,
    structural_mass: u64,
    is_fed: bool,
    is_drained: bool,
}

impl SavedComponent for Energy {
    const TAG: &'static str = "energy";
    type Saved = SavedEnergy;

    fn save(&self, _: &World) -> Option<SavedEnergy> {
        let Self { reserve, capacity, structural_mass, is_fed, is_drained } = *self;
        Some(SavedEnergy { reserve, capacity, structural_mass, is_fed, is_drained })
    }

    fn restore(
        saved: SavedEnergy,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        let SavedEnergy { reserve, capacity, structural_mass, is_fed, is_drained } = saved;
        check_range("reserve", reserve, ..MAX_COUNTER)?;
        check_range("capacity", capacity, 1..MAX_COUNTER)?;
        check_range("structural_mass", structural_mass, ..MAX_COUNTER)?;
        if let Some(mut energy) = animal.get_mut::<Self>() {
            *energy = Self { reserve, capacity, structural_mass, is_fed, is_drained };
            // The section of `EnergyFlows` is restored later, and replaces this if it exists.
            update_flows(animal, |flows| flows.stocked += u128::from(reserve + structural_mass));
        }
        Ok(())
    }
}

pub fn energy_plugin(app: &mut App) {
    let species_count = app.world().resource::<ActiveScenario>().species.len();
    app.init_resource::<EnergyCounters>()
        .insert_resource(EnergyFlows(vec![SpeciesFlows::default(); species_count]))
        .save_resource::<EnergyCounters>()
        .save_resource::<EnergyFlows>()
        .save_component::<Energy>()
        .add_animal_initializer(init_energy)
        .add_death_hook(count_remains_as_lost)
        .add_scenario_hook(reindex_flows);
}

fn update_flows(animal: &mut EntityWorldMut, update: impl FnOnce(&mut SpeciesFlows)) {
    if let Some(&species) = animal.get::<SpeciesId>() {
        update(animal.resource_mut::<EnergyFlows>().species_mut(species));
    }
}

/// Reads the [`MassFraction`], whose initializer must therefore be registered first.
fn init_energy(animal: &mut AnimalInit) {
    if animal.keeps_body() {
        return;
    }
    let previous_total = animal.entity.get().map_or(0, Energy::total);
    let energy = animal.params.metabolism.and_then(|_| {
        let (mass_fraction, traits) =
            (animal.entity.get().copied(), LifeTraits::of_new_animal(animal));
        Energy::new((animal.params, traits), animal.kind, mass_fraction, &mut draw_age(animal).1)
    });
    animal.set(energy);
    let total = energy.as_ref().map_or(0, Energy::total);
    let is_born = matches!(animal.kind, SpawnKind::Born { .. });
    if total == previous_total || is_born || animal.reason == InitReason::Restore {
        return;
    }
    let gain = u128::from(total.saturating_sub(previous_total));
    animal.entity.resource_mut::<EnergyCounters>().stocked += gain;
    update_flows(&mut animal.entity, |flows| {
        flows.stocked += gain;
        flows.lost += u128::from(previous_total.saturating_sub(total));
    });
}

fn count_remains_as_lost(animal: &mut EntityWorldMut, cause: Cause) {
    if let Some(remains) = animal.get().map(Energy::total).map(u128::from) {
        animal.resource_mut::<EnergyCounters>().lost += remains;
        update_flows(animal, |flows| {
            *if cause == Cause::Fishing { &mut flows.caught } else { &mut flows.lost } += remains;
        });
    }
}

/// The fullness of a member of the initial population, and whether it is fed: a random phase of its
/// feeding cycle, so that the population neither hunts nor breeds all at once.
///
/// An adult with `mate_time` x `metabolism` <= `MAX_BURNED` starts unfed, recovering the cost of
/// its last offspring. Any other animal starts fed, with a fullness above `hunger`.
fn draw_initial_reserve(
    params: &Species,
    mass_fraction: Option<MassFraction>,
    rng: &mut AnimalRng,
) -> (f32, bool) {
    /// The maximum fraction of the reserve burned in `mate_time` by an adult that starts unfed.
    const MAX_BURNED: f32 = 0.1;
    let mate_time = params.mate_time.filter(|_| MassFraction::is_adult(mass_fraction.as_ref()));
    let is_fed =
        mate_time.zip(params.metabolism).is_none_or(|(time, rate)| time as f32 * rate > MAX_BURNED);
    let (min, max) = if is_fed {
        (params.hunger().max(0.5), 1.0)
    } else {
        (FED_FULLNESS - params.young, FED_FULLNESS)
    };
    (min + (max - min) * rng.next_f32(), is_fed)
}
