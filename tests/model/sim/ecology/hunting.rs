//! Prey selection, handling time, gape and energy transfer in predation.

use shoal::sim::{Cause, Sea};

use super::{
    SLOW_STEP_TICKS, TICKS_PER_SECOND, animal_with_energy_toml, assert_close, get_animal,
    get_fullness,
};
use crate::support::{
    animal_toml, assert_energy_conserved, assert_near, create_simulation, find_animal,
    relationship_toml, stationary_animal_toml,
};

/// Stationary sharks of mass 10 and fish of mass 1, all with zero metabolism.
fn create_stationary_hunt(shark: &str, fish: &str, relationship: &str, animals: &[String]) -> Sea {
    create_simulation(&format!(
        "[species.shark]\nspeed = 0\nsight = 10\nmass = 10\nmetabolism = 0\n{shark}
        [species.fish]\nspeed = 0\nmetabolism = 0\n{fish}{}{}",
        relationship_toml(
            "predation",
            "shark",
            "fish",
            &format!("time = 0.1\nrange = 2\n{relationship}")
        ),
        animals.concat()
    ))
}

const HUNTS: &str = "hunts = true";

fn shark_toml(x: f32) -> String {
    animal_with_energy_toml("shark", x, 0.1)
}

fn fish_toml(x: f32) -> String {
    animal_with_energy_toml("fish", x, 1.0)
}

fn count_kills(sea: &Sea) -> u64 {
    sea.census().species[1].died(Cause::Predation)
}

/// A shark that heads along z, with one fish 5 m to its left and three 7 m to its right.
fn create_chase_sea(energy: f32) -> Sea {
    let fish = [55.0, 67.0, 67.1, 67.2].map(|x| stationary_animal_toml("fish", x)).concat();
    create_simulation(&format!(
        "species.shark = {{ speed = 2, sight = 10, hunts = true, chase = 3, metabolism = 0 }}
        species.fish.speed = 0{}{}energy = {energy}{fish}",
        relationship_toml("predation", "shark", "fish", "time = 0.1\nrange = 1"),
        animal_toml("shark", [60.0, 20.0, 60.0], [0.0, 0.0, 3.0])
    ))
}

#[test]
fn hungry_hunter_chases_nearest_prey() {
    let mut sea = create_chase_sea(0.5);
    sea.run(1);
    assert_eq!(get_animal(&sea, 0).target, Some(1));
    // 3/s x (4 m/s toward it - its velocity), for 1/30 s.
    assert_near(get_animal(&sea, 0).velocity, [-0.4, 0.0, 2.7]);
    sea.run(2 * TICKS_PER_SECOND);
    assert!(find_animal(&sea, 1).is_none() && count_kills(&sea) == 1);
}

#[test]
fn fed_hunter_does_not_chase() {
    let mut sea = create_chase_sea(0.95);
    sea.run(2 * TICKS_PER_SECOND);
    assert_eq!(get_animal(&sea, 0).target, None);
    assert_near(get_animal(&sea, 0).velocity, [0.0, 0.0, 3.0]);
}

#[test]
fn hunter_attacks_only_below_hunger_threshold() {
    let keys = "species.shark = { speed = 0, hunts = true, metabolism = 0.1, hunger = 0.51 }
        species.fish.speed = 0";
    let relationship = relationship_toml("predation", "shark", "fish", "time = 0.01");
    let mut sea = create_simulation(
        &[
            keys,
            &relationship,
            &animal_with_energy_toml("shark", 10.0, 1.0),
            &stationary_animal_toml("fish", 11.0),
        ]
        .concat(),
    );
    // At 0.02 per slow step, fullness is 0.5 after the 25th.
    sea.run(24 * SLOW_STEP_TICKS);
    assert_eq!(get_animal(&sea, 1).timers()[0], 0.0);
    sea.run(1);
    assert_eq!(count_kills(&sea), 1);
}

#[test]
fn hunter_harms_only_target_in_range() {
    let mut sea = create_stationary_hunt(
        HUNTS,
        "",
        "",
        &[shark_toml(10.0), fish_toml(11.5), fish_toml(9.0), fish_toml(13.0)],
    );
    sea.run(2);
    assert_eq!([1, 2, 3].map(|id| get_animal(&sea, id).timers()[0] > 0.0), [false, true, false]);
    sea.run(10 * TICKS_PER_SECOND);
    assert_eq!((count_kills(&sea), get_animal(&sea, 0).target), (2, Some(3)));
}

