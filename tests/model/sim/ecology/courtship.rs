//! Territories, and the search for a mate.

use shoal::sim::Sea;

use super::{SLOW_STEP_TICKS, TICKS_PER_SECOND, get_animal};
use crate::support::{animal_toml, assert_near, create_simulation, stationary_animal_toml};

#[test]
fn third_adult_in_territory_blocks_breeding() {
    for (third_x, age, born) in [(18.0, 100, 0), (22.0, 100, 1), (18.0, 0, 1)] {
        let keys = "species.fish = { speed = 0, mate_time = 1, territory = 10, maturity = 100 }";
        let third = format!("{}age = {age}", stationary_animal_toml("fish", third_x));
        let mut sea = create_simulation(
            &[
                keys,
                &stationary_animal_toml("fish", 10.0),
                &stationary_animal_toml("fish", 11.0),
                &third,
            ]
            .concat(),
        );
        sea.run(TICKS_PER_SECOND + SLOW_STEP_TICKS);
        assert_eq!(sea.census().species[0].born, born, "a third at {third_x}, aged {age}");
    }
}

/// Two fish heading along z, 30 m apart and beyond `sight`.
fn create_distant_pair(keys: &str, animal_keys: [&str; 2]) -> Sea {
    let fish_toml =
        |x: f32, keys: &str| animal_toml("fish", [x, 20.0, 30.0], [0.0, 0.0, 2.0]) + keys;
    create_simulation(&format!(
        "[species.fish]\nmate_time = 1\n{keys}{}{}",
        fish_toml(45.0, animal_keys[0]),
        fish_toml(75.0, animal_keys[1])
    ))
}

#[test]
fn mates_in_mate_sight_approach_and_breed() {
    let mut sea = create_distant_pair("mate_sight = 31\nchase = 3", [""; 2]);
    sea.run(1);
    // 3/s x (3 m/s toward it - its velocity), for 1/30 s.
    assert_near(get_animal(&sea, 0).velocity, [0.3, 0.0, 1.8]);
    assert_near(get_animal(&sea, 1).velocity, [-0.3, 0.0, 1.8]);
    sea.run(8 * TICKS_PER_SECOND);
    assert!(sea.census().species[0].born > 0);
}

#[test]
fn mate_search_needs_range_maturity_and_energy() {
    for (keys, animal_keys) in [
        ("mate_sight = 29", [""; 2]),
        ("mate_sight = 31\nmaturity = 100", ["", "age = 0"]),
        ("mate_sight = 31\nmetabolism = 0", ["energy = 0.5"; 2]),
    ] {
        let mut sea = create_distant_pair(keys, animal_keys);
        sea.run(5 * TICKS_PER_SECOND);
        for id in [0, 1] {
            assert_near(get_animal(&sea, id).velocity, [0.0, 0.0, 2.0]);
        }
    }
}
