//! The cost and the benefit of each heritable trait, against the equations of `docs/model.md`.

use shoal::scenario::HeritableTrait::{self, Cohesion, Flee, Mass, Maturity, Speed};
use shoal::sim::{AnimalState, Sea, Vec3};

use super::{TICKS_PER_SECOND, animal_with_energy_toml, assert_within, get_animal};
use crate::support::{animal_toml, create_simulation, relationship_toml, stationary_animal_toml};

const GENES: &str =
    "speed.variation = 0.3, mass.variation = 0.3, cohesion.variation = 0.3, flee.variation = 0.3";

/// An animal's gene, as a factor on its species' value.
fn get_factor(sea: &Sea, animal: &AnimalState, heritable: HeritableTrait) -> f64 {
    let species_value = sea.scenario().species[animal.species].trait_value(heritable).unwrap();
    f64::from(animal.genes[heritable as usize].unwrap() / species_value)
}

/// Ten half-full fish with `keys` and four genes, after one slow step.
fn run_slow_step(tables: &str, keys: &str) -> Sea {
    let animals = (0..10).map(|index| animal_with_energy_toml("fish", 10.0 * index as f32, 0.5));
    let mut sea = create_simulation(&format!(
        "{tables}\nspecies.fish = {{ {keys}, genes = {{ {GENES} }} }}{}",
        String::from_iter(animals)
    ));
    sea.run(1);
    sea
}

#[test]
fn metabolism_follows_drag_steering_and_three_quarters_of_mass() {
    let sea = run_slow_step("", "metabolism = 0.1");
    for fish in sea.animals() {
        let [speed, mass, cohesion, flee] =
            [Speed, Mass, Cohesion, Flee].map(|heritable| get_factor(&sea, &fish, heritable));
        let activity =
            1.0 + (speed.powi(3) - 1.0) / 3.0 + 0.04 * (cohesion.powi(2) + flee.powi(2) - 2.0);
        let burned = f64::from(fish.mass * (0.5 - fish.fullness.unwrap()));
        assert_within(burned, 0.2 * 0.1 * activity * (1.0 + 8.0 * mass.powf(0.75)) / 9.0, 1e-6);
    }
}

#[test]
fn grazing_follows_speed_and_two_thirds_of_mass() {
    let sea = run_slow_step(
        "world.light = 1e5\nplankton = { richness = 900, growth = 0, patchiness = 0 }",
        "metabolism = 0, graze = 0.1",
    );
    for fish in sea.animals() {
        let [speed, mass] = [Speed, Mass].map(|heritable| get_factor(&sea, &fish, heritable));
        let eaten = f64::from(fish.mass * (fish.fullness.unwrap() - 0.5));
        assert_within(eaten, 0.2 * 0.1 * 0.5 * speed * mass.powf(2.0 / 3.0), 2e-5);
    }
}

#[test]
fn steering_uses_the_animals_own_weights_and_speed() {
    let text = format!(
        "species.fish = {{ flocks = true, speed = 2, alignment = 0, genes = {{ {GENES} }} }}\nspecies.shark.speed = 0{}{}{}{}",
        relationship_toml("predation", "shark", "fish", ""),
        animal_toml("fish", [60.0, 20.0, 60.0], [0.0, 0.0, 50.0]),
        animal_toml("fish", [60.0, 22.0, 60.0], [0.0, 0.0, 50.0]),
        stationary_animal_toml("shark", 58.0),
    );
    let mut sea = create_simulation(&text);
    sea.run(1);
    let fish = get_animal(&sea, 0);
    let [speed, cohesion, flee] =
        [Speed, Cohesion, Flee].map(|heritable| fish.genes[heritable as usize].unwrap());
    let expected =
        Vec3::new(2.0 * flee / 30.0, 2.0 * cohesion / 30.0, 50.0).normalize() * 2.0 * speed;
    assert!(
        fish.velocity.abs_diff_eq(expected, 1e-5) && speed != 2.0,
        "{} against {expected}",
        fish.velocity
    );
}

#[test]
fn fecundity_follows_mass_and_a_newborn_does_not() {
    let pair = stationary_animal_toml("fish", 10.0) + &stationary_animal_toml("fish", 11.0);
    let mut sea = create_simulation(&format!(
        "species.fish = {{ speed = 0, mate_time = 2, maturity = 50, genes.mass.variation = 0.3 }}{pair}"
    ));
    sea.run(15);
    for fish in sea.animals() {
        assert_within(fish.timers()[2], 0.25 * get_factor(&sea, &fish, Mass), 1e-5);
    }
    sea.run_while(|_, census| census.alive() == 2);
    assert_within(get_animal(&sea, 2).mass, 0.2, 1e-5);
}

#[test]
fn early_maturity_shortens_life() {
    let newborns =
        String::from_iter((0..200).map(|_| stationary_animal_toml("fish", 10.0) + "age = 0\n"));
    let mut sea = create_simulation(&format!(
        "species.fish = {{ speed = 0, maturity = 2, lifespan = 10, genes.maturity.variation = 0.4 }}{newborns}"
    ));
    let founders = sea.animals();
    sea.run(2 * TICKS_PER_SECOND + 1);
    for fish in sea.animals() {
        assert_eq!(
            fish.size == 1.0,
            get_factor(&sea, &fish, Maturity) <= 1.0001,
            "{:?}",
            fish.genes
        );
    }
    sea.run(8 * TICKS_PER_SECOND);
    let survivors = Vec::from_iter(sea.animals().iter().map(|fish| fish.id));
    // A lifespan is 10 s x sqrt(factor), within a quarter.
    let (mut short_count, mut long_count) = (0, 0);
    for fish in founders {
        let mean_lifespan = 10.0 * get_factor(&sea, &fish, Maturity).sqrt();
        if 1.25 * mean_lifespan < 10.0 {
            assert!(!survivors.contains(&fish.id));
            short_count += 1;
        } else if 0.75 * mean_lifespan > 10.0 {
            assert!(survivors.contains(&fish.id));
            long_count += 1;
        }
    }
    assert!(short_count > 10 && long_count > 0, "{short_count} and {long_count}");
}
