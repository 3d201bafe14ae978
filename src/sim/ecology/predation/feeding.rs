//! One kill feeds one predator, from the prey's reserve and structural mass.

use bevy::app::App;
use bevy::ecs::prelude::*;

use super::hunting::Hunter;
use crate::sim::components::{Cause, OptionalSystems, SpeciesId, SpeciesTable};
use crate::sim::ecology::energy::{Energy, EnergyLedger, scale_fixed};
use crate::sim::lifecycle::Dying;
use crate::sim::schedule::{Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

pub fn predation_plugin(app: &mut App) {
    app.add_systems(Tick, transfer_prey_energy.in_set(TickSet::Consume).in_set(OptionalSystems));
}

fn transfer_prey_energy(
    (mut energies, mut hunters): (Query<&mut Energy>, Query<&mut Hunter>),
    species: Query<&SpeciesId>,
    (neighbours, species_table, dying): (NeighbourQuery, Res<SpeciesTable>, Res<Dying>),
    mut ledger: EnergyLedger,
) -> Result {
    let mut searcher = neighbours.searcher();
    // No killer is itself dying and no hunter has two targets, so the order has no effect.
    for prey in dying.with_cause(Cause::Predation) {
        let (&prey_species, mut killer, mut min_distance) =
            (species.get(prey)?, None, f32::INFINITY);
        for &predator in &species_table.entry(prey_species).predators {
            let entry = species_table.entry(predator);
            if entry.params.metabolism.is_none() && !entry.params.hunts {
                continue;
            }
            let is_targeting = |hunter: &Hunter| hunter.target == Some((prey, prey_species));
            let is_attacker = |other: Entity, _| {
                !dying.contains(other) && hunters.get(other).map_or(true, is_targeting)
            };
            for relationship in entry.lethal_relationships(prey_species) {
                if let Some((other, distance)) = searcher.find_nearest(
                    prey,
                    predator,
                    relationship.range.min(min_distance),
                    is_attacker,
                ) {
                    (killer, min_distance) = (Some((other, &entry.params, relationship)), distance);
                }
            }
        }
        let Some((killer, params, relationship)) = killer else { continue };
        if let Ok(mut hunter) = hunters.get_mut(killer) {
            hunter.start_handling(params.handling);
        }
        if let Ok([mut prey_energy, mut killer_energy]) = energies.get_many_mut([prey, killer]) {
            // The rest stays in the body, for the death hooks.
            let prey_total = prey_energy.total();
            let meal = killer_energy
                .deposit(scale_fixed(prey_total, relationship.config.gain()).min(prey_total));
            prey_energy.consume(meal);
            ledger.record_meal([*species.get(killer)?, prey_species], meal, meal);
        }
    }
    Ok(())
}
