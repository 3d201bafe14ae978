//! Rooted species spread without a mate, and only onto suitable free ground.

use shoal::sim::{Basin, Command, Sea, Vec3};

use super::{SLOW_STEP_TICKS, TICKS_PER_SECOND, assert_close, assert_within, get_fullness};
use crate::support::{animal_toml, assert_in_water, compute_ground_height, create_simulation};

/// The ground rises along x from 10 m deep to land at x = 20. One plant stands 5 m deep.
fn create_slope_sea(boundary: &str, keys: &str, plant: &str) -> Sea {
    create_simulation(&format!(
        "world = {{ size = [30, 10, 30], boundary = '{boundary}' }}
        terrain = {{ amplitude = 0, corners = [0, 1, 0, 1], relief = 15 }}
        [species.kelp]\nhabitat = 'rooted'\nspeed = 0\nspace = 1.5\nspread = 4\n{keys}{}{plant}",
        animal_toml("kelp", [10.0, 0.0, 15.0], [0.0; 3])
    ))
}

#[test]
fn dispersal_fills_the_depth_range_and_keeps_spacing() {
    for (boundary, depth, depths) in
        [("turn", "depth = [3, 7]", 3.0..=7.0), ("wrap", "", 0.0..=10.0)]
    {
        // Every plant attempts dispersal in every slow step, so sprouts conflict.
        let mut sea = create_slope_sea(boundary, &format!("spread_time = 0.2\n{depth}"), "");
        sea.run(30 * TICKS_PER_SECOND);
        assert_in_water(&sea);
        let plants: Vec<Vec3> = sea.animals().iter().map(|plant| plant.position).collect();
        for (index, &plant) in plants.iter().enumerate() {
            assert_within(
                plant.y - compute_ground_height(&sea, plant),
                Basin::MIN_GROUND_CLEARANCE.into(),
                1e-3,
            );
            assert!(depths.contains(&(10.0 - plant.y)), "a plant at {plant}");
            let distances = plants[..index]
                .iter()
                .map(|&older_plant| sea.basin().displacement(plant, older_plant).length());
            let nearest = distances.reduce(f32::min).unwrap_or(2.0);
            // 4 m on the level is 4.5 m up this slope.
            assert!((1.5..4.5).contains(&nearest), "plant {index} is {nearest} m from another");
        }
        // Random sequential adsorption of discs saturates at 55% coverage.
        let area = 30.0 * (depths.end() - depths.start()) * 5.0_f32.sqrt();
        let covered = plants.len() as f32 * std::f32::consts::PI * 0.75 * 0.75 / area;
        assert!((0.45..0.65).contains(&covered), "{covered} of the ground");
    }
}

#[test]
fn mean_dispersal_interval_is_spread_time() {
    let mut sea = create_simulation(
        "[species.kelp]\ncount = 1000\nhabitat = 'rooted'\nspeed = 0\nspace = 0.01\nspread = 5
        spread_time = 20",
    );
    sea.run(10 * TICKS_PER_SECOND);
    // The sprouts spread too: 1,000 x (e^0.5 - 1), to within three standard deviations.
    assert_within(sea.census().species[0].born as f64, 649.0, 100.0);
}

#[test]
fn juvenile_or_hungry_plants_do_not_spread() {
    for (keys, plant) in [("maturity = 100", "age = 50"), ("metabolism = 0", "energy = 0.8")] {
        let mut sea = create_slope_sea("turn", &format!("spread_time = 0.2\n{keys}"), plant);
        sea.run(10 * TICKS_PER_SECOND);
        assert_eq!(sea.census().alive(), 1, "{keys}");
    }
}

#[test]
fn sprout_energy_comes_from_parent() {
    for (hunger, sprouts) in [(0.6, 2), (0.0, 3)] {
        let keys = format!("spread_time = 0.2\nmetabolism = 0\nyoung = 0.3\nhunger = {hunger}");
        let mut sea = create_slope_sea("turn", &keys, "energy = 1");
        sea.run(50 * SLOW_STEP_TICKS);
        assert_eq!(sea.census().alive(), 1 + sprouts);
        assert_close(get_fullness(&sea, 0), 1.0 - 0.3 * sprouts as f64);
        assert_close(get_fullness(&sea, sprouts), 0.3);
    }
}

#[test]
fn plants_stay_in_depth_range_after_reseed() {
    let mut sea = create_simulation(
        "world.size = [60, 16, 60]\nterrain = { levels = 5, corners = [0.1, 0.3, 0.6, 1.0] }
        species.kelp = { count = 200, habitat = 'rooted', speed = 0, depth = [4, 10] }",
    );
    for seed in 2..8 {
        for plant in sea.animals() {
            let position = plant.position;
            assert!((6.0..=12.0).contains(&position.y), "a plant at {position}");
            assert_within(
                position.y - compute_ground_height(&sea, position),
                Basin::MIN_GROUND_CLEARANCE.into(),
                1e-3,
            );
        }
        sea.apply(&Command::Reseed(seed)).unwrap();
    }
}
