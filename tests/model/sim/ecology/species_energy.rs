//! Each species' energy budget and diet.

use serde_json::json;
use shoal::scenario::Edit;
use shoal::sim::{Command, Sea};

use super::fixtures::create_full_scenario;
use super::{TICKS_PER_SECOND, animal_with_energy_toml, assert_close, assert_within};
use crate::support::{assert_energy_conserved, create_simulation, relationship_toml};

#[test]
fn kill_is_booked_to_both_species() {
    let mut sea = create_simulation(&format!(
        "species.shark = {{ speed = 0, mass = 8, metabolism = 0.0625 }}
        species.fish = {{ speed = 0, metabolism = 0 }}{}{}{}",
        relationship_toml("predation", "shark", "fish", "time = 0.1\ngain = 0.75"),
        animal_with_energy_toml("shark", 10.0, 0.5),
        animal_with_energy_toml("fish", 11.0, 1.0),
    ));
    sea.run(TICKS_PER_SECOND);
    let summary = sea.to_summary_json();
    let (shark, fish) = (&summary["species"]["shark"], &summary["species"]["fish"]);
    assert_eq!((&shark["diet"], &fish["diet"]), (&json!({ "fish": 0.75 }), &json!({})));
    for (species, key, expected) in [
        (shark, "intake", 0.75),
        (shark, "burned", 0.5),
        (shark, "production", 0.25),
        (shark, "biomass", 4.25),
        (fish, "passed_on", 0.75),
        (fish, "lost", 0.25),
        (fish, "biomass", 0.0),
    ] {
        assert_close(species["energy"][key].as_f64().unwrap(), expected);
    }
}

#[test]
fn saturating_intake_follows_the_absolute_concentration() {
    // The plankton starts at half its richness.
    for (richness, expected) in [(20, 0.5), (60, 0.75)] {
        let mut sea = create_simulation(&format!(
            "world.light = 1e5
            plankton = {{ richness = {richness}, growth = 0, patchiness = 0 }}
            species.fish = {{ speed = 0, metabolism = 0, graze = 1, half_saturation = 10, assimilation = 0.5 }}{}",
            animal_with_energy_toml("fish", 15.0, 0.5)
        ));
        sea.run(1);
        assert_within(sea.species_energy()[0].diet.plankton, 0.2 * 0.5 * expected, 1e-4);
        assert_within(sea.energy().lost, 0.2 * 0.5 * expected, 1e-4);
    }
}

#[test]
fn species_budgets_add_up_to_the_seas() {
    let mut sea = Sea::new(&create_full_scenario(7, 1)).unwrap();
    sea.run(10 * TICKS_PER_SECOND);
    let (all_species, budget) = (sea.species_energy(), sea.energy());
    assert_close(all_species.iter().map(|species| species.burned).sum::<f64>(), budget.burned);
    assert_close(all_species.iter().map(|species| species.biomass).sum::<f64>(), budget.in_animals);
    let mut transfer_balance = 0.0;
    for species in &all_species {
        let (diet, prey) = (&species.diet, species.diet.prey.values().sum::<f64>());
        assert_close(
            species.photosynthesis + species.received + diet.plankton + diet.detritus + prey,
            species.intake,
        );
        transfer_balance += prey + species.received - species.passed_on;
    }
    assert_close(transfer_balance, 0.0);

    let urchin_diet = sea.to_summary_json()["species"]["urchin"]["diet"].clone();
    assert!(
        urchin_diet["kelp"].as_f64() > Some(0.0) && urchin_diet["detritus"].as_f64() > Some(0.0)
    );
    sea.apply(&Command::Edit(Edit::RemoveSpecies("sardine".to_owned()))).unwrap();
    assert_eq!(sea.to_summary_json()["species"]["urchin"]["diet"], urchin_diet);
    assert_energy_conserved(&sea);
}
