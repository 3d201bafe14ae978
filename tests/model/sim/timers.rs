//! The three exposure timers, to the tick.

use shoal::sim::{Cause, Command, Sea};

use crate::support::{
    animal_toml, create_simulation, find_animal, relationship_toml, stationary_animal_toml,
};

const STATIONARY_SPECIES: &str = "species = { prey.speed = 0, shark.speed = 0, louse.speed = 0 }\n";

/// Seconds, and ceil(30 x seconds) in exact arithmetic. Float accumulation gets many of these
/// wrong.
const TIMES: [(&str, u64); 14] = [
    ("0.001", 1),
    ("0.03333333333333333", 1),
    ("0.034", 2),
    ("0.05", 2),
    ("0.1", 3),
    ("0.100001", 4),
    ("0.3333333333333333", 10),
    ("0.5", 15),
    ("0.7", 21),
    ("1.1", 33),
    ("4.1", 123),
    ("8.3", 249),
    ("16.1", 483),
    ("600", 18_000),
];

/// The prey is animal 0, with a shark 1 m to one side and a louse 2 m to the other.
fn create_exposure_sea(relationships: &[String]) -> Sea {
    let animals = stationary_animal_toml("prey", 60.0)
        + &stationary_animal_toml("shark", 61.0)
        + &stationary_animal_toml("louse", 58.0);
    create_simulation(&format!("{STATIONARY_SPECIES}{}{animals}", relationships.concat()))
}

#[track_caller]
fn assert_dies(mut sea: Sea, tick: u64, cause: Cause) {
    sea.run(tick - 1 - sea.ticks());
    assert!(find_animal(&sea, 0).is_some(), "died before tick {tick}");
    sea.run(1);
    assert!(find_animal(&sea, 0).is_none(), "outlived tick {tick}");
    let died = Cause::ALL.map(|cause| sea.census().species[0].died(cause));
    assert_eq!(died, Cause::ALL.map(|candidate| u64::from(candidate == cause)));
}

#[test]
fn predation_kills_on_the_exact_tick() {
    for (time, tick) in TIMES {
        let predation = relationship_toml("predation", "shark", "prey", &format!("time = {time}"));
        assert_dies(create_exposure_sea(&[predation]), tick, Cause::Predation);
    }
}

#[test]
fn parasitism_kills_on_the_exact_tick() {
    for (time, tick) in TIMES {
        let parasitism =
            relationship_toml("parasitism", "louse", "prey", &format!("time = {time}"));
        assert_dies(create_exposure_sea(&[parasitism]), tick, Cause::Parasitism);
    }
}

#[test]
fn mates_breed_on_the_exact_tick() {
    for (time, tick) in TIMES {
        let pair = stationary_animal_toml("fish", 60.0) + &stationary_animal_toml("fish", 61.0);
        let mut sea =
            create_simulation(&format!("[species.fish]\nspeed = 0\nmate_time = {time}{pair}"));
        sea.run(tick - 1);
        assert_eq!(sea.census().species[0].born, 0, "{time} s");
        sea.run(1);
        assert_eq!(sea.census().species[0].born, 1, "{time} s");
    }
}

#[test]
fn shortest_time_in_range_applies() {
    let predation = |actor, keys| relationship_toml("predation", actor, "prey", keys);
    let (slow, fast) = (predation("shark", "time = 1"), predation("louse", "time = 0.5"));
    assert_dies(create_exposure_sea(&[slow.clone(), fast.clone()]), 15, Cause::Predation);
    assert_dies(create_exposure_sea(&[fast, slow.clone()]), 15, Cause::Predation);
    let too_far = predation("louse", "time = 0.1\nrange = 1.5");
    assert_dies(create_exposure_sea(&[slow.clone(), too_far]), 30, Cause::Predation);
    assert_dies(
        create_exposure_sea(&[slow, predation("shark", "time = 0.2\nrange = 1.5")]),
        6,
        Cause::Predation,
    );
}

