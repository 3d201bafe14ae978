use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;

use super::counters::EnergyCounters;
use super::fixed::FixedEnergy;
use super::flows::EnergyFlows;
use crate::sim::components::SpeciesId;

/// A stock in the environment that animals feed on.
#[derive(Clone, Copy)]
pub enum Forage {
    Plankton,
    Detritus,
}

/// Records each flow in both the sea's totals and those of the species.
#[derive(SystemParam)]
pub struct EnergyLedger<'w> {
    counters: ResMut<'w, EnergyCounters>,
    flows: ResMut<'w, EnergyFlows>,
}

impl EnergyLedger<'_> {
    #[inline]
    pub fn record_photosynthesis(&mut self, species: SpeciesId, energy: FixedEnergy) {
        let (flows, energy) = (self.flows.species_mut(species), u128::from(energy));
        flows.intake += energy;
        flows.photosynthesis += energy;
        self.counters.produced += energy;
    }

    /// Of the energy `taken` from `forage`, `deposited` entered a reserve.
    #[inline]
    pub fn record_foraging(
        &mut self,
        species: SpeciesId,
        forage: Forage,
        taken: FixedEnergy,
        deposited: FixedEnergy,
    ) {
        let flows = self.flows.species_mut(species);
        flows.intake += u128::from(deposited);
        *match forage {
            Forage::Plankton => &mut flows.plankton,
            Forage::Detritus => &mut flows.detritus,
        } += u128::from(deposited);
        self.counters.lost += u128::from(taken - deposited);
    }

    /// Of the energy `taken` from a prey or a host, `deposited` entered the consumer's reserve.
    pub fn record_meal(
        &mut self,
        [consumer, prey]: [SpeciesId; 2],
        taken: FixedEnergy,
        deposited: FixedEnergy,
    ) {
        let (wasted, deposited) = (u128::from(taken - deposited), u128::from(deposited));
        let flows = self.flows.species_mut(consumer);
        flows.intake += deposited;
        *flows.prey.entry(prey.0).or_default() += deposited;
        let flows = self.flows.species_mut(prey);
        flows.passed_on += deposited;
        flows.lost += wasted;
        self.counters.lost += wasted;
    }

    #[inline]
    pub fn record_burn(&mut self, species: SpeciesId, energy: FixedEnergy) {
        self.flows.species_mut(species).burned += u128::from(energy);
        self.counters.burned += u128::from(energy);
    }

    /// `energy` that `actor` has just burned feeds `partner` instead.
    pub fn record_waste(&mut self, [actor, partner]: [SpeciesId; 2], energy: FixedEnergy) {
        let energy = u128::from(energy);
        let flows = self.flows.species_mut(actor);
        flows.burned -= energy;
        flows.passed_on += energy;
        let flows = self.flows.species_mut(partner);
        flows.intake += energy;
        flows.received += energy;
        self.counters.burned -= energy;
    }
}
