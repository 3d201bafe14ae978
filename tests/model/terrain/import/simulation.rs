use std::fs;

use shoal::scenario::Source;
use shoal::session::{Action, Session};
use shoal::sim::Sea;

use super::create_coast_grid;
use crate::support::{TestDirectory, assert_in_water, create_simulation};

const SCENARIO: &str =
    "world.size = [30, 12, 20]\nterrain.from = 'côte 1.ASC'\nspecies.fish.count = 300\n";

fn create_class_directory() -> TestDirectory {
    let directory = TestDirectory::with_files(&[]);
    fs::create_dir(directory.path("class")).unwrap();
    directory.write("class/côte 1.ASC", create_coast_grid());
    directory.write("class/sea.toml", SCENARIO);
    directory
}

#[test]
fn survey_is_scaled_into_the_world_and_animals_stay_in_water() {
    let directory = create_class_directory();
    let mut sea =
        Sea::new(&Source::find(&directory.path("class/sea.toml")).unwrap().parse().unwrap())
            .unwrap();
    let seabed = sea.basin().seabed.clone().unwrap();
    // 60 m of depth in 12 m of water.
    for (x, z, y) in [(0.0, 20.0, 0.0), (0.0, 0.0, 4.0), (30.0, 0.0, 18.0), (20.0, 10.0, 10.0)] {
        assert!((seabed.height(x, z) - y).abs() < 1e-4, "at {x}, {z}");
    }
    for _ in 0..30 {
        sea.run(10);
        assert_in_water(&sea);
        assert!(
            sea.animals().iter().all(|animal| animal.position.x < 20.0 || animal.position.z > 5.0)
        );
    }
    let output = directory.run_for_stdout("check class/sea.toml");
    assert!(
        output.contains("55.60 to the east and 111.") && output.contains("stands for 5.00"),
        "{output}"
    );
}

#[test]
fn saved_world_does_not_need_the_heightmap_file() {
    let directory = create_class_directory();
    let run = "run class/sea.toml --set terrain.detail=2";
    let uninterrupted = directory.run_for_json(&format!("{run} --ticks 50"));
    directory.run_for_stdout(&format!("{run} --ticks 20 --save sea.shoal"));
    fs::remove_dir_all(directory.path("class")).unwrap();
    assert_eq!(
        directory.run_for_json("run sea.shoal --ticks 30")["state_hash"],
        uninterrupted["state_hash"]
    );
}

#[test]
fn import_replaces_the_seabed_until_undone() {
    let directory = create_class_directory();
    let mut session = Session::new(
        "sea",
        create_simulation("terrain.levels = 5\nspecies.fish.count = 200"),
        None,
    );
    let output = session.execute(&Action::Open(directory.path("class/côte 1.ASC"))).unwrap();
    assert!(output.contains("1668 m from west to east"), "{output}");
    // The same area as 120 x 120, in the proportion of 3 to 4.
    assert_eq!(session.sea().scenario().world.size, [104.0, 40.0, 139.0]);
    assert_in_water(session.sea());
    assert_eq!(session.sea().census().alive(), 200);

    session.execute(&Action::Save(directory.path("class/mine.toml"))).unwrap();
    fs::rename(directory.path("class"), directory.path("moved")).unwrap();
    assert!(directory.run_for_stdout("check moved/mine.toml").contains("is valid"));
    session.execute(&Action::Undo).unwrap();
    assert_eq!(session.sea().basin().seabed.as_ref().unwrap().field().row_count(), 33);
    session.execute(&Action::Redo).unwrap();
    assert_eq!(session.sea().basin().seabed.as_ref().unwrap().field().row_count(), 3);
}

#[test]
fn inapplicable_keys_are_rejected_unless_a_setting_resets_them() {
    let directory = TestDirectory::with_files(&[
        ("coast.asc", &create_coast_grid()),
        ("dry.asc", &create_coast_grid().replace('-', "")),
    ]);
    for (keys, cause) in [
        ("from = 'coast.asc', levels = 5", "`detail` refines"),
        ("from = 'coast.asc', relief = 5", "survey in metres"),
        ("from = 'dry.asc'", "set `terrain.positive`"),
        ("from = 'dry.asc', positive = 'up'", "`terrain.sea_level` above its lowest point, 5.0 m"),
        ("from = 'coast.asc', sea_level = nan", "sea_level must be from -12000 to 9000"),
        ("from = 'coast.asc', missing = 'sea'", "unknown value `sea`"),
        ("positive = 'down'", "positive applies only to a seabed from a file"),
        ("missing = 'land'", "missing applies only to a seabed from a file"),
        ("sea_level = 2", "sea_level applies only to a seabed from a file"),
        ("from = 'gone.asc'", "cannot read gone.asc"),
        ("from = \"maps\\new.asc\"", "single quotation marks"),
        ("from = '.'", "not a file"),
        ("detail = 2", "only to a seabed from a file"),
    ] {
        directory.write("sea.toml", format!("terrain = {{ {keys} }}"));
        directory.assert_exits_with_error("check sea.toml", cause);
    }
    directory.write("coast.TXT", format!("\u{feff}\n{}", create_coast_grid().to_uppercase()));
    directory.assert_exits_with_error("run coast.TXT", "is a seabed");
    directory.assert_exits_with_error("run coast.asc", "--set terrain.from=coast.asc");
    assert!(
        directory.run_for_json("run reef --ticks 1 --set terrain.from=coast.asc")["seabed"]
            .is_string()
    );
}
