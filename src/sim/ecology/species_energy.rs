//! The energy budget of each species.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;
use serde::Serialize;

use super::energy::{Energy, EnergyFlows, SpeciesFlows, fixed_to_f64};
use crate::sim::components::SpeciesId;

/// One species' cumulative flows, in energy units. `stocked + intake = burned + passed_on + caught
/// + lost + biomass`.
#[derive(Clone, Debug, Serialize)]
pub struct SpeciesEnergy {
    /// What entered its reserves: `photosynthesis + received`, and its `diet`.
    pub intake: f64,
    pub burned: f64,
    /// `intake - burned`: what went into growth, reserves and young.
    pub production: f64,
    /// The energy in its living animals now.
    pub biomass: f64,
    /// The energy of its animals when they were added to the sea.
    pub stocked: f64,
    pub photosynthesis: f64,
    /// The `waste` of its mutual partners.
    pub received: f64,
    /// What entered the reserves of its predators, parasites and partners.
    pub passed_on: f64,
    /// Landed by fisheries.
    pub caught: f64,
    /// The rest of its dead.
    pub lost: f64,
    #[serde(skip)]
    pub diet: Diet,
}

/// The energy that a species has assimilated from each kind of food.
#[derive(Clone, Debug)]
pub struct Diet {
    pub plankton: f64,
    pub detritus: f64,
    /// By the index of the prey's or the host's species.
    pub prey: BTreeMap<usize, f64>,
}

/// By species.
pub fn compute_species_energy(world: &World) -> Vec<SpeciesEnergy> {
    let all_flows = &world.resource::<EnergyFlows>().0;
    let mut biomasses = vec![0; all_flows.len()];
    let mut animals = world.try_query::<(&SpeciesId, &Energy)>();
    for (species, energy) in animals.iter_mut().flat_map(|query| query.iter(world)) {
        biomasses[species.index()] += u128::from(energy.total());
    }
    let convert = |(flows, biomass): (&SpeciesFlows, u128)| SpeciesEnergy {
        intake: fixed_to_f64(flows.intake),
        burned: fixed_to_f64(flows.burned),
        production: fixed_to_f64(flows.intake) - fixed_to_f64(flows.burned),
        biomass: fixed_to_f64(biomass),
        stocked: fixed_to_f64(flows.stocked),
        photosynthesis: fixed_to_f64(flows.photosynthesis),
        received: fixed_to_f64(flows.received),
        passed_on: fixed_to_f64(flows.passed_on),
        caught: fixed_to_f64(flows.caught),
        lost: fixed_to_f64(flows.lost),
        diet: Diet {
            plankton: fixed_to_f64(flows.plankton),
            detritus: fixed_to_f64(flows.detritus),
            prey: flows
                .prey
                .iter()
                .map(|(&id, &energy)| (id.into(), fixed_to_f64(energy)))
                .collect(),
        },
    };
    all_flows.iter().zip(biomasses).map(convert).collect()
}
