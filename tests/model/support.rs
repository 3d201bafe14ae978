use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use shoal::scenario::{Boundary, Habitat, HeritableTrait, Relationship, Scenario, Source, Species};
use shoal::sim::{AnimalState, Sea, Vec3};
use tempfile::TempDir;

pub const SHOAL: &str = env!("CARGO_BIN_EXE_shoal");
pub const BOUNDARIES: [Boundary; 3] = [Boundary::Turn, Boundary::Bounce, Boundary::Wrap];

pub fn try_parse_scenario(text: &str) -> Result<Scenario, String> {
    Source { name: "sea.toml".to_owned(), text: text.to_owned() }.parse().map_err(String::from)
}

#[track_caller]
pub fn parse_scenario(text: &str) -> Scenario {
    try_parse_scenario(text).unwrap_or_else(|message| panic!("{message}"))
}

#[track_caller]
pub fn create_simulation(text: &str) -> Sea {
    Sea::new(&parse_scenario(text)).unwrap()
}

/// Asserts an error containing `expected` on the line marked `#!`, with LF and with BOM and CRLF.
#[track_caller]
pub fn assert_scenario_error(text: &str, expected: &str) {
    let line = 1 + text.lines().position(|line| line.ends_with("#!")).unwrap();
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let message = try_parse_scenario(&text).expect_err(&text);
        assert!(message.contains(&format!("sea.toml:{line}:")), "not line {line}:\n{message}");
        assert!(
            message.lines().next().unwrap().contains(expected),
            "no `{expected}` in:\n{message}"
        );
    }
}

/// An `[[animals]]` table.
pub fn animal_toml(species: &str, position: [f32; 3], velocity: [f32; 3]) -> String {
    format!(
        "\n[[animals]]\nspecies = '{species}'\nposition = {position:?}\nvelocity = {velocity:?}\n"
    )
}

/// An `[[animals]]` table with zero velocity at (`x`, 20, 60).
pub fn stationary_animal_toml(species: &str, x: f32) -> String {
    animal_toml(species, [x, 20.0, 60.0], [0.0; 3])
}

/// A `[[relationships]]` table. `keys` are further lines of it.
pub fn relationship_toml(kind: &str, actor: &str, target: &str, keys: &str) -> String {
    format!(
        "\n[[relationships]]\nkind = '{kind}'\nactor = '{actor}'\ntarget = '{target}'\n{keys}\n"
    )
}

pub fn find_animal(sea: &Sea, id: u64) -> Option<AnimalState> {
    sea.animals().into_iter().find(|animal| animal.id == id)
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "found {actual}, expected {expected:?}");
}

/// The seabed y under `position`, interpolated from the raw heights. 0 without terrain.
pub fn compute_ground_height(sea: &Sea, position: Vec3) -> f32 {
    let (Some(seabed), Some(terrain)) = (&sea.basin().seabed, &sea.scenario().terrain) else {
        return 0.0;
    };
    let (field, size) = (seabed.field(), sea.scenario().world.size);
    let locate_cell = |coordinate: f32, side: f32, points: usize| {
        let cells = (points - 1) as f64;
        let scaled = f64::from(coordinate) / f64::from(side) * cells;
        let cell = scaled.floor().min(cells - 1.0);
        (cell as usize, scaled - cell)
    };
    let ((column, x), (row, z)) = (
        locate_cell(position.x, size[0], field.column_count()),
        locate_cell(position.z, size[2], field.row_count()),
    );
    let interpolate_row = |row: usize| {
        f64::from(field.get(column, row)) * (1.0 - x) + f64::from(field.get(column + 1, row)) * x
    };
    ((interpolate_row(row) * (1.0 - z) + interpolate_row(row + 1) * z) / 65_535.0
        * f64::from(terrain.relief)) as f32
}

/// Every animal is in the box, under the surface and over the ground.
#[track_caller]
pub fn assert_in_water(sea: &Sea) {
    let size = Vec3::from(sea.scenario().world.size);
    for AnimalState { id, position, velocity, .. } in sea.animals() {
        let is_in_box = position.cmpge(Vec3::ZERO).all() && position.cmple(size).all();
        let is_level = size.y >= 0.1 || (position.y == size.y / 2.0 && velocity.y == 0.0);
        // On a near-vertical slope, one ULP of x or z changes the ground height.
        let adjacent_floats = |value: f32| [value, value.next_down().max(0.0), value.next_up()];
        let is_above_ground = |x, z| position.y >= compute_ground_height(sea, Vec3::new(x, 0.0, z));
        let is_clear = adjacent_floats(position.x)
            .into_iter()
            .any(|x| adjacent_floats(position.z).into_iter().any(|z| is_above_ground(x, z)));
        assert!(
            is_in_box && is_level && is_clear && velocity.is_finite(),
            "at tick {}, animal {id} is at {position} with velocity {velocity}, in {:?}",
            sea.ticks(),
            sea.scenario()
        );
    }
}

