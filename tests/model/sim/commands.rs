//! Commands applied to a running simulation.

use shoal::scenario::{Boundary, MAX_ANIMALS};
use shoal::sim::{Cause, Command, Sea, Vec3};

use crate::support::{
    BOUNDARIES, TestRng, animal_toml, assert_census_matches, assert_in_water, assert_near,
    assert_speeds_in_range, compute_ground_height, create_simulation, find_animal, parse_scenario,
    relationship_toml,
};

/// The ground rises along x, and is land from about x = 40.
fn create_coastal_sea() -> Sea {
    create_simulation(&format!(
        "world.size = [60, 20, 60]
        terrain = {{ levels = 5, amplitude = 0.1, corners = [0, 1, 0, 1], relief = 30 }}
        [species]
        sardine = {{ count = 200, flocks = true, mate_time = 1, mate_range = 1 }}
        shark = {{ count = 10, speed = 2.5, sight = 10 }}
        weed = {{ count = 30, speed = 0, habitat = 'rooted' }}{}",
        relationship_toml("predation", "shark", "sardine", "time = 0.3")
    ))
}

fn create_spawn_command(species: &str, count: u64, at: [f32; 3], radius: f32) -> Command {
    Command::Spawn { species: species.to_owned(), count, at, radius, heading: None }
}

fn create_count_command(species: &str, count: u64) -> Command {
    Command::SetCount { species: species.to_owned(), count }
}

fn list_ids(sea: &Sea) -> Vec<u64> {
    sea.animals().iter().map(|animal| animal.id).collect()
}

#[test]
fn spawn_fills_a_ball_with_the_given_heading() {
    let mut sea = create_simulation("species = { crab = {}, fish.speed = 2 }");
    let (species, at, heading) = ("fish".to_owned(), [30.0, 20.0, 70.0], Some([3.0, 9.0, -4.0]));
    sea.apply(&Command::Spawn { species, count: 50, at, radius: 2.0, heading }).unwrap();
    let tally = sea.census().species[1];
    assert_eq!(
        (sea.ticks(), tally.initial, tally.added, list_ids(&sea)),
        (0, 0, 50, (0..50).collect())
    );
    for fish in sea.animals() {
        assert!(fish.species == 1 && fish.position.distance(at.into()) <= 2.0);
        assert_near(fish.velocity, [1.8, 0.0, -2.4]);
    }
}

#[test]
fn spawn_projects_positions_to_the_habitat() {
    let mut sea = create_coastal_sea();
    for at in [[0.0, 0.0, 0.0], [30.0, 1.0, 30.0], [-50.0, 90.0, 500.0]] {
        sea.apply(&create_spawn_command("sardine", 100, at, 25.0)).unwrap();
        sea.apply(&create_spawn_command("weed", 10, at, 25.0)).unwrap();
    }
    assert_eq!(
        sea.census().species.iter().map(|tally| tally.added).collect::<Vec<_>>(),
        [300, 0, 30]
    );
    assert_in_water(&sea);
    for weed in sea.animals().iter().filter(|animal| animal.species == 2) {
        assert!(weed.position.y - compute_ground_height(&sea, weed.position) < 0.1);
    }
}

#[test]
fn erase_removes_only_animals_in_cone() {
    // The cone is 2 m in radius at y = 20, and 4 m at its end.
    let positions =
        [[61.9, 20.0], [62.1, 20.0], [63.5, 11.0], [60.0, 9.0], [60.0, 31.0], [60.0, 29.0]];
    let fish = positions.map(|[x, y]| animal_toml("fish", [x, y, 60.0], [2.0, 0.0, 0.0])).concat();
    let mut sea = create_simulation(&format!("[species.fish]{fish}"));
    let (eye, end) = ([60.0, 30.0, 60.0], [60.0, 10.0, 60.0]);
    sea.apply(&Command::Erase { eye, end, radius: 4.0 }).unwrap();
    assert_eq!((list_ids(&sea), sea.census().species[0].died(Cause::Removed)), (vec![1, 3, 4], 3));
}

#[test]
fn set_count_applies_difference_without_id_reuse() {
    let mut sea = create_coastal_sea();
    sea.apply(&create_count_command("sardine", 50)).unwrap();
    let remaining_ids = list_ids(&sea);
    assert!(
        remaining_ids.len() == 90 && remaining_ids[0] < 50 && remaining_ids[49] > 150,
        "not at random: {remaining_ids:?}"
    );
    sea.apply(&create_count_command("sardine", 80)).unwrap();
    assert_eq!(list_ids(&sea), [remaining_ids, (240..270).collect()].concat());
    let tally = sea.census().species[0];
    assert_eq!((tally.added, tally.died(Cause::Removed), tally.alive()), (30, 150, 80));
    let hash = sea.state_hash();
    sea.apply(&create_count_command("sardine", 80)).unwrap();
    assert_eq!(sea.state_hash(), hash);
}

#[test]
fn empty_sea_runs_and_can_be_repopulated() {
    let mut sea = create_coastal_sea();
    sea.run(3);
    for species in ["sardine", "shark", "weed"] {
        sea.apply(&create_count_command(species, 0)).unwrap();
    }
    sea.run(3);
    assert!(sea.animals().is_empty());
    sea.apply(&create_count_command("shark", 7)).unwrap();
    sea.run(3);
    assert_eq!(sea.animals().len(), 7);
}

