//! Whole commands, from start to exit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::workloads::{
    BenchResult, TEMP_DIRECTORY, create_command, get_workload_path, run_for_json, scale_scenario,
};
use crate::{at_least, compare_times, measure_peak_bytes, median};

fn time_command(mut command: Command) -> BenchResult<f64> {
    let start = Instant::now();
    run_for_json(&mut command).map(|_| start.elapsed().as_secs_f64() * 1e3)
}

pub fn measure_sweep() -> BenchResult {
    let small = scale_scenario("predation", 100)?;
    let create_sweep_command = |seeds: u32, ticks: u32, thread_count: u8| {
        let _ = fs::remove_file(Path::new(TEMP_DIRECTORY).join("sweep.csv"));
        let runs = format!("--vary species.shark.count=1..10 --seeds {seeds} --ticks {ticks}");
        create_command("sweep", &small, &format!("{runs} --threads {thread_count} --out sweep.csv"))
    };
    let timers = [1, 2]
        .map(|thread_count| move || time_command(create_sweep_command(100, 100, thread_count)));
    compare_times("1,000 runs on one thread / two", at_least(1.8), [&timers[0], &timers[1]])?;
    for seeds in [100, 1000] {
        let megabytes = measure_peak_bytes(&mut create_sweep_command(seeds, 10, 2))? / 1e6;
        println!("{:<64}{megabytes:>8.1}", format!("megabytes for {} runs", 10 * seeds));
    }
    Ok(())
}

pub fn measure() -> BenchResult {
    let (million, reef) =
        (scale_scenario(get_workload_path("plain"), 1_000_000)?, scale_scenario("reef", 100_000)?);
    let run = |name, scenario: &Path, arguments| (name, "run", scenario.to_owned(), arguments);
    let terrain =
        |name, source: &str, arguments| (name, "terrain", PathBuf::from(source), arguments);
    for (name, subcommand, input, arguments) in [
        run("start the reef", Path::new("reef"), "--ticks 0"),
        run("start the reef at 100,000", &reef, "--ticks 0"),
        run("  and save it", &reef, "--ticks 0 --save reef.shoal"),
        run("open that", Path::new("reef.shoal"), "--ticks 0"),
        run("start a million", &million, "--ticks 0"),
        run("  and write --animals", &million, "--ticks 0 --animals animals.csv"),
        run(
            "start the reef on a seabed of 4097",
            Path::new("reef"),
            "--ticks 0 --set terrain.levels=12",
        ),
        terrain("write 4097 as .png", "--levels=12", "--out sea.png"),
        terrain("write 4097 as .asc", "--levels=12", "--out sea.asc"),
        terrain("read that .png", "--from=sea.png", ""),
        terrain("read that .asc", "--from=sea.asc", ""),
    ] {
        let times = (0..3)
            .map(|_| time_command(create_command(subcommand, &input, arguments)))
            .collect::<BenchResult<_>>()?;
        println!("{name:<44}{:>10.0}", median(times));
    }
    Ok(())
}
