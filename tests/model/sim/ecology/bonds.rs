//! Effects of parasitism, commensalism and mutualism on bonded actors and hosts.

use shoal::sim::{Cause, Command, Sea};

use super::{
    SLOW_STEP_TICKS, TICKS_PER_SECOND, animal_with_energy_toml, assert_close, assert_within,
    get_animal, get_fullness,
};
use crate::support::{
    animal_toml, assert_energy_conserved, create_simulation, relationship_toml,
    stationary_animal_toml,
};

/// Guests of mass 1, and hosts of mass 10 with zero metabolism. The bond range is 2 m.
fn create_bond_sea(kind: &str, keys: &str, guest: &str, extra_toml: &[String]) -> Sea {
    create_simulation(&format!(
        "world.light = 100000\nplankton = {{ growth = 0, patchiness = 0, richness = 1000 }}
        species.host = {{ speed = 0, mass = 10, metabolism = 0 }}
        species.guest = {{ speed = 0, sight = 10, {guest} }}
        species.shark.speed = 0{}{}",
        relationship_toml(kind, "guest", "host", &format!("range = 2\n{keys}")),
        extra_toml.concat()
    ))
}

/// A host, one guest in range and one out of range, all with fullness 0.5.
fn host_and_guests_toml() -> [String; 3] {
    [("host", 10.0), ("guest", 11.0), ("guest", 15.0)]
        .map(|(name, x)| animal_with_energy_toml(name, x, 0.5))
}

#[test]
fn parasite_gains_drained_energy() {
    let mut sea =
        create_bond_sea("parasitism", "drain = 0.1", "metabolism = 0", &host_and_guests_toml());
    // The first slow step creates the bond, and the next ten transfer energy.
    sea.run(11 * SLOW_STEP_TICKS);
    assert_eq!([1, 2].map(|id| get_animal(&sea, id).partner), [Some(0), None]);
    for (id, expected) in [(0, 0.48), (1, 0.7), (2, 0.5)] {
        assert_close(get_fullness(&sea, id), expected);
    }
}

#[test]
fn fully_drained_host_dies_of_parasitism() {
    // 0.9 per slow step from a reserve of 5. The parasite's free capacity is 0.5.
    let mut sea =
        create_bond_sea("parasitism", "drain = 4.5", "metabolism = 0", &host_and_guests_toml());
    sea.run(6 * SLOW_STEP_TICKS);
    assert_close(get_fullness(&sea, 0), 0.05);
    sea.run(1);
    assert_eq!(sea.census().species[0].died(Cause::Parasitism), 1);
    assert_close(sea.energy().lost, 4.5);
    assert_energy_conserved(&sea);
}

#[test]
fn death_after_parasite_removal_is_starvation() {
    let keys = "species.host = { speed = 0, metabolism = 0.1 }
        species.guest = { speed = 0, metabolism = 0 }";
    let relationship = relationship_toml("parasitism", "guest", "host", "drain = 0.01");
    let mut sea =
        create_simulation(&[keys, &relationship, &host_and_guests_toml().concat()].concat());
    sea.run(TICKS_PER_SECOND);
    sea.apply(&Command::SetCount { species: "guest".to_owned(), count: 0 }).unwrap();
    sea.run(5 * TICKS_PER_SECOND);
    assert_eq!(sea.census().species[0].died(Cause::Starvation), 1);
}

#[test]
fn commensal_boost_costs_host_nothing() {
    let mut sea = create_bond_sea(
        "commensalism",
        "boost = 3",
        "metabolism = 0, graze = 0.1",
        &host_and_guests_toml(),
    );
    sea.run(SLOW_STEP_TICKS);
    let before = [1, 2].map(|id| get_fullness(&sea, id));
    sea.run(10 * SLOW_STEP_TICKS);
    // 2 s at 0.1/s, with plankton at half capacity.
    assert_within(get_fullness(&sea, 1) - before[0], 0.3, 0.001);
    assert_within(get_fullness(&sea, 2) - before[1], 0.1, 0.001);
    assert_eq!(get_fullness(&sea, 0), 0.5);
}

#[test]
fn mutualist_waste_feeds_host() {
    let mut sea =
        create_bond_sea("mutualism", "waste = 0.5", "metabolism = 0.1", &host_and_guests_toml());
    sea.run(11 * SLOW_STEP_TICKS);
    // Each guest uses 0.02 per slow step. The host of mass 10 receives half of that for 10 steps.
    for (id, expected) in [(0, 0.51), (1, 0.28), (2, 0.28)] {
        assert_close(get_fullness(&sea, id), expected);
    }
    assert_close(sea.energy().burned, 0.44 - 0.1);
}

