//! Swimmers stay in their depth range, and crawlers on the ground.

use shoal::scenario::presets;
use shoal::session::descriptions::describe_habitat_warnings;
use shoal::sim::{AnimalState, Basin, Command, Sea};

use super::{TICKS_PER_SECOND, get_animal};
use crate::support::{
    BOUNDARIES, TestDirectory, animal_toml, assert_in_water, assert_speeds_in_range,
    compute_ground_height, create_simulation,
};

fn compute_depth(sea: &Sea, animal: &AnimalState) -> f32 {
    sea.basin().surface() - animal.position.y
}

#[test]
fn swimmers_start_and_stay_in_their_depth_range() {
    let mut sea = create_simulation(
        "world.size = [40, 40, 40]
        species.high = { count = 100, flocks = true, depth = [4, 12] }
        species.low = { count = 100, flocks = true, depth = [22, 30] }",
    );
    for second in 0..60 {
        for fish in sea.animals() {
            let [min, max] = sea.scenario().species[fish.species].depth.unwrap();
            let actual = compute_depth(&sea, &fish);
            assert!((min..=max).contains(&actual), "{actual} m at {second} s");
        }
        sea.run(TICKS_PER_SECOND);
    }
}

#[test]
fn depth_range_confines_initial_born_and_hunted_animals_over_terrain() {
    let mut reef = presets::source("reef").unwrap().parse().unwrap();
    for (seed, boundary) in (1..).zip(BOUNDARIES) {
        (reef.seed, reef.world.boundary) = (seed, boundary);
        let mut sea = Sea::new(&reef).unwrap();
        for second in 0..60 {
            for animal in sea.animals() {
                let Some([min, max]) = reef.species[animal.species].depth else { continue };
                let depth = compute_depth(&sea, &animal);
                assert!((min..=max).contains(&depth), "id {}: {depth} m at {second} s", animal.id);
            }
            sea.run(TICKS_PER_SECOND);
        }
    }
}

#[test]
fn swimmer_over_ground_above_its_depth_range_finds_deeper_water() {
    // The ground is over 10 m deep only where x < 30.
    let keys = "world.size = [60, 20, 60]
        terrain = { amplitude = 0.02, corners = [0, 1, 0, 1], relief = 20 }
        species.fish.depth = [10, 20]";
    let mut sea = create_simulation(
        &[keys, &animal_toml("fish", [52.0, 19.0, 30.0], [2.0, 0.0, 0.0])].concat(),
    );
    sea.run(25 * TICKS_PER_SECOND);
    assert!(
        compute_depth(&sea, &get_animal(&sea, 0)) > 10.0,
        "at {}",
        get_animal(&sea, 0).position
    );
}

#[test]
fn depth_range_without_habitat_gets_a_warning() {
    let create_text = |keys: &str| {
        format!(
            "terrain = {{ amplitude = 0, corners = [0, 1, 0, 1], relief = 9.95 }}
            species.kelp = {{ count = 5, speed = 0, {keys} }}"
        )
    };
    for keys in ["depth = [3, 12]", "habitat = 'rooted', depth = [3, 31]"] {
        assert_eq!(
            describe_habitat_warnings(&create_simulation(&create_text(keys))),
            None,
            "{keys}"
        );
    }
    for (keys, cause) in [
        (
            "habitat = 'rooted', depth = [3, 12]",
            "no ground is within it: the ground is 30.0 to 40.0 m",
        ),
        ("depth = [41, 50]", "no water is within it: the water is at most 40.0 m"),
    ] {
        let directory = TestDirectory::with_files(&[("deep.toml", &create_text(keys))]);
        let warnings = [
            directory.run_for_stdout("check deep.toml"),
            directory.run_shoal("run deep.toml --ticks 0").stderr,
        ];
        for warning in warnings {
            assert!(
                warning.contains("`species.kelp.depth`") && warning.contains(cause),
                "{warning}"
            );
        }
    }
}

#[test]
fn swimmer_outside_its_depth_range_returns() {
    let fish = |y: f32| animal_toml("fish", [60.0, y, 60.0], [2.0, 0.0, 0.0]);
    let mut sea =
        create_simulation(&["species.fish.depth = [18, 22]", &fish(35.0), &fish(5.0)].concat());
    sea.run(20 * TICKS_PER_SECOND);
    for _ in 0..30 {
        sea.run(TICKS_PER_SECOND);
        for fish in sea.animals() {
            assert!((17.5..=22.5).contains(&compute_depth(&sea, &fish)), "at {}", fish.position);
        }
    }
}

