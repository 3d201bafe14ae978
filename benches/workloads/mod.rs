//! The scenarios and the process helpers that the benchmarks share.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use shoal::scenario::{Scenario, Source};

pub type BenchResult<T = ()> = Result<T, Box<dyn Error>>;

pub const SHOAL: &str = env!("CARGO_BIN_EXE_shoal");
pub const TEMP_DIRECTORY: &str = env!("CARGO_TARGET_TMPDIR");

/// The arguments after `--`. None under `cargo test --all-targets`, where Cargo adds no `--bench`.
pub fn parse_arguments() -> Option<Vec<String>> {
    let (flags, others): (Vec<_>, _) =
        std::env::args().skip(1).partition(|argument| argument == "--bench");
    (!flags.is_empty()).then_some(others)
}

/// The scenario file `name` in this directory.
pub fn get_workload_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/workloads/{name}.toml"))
}

/// A preset or a file with `total` animals, in a sea that is widened to keep their density.
pub fn scale_scenario(path: impl AsRef<Path>, total: u64) -> BenchResult<PathBuf> {
    let path = path.as_ref();
    let mut scenario = Source::find(path)?.parse()?;
    let scale = (total as f32 / scenario.total() as f32).sqrt();
    [0, 2]
        .into_iter()
        .for_each(|axis| scenario.world.size[axis] = (scenario.world.size[axis] * scale).round());
    let name = path.file_stem().unwrap_or_default().display();
    write_scenario(&format!("{name}-{total}"), &scenario.with_total(total)?)
}

/// `species_count` copies of the species of `plain`, with `total` animals in all.
pub fn create_many_species(species_count: u64, total: u64) -> BenchResult<PathBuf> {
    let mut scenario = Source::find(&get_workload_path("plain"))?.parse()?;
    let species = scenario.species[0].clone();
    scenario.species =
        (1..=species_count).map(|index| (format!("fish {index}"), species.clone())).collect();
    write_scenario(&format!("{species_count}-species-{total}"), &scenario.with_total(total)?)
}

fn write_scenario(name: &str, scenario: &Scenario) -> BenchResult<PathBuf> {
    let path = Path::new(TEMP_DIRECTORY).join(format!("{name}.toml"));
    fs::write(&path, scenario.to_minimal_toml())?;
    Ok(path)
}

/// `shoal`, in `TEMP_DIRECTORY`. `arguments` follow the scenario.
pub fn create_command(subcommand: &str, scenario: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(SHOAL);
    command.current_dir(TEMP_DIRECTORY).args(subcommand.split_whitespace()).arg(scenario.as_ref());
    command.args(arguments.split_whitespace());
    command
}

/// Runs `command`, and parses its last line of output. `Null` if that is not JSON.
pub fn run_for_json(command: &mut Command) -> BenchResult<Value> {
    let output =
        command.stderr(Stdio::piped()).output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let last_line = output.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
    Ok(serde_json::from_slice(last_line.unwrap_or_default()).unwrap_or_default())
}

pub fn read_metric(report: &Value, key: &str) -> BenchResult<f64> {
    Ok(report[key].as_f64().ok_or(format!("no `{key}` in {report}"))?)
}
