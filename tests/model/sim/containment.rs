//! Animals stay in the water under each boundary mode.

use shoal::sim::{Sea, Vec3};

use crate::support::{
    BOUNDARIES, animal_toml, assert_in_water, assert_near, assert_speeds_in_range,
    compute_ground_height, create_simulation, find_animal, parse_scenario, relationship_toml,
};

fn assert_contained(world: &str) {
    let text = format!(
        "{world}
        [species]
        calm = {{ count = 100, flocks = true, mate_time = 4, mate_range = 0.5 }}
        weed = {{ count = 20, speed = 0, habitat = 'rooted', mate_time = 3 }}
        wild = {{ count = 100, speed = 12, sight = 9, space = 6, separation = 1e4, flee = 1e4 }}
        bolt = {{ count = 30, speed = 1000, flocks = true, cohesion = 1e4, alignment = 1e4 }}
        {}{}",
        relationship_toml("predation", "bolt", "wild", ""),
        relationship_toml("predation", "wild", "calm", ""),
    );
    for (seed, boundary) in (1..).zip(BOUNDARIES.repeat(2)) {
        let mut scenario = parse_scenario(&text);
        (scenario.seed, scenario.world.boundary) = (seed, boundary);
        let mut sea = Sea::new(&scenario).unwrap();
        for _ in 0..200 {
            assert_in_water(&sea);
            assert_speeds_in_range(&sea);
            sea.run(1);
        }
    }
}

#[test]
fn contained_in_open_water() {
    assert_contained("world.size = [30, 8, 20]");
}

#[test]
fn contained_in_flat_world() {
    assert_contained("world.size = [60, 0.05, 40]");
}

#[test]
fn contained_over_rough_terrain_with_land() {
    assert_contained(
        "world.size = [50, 12, 40]
        terrain = { levels = 7, roughness = 0.8, amplitude = 0.6, relief = 25 }",
    );
}

/// One fish with a `speed` of 2, in a world of 40 m a side.
fn create_single_fish_sea(
    boundary: &str,
    terrain: &str,
    position: [f32; 3],
    velocity: [f32; 3],
) -> Sea {
    create_simulation(&format!(
        "world = {{ size = [40, 40, 40], boundary = '{boundary}' }}
        species.fish.speed = 2
        {terrain}{}",
        animal_toml("fish", position, velocity)
    ))
}

#[test]
fn bounce_only_reflects() {
    let mut sea = create_single_fish_sea("bounce", "", [39.95, 0.02, 0.5], [3.0, -1.5, -1.5]);
    sea.run(1);
    let fish = find_animal(&sea, 0).unwrap();
    assert_near(fish.position, [39.95, 0.03, 0.45]);
    assert_near(fish.velocity, [-3.0, 1.5, -1.5]);
}

#[test]
fn wrap_joins_all_six_sides_of_open_water() {
    let mut sea = create_single_fish_sea("wrap", "", [39.95, 0.02, 39.99], [3.0, -1.5, 1.5]);
    sea.run(1);
    let fish = find_animal(&sea, 0).unwrap();
    assert_near(fish.position, [0.05, 39.97, 0.04]);
    assert_near(fish.velocity, [3.0, -1.5, 1.5]);
}

#[test]
fn turn_boundary_deflects_before_wall() {
    for speed in [0.3, 1.5, 4.0, 10.0] {
        for heading in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let start = Vec3::splat(30.0);
            let fish = animal_toml("fish", start.into(), (heading * 2.0 * speed).into());
            let mut sea = create_simulation(&format!(
                "world.size = [60, 60, 60]\nspecies.fish.speed = {speed}{fish}"
            ));
            let mut max_advance = 0.0;
            loop {
                sea.run(1);
                let fish = find_animal(&sea, 0).unwrap();
                max_advance = (fish.position - start).dot(heading).max(max_advance);
                if fish.velocity.dot(heading) < 0.0 || sea.ticks() > 3000 {
                    break;
                }
            }
            // A bounce would have come within one step of the wall.
            let gap = 30.0 - max_advance;
            let margin = (1.0 + 2.0 * speed).min(15.0);
            assert!((speed / 15.0..margin).contains(&gap), "{gap} m at {speed} along {heading}");
        }
    }
}

#[test]
fn terrain_disables_vertical_wrap() {
    for (y, vy) in [(39.99, 4.0), (0.06, -4.0)] {
        let mut sea =
            create_single_fish_sea("wrap", "terrain.relief = 0", [20.0, y, 20.0], [0.0, vy, 0.0]);
        sea.run(5);
        assert!((find_animal(&sea, 0).unwrap().position.y - y).abs() < 1.0);
    }
}

/// A plane that rises along x from 0 to `relief`, with a discontinuity at the periodic boundary.
fn ramp_terrain_toml(relief: f32) -> String {
    format!("terrain = {{ amplitude = 0, corners = [0, 1, 0, 1], relief = {relief} }}")
}

#[test]
fn wrapping_into_higher_ground_lifts_the_animal() {
    let mut sea = create_single_fish_sea(
        "wrap",
        &ramp_terrain_toml(30.0),
        [0.02, 5.0, 20.0],
        [-3.0, 0.0, 0.0],
    );
    sea.run(1);
    let fish = find_animal(&sea, 0).unwrap();
    assert!(fish.position.x > 39.8 && fish.velocity.x < 0.0, "{}", fish.position);
    assert!((0.0..1.0).contains(&(fish.position.y - compute_ground_height(&sea, fish.position))));
}

#[test]
fn wrapping_into_land_reflects_the_animal() {
    let mut sea = create_single_fish_sea(
        "wrap",
        &ramp_terrain_toml(60.0),
        [0.02, 5.0, 20.0],
        [-3.0, 0.0, 0.0],
    );
    sea.run(1);
    assert!(find_animal(&sea, 0).unwrap().velocity.x > 0.0);
    sea.run(30);
    assert!((0.5..5.0).contains(&find_animal(&sea, 0).unwrap().position.x));
}

#[test]
fn shore_blocks_under_every_boundary() {
    for boundary in ["turn", "bounce", "wrap"] {
        // The shore is at x = 26.7.
        let mut sea = create_single_fish_sea(
            boundary,
            &ramp_terrain_toml(60.0),
            [20.0, 38.0, 20.0],
            [4.0, 0.0, 0.0],
        );
        for _ in 0..200 {
            sea.run(1);
            assert!(find_animal(&sea, 0).unwrap().position.x < 26.0, "ran aground with {boundary}");
        }
        let end = find_animal(&sea, 0).unwrap().position;
        assert!(end.distance(Vec3::new(26.0, 39.0, 20.0)) > 8.0, "stuck at {end} with {boundary}");
    }
}
