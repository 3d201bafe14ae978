//! Founders' variation, inheritance, mutation and parentage.

use std::collections::HashMap;

use shoal::scenario::HeritableTrait::{self, Flee, Mass, Speed};
use shoal::sim::{AnimalState, Sea};

use super::{TICKS_PER_SECOND, apply_setting, assert_close, assert_within, compute_moments};
use crate::support::{assert_energy_conserved, assert_scenario_error, create_simulation};

fn get_gene(animal: &AnimalState, heritable: HeritableTrait) -> f32 {
    animal.genes[heritable as usize].unwrap()
}

/// 1,000 founders, after about two generations in which none has died.
fn breed(genes: &str) -> (Vec<AnimalState>, HashMap<u64, AnimalState>) {
    let mut sea = create_simulation(&format!(
        "world = {{ size = [20, 20, 20], boundary = 'wrap' }}
        [species.fish]\ncount = 1000\nspeed = 2\nmate_time = 1\n{genes}"
    ));
    sea.run(2 * TICKS_PER_SECOND);
    let animals = sea.animals();
    let by_id = animals.iter().map(|&animal| (animal.id, animal)).collect();
    (animals.into_iter().filter(|animal| animal.parent.is_some()).collect(), by_id)
}

#[test]
fn founders_vary_about_the_species_value() {
    let sea = create_simulation(
        "[species.fish]\ncount = 5000\nspeed = 2\nmass = 3\nmaturity = 40
        [species.fish.genes]
        speed.variation = 0.1\nmass.variation = 0.2\nmaturity.variation = 0.05
        cohesion.variation = 0.1\nflee.variation = 0\nshade.variation = 0.1",
    );
    let expected = [(2.0, 0.2), (3.0, 0.6), (40.0, 2.0), (0.5, 0.05), (6.0, 0.0), (0.5, 0.05)];
    let (animals, summary) = (sea.animals(), sea.to_summary_json());
    for (heritable, (mean, deviation)) in HeritableTrait::ALL.into_iter().zip(expected) {
        let actual = compute_moments(animals.iter().map(|animal| get_gene(animal, heritable)));
        assert_within(actual.0, mean, 0.05 * deviation);
        assert_within(actual.1, deviation, 0.05 * deviation);
        let reported = &summary["species"]["fish"]["genes"][heritable.name()];
        assert_close(reported["mean"].as_f64().unwrap(), actual.0);
        assert_close(reported["sd"].as_f64().unwrap(), actual.1);
    }
    // The normal distribution's percentiles are at 0.674 and 1.645 deviations.
    for (actual, expected) in
        sea.gene_statistics()[0].quantiles.into_iter().zip([1.671, 1.865, 2.0, 2.135, 2.329])
    {
        assert_within(actual, expected, 0.02);
    }
    assert!(
        animals
            .iter()
            .all(|animal| (animal.parent, animal.mate, animal.generation) == (None, None, 0))
    );
}

#[test]
fn each_gene_comes_from_either_parent_independently() {
    let (offspring, animals) = breed("genes = { speed.variation = 0.1, flee.variation = 0.1 }");
    // By whether each of the two genes is the mate's.
    let mut counts = [[0.0; 2]; 2];
    for child in &offspring {
        let [parent, mate] = [child.parent, child.mate].map(|id| &animals[&id.unwrap()]);
        assert_eq!(child.generation, parent.generation.max(mate.generation) + 1);
        let [speed, flee] = [Speed, Flee].map(|heritable| {
            let candidates = [parent, mate].map(|animal| get_gene(animal, heritable));
            let index =
                candidates.iter().position(|&value| value == get_gene(child, heritable)).unwrap();
            (candidates[0] != candidates[1]).then_some(index)
        });
        if let Some((speed, flee)) = speed.zip(flee) {
            counts[speed][flee] += 1.0;
        }
    }
    let total: f64 = counts.as_flattened().iter().sum();
    assert!(total > 1000.0 && offspring.iter().any(|child| child.generation > 1), "{counts:?}");
    counts.as_flattened().iter().for_each(|count| assert_within(count / total, 0.25, 0.04));
}

#[test]
fn mutation_is_a_fraction_of_the_species_value() {
    let (offspring, _) = breed("genes.speed.mutation = 0.05");
    let first_generation = offspring.iter().filter(|child| child.generation == 1);
    let (mean, deviation) = compute_moments(first_generation.map(|child| get_gene(child, Speed)));
    assert_within(mean, 2.0, 0.01);
    assert_within(deviation, 0.1, 0.007);
}

#[test]
fn sprout_has_one_parent_and_its_genes() {
    let mut sea = create_simulation(
        "species.kelp = { count = 20, speed = 0, habitat = 'rooted', spread_time = 0.2, genes.shade.variation = 0.2 }",
    );
    sea.run(1);
    let animals = sea.animals();
    assert!(animals.len() > 30);
    for sprout in &animals[20..] {
        let parent = &animals[sprout.parent.unwrap() as usize];
        assert_eq!((sprout.genes, sprout.mate, sprout.generation), (parent.genes, None, 1));
    }
}

#[test]
fn genes_survive_edits() {
    let mut sea = create_simulation(
        "species.fish = { count = 50, speed = 2, metabolism = 0.01, maturity = 9, genes.speed.variation = 0.1 }",
    );
    let list_speeds =
        |sea: &Sea| Vec::from_iter(sea.animals().iter().map(|animal| get_gene(animal, Speed)));
    let original = list_speeds(&sea);
    for setting in
        ["sight=4", "maturity=20", "genes.speed.variation=0.5", "genes.mass.variation=0.2"]
    {
        sea.run(5);
        apply_setting(&mut sea, &format!("species.fish.{setting}"));
        assert_eq!(list_speeds(&sea), original, "{setting}");
        assert_energy_conserved(&sea);
    }
    assert_within(
        compute_moments(sea.animals().iter().map(|animal| get_gene(animal, Mass))).1,
        0.2,
        0.06,
    );
    apply_setting(&mut sea, "species.fish.speed=1");
    assert_eq!(list_speeds(&sea), Vec::from_iter(original.iter().map(|speed| speed / 2.0)));
}

#[test]
fn gene_needs_a_trait_to_vary() {
    assert_scenario_error(
        "[species.fish]\ngenes.maturity.variation = 0.1 #!",
        "without a `maturity` above 0",
    );
    assert_scenario_error(
        "[species.fish]\nspeed = 0\ngenes.speed = {} #!",
        "without a `speed` above 0",
    );
    assert_scenario_error("[species.fish.genes.sped] #!", "did you mean `speed`?");
    assert_scenario_error("[species.fish.genes.mass]\nmutation = -1 #!", "must be from 0 to 2");
}