#[test]
fn two_predators_kill_no_sooner_than_one() {
    let predation = relationship_toml("predation", "shark", "prey", "time = 1");
    let animals = stationary_animal_toml("prey", 60.0)
        + &stationary_animal_toml("shark", 61.0)
        + &stationary_animal_toml("shark", 59.0);
    assert_dies(
        create_simulation(&format!("{STATIONARY_SPECIES}{predation}{animals}")),
        30,
        Cause::Predation,
    );
}

#[test]
fn the_timers_are_separate_and_predation_wins_a_tie() {
    let both = |predation, parasitism| {
        create_exposure_sea(&[
            relationship_toml("parasitism", "louse", "prey", parasitism),
            relationship_toml("predation", "shark", "prey", predation),
        ])
    };
    assert_dies(both("time = 0.5", "time = 0.4"), 12, Cause::Parasitism);
    assert_dies(both("time = 0.5", "time = 0.5"), 15, Cause::Predation);
    // Both are due on tick 15, although the parasite's time is the shorter.
    assert_dies(both("time = 0.5", "time = 0.47"), 15, Cause::Predation);
}

#[test]
fn timers_require_time_range_and_target_role() {
    let mut sea = create_exposure_sea(&[
        relationship_toml("predation", "shark", "prey", ""),
        relationship_toml("predation", "shark", "prey", "time = 0.1\nrange = 1"),
        relationship_toml("parasitism", "louse", "prey", "time = 0.1\nrange = 2"),
        // The louse is 3 m from the shark, which is its sight and so the range.
        relationship_toml("predation", "shark", "louse", "time = 0.1"),
        // No animal is its own predator.
        relationship_toml("predation", "shark", "shark", "time = 0.1"),
    ]);
    sea.run(60);
    assert_eq!(
        sea.animals().iter().map(|animal| animal.timers()).collect::<Vec<_>>(),
        [[0.0; 3]; 3]
    );
}

#[test]
fn mutual_predators_die_in_the_same_tick() {
    let predation = |actor, target| relationship_toml("predation", actor, target, "time = 0.2");
    let mut sea = create_exposure_sea(&[predation("shark", "prey"), predation("prey", "shark")]);
    sea.run(5);
    assert_eq!(sea.census().alive(), 3);
    sea.run(1);
    assert_eq!(sea.animals().iter().map(|animal| animal.id).collect::<Vec<_>>(), [2]);
}

#[test]
fn timer_advances_in_range_and_pauses_outside() {
    // The shark has `sight` 0 and moves 1 m per tick in a 20 m periodic world, from x = 0. Ticks 10
    // to 12 of each period start at x = 9 to 11, so the 8th exposed tick is 40 + 11.
    let mut sea = create_simulation(&format!(
        "world = {{ size = [20, 20, 20], boundary = 'wrap' }}
        species = {{ prey.speed = 0, shark = {{ speed = 30, sight = 0 }} }}{}{}{}",
        relationship_toml("predation", "shark", "prey", "time = 0.25\nrange = 1.5"),
        animal_toml("prey", [10.0; 3], [0.0; 3]),
        animal_toml("shark", [0.0, 10.0, 10.0], [30.0, 0.0, 0.0]),
    ));
    for (tick, exposed) in [(9, 0.0), (10, 1.0), (12, 3.0), (13, 3.0), (29, 3.0), (49, 6.0)] {
        sea.run(tick - sea.ticks());
        let timer = find_animal(&sea, 0).unwrap().timers()[0];
        assert!((timer - exposed / 7.5).abs() < 1e-9, "{timer} at tick {tick}");
    }
    assert_dies(sea, 51, Cause::Predation);
}

#[test]
fn exposure_accumulates_across_predators() {
    let mut sea = create_exposure_sea(&[
        relationship_toml("predation", "shark", "prey", "time = 0.3"),
        relationship_toml("predation", "louse", "prey", "time = 0.7"),
    ]);
    // 3/9 from the shark, then 14/21 from the louse.
    sea.run(3);
    sea.apply(&Command::SetCount { species: "shark".to_owned(), count: 0 }).unwrap();
    assert_dies(sea, 17, Cause::Predation);
}
