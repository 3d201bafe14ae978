use bevy::ecs::prelude::*;
use serde_json::{Map, Value, json};

use super::gene_statistics::{GeneStatistics, compute_gene_statistics};
use crate::scenario::Scenario;
use crate::sim::components::{ActiveScenario, Cause, Census};
use crate::sim::ecology::{Diet, compute_energy_budget, compute_species_energy};
use crate::sim::persistence::compute_state_hash;
use crate::sim::schedule::Clock;

/// The clock, the state hash, the census, the genes and the energy budgets, as the command line
/// prints them.
pub fn summarize_as_json(world: &World) -> Value {
    let (scenario, census) = (world.resource::<ActiveScenario>(), world.resource::<Census>());
    let (genes, energies) = (compute_gene_statistics(world), compute_species_energy(world));
    let summarize_species = |(index, name): (usize, &String)| {
        let (tally, energy) = (&census.species[index], &energies[index]);
        let deaths = Cause::ALL.map(|cause| (cause.name().to_owned(), json!(tally.died(cause))));
        let summarize_gene = |gene: &GeneStatistics| {
            (
                gene.heritable.name().to_owned(),
                json!({ "mean": gene.mean, "sd": gene.standard_deviation }),
            )
        };
        let summary = json!({
            "initial": tally.initial,
            "alive": tally.alive(),
            "born": tally.born,
            "added": tally.added,
            "died": Map::from_iter(deaths),
            "genes": Map::from_iter(genes.iter().filter(|gene| gene.species == index).map(summarize_gene)),
            "energy": energy,
            "diet": summarize_diet(scenario, &energy.diet),
        });
        (name.clone(), summary)
    };
    json!({
        "seed": scenario.seed,
        "ticks": world.resource::<Clock>().0,
        "state_hash": format!("{:016x}", compute_state_hash(world)),
        "births_refused": census.births_refused,
        "species": Map::from_iter(scenario.species.keys().enumerate().map(summarize_species)),
        "energy": compute_energy_budget(world),
    })
}

/// A species that is itself called `plankton` or `detritus` shares that entry.
fn summarize_diet(scenario: &Scenario, diet: &Diet) -> Map<String, Value> {
    let get_name = |index: usize| scenario.species.get_index(index).map_or("", |(name, _)| name);
    let prey = diet.prey.iter().map(|(&index, &energy)| (get_name(index), energy));
    let foods = [("plankton", diet.plankton), ("detritus", diet.detritus)].into_iter().chain(prey);
    let mut entries = Map::new();
    for (name, energy) in foods.filter(|&(_, energy)| energy > 0.0) {
        let total = energy + entries.get(name).and_then(Value::as_f64).unwrap_or(0.0);
        entries.insert(name.to_owned(), json!(total));
    }
    entries
}
