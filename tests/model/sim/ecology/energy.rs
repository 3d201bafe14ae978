//! Metabolism, breeding cost, photosynthesis and starvation.

use shoal::sim::{Cause, Sea};

use super::{
    SLOW_STEP_TICKS, TICKS_PER_SECOND, animal_with_energy_toml, assert_close, assert_within,
    get_animal, get_fullness,
};
use crate::support::{animal_toml, create_simulation, stationary_animal_toml};

#[test]
fn reserve_falls_by_the_metabolism_each_slow_step_at_any_mass() {
    for mass in [0.01, 1.0, 500.0] {
        let fish = format!("species.fish = {{ speed = 0, metabolism = 0.05, mass = {mass} }}");
        let mut sea = create_simulation(&(fish + &animal_with_energy_toml("fish", 10.0, 0.5)));
        for tick in 1..=40_u64 {
            sea.run(1);
            assert_close(get_fullness(&sea, 0), 0.5 - 0.01 * tick.div_ceil(SLOW_STEP_TICKS) as f64);
        }
        assert_within(sea.energy().burned, 0.07 * mass, 1e-5 * mass);
    }
}

#[test]
fn animal_starves_in_the_slow_step_that_empties_its_reserve() {
    // At 0.02 per slow step, the sixth (tick 31) exhausts the reserve of 0.11.
    let fish = "species.fish = { speed = 0, metabolism = 0.1 }".to_owned();
    let mut sea = create_simulation(&(fish + &animal_with_energy_toml("fish", 10.0, 0.11)));
    sea.run(30);
    assert_close(get_fullness(&sea, 0), 0.01);
    sea.run(1);
    let tally = sea.census().species[0];
    assert_eq!((tally.alive(), tally.died(Cause::Starvation)), (0, 1));
    assert_close(sea.energy().burned, 0.11);
}

#[test]
fn species_without_metabolism_never_starves() {
    let mut sea = create_simulation(
        &("species.fish.speed = 0".to_owned() + &stationary_animal_toml("fish", 10.0)),
    );
    sea.run(60 * TICKS_PER_SECOND);
    assert_eq!((get_animal(&sea, 0).fullness, sea.energy().stocked), (None, 0.0));
}

#[test]
fn photosynthesis_scales_with_light_until_full() {
    let weed = |y: f32| animal_toml("weed", [10.0, y, 10.0], [0.0; 3]) + "energy = 0.1";
    let keys =
        "world.light = 20\nspecies.weed = { speed = 0, metabolism = 0, photosynthesis = 0.1 }";
    let mut sea = create_simulation(&[keys, &weed(40.0), &weed(30.0)].concat());
    sea.run(5 * TICKS_PER_SECOND);
    assert_close(get_fullness(&sea, 0), 0.6);
    assert_within(get_fullness(&sea, 1), 0.1 + 0.5 * (-0.5_f64).exp(), 0.003);
    sea.run(20 * TICKS_PER_SECOND);
    assert_eq!([get_fullness(&sea, 0), get_fullness(&sea, 1)], [1.0; 2]);
    assert_close(sea.energy().produced, 1.8);
}

/// Two mates with zero metabolism and a `mate_time` of 1 s.
fn create_mating_pair(keys: &str, energies: [f32; 2]) -> Sea {
    let fish =
        format!("[species.fish]\nspeed = 0\nmetabolism = 0\nmass = 2\nmate_time = 1\n{keys}");
    create_simulation(
        &(fish
            + &animal_with_energy_toml("fish", 10.0, energies[0])
            + &animal_with_energy_toml("fish", 11.0, energies[1])),
    )
}

#[test]
fn hungry_pair_does_not_breed() {
    let mut sea = create_mating_pair("", [0.89, 0.89]);
    sea.run(10 * TICKS_PER_SECOND);
    assert_eq!((sea.census().species[0].born, get_animal(&sea, 0).timers()[2]), (0, 0.0));
}

#[test]
fn offspring_energy_equals_the_cost_to_the_fed_parent() {
    let mut sea = create_mating_pair("young = 0.25", [0.5, 1.0]);
    sea.run(TICKS_PER_SECOND - 1);
    assert_eq!(sea.census().species[0].born, 0);
    sea.run(1);
    for (id, expected) in [(0, 0.5), (1, 0.75), (2, 0.25)] {
        assert_close(get_fullness(&sea, id), expected);
    }
    assert_close(sea.energy().in_animals, 3.0);
}

#[test]
fn breeding_stops_below_hunger_threshold() {
    // Each offspring costs 0.15 of a full reserve.
    for (hunger, expected_births) in [(0.9, 1), (0.6, 3), (0.3, 5)] {
        let mut sea = create_mating_pair(&format!("young = 0.15\nhunger = {hunger}"), [1.0, 0.2]);
        sea.run(20 * TICKS_PER_SECOND);
        assert_eq!(sea.census().species[0].born, expected_births, "hunger {hunger}");
    }
}

#[test]
fn breeding_requires_offspring_energy() {
    // Three offspring leave 0.1, which is above `hunger` and below the cost of a fourth.
    let mut sea = create_mating_pair("young = 0.3\nhunger = 0", [1.0, 0.2]);
    sea.run(20 * TICKS_PER_SECOND);
    let tally = sea.census().species[0];
    assert_eq!((tally.born, tally.died(Cause::Starvation)), (3, 0));
    assert_close(get_fullness(&sea, 0), 0.1);
}
