//! Which prey a hunter selects, given camouflage, darkness, its blind angle and its preferences.

use super::get_animal;
use crate::support::{animal_toml, create_simulation, relationship_toml};

/// The id of the shark's target, where it heads along x and sees 10 m. Each prey is its species'
/// keys, its relationship's keys and its distance along x.
fn select_target(world: &str, shark: &str, prey: &[(&str, &str, f32)]) -> Option<u64> {
    let mut text = format!(
        "[world]\nlight = 1e5\n{world}\n[species.shark]\nhunts = true\nsight = 10\n{shark}\n"
    );
    for (index, (keys, relationship, distance)) in prey.iter().enumerate() {
        let name = format!("fish{index}");
        text += &format!("[species.{name}]\nspeed = 0\n{keys}");
        text += &relationship_toml("predation", "shark", &name, relationship);
        text += &animal_toml(&name, [60.0 + distance, 0.0, 60.0], [0.0; 3]);
    }
    let mut sea =
        create_simulation(&(text + &animal_toml("shark", [60.0, 0.0, 60.0], [2.0, 0.0, 0.0])));
    sea.run(1);
    get_animal(&sea, prey.len() as u64).target
}

#[test]
fn camouflage_shortens_the_range_of_detection() {
    // The range is 10 m x (0.15 + 0.85 x contrast / 0.7).
    for (shade, range) in [(0.2, 1.5), (0.55, 5.75), (0.9, 10.0), (1.0, 10.0)] {
        let keys = format!("shade = {shade}");
        assert_eq!(
            select_target("ground_shade = 0.2", "", &[(&keys, "", range - 0.05)]),
            Some(0),
            "{shade}"
        );
        assert_eq!(
            select_target("ground_shade = 0.2", "", &[(&keys, "", range + 0.05)]),
            None,
            "{shade}"
        );
    }
}

#[test]
fn conspicuous_prey_is_selected_before_nearer_camouflaged_prey() {
    let prey = [("shade = 0.2", "", 1.0), ("shade = 0.9", "", 6.0)];
    assert_eq!(select_target("ground_shade = 0.2", "", &prey), Some(1));
    assert_eq!(select_target("ground_shade = 0.9", "", &prey), Some(0));
}

#[test]
fn darkness_leaves_only_night_vision() {
    for (hour, distance, expected) in [(12, 9.9, Some(0)), (0, 2.9, Some(0)), (0, 3.1, None)] {
        let world = format!("day_length = 1000\nstart_hour = {hour}");
        assert_eq!(
            select_target(&world, "night_vision = 0.3", &[("", "", distance)]),
            expected,
            "{hour}"
        );
    }
}

#[test]
fn preference_divides_distance_within_sight() {
    for (distance, expected) in [(5.9, Some(1)), (6.1, Some(0))] {
        assert_eq!(
            select_target("", "", &[("", "", 2.0), ("", "preference = 3", distance)]),
            expected
        );
    }
    assert_eq!(select_target("", "", &[("", "preference = 100", 10.1)]), None);
    assert_eq!(select_target("", "", &[("", "preference = 0.01", 9.9)]), Some(0));
}

#[test]
fn hunter_ignores_prey_in_its_blind_angle() {
    assert_eq!(select_target("", "field_of_view = 300", &[("", "", -1.0), ("", "", 8.0)]), Some(1));
}
