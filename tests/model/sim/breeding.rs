//! Mate selection and offspring placement.

use std::collections::HashSet;

use shoal::sim::{Command, Sea, Vec3};

use crate::support::{
    animal_toml, assert_census_matches, assert_in_water, create_simulation, find_animal,
    relationship_toml, stationary_animal_toml,
};

const SPECIES: &str = "
    [species.fish]
    speed = 0
    mate_time = 0.1
    mate_range = 2
    [species.shark]
    speed = 0
    mate_time = 0.1
";

/// Stationary fish at `x_positions`, in id order, after the tick in which their mate timers reach
/// 1.
fn run_until_mating(x_positions: &[f32], extra_toml: &str) -> Sea {
    let fish: String = x_positions.iter().map(|&x| stationary_animal_toml("fish", x)).collect();
    let mut sea = create_simulation(&format!("{SPECIES}{fish}{extra_toml}"));
    sea.run(3);
    assert_census_matches(&sea);
    sea
}

fn count_births(sea: &Sea) -> u64 {
    sea.census().species[0].born
}

fn get_mate_timers<const N: usize>(sea: &Sea) -> [f64; N] {
    std::array::from_fn(|id| find_animal(sea, id as u64).unwrap().timers()[2])
}

#[test]
fn mating_spawns_one_offspring_and_resets_both_timers() {
    let sea = run_until_mating(&[60.0, 61.0], "");
    assert_eq!((count_births(&sea), get_mate_timers(&sea)), (1, [0.0; 3]));
    let offspring = find_animal(&sea, 2).unwrap();
    assert_eq!((offspring.species, offspring.velocity), (0, Vec3::ZERO));
    assert!(offspring.position.distance(Vec3::new(60.5, 20.0, 60.0)) < 1.0);
}

#[test]
fn nearest_mate_is_selected() {
    // All are within range of each other, and whichever chooses first, the two near pairs form.
    let sea = run_until_mating(&[60.0, 61.5, 60.25, 61.75], "");
    let midpoints = [4, 5].map(|id| find_animal(&sea, id).unwrap().position.x);
    assert!((midpoints[0] - midpoints[1]).abs() > 0.5, "{midpoints:?}");
    assert_eq!((count_births(&sea), get_mate_timers(&sea)), (2, [0.0; 4]));
}

#[test]
fn unmated_animal_stays_ready_and_can_select_an_unready_mate() {
    let mut sea = run_until_mating(&[60.0, 61.5, 63.25], "");
    let timers = get_mate_timers::<3>(&sea);
    let (paired, single) = if timers[0] == 0.0 { (0, 2) } else { (2, 0) };
    assert_eq!((count_births(&sea), timers[paired], timers[1], timers[single]), (1, 0.0, 0.0, 1.0));
    sea.run(1);
    let timers = get_mate_timers::<3>(&sea);
    assert_eq!((count_births(&sea), timers[single]), (2, 0.0));
    assert!((timers[paired] - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn mate_must_be_conspecific_and_in_range() {
    let sea = run_until_mating(&[60.0, 62.0], &stationary_animal_toml("shark", 61.0));
    assert_eq!((sea.census().alive(), get_mate_timers(&sea)), (3, [0.0; 3]));
}

#[test]
fn mate_timer_pauses_without_mate() {
    let mut sea = create_simulation(&format!(
        "{SPECIES}{}",
        stationary_animal_toml("fish", 60.0) + &stationary_animal_toml("fish", 61.0)
    ));
    sea.run(2);
    let erase = Command::Erase { eye: [61.0, 40.0, 60.0], end: [61.0, 0.0, 60.0], radius: 0.5 };
    sea.apply(&erase).unwrap();
    sea.run(50);
    assert!(count_births(&sea) == 0 && (get_mate_timers::<1>(&sea)[0] - 2.0 / 3.0).abs() < 1e-9);
    let (species, at) = ("fish".to_owned(), [61.0, 20.0, 60.0]);
    sea.apply(&Command::Spawn { species, count: 1, at, radius: 0.1, heading: None }).unwrap();
    sea.run(1);
    assert_eq!(count_births(&sea), 1);
}

#[test]
fn dying_animals_do_not_mate() {
    let shark = stationary_animal_toml("shark", 59.5)
        + &relationship_toml("predation", "shark", "fish", "time = 0.1\nrange = 0.75");
    for x_positions in [[60.0, 61.0], [61.0, 60.0]] {
        let sea = run_until_mating(&x_positions, &shark);
        assert_eq!((count_births(&sea), sea.census().species[0].alive()), (0, 1));
    }
    assert_eq!(count_births(&run_until_mating(&[60.5, 60.0, 62.0], &shark)), 1);
}

#[test]
fn mating_across_a_periodic_boundary_spawns_at_the_boundary() {
    let sea = run_until_mating(&[0.5, 119.5], "[world]\nboundary = 'wrap'");
    let x = find_animal(&sea, 2).unwrap().position.x;
    assert!(x.min(120.0 - x) < 1.0, "{x}");
}

#[test]
fn offspring_positions_are_unique() {
    // Far from the origin of a flat world, `f32` spacing makes random positions collide.
    for (height, corner) in [(0.05, 4000.0), (0.05, 4096.0), (10.0, 0.0)] {
        let pair = animal_toml("fish", [corner, 0.0, corner], [0.0; 3]).repeat(2);
        let mut sea = create_simulation(&format!(
            "world.size = [4096, {height}, 4096]
            species.fish = {{ speed = 0, space = 0, mate_time = 0.01 }}{pair}"
        ));
        while sea.census().alive() < 1500 {
            sea.run(1);
            assert!(sea.ticks() < 30);
        }
        let offspring = &sea.animals()[1..];
        let positions: HashSet<_> =
            offspring.iter().map(|animal| animal.position.to_array().map(f32::to_bits)).collect();
        assert_eq!(positions.len(), offspring.len());
        assert_in_water(&sea);
    }
}
