//! `shoal run`, as a script sees it.

use serde_json::{Value, json};

use crate::support::{
    TestDirectory, animal_toml, create_simulation, relationship_toml, stationary_animal_toml,
};

/// Three independent cases. A fish is eaten on tick 45, a pair of weeds has a young on
/// tick 60, and a swimmer crosses the world at 3 m/s.
fn create_mixed_scenario() -> String {
    [
        "seed = 5
        [species]
        fish.speed = 0
        shark.speed = 0
        'weed, green' = { speed = 0, mate_time = 2 }
        swimmer = {}",
        &relationship_toml("predation", "shark", "fish", "time = 1.5"),
        &stationary_animal_toml("fish", 10.0),
        &stationary_animal_toml("shark", 11.0),
        &stationary_animal_toml("weed, green", 30.0),
        &stationary_animal_toml("weed, green", 31.0),
        &animal_toml("swimmer", [50.0, 20.0, 30.0], [3.0, 0.0, 0.0]),
    ]
    .concat()
}

const SCHOOL: &str = "[terrain]\n[species]\nfish = { count = 90, flocks = true }\nray.count = 10";

fn create_directory() -> TestDirectory {
    TestDirectory::with_files(&[("story.toml", &create_mixed_scenario()), ("school.toml", SCHOOL)])
}

fn parse_csv(text: &str) -> Vec<Vec<String>> {
    let mut table = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    table.deserialize().map(Result::unwrap).collect()
}

#[test]
fn json_has_census_and_library_state_hash() {
    let report = create_directory().run_for_json("run story.toml --ticks 70");
    let create_tally = |initial: u64, alive: u64, born: u64, eaten: u64| {
        json!({"initial": initial, "alive": alive, "born": born, "added": 0,
               "died": {"predation": eaten, "parasitism": 0, "starvation": 0, "old_age": 0, "removed": 0, "fishing": 0},
               "genes": {}, "diet": {},
               "energy": {"intake": 0.0, "photosynthesis": 0.0, "burned": 0.0, "production": 0.0, "biomass": 0.0,
                          "stocked": 0.0, "received": 0.0, "passed_on": 0.0, "caught": 0.0, "lost": 0.0}})
    };
    let species = json!({"fish": create_tally(1, 0, 0, 1), "shark": create_tally(1, 1, 0, 0),
                         "weed, green": create_tally(2, 3, 1, 0), "swimmer": create_tally(1, 1, 0, 0)});
    assert_eq!(
        [&report["seed"], &report["ticks"], &report["species"]],
        [&json!(5), &json!(70), &species]
    );
    assert!(report["ms_per_tick"].as_f64().unwrap() > 0.0);
    let mut sea = create_simulation(&create_mixed_scenario());
    sea.run(70);
    assert_eq!(report["state_hash"], format!("{:016x}", sea.state_hash()));
}

#[test]
fn a_run_is_1800_ticks_by_default_and_prints_a_table() {
    let table = create_directory().run_for_stdout("run school.toml");
    assert!(table.contains("1800 ticks") && table.contains("ray"), "{table}");
}

#[test]
fn census_has_rows_at_the_start_each_second_and_the_last_tick() {
    let directory = create_directory();
    directory.run_for_stdout("run story.toml --ticks 70 --census census.csv");
    let expected = "tick,seconds,fish,shark,\"weed, green\",swimmer\n0,0,1,1,2,1\n30,1,1,1,2,1\n60,2,0,1,3,1\n70,2.3333333333333335,0,1,3,1\n";
    assert_eq!(directory.read("census.csv"), expected);
}

#[test]
fn the_animals_file_holds_the_final_state() {
    let directory = create_directory();
    directory.run_for_stdout("run story.toml --ticks 60 --animals animals.csv");
    let rows = parse_csv(&directory.read("animals.csv"));
    assert_eq!(rows[0][..8], ["id", "species", "x", "y", "z", "vx", "vy", "vz"]);
    let identities: Vec<String> = rows[1..].iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(
        identities,
        ["1 shark", "2 weed, green", "3 weed, green", "4 swimmer", "5 weed, green"]
    );
    for (cell, expected) in rows[4][2..].iter().zip([56.0, 20.0, 30.0, 3.0, 0.0, 0.0]) {
        assert!((cell.parse::<f64>().unwrap() - expected).abs() < 1e-3, "{:?}", rows[4]);
    }
}