/// Every animal's speed is from its species' `speed` to twice that. A rider's may be its host's.
#[track_caller]
pub fn assert_speeds_in_range(sea: &Sea) {
    let scenario = sea.scenario();
    for AnimalState { id, species, velocity, genes, .. } in sea.animals() {
        let (name, config) = scenario.species.get_index(species).unwrap();
        let speed = velocity.as_dvec3().length();
        let is_in_range = |min_speed: f32| {
            (0.9999 * f64::from(min_speed)..=2.0002 * f64::from(min_speed)).contains(&speed)
        };
        // The host's own gene is not known here.
        let is_host_speed = |host: &Species| {
            host.genes.contains_key(&HeritableTrait::Speed) || is_in_range(host.speed)
        };
        let is_host_bond = |relationship: &&Relationship| {
            config.habitat == Habitat::Rider
                && relationship.actor == *name
                && relationship.is_bond(config)
        };
        let mut hosts = scenario.relationships.iter().filter(is_host_bond);
        assert!(
            is_in_range(genes[HeritableTrait::Speed as usize].unwrap_or(config.speed))
                || hosts.any(|relationship| is_host_speed(&scenario.species[&relationship.target])),
            "at tick {}, animal {id} swims at {speed} where `speed` is {}, in {scenario:?}",
            sea.ticks(),
            config.speed
        );
    }
}

/// Asserts that the census equals the animal counts and that ids are unique.
#[track_caller]
pub fn assert_census_matches(sea: &Sea) {
    let animals = sea.animals();
    for (species, tally) in sea.census().species.iter().enumerate() {
        let actual = animals.iter().filter(|animal| animal.species == species).count();
        assert_eq!(tally.alive(), actual as u64, "species {species}: {tally:?}");
    }
    assert_eq!(animals.iter().map(|animal| animal.id).collect::<HashSet<_>>().len(), animals.len());
}

/// The total energy input equals the output plus what is stored.
#[track_caller]
pub fn assert_energy_conserved(sea: &Sea) {
    let budget = sea.energy();
    let inflow = budget.stocked + budget.produced;
    let outflow = budget.burned + budget.lost + budget.in_plankton + budget.in_animals;
    // The counters are integers, so only their conversion to `f64` rounds.
    assert!(
        (inflow - outflow).abs() <= 8.0 * f64::EPSILON * inflow,
        "at tick {}, {budget:?}, in {:?}",
        sea.ticks(),
        sea.scenario()
    );
    for species in sea.species_energy() {
        let inflow = species.stocked + species.intake;
        let outflow =
            species.burned + species.passed_on + species.caught + species.lost + species.biomass;
        assert!(
            (inflow - outflow).abs() <= 8.0 * f64::EPSILON * inflow,
            "at tick {}, {species:?}, in {:?}",
            sea.ticks(),
            sea.scenario()
        );
    }
}

/// A seeded random number generator.
pub struct TestRng(Xoshiro256PlusPlus);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_below(choices.len())]
    }

    pub fn next_below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    pub fn next_in_range(&mut self, min: f32, max: f32) -> f32 {
        self.0.random_range(min..=max)
    }

    pub fn next_bool(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }
}

/// A temporary directory in which to run the program.
pub struct TestDirectory(pub TempDir);

pub struct ProcessOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl TestDirectory {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let directory = TempDir::new().unwrap();
        for (name, text) in files {
            std::fs::write(directory.path().join(name), text).unwrap();
        }
        Self(directory)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `program`, in this directory and with no display. `arguments` is split at whitespace.
    pub fn create_command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// `shoal` exits with 2 and prints no result, and its standard error contains `expected`.
    #[track_caller]
    pub fn assert_exits_with_error(&self, arguments: &str, expected: &str) {
        let ProcessOutput { status, stdout, stderr } = self.run_shoal(arguments);
        assert_eq!((status, stdout.as_str()), (Some(2), ""), "shoal {arguments}: {stderr}");
        assert!(stderr.contains(expected), "shoal {arguments}: no `{expected}` in: {stderr}");
    }

    pub fn run_shoal(&self, arguments: &str) -> ProcessOutput {
        let output = self.create_command(SHOAL, arguments).output().unwrap();
        let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
        ProcessOutput {
            status: output.status.code(),
            stdout: decode_utf8(output.stdout),
            stderr: decode_utf8(output.stderr),
        }
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn run_for_stdout(&self, arguments: &str) -> String {
        let ProcessOutput { status, stdout, stderr } = self.run_shoal(arguments);
        assert_eq!((status, stderr.as_str()), (Some(0), ""), "shoal {arguments}");
        stdout
    }

    #[track_caller]
    pub fn run_for_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run_for_stdout(&format!("{arguments} --json"))).unwrap()
    }
}