#[test]
fn prey_outside_sight_or_depth_range_is_ignored() {
    for (keys, x, target) in [
        ("", 19.9, Some(1)),
        ("", 20.1, None),
        ("depth = [15, 25]", 11.0, Some(1)),
        ("depth = [0, 15]", 11.0, None),
    ] {
        let mut sea = create_stationary_hunt(
            &format!("{HUNTS}\n{keys}"),
            "",
            "",
            &[shark_toml(10.0), fish_toml(x)],
        );
        sea.run(1);
        assert_eq!(get_animal(&sea, 0).target, target, "{keys} at {x}");
    }
}

#[test]
fn one_kill_feeds_the_nearest_predator_once() {
    for keys in [HUNTS, ""] {
        let mut sea = create_stationary_hunt(
            keys,
            "",
            "gain = 0.6",
            &[shark_toml(8.5), shark_toml(11.0), fish_toml(10.0)],
        );
        sea.run(5 * TICKS_PER_SECOND);
        assert_eq!(count_kills(&sea), 1);
        assert_close(get_fullness(&sea, 0), 0.1);
        assert_close(get_fullness(&sea, 1), 0.16);
        assert_close(sea.energy().lost, 0.4);
    }
}

#[test]
fn fed_predator_nearby_does_not_receive_the_prey() {
    let fed_shark = animal_with_energy_toml("shark", 10.5, 0.9);
    let mut sea =
        create_stationary_hunt(HUNTS, "", "", &[shark_toml(8.5), fed_shark, fish_toml(10.0)]);
    sea.run(TICKS_PER_SECOND);
    assert_close(get_fullness(&sea, 0), 0.17);
    assert_close(get_fullness(&sea, 1), 0.9);
}

#[test]
fn energy_gain_scales_with_prey_mass_and_reserve() {
    // A species with `maturity` has structural energy of half its mass.
    for (keys, energy, age, prey_energy) in [
        ("mass = 1", 1.0, "", 1.0),
        ("mass = 3", 1.0, "", 3.0),
        ("mass = 3", 0.5, "", 1.5),
        ("mass = 3\nmaturity = 100", 1.0, "", 4.5),
        ("mass = 3\nmaturity = 100\nyoung = 0.25", 1.0, "age = 60", 0.64 * 4.5),
    ] {
        let prey = animal_with_energy_toml("fish", 11.0, energy) + age;
        let mut sea = create_stationary_hunt(HUNTS, keys, "gain = 1", &[shark_toml(10.0), prey]);
        sea.run(TICKS_PER_SECOND);
        assert_close(get_fullness(&sea, 0), 0.1 + prey_energy / 10.0);
    }
}

#[test]
fn energy_above_capacity_is_lost() {
    let mut sea = create_stationary_hunt(
        HUNTS,
        "mass = 100",
        "gain = 1",
        &[shark_toml(10.0), fish_toml(11.0)],
    );
    sea.run(TICKS_PER_SECOND);
    assert_close(get_fullness(&sea, 0), 1.0);
    assert_close(sea.energy().lost, 91.0);
    assert_energy_conserved(&sea);
}

#[test]
fn handling_time_limits_kill_rate() {
    // The hunter selects and kills in one slow step, then waits for `handling`.
    for (handling, slow_steps_per_kill) in [(0.0, 1), (1.0, 6), (3.8, 20)] {
        let animals = [shark_toml(10.0), fish_toml(11.0).repeat(100)];
        let keys = format!("{HUNTS}\nhandling = {handling}");
        let mut sea = create_stationary_hunt(&keys, "", "gain = 0", &animals);
        sea.run(60 * SLOW_STEP_TICKS);
        assert_eq!(count_kills(&sea), 60 / slow_steps_per_kill, "handling {handling}");
    }
}

#[test]
fn hunter_ignores_prey_above_gape() {
    // The juveniles have masses of 4.5 and 3.1, and grow slowly. The gape limit is 4.
    let juvenile_toml =
        |x: f32, age: f32| format!("{}age = {age}", animal_with_energy_toml("fish", x, 0.2));
    let prey = "mass = 8\nmaturity = 100\nyoung = 0.25";
    let keys = "hunts = true\ngape = 0.4\nmaturity = 100";
    let mut sea = create_stationary_hunt(
        keys,
        prey,
        "",
        &[shark_toml(10.0), juvenile_toml(10.5, 50.0), juvenile_toml(11.5, 25.0)],
    );
    sea.run(5 * TICKS_PER_SECOND);
    assert!(find_animal(&sea, 1).is_some() && find_animal(&sea, 2).is_none());

    // At about half the adult mass, the gape limit is 2.2.
    let mut sea = create_stationary_hunt(
        keys,
        prey,
        "",
        &[shark_toml(10.0) + "age = 50", juvenile_toml(11.5, 25.0)],
    );
    sea.run(5 * TICKS_PER_SECOND);
    assert_eq!(count_kills(&sea), 0);
}