#[test]
fn the_files_and_the_json_show_age_size_energy_and_natural_deaths() {
    let text = [
        "[species]
        fry = { speed = 0, maturity = 10, young = 0.25, metabolism = 0, mass = 4 }
        waif = { speed = 0, metabolism = 5 }
        elder = { speed = 0, lifespan = 1 }
        rock.speed = 0",
        &(stationary_animal_toml("fry", 10.0) + "age = 4.2\nenergy = 1"),
        &stationary_animal_toml("rock", 20.0),
        &stationary_animal_toml("waif", 30.0),
        &stationary_animal_toml("elder", 40.0),
    ];
    let directory = TestDirectory::with_files(&[("life.toml", &text.concat())]);
    let report = directory.run_for_json("run life.toml --ticks 60 --animals animals.csv");
    assert_eq!(report["species"]["waif"]["died"]["starvation"], 1);
    assert_eq!(report["species"]["elder"]["died"]["old_age"], 1);
    assert_eq!(report["energy"]["burned"], 0.75);
    let rows = parse_csv(&directory.read("animals.csv"));
    assert_eq!(rows[0][11..].join(","), "age,size,energy,parent,mate,generation,mass,bleaching");
    // By the last beat the fry has grown from 0.71 squared to 0.8 squared, and paid for half.
    for (cell, expected) in rows[1][11..].iter().zip([6.2, 0.64, (0.5041 - 0.067_95) / 0.64]) {
        assert!((cell.parse::<f64>().unwrap() - expected).abs() < 1e-5, "{:?}", rows[1]);
    }
    assert_eq!(rows[2][11..14], ["", "1.0", ""]);
}

#[test]
fn total_above_carrying_capacity_warns() {
    // The plankton yields at best 0.08 / 4 x 5 units a second, which is 10 fish.
    let text = "world = { size = [10, 10, 10], light = 100000 }
        plankton = { richness = 5, growth = 0.08, patchiness = 0 }
        species.fish = { count = 5, metabolism = 0.01, graze = 0.1 }";
    let directory = TestDirectory::with_files(&[("pond.toml", text)]);
    directory.run_for_stdout("run pond.toml --ticks 0 --total 9");
    let output = directory.run_shoal("run pond.toml --ticks 0 --total 11");
    assert_eq!(output.status, Some(0));
    let warning = output.stderr;
    assert!(warning.contains("will not carry 11") && warning.contains("feeds 10"), "{warning}");
}

#[test]
fn zero_ticks_write_initial_state_at_full_precision() {
    let directory = create_directory();
    let report = directory
        .run_for_json("run school.toml --ticks 0 --census census.csv --animals animals.csv");
    assert_eq!((&report["ticks"], report["ms_per_tick"].as_f64()), (&json!(0), Some(0.0)));
    assert_eq!(directory.read("census.csv"), "tick,seconds,fish,ray\n0,0,90,10\n");
    let rows = parse_csv(&directory.read("animals.csv"));
    assert_eq!(rows.len(), 101);
    for (row, animal) in rows[1..].iter().zip(create_simulation(SCHOOL).animals()) {
        let numbers: Vec<f32> = row[2..8].iter().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(numbers, [animal.position.to_array(), animal.velocity.to_array()].concat());
    }
}

#[test]
fn the_seed_changes_the_result_and_threads_and_files_do_not() {
    let directory = create_directory();
    let hash = |options| {
        directory.run_for_json(&format!("run school.toml --ticks 40 {options}"))["state_hash"]
            .clone()
    };
    for same in ["--seed 1", "--threads 1", "--threads 5", "--census census.csv"] {
        assert_eq!(hash(same), hash(""), "{same}");
    }
    assert_ne!(hash("--seed 2"), hash(""));
    assert_eq!(hash("--seed 2"), hash("--set seed=2"));
}

#[test]
fn a_total_scales_the_counts_after_they_are_set() {
    let report = create_directory()
        .run_for_json("run school.toml --ticks 0 --total 400 --set species.ray.count=30");
    let initial = |name: &str| report["species"][name]["initial"].clone();
    assert_eq!([initial("fish"), initial("ray")], [Value::from(300), Value::from(100)]);
}

#[test]
fn a_scenario_with_no_species_runs() {
    let directory = TestDirectory::with_files(&[("empty.toml", "seed = 1")]);
    assert_eq!(
        directory.run_for_json("run empty.toml --ticks 30 --census census.csv")["species"],
        json!({})
    );
    assert_eq!(directory.read("census.csv"), "tick,seconds\n0,0\n30,1\n");
}

#[test]
fn failed_run_leaves_files_unchanged() {
    let directory = TestDirectory::with_files(&[("school.toml", SCHOOL), ("old.csv", "old")]);
    std::fs::create_dir(directory.0.path().join("inner")).unwrap();
    for (options, status) in [
        ("--census old.csv --animals missing/animals.csv", 1),
        ("--census old.csv --animals inner", 1),
        ("--census old.csv --animals missing/", 1),
        ("--census old.csv --set seed=x", 2),
        ("--census old.csv --animals ./old.csv", 2),
        ("--census new.csv --animals inner/../new.csv", 2),
        ("--animals school.toml", 2),
    ] {
        assert_eq!(
            directory.run_shoal(&format!("run school.toml --ticks 1 {options}")).status,
            Some(status),
            "{options}"
        );
        assert_eq!([directory.read("old.csv"), directory.read("school.toml")], ["old", SCHOOL]);
        assert_eq!(std::fs::read_dir(&directory.0).unwrap().count(), 3, "{options}");
    }
}

