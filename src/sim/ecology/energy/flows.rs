//! The cumulative flows of energy into and out of each species.

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;

use crate::sim::components::SpeciesId;
use crate::sim::lifecycle::{InvalidValue, SavedResource, ScenarioChange, check_range};

/// In units of 2^-32. `SpeciesEnergy` describes the fields.
#[derive(Clone, Default, PartialEq)]
pub struct SpeciesFlows {
    pub stocked: u128,
    pub intake: u128,
    pub burned: u128,
    pub passed_on: u128,
    pub caught: u128,
    pub lost: u128,
    /// The parts of `intake`.
    pub photosynthesis: u128,
    pub plankton: u128,
    pub detritus: u128,
    pub received: u128,
    /// By the id of the prey or the host.
    pub prey: BTreeMap<u16, u128>,
}

/// By species.
#[derive(Resource, Clone)]
pub struct EnergyFlows(pub Vec<SpeciesFlows>);

impl EnergyFlows {
    #[inline]
    pub fn species_mut(&mut self, species: SpeciesId) -> &mut SpeciesFlows {
        &mut self.0[species.index()]
    }
}

impl SavedResource for EnergyFlows {
    const TAG: &'static str = "energy_flows";
    /// By species: the totals in the order of [`SpeciesFlows`], and `prey`.
    type Saved = Vec<([u128; 10], Vec<(u16, u128)>)>;

    fn save(&self) -> Option<Self::Saved> {
        let save_species = |flows: &SpeciesFlows| {
            let SpeciesFlows {
                stocked,
                intake,
                burned,
                passed_on,
                caught,
                lost,
                photosynthesis,
                plankton,
                detritus,
                received,
                ref prey,
            } = *flows;
            (
                [
                    stocked,
                    intake,
                    burned,
                    passed_on,
                    caught,
                    lost,
                    photosynthesis,
                    plankton,
                    detritus,
                    received,
                ],
                prey.iter().map(|(&species, &energy)| (species, energy)).collect(),
            )
        };
        let has_flows = self.0.iter().any(|flows| *flows != SpeciesFlows::default());
        has_flows.then(|| self.0.iter().map(save_species).collect())
    }

    /// With no section, the flows start from the energy that the restored animals hold.
    fn restore(&mut self, saved: Option<Self::Saved>) -> Result<(), InvalidValue> {
        let (Some(saved), species_count) = (saved, self.0.len()) else { return Ok(()) };
        check_range("species count", saved.len(), species_count..=species_count)?;
        for (flows, (totals, prey)) in self.0.iter_mut().zip(saved) {
            let mut energies = totals.iter().chain(prey.iter().map(|(_, energy)| energy));
            energies.try_for_each(|&energy| check_range("total", energy, ..1 << 120))?;
            prey.iter()
                .try_for_each(|&(id, _)| check_range("prey", usize::from(id), ..species_count))?;
            let [
                stocked,
                intake,
                burned,
                passed_on,
                caught,
                lost,
                photosynthesis,
                plankton,
                detritus,
                received,
            ] = totals;
            let prey = prey.into_iter().collect();
            *flows = SpeciesFlows {
                stocked,
                intake,
                burned,
                passed_on,
                caught,
                lost,
                photosynthesis,
                plankton,
                detritus,
                received,
                prey,
            };
        }
        Ok(())
    }
}

/// A removed species leaves the diets, and what it supplied stays in `intake`.
pub fn reindex_flows(world: &mut World, change: &ScenarioChange) {
    let species_count = change.after.species.len();
    let flows = &mut world.resource_mut::<EnergyFlows>().into_inner().0;
    let old_flows = std::mem::replace(flows, vec![SpeciesFlows::default(); species_count]);
    for (mut old, new_id) in old_flows.into_iter().zip(change.new_species_ids) {
        let reindex =
            |(id, energy): (u16, u128)| Some((change.new_species_ids[usize::from(id)]?.0, energy));
        old.prey = old.prey.into_iter().filter_map(reindex).collect();
        if let Some(new_id) = new_id {
            flows[new_id.index()] = old;
        }
    }
}
