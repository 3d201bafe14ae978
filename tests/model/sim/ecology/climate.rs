//! Temperature, bleaching, nutrients, day and night, and competition for ground.

use shoal::sim::Sea;

use super::{
    TICKS_PER_SECOND, animal_with_energy_toml, apply_setting, assert_within, compute_moments,
    get_animal, get_fullness,
};
use crate::support::create_simulation;

/// One stationary animal, half full, in water that absorbs no light.
fn create_single_animal(world: &str, keys: &str) -> Sea {
    let animal = animal_with_energy_toml("coral", 10.0, 0.5);
    create_simulation(&format!(
        "[world]\nlight = 1e5\n{world}\n[species.coral]\nspeed = 0\n{keys}{animal}"
    ))
}

fn measure_fullness_change(sea: &mut Sea, seconds: u64) -> f32 {
    let before = get_fullness(sea, 0);
    sea.run(seconds * TICKS_PER_SECOND);
    get_fullness(sea, 0) - before
}

#[test]
fn metabolism_doubles_with_ten_degrees() {
    for (world, expected) in [
        ("", -0.01),
        ("temperature = 25", -0.01),
        ("temperature = 35", -0.02),
        ("temperature = 15", -0.005),
    ] {
        assert_within(
            measure_fullness_change(&mut create_single_animal(world, "metabolism = 0.01"), 1),
            expected,
            1e-6,
        );
    }
}

#[test]
fn heat_bleaches_coral_which_then_recovers() {
    let mut sea = create_single_animal(
        "temperature = 29",
        "metabolism = 0\nphotosynthesis = 0.001\nbleaching = 29",
    );
    let get_bleaching = |sea: &Sea| get_animal(sea, 0).bleaching.unwrap();
    assert_within(measure_fullness_change(&mut sea, 10), 0.01, 1e-5);
    apply_setting(&mut sea, "world.temperature=31");
    // 2 °C for 30 s is the whole dose, and photosynthesis falls linearly meanwhile.
    assert_within(measure_fullness_change(&mut sea, 30), 0.015, 2e-4);
    assert_within(measure_fullness_change(&mut sea, 10), 0.0, 1e-6);
    assert_eq!(get_bleaching(&sea), 1.0);
    apply_setting(&mut sea, "world.temperature=26");
    sea.run(60 * TICKS_PER_SECOND);
    assert_within(get_bleaching(&sea), 0.5, 1e-3);
}

#[test]
fn nutrients_feed_only_species_that_need_them() {
    for (need, expected) in [("", 0.01), ("nutrient_need = 2", 0.02)] {
        let mut sea = create_single_animal(
            "nutrients = 4",
            &format!("metabolism = 0\nphotosynthesis = 0.01\n{need}"),
        );
        assert_within(measure_fullness_change(&mut sea, 1), expected, 1e-5);
    }
}

#[test]
fn nutrients_multiply_the_planktons_capacity() {
    let mut sea = create_simulation(
        "world = { size = [10, 10, 10], light = 1e5 }\nplankton = { growth = 0.5, patchiness = 0 }",
    );
    for (nutrients, expected) in [(3.0, 15.0), (0.5, 2.5)] {
        apply_setting(&mut sea, &format!("world.nutrients={nutrients}"));
        sea.run(40 * TICKS_PER_SECOND);
        assert_within(sea.plankton().unwrap(), expected, 0.01);
    }
}

#[test]
fn photosynthesis_stops_at_night_and_keeps_its_daily_mean() {
    let mut sea = create_single_animal(
        "day_length = 24\nstart_hour = 10",
        "metabolism = 0\nphotosynthesis = 0.01",
    );
    let changes = [4, 8, 4, 8].map(|hours| measure_fullness_change(&mut sea, hours));
    assert_within(changes[0], 0.08, 1e-4);
    assert_eq!(changes[2], 0.0);
    assert_within(changes.iter().sum::<f32>(), 0.24, 1e-3);
}

#[test]
fn swimmers_settle_at_their_preferred_light() {
    let mut sea = create_simulation(
        "world.light = 10\nspecies.krill = { count = 100, space = 0, preferred_light = 0.2 }",
    );
    sea.run(120 * TICKS_PER_SECOND);
    // (1 + depth / 160)^-16 = 0.2.
    assert_within(
        compute_moments(sea.animals().iter().map(|krill| 40.0 - krill.position.y)).0,
        16.93,
        0.3,
    );
}

#[test]
fn sprouts_keep_clear_of_a_competitors_cover() {
    let count_overlaps = |cover: &str| {
        let keys = format!(
            "count = 5, speed = 0, habitat = 'rooted', spread_time = 0.5, spread = 10{cover}"
        );
        let mut sea = create_simulation(&format!(
            "world.size = [30, 5, 30]\nspecies.coral = {{ {keys} }}\nspecies.algae = {{ {keys} }}"
        ));
        sea.run(5 * TICKS_PER_SECOND);
        let plants = sea.animals();
        assert!(sea.census().species.iter().all(|tally| tally.born > 20), "{:?}", sea.census());
        let pairs =
            plants[10..].iter().flat_map(|sprout| plants.iter().map(move |other| (sprout, other)));
        pairs
            .filter(|(sprout, other)| {
                sprout.species != other.species && sprout.position.distance(other.position) < 2.0
            })
            .count()
    };
    assert!(count_overlaps("") > 100);
    assert_eq!(count_overlaps(", cover = 1"), 0);
}