#[test]
fn chart_has_axis_titles_and_escaped_legend() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.'cod <&> chips'.count = 7")]);
    directory.run_for_stdout("run sea.toml --ticks 90 --chart sea.SVG");
    let svg = directory.read("sea.SVG");
    for label in ["Time (minutes:seconds)", "Animals alive", "cod &lt;&amp;&gt; chips", "<polyline"]
    {
        assert!(svg.contains(label), "no {label} in {svg}");
    }
    directory.run_for_stdout("run sea.toml --ticks 90 --chart sea.png");
    assert!(std::fs::read(directory.path("sea.png")).unwrap().starts_with(b"\x89PNG"));
}

/// The fish is eaten on tick 36.
const LAST_TICK: &str = "species = { fish.speed = 0, shark.speed = 0 }
relationships = [{ kind = 'predation', actor = 'shark', target = 'fish', time = 1.2, range = 3 }]
animals = [{ species = 'fish', position = [60, 20, 60] }, { species = 'shark', position = [60.5, 20, 60] }]";

#[test]
fn census_series_and_chart_end_at_the_last_tick() {
    let directory = TestDirectory::with_files(&[("sea.toml", LAST_TICK)]);
    directory.run_for_stdout("run sea.toml --ticks 45 --census a.csv --chart a.svg --save a.shoal");
    assert_eq!(directory.read("a.csv"), "tick,seconds,fish,shark\n0,0,1,1\n30,1,1,1\n45,1.5,0,1\n");
    directory.run_for_stdout("run a.shoal --ticks 15 --census b.csv");
    assert_eq!(directory.read("b.csv"), "tick,seconds,fish,shark\n45,1.5,0,1\n60,2,0,1\n");

    directory.run_for_stdout("sweep sea.toml --ticks 45 --series --out c.csv");
    let series: Vec<_> = parse_csv(&directory.read("c.series.csv"))[1..]
        .iter()
        .map(|row| row[1..5].join(","))
        .collect();
    assert_eq!(series, ["0,0,1,1", "30,1,1,1", "45,1.5,0,1"]);

    // The only lines of three points are the species': the fish's falls, and the shark's is level.
    let chart = directory.read("a.svg");
    let polylines = chart.split("points=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let falls: Vec<bool> = polylines
        .map(|points| {
            points
                .split_whitespace()
                .map(|point| point.split_once(',').unwrap().1.parse::<i32>().unwrap())
                .collect::<Vec<_>>()
        })
        .filter(|heights| heights.len() == 3)
        .map(|heights| heights[2] > heights[1])
        .collect();
    assert_eq!(falls, [true, false]);
}

#[test]
fn csv_headings_are_unique_and_names_are_preserved() {
    let names =
        ["イワシ", "قرش", "tick", "seconds", "seed", "sweep", "id", "species", "a, \"b\"", "007"];
    let text = names.map(|name| format!("species.'{name}'.count = 1\n")).concat();
    let directory = TestDirectory::with_files(&[("names.toml", &text)]);
    directory.run_for_stdout("run names.toml --ticks 1 --census census.csv --animals animals.csv");
    directory.run_for_stdout(
        "sweep names.toml --vary species.tick.count=1,2 --ticks 1 --series --out a.csv",
    );
    for file in ["census.csv", "animals.csv", "a.csv", "a.series.csv"] {
        let headers = parse_csv(&directory.read(file)).swap_remove(0);
        let unique_headers: std::collections::HashSet<_> = headers.iter().collect();
        assert_eq!(unique_headers.len(), headers.len(), "{file}: {headers:?}");
    }
    let headers = parse_csv(&directory.read("census.csv")).swap_remove(0);
    assert_eq!(headers[..6], ["tick", "seconds", "イワシ", "قرش", "tick.alive", "seconds.alive"]);
    assert_eq!(headers[6..], names[4..]);
    assert!(parse_csv(&directory.read("animals.csv"))[1..].iter().map(|row| &row[1]).eq(names));
}

#[test]
fn summary_table_includes_added_and_removed_animals() {
    use shoal::platform::atomic_file::AtomicFile;
    use shoal::session::document::save_document;
    use shoal::sim::Command;

    let (directory, mut sea) =
        (TestDirectory::with_files(&[]), create_simulation("species.'鲨鱼'.count = 10"));
    sea.apply(&Command::Scatter { species: "鲨鱼".to_owned(), count: 7 }).unwrap();
    sea.apply(&Command::SetCount { species: "鲨鱼".to_owned(), count: 12 }).unwrap();
    let output = AtomicFile::open_checked(&directory.path("a.shoal")).unwrap();
    save_document(&output, "a", &sea, &Default::default(), None).unwrap();
    let expected = "\
species  initial  born  added  predation  parasitism  starvation  old_age  removed  fishing  alive
鲨鱼          10     0      7          0           0           0        0        5        0     12
";
    let table = directory.run_for_stdout("run a.shoal --ticks 0");
    assert!(table.starts_with(expected), "{table}");
}