#[test]
fn boundary_change_applies_next_tick() {
    let fish = animal_toml("fish", [119.85, 20.0, 60.0], [3.0, 0.0, 0.0]);
    let mut sea = create_simulation(&format!("world.boundary = 'bounce'\n[species.fish]{fish}"));
    sea.run(1);
    sea.apply(&Command::SetBoundary(Boundary::Wrap)).unwrap();
    sea.run(1);
    assert_near(find_animal(&sea, 0).unwrap().position, [0.05, 20.0, 60.0]);
    assert_eq!(sea.scenario().world.boundary, Boundary::Wrap);
}

#[test]
fn reseed_replaces_the_seabed_and_keeps_animals_in_water() {
    let get_heightfield = |sea: &Sea| sea.basin().seabed.as_ref().unwrap().field().clone();
    let mut sea = create_coastal_sea();
    let (before, census) = (list_ids(&sea), sea.census().clone());
    for seed in 2..12 {
        sea.apply(&Command::Reseed(seed)).unwrap();
        assert_eq!(
            (sea.scenario().seed, list_ids(&sea), sea.census()),
            (seed, before.clone(), &census)
        );
        assert!(get_heightfield(&sea) == get_heightfield(&Sea::new(sea.scenario()).unwrap()));
        assert!(get_heightfield(&sea) != get_heightfield(&create_coastal_sea()));
        assert_in_water(&sea);
    }
}

#[test]
fn rejected_command_reports_its_cause_and_changes_nothing() {
    let (water, eye) = ([10.0, 15.0, 30.0], [10.0, 15.0, 0.0]);
    let (mut sea, mut baseline) = (create_coastal_sea(), create_coastal_sea());
    for (command, cause) in [
        (create_spawn_command("sardin", 1, water, 1.0), "did you mean `sardine`?"),
        (create_spawn_command("sardine", 1, [59.0, 15.0, 30.0], 1.0), "land"),
        (create_spawn_command("sardine", MAX_ANIMALS, water, 1.0), "5000000"),
        (create_spawn_command("sardine", u64::MAX, water, 1.0), "5000000"),
        (create_spawn_command("sardine", 1, [f32::NAN; 3], 1.0), "NaN"),
        (create_spawn_command("sardine", 1, water, f32::INFINITY), "inf"),
        (create_spawn_command("sardine", 1, water, -1.0), "-1"),
        (Command::Erase { eye, end: water, radius: f32::NAN }, "NaN"),
        (Command::Erase { eye: water, end: eye, radius: -30.0 }, "-30"),
        (create_count_command("shrak", 1), "did you mean `shark`?"),
        (create_count_command("shark", MAX_ANIMALS), "5000000"),
        (Command::Reseed(u64::MAX), "seed"),
    ] {
        let message = sea.apply(&command).expect_err(&format!("{command:?}")).to_string();
        assert!(message.contains(cause), "{command:?}: {message}");
        assert_eq!(sea.state_hash(), baseline.state_hash(), "{command:?}");
        sea.run(1);
        baseline.run(1);
    }
}

#[test]
fn all_land_seed_is_rejected() {
    // The corners are land, so water exists only if a random offset is negative enough.
    let mut scenario = parse_scenario(
        "world.size = [20, 6, 20]
        terrain = { levels = 1, relief = 20 }
        species.fish.count = 5",
    );
    let (mut valid_sea, mut all_land_seed) = (None, None);
    for seed in 0..50 {
        scenario.seed = seed;
        match Sea::new(&scenario) {
            Ok(sea) => valid_sea = Some(sea),
            Err(_) => all_land_seed = Some(seed),
        }
    }
    let mut sea = valid_sea.unwrap();
    let hash = sea.state_hash();
    assert!(
        sea.apply(&Command::Reseed(all_land_seed.unwrap()))
            .unwrap_err()
            .to_string()
            .contains("no water")
    );
    assert_eq!(sea.state_hash(), hash);
}

#[test]
fn census_matches_after_random_commands() {
    let (mut sea, rng) = (create_coastal_sea(), &mut TestRng::new(1));
    for _ in 0..400 {
        let species = rng.choose(&["sardine", "shark", "weed"]);
        let at = [(); 3].map(|()| rng.next_in_range(-5.0, 65.0));
        let (count, radius) = (rng.next_below(150) as u64, rng.next_in_range(0.0, 20.0));
        let command = match rng.next_below(5) {
            0 => create_spawn_command(species, count, at, radius),
            1 => Command::Erase { eye: (Vec3::from(at) + 50.0).into(), end: at, radius },
            2 => create_count_command(species, count),
            3 => Command::SetBoundary(rng.choose(&BOUNDARIES)),
            _ => Command::Reseed(count),
        };
        let hash = sea.state_hash();
        assert!(sea.apply(&command).is_ok() || sea.state_hash() == hash);
        sea.run(rng.choose(&[0, 1, 4]));
        assert_census_matches(&sea);
        assert_in_water(&sea);
        assert_speeds_in_range(&sea);
    }
    let tally = sea.census().species[0];
    assert!(tally.born > 0 && tally.died(Cause::Predation) > 0, "{tally:?}");
}
