use std::path::Path;
use std::process::Command;

use crate::workloads::{
    BenchResult, TEMP_DIRECTORY, create_command, create_many_species, get_workload_path,
    read_metric, run_for_json, scale_scenario,
};
use crate::{at_least, compare_times, measure_peak_bytes};

/// The yardstick's workloads, their ticks, and how many times as fast Shoal should be.
const WORKLOADS: [(&str, u64, f64); 5] = [
    ("flat-400", 100, 3.0),
    ("ocean-1k", 100, 5.0),
    ("flat-80k", 100, 12.0),
    ("ocean-100k", 100, 12.0),
    ("ocean-1m", 20, 12.0),
];

fn create_tick_timer(
    scenario: &Path,
    tick_count: u64,
    thread_count: u8,
) -> impl Fn() -> BenchResult<f64> {
    let arguments = format!("--ticks {tick_count} --threads {thread_count} --json");
    move || {
        read_metric(&run_for_json(&mut create_command("run", scenario, &arguments))?, "ms_per_tick")
    }
}

/// Two independent single-threaded runs at once: the upper bound on the speedup from two cores.
fn time_concurrent_runs(scenario: &Path) -> BenchResult<f64> {
    let time_one_run = || create_tick_timer(scenario, 100, 1)().map_err(|error| error.to_string());
    let (first, second) = rayon::join(time_one_run, time_one_run);
    Ok(first?.midpoint(second?) / 2.0)
}

/// Compiles the yardstick as its header says, and times it against Shoal on each workload.
fn compare_with_yardstick() -> BenchResult {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/yardstick");
    let executable = Path::new(TEMP_DIRECTORY).join("yardstick.exe");
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition", "2021", "-o"]).arg(&executable);
    run_for_json(rustc.arg(directory.join("yardstick.rs")))?;
    for (name, tick_count, target) in WORKLOADS {
        let baseline_timer =
            || read_metric(&run_for_json(Command::new(&executable).arg(name))?, "ms_per_tick");
        let scenario = directory.join(format!("{name}.toml"));
        let timer = create_tick_timer(&scenario, tick_count, 2);
        compare_times(&format!("yardstick / {name}"), at_least(target), [&baseline_timer, &timer])?;
    }
    Ok(())
}

pub fn measure() -> BenchResult {
    compare_with_yardstick()?;
    let plain = get_workload_path("plain");
    let (plain_timer, million) =
        (create_tick_timer(&plain, 100, 2), scale_scenario(&plain, 1_000_000)?);
    compare_times(
        "one thread / two",
        at_least(1.7),
        [&create_tick_timer(&plain, 100, 1), &plain_timer],
    )?;
    let concurrent_timer = || time_concurrent_runs(&plain);
    compare_times(
        "  its ceiling: one sea / two at once",
        at_least(0.0),
        [&create_tick_timer(&plain, 100, 1), &concurrent_timer],
    )?;
    compare_times(
        "a million / 100,000",
        0.0..=12.0,
        [&create_tick_timer(&million, 20, 2), &plain_timer],
    )?;
    for name in ["dozen", "seabed", "thin"] {
        compare_times(
            &format!("{name} / plain"),
            0.0..=2.5,
            [&create_tick_timer(&get_workload_path(name), 100, 2), &plain_timer],
        )?;
    }
    for name in ["reef", "open-ocean", "kelp-forest"] {
        let large = scale_scenario(name, 100_000)?;
        compare_times(
            &format!("{name} at 100,000 / plain"),
            0.0..=3.0,
            [&create_tick_timer(&large, 300, 2), &plain_timer],
        )?;
    }
    let worst_cases = [
        ("a hundred species", create_many_species(100, 100_000)?, 100),
        ("50,000 births in a tick", get_workload_path("births"), 1),
        ("50,000 deaths in a tick", get_workload_path("deaths"), 1),
        ("50,000 on one spot", get_workload_path("spot"), 2),
    ];
    for (name, scenario, tick_count) in worst_cases {
        compare_times(
            &format!("{name} / plain"),
            at_least(0.0),
            [&create_tick_timer(&scenario, tick_count, 2), &plain_timer],
        )?;
    }
    let bytes = measure_peak_bytes(&mut create_command("run", &million, "--ticks 20"))? / 1e6;
    println!("{:<64}{bytes:>8.0}  at most 250", "bytes an animal, at a million");
    Ok(())
}