#[test]
fn shelter_protects_only_an_attached_actor() {
    for (shelter, survivors) in [(true, 1), (false, 0)] {
        let shark = relationship_toml("predation", "shark", "guest", "time = 0.5")
            + &stationary_animal_toml("shark", 12.0);
        let keys = format!("places = 4\nshelter = {shelter}");
        let mut sea = create_bond_sea(
            "mutualism",
            &keys,
            "metabolism = 0",
            &[host_and_guests_toml().concat(), shark],
        );
        sea.run(2 * TICKS_PER_SECOND);
        assert_eq!(sea.census().species[1].alive(), survivors);
        assert!(!shelter || get_animal(&sea, 1).timers()[0] == 0.0);
    }
}

#[test]
fn hunter_ignores_sheltered_prey() {
    let keys = "species = { host.speed = 0, guest.speed = 0, shark = { speed = 0, sight = 20, hunts = true } }";
    let mut sea = create_simulation(
        &[
            keys,
            &relationship_toml("commensalism", "guest", "host", "shelter = true"),
            &relationship_toml("predation", "shark", "guest", "time = 1"),
            &[("host", 10.0), ("guest", 11.0), ("guest", 20.0), ("shark", 12.0)]
                .map(|(name, x)| stationary_animal_toml(name, x))
                .concat(),
        ]
        .concat(),
    );
    sea.run(1);
    assert_eq!(get_animal(&sea, 3).target, Some(2));
}

#[test]
fn nesting_species_needs_host_to_breed() {
    for (nests, host_x, born) in [(true, 10.0, 1), (true, 15.0, 0), (false, 15.0, 1)] {
        let animals = [
            stationary_animal_toml("host", host_x),
            stationary_animal_toml("guest", 10.5),
            stationary_animal_toml("guest", 11.0),
        ];
        let keys = format!("places = 4\nnests = {nests}");
        let mut sea = create_bond_sea("mutualism", &keys, "mate_time = 1", &animals);
        sea.run(TICKS_PER_SECOND + SLOW_STEP_TICKS);
        assert_eq!(sea.census().species[1].born, born, "nests {nests}, host at {host_x}");
    }
}

#[test]
fn host_slots_are_limited_and_reused() {
    let guests = [11.5, 11.0, 10.5, 9.5].map(|x| stationary_animal_toml("guest", x)).concat();
    let mut sea = create_bond_sea(
        "commensalism",
        "places = 2",
        "flocks = false",
        &[stationary_animal_toml("host", 10.0), guests],
    );
    let list_attached_ids = |sea: &Sea| -> Vec<u64> {
        sea.animals()
            .iter()
            .filter(|animal| animal.partner == Some(0))
            .map(|animal| animal.id)
            .collect()
    };
    sea.run(TICKS_PER_SECOND);
    let [removed_id, remaining_id] = list_attached_ids(&sea)[..] else {
        panic!("{:?} have a place", list_attached_ids(&sea))
    };
    let x = get_animal(&sea, removed_id).position.x;
    let (eye, end) = ([x, 30.0, 60.0], [x, 19.0, 60.0]);
    sea.apply(&Command::Erase { eye, end, radius: 0.1 }).unwrap();
    sea.run(SLOW_STEP_TICKS);
    let attached_ids = list_attached_ids(&sea);
    assert!(
        attached_ids.len() == 2
            && attached_ids.contains(&remaining_id)
            && !attached_ids.contains(&removed_id)
    );
}

#[test]
fn actor_skips_a_full_host_and_stays_with_a_free_one() {
    let guest = |x: f32| animal_toml("guest", [x, 20.0, 60.0], [0.0, 0.0, 1.0]);
    let mut sea = create_simulation(
        &[
            "species = { host.speed = 0, guest = { speed = 0.5, sight = 20 } }",
            &relationship_toml("mutualism", "guest", "host", "places = 1\nrange = 2"),
            &stationary_animal_toml("host", 50.0),
            &stationary_animal_toml("host", 62.0),
            &guest(49.0),
            &guest(51.5),
        ]
        .concat(),
    );
    sea.run(15 * TICKS_PER_SECOND);
    for _ in 0..30 {
        sea.run(TICKS_PER_SECOND);
        assert_eq!([2, 3].map(|id| get_animal(&sea, id).partner), [Some(0), Some(1)]);
    }
}
