use bevy::app::App;
use bevy::ecs::prelude::*;

use super::ledger::EnergyLedger;
use super::reserve::Energy;
use crate::scenario::Species;
use crate::sim::components::{
    ActiveScenario, Cause, Genome, OptionalSystems, SpeciesId, SpeciesTable,
};
use crate::sim::lifecycle::Dying;
use crate::sim::schedule::{SlowStep, Tick, TickSet};

pub fn metabolism_plugin(app: &mut App) {
    app.add_systems(
        Tick,
        metabolize.in_set(TickSet::Metabolize).in_set(SlowStep).in_set(OptionalSystems),
    );
}

/// In full reserves a second. `heat_factor` is the world's `metabolism_factor`.
#[inline]
pub fn compute_metabolic_rate(params: &Species, genome: Option<&Genome>, heat_factor: f32) -> f32 {
    params.metabolism.unwrap_or(0.0) * Genome::metabolism_factor(genome) * heat_factor
}

pub fn metabolize(
    mut animals: Query<(Entity, &SpeciesId, Option<&Genome>, &mut Energy)>,
    (scenario, species_table): (Res<ActiveScenario>, Res<SpeciesTable>),
    (mut ledger, mut dying): (EnergyLedger, ResMut<Dying>),
) {
    let heat_factor = scenario.world.metabolism_factor();
    for (entity, &species, genome, energy) in &mut animals {
        let (params, energy) = (species_table.params(species), energy.into_inner());
        let rate = compute_metabolic_rate(params, genome, heat_factor);
        ledger.record_burn(species, energy.burn(rate, params.hunger()));
        if energy.is_empty() {
            dying
                .add(entity, if energy.is_drained { Cause::Parasitism } else { Cause::Starvation });
        }
    }
}
