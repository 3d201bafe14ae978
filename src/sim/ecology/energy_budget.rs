//! The conservation of energy across all mechanisms.

use bevy::ecs::prelude::*;
use serde::Serialize;

use super::detritus::DetritusField;
use super::energy::{Energy, EnergyCounters, fixed_to_f64};
use super::plankton::PlanktonField;

/// The cumulative sources and sinks of energy, and the current stocks, in energy units. `stocked +
/// produced = burned + lost + in_plankton + in_animals`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct EnergyBudget {
    /// The energy of the plankton and the animals when they were added to the sea.
    pub stocked: f64,
    /// Produced from light, by plankton and by species with `photosynthesis`.
    pub produced: f64,
    /// Spent by metabolism.
    pub burned: f64,
    /// Dead bodies, uneaten prey, undigested food, dead plankton and the catch, less what
    /// scavengers have recovered.
    pub lost: f64,
    pub in_plankton: f64,
    pub in_animals: f64,
    /// The part of `lost` that has not yet rotted, and that scavengers can still recover.
    pub detritus: f64,
}

pub fn compute_energy_budget(world: &World) -> EnergyBudget {
    let counters = world.resource::<EnergyCounters>();
    let detritus = world.get_resource().map_or(0, DetritusField::total);
    EnergyBudget {
        detritus: fixed_to_f64(detritus),
        stocked: fixed_to_f64(counters.stocked),
        produced: fixed_to_f64(counters.produced),
        burned: fixed_to_f64(counters.burned),
        lost: fixed_to_f64(counters.lost + detritus),
        in_plankton: sum_plankton(world).unwrap_or(0.0),
        in_animals: fixed_to_f64(sum_animal_energy(world)),
    }
}

/// The energy in all the plankton. `None` if the scenario has none.
pub fn sum_plankton(world: &World) -> Option<f64> {
    world.get_resource::<PlanktonField>().map(|plankton| fixed_to_f64(plankton.total()))
}

/// Runs `edit`, and counts only its net change of the stored energy, as `stocked` or as `lost`.
pub fn count_net_energy_change(world: &mut World, edit: impl FnOnce(&mut World)) {
    let (counters, before) = (*world.resource::<EnergyCounters>(), sum_stored_energy(world));
    edit(world);
    let after = sum_stored_energy(world);
    world.insert_resource(EnergyCounters {
        stocked: counters.stocked + after.saturating_sub(before),
        lost: counters.lost + before.saturating_sub(after),
        ..counters
    });
}

fn sum_stored_energy(world: &World) -> u128 {
    sum_animal_energy(world)
        + world.get_resource::<PlanktonField>().map_or(0, PlanktonField::total)
        + world.get_resource().map_or(0, DetritusField::total)
}

fn sum_animal_energy(world: &World) -> u128 {
    let mut animals = world.try_query::<&Energy>();
    let energies = animals.iter_mut().flat_map(|query| query.iter(world));
    energies.map(|energy| u128::from(energy.total())).sum()
}