#[test]
fn swimmer_heading_out_of_its_depth_range_turns_back() {
    let keys = "terrain = { amplitude = 0, corners = [0, 1, 0, 1], relief = 40 }
        species.fish.depth = [8, 12]
        species.crab = { habitat = 'crawler', speed = 0.5, depth = [18, 22] }";
    let diver = animal_toml("fish", [20.0, 30.0, 60.0], [0.0, -3.0, 0.0]);
    let mut sea = create_simulation(
        &[keys, &diver, &animal_toml("crab", [60.0, 0.0, 60.0], [-1.0, 0.0, 0.0])].concat(),
    );
    for _ in 0..30 {
        sea.run(TICKS_PER_SECOND);
        let depths = [0, 1].map(|id| compute_depth(&sea, &get_animal(&sea, id)));
        assert!(depths[0] < 13.0 && depths[1] < 23.0, "{depths:?}");
    }
}

#[track_caller]
fn assert_on_the_ground(sea: &Sea) {
    assert_in_water(sea);
    for AnimalState { id, position, .. } in sea.animals() {
        let clearance = position.y - compute_ground_height(sea, position);
        assert!(
            clearance < Basin::MIN_GROUND_CLEARANCE + 1e-3,
            "animal {id} is {clearance} m above the ground"
        );
    }
}

#[test]
fn crawlers_stay_on_submerged_ground() {
    let island = "terrain = { levels = 5, relief = 16, corners = [0.1, 0.3, 0.4, 1.0] }";
    for (boundary, terrain) in
        [("turn", island), ("bounce", island), ("wrap", island), ("turn", ""), ("wrap", "")]
    {
        let mut sea = create_simulation(&format!(
            "world = {{ size = [40, 10, 40], boundary = '{boundary}' }}\n{terrain}
            species.crab = {{ count = 40, habitat = 'crawler', speed = 1, flocks = true }}"
        ));
        let mut distance_travelled = [0.0; 40];
        for tick in 0..30 * TICKS_PER_SECOND {
            if tick == 15 * TICKS_PER_SECOND {
                sea.apply(&Command::Reseed(2)).unwrap();
            }
            assert_on_the_ground(&sea);
            let before = sea.animals();
            sea.run(1);
            assert_speeds_in_range(&sea);
            for ((distance_travelled, previous), current) in
                distance_travelled.iter_mut().zip(before).zip(sea.animals())
            {
                assert_eq!(current.velocity.y, 0.0);
                *distance_travelled += sea
                    .basin()
                    .displacement(previous.position, current.position)
                    .with_y(0.0)
                    .length();
            }
        }
        // At minimum speed a crawler covers 30 m unless a shore blocks it.
        assert!(
            distance_travelled.iter().all(|&metres| metres > 25.0),
            "{boundary}: {distance_travelled:?}"
        );
    }
}

#[test]
fn crawler_follows_slope_to_depth_range() {
    // The ground rises from y = 0 to 20 along x, so 8 to 12 m deep is from x = 24 to 36. The
    // world is long, since a wall would turn a crab along itself and out of the band for a while.
    let crab = |x: f32| animal_toml("crab", [x, 0.0, 30.0], [0.0, 0.0, 1.0]);
    let keys = "world.size = [60, 20, 200]
        terrain = { amplitude = 0, corners = [0, 1, 0, 1], relief = 20 }
        species.crab = { habitat = 'crawler', speed = 0.5, depth = [8, 12] }";
    let mut sea = create_simulation(&[keys, &crab(8.0), &crab(52.0)].concat());
    sea.run(40 * TICKS_PER_SECOND);
    for _ in 0..60 {
        sea.run(TICKS_PER_SECOND);
        for id in [0, 1] {
            let x = get_animal(&sea, id).position.x;
            assert!((22.0..38.0).contains(&x), "crab {id} is at x = {x}");
        }
    }
}

#[test]
fn kin_space_applies_only_to_conspecifics() {
    for (neighbour, is_pushed) in [("shark", true), ("rock", false)] {
        let keys = "species = { shark = { sight = 8, space = 1, kin_space = 6 }, rock.speed = 0 }";
        let create_animal_toml = |name, z| animal_toml(name, [60.0, 20.0, z], [2.0, 0.0, 0.0]);
        let mut sea = create_simulation(
            &[keys, &create_animal_toml("shark", 60.0), &create_animal_toml(neighbour, 64.0)]
                .concat(),
        );
        sea.run(1);
        assert_eq!(get_animal(&sea, 0).velocity.z < 0.0, is_pushed);
    }
}
