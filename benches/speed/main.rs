//! Shoal's speed without a window: `cargo bench --bench speed -- [PART]...`
//!
//! The parts are `ticks`, `terrain`, `sweep` and `chores`, and all are run if none is named.

mod commands;
mod terrain;
mod ticks;
#[path = "../workloads/mod.rs"]
mod workloads;

use std::ops::RangeInclusive;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use workloads::BenchResult;

/// Fast rows get more rounds, because short timings are noisier.
const ROUNDS: RangeInclusive<usize> = 5..=101;
const TIME_PER_ROW: Duration = Duration::from_secs(30);

fn main() -> ExitCode {
    let Some(arguments) = workloads::parse_arguments() else { return ExitCode::SUCCESS };
    let parts: [(&str, &dyn Fn() -> BenchResult); 4] = [
        ("ticks", &ticks::measure),
        ("terrain", &terrain::measure),
        ("sweep", &commands::measure_sweep),
        ("chores", &commands::measure),
    ];
    let is_part = |argument: &&String| parts.iter().any(|(name, _)| name == argument);
    if let Some(unknown) = arguments.iter().find(|argument| !is_part(argument)) {
        eprintln!(
            "error: unknown part `{unknown}`: try {}",
            parts.map(|(name, _)| name).join(", ")
        );
        return ExitCode::from(2);
    }
    let is_selected =
        |name: &str| arguments.is_empty() || arguments.iter().any(|argument| argument == name);
    println!("{:<44}{:>10}{:>10}{:>8}  target", "Milliseconds, as medians", "A", "B", "A / B");
    match parts.iter().filter(|(name, _)| is_selected(name)).try_for_each(|(_, part)| part()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn at_least(ratio: f64) -> RangeInclusive<f64> {
    ratio..=f64::INFINITY
}

/// Prints the ratio of two times. The timers alternate, so that background load affects both.
fn compare_times(
    name: &str,
    target: RangeInclusive<f64>,
    timers: [&dyn Fn() -> BenchResult<f64>; 2],
) -> BenchResult {
    let (mut times, start) = ([Vec::new(), Vec::new()], Instant::now());
    let has_time = |round: &usize| round < ROUNDS.start() || start.elapsed() < TIME_PER_ROW;
    for _ in (0..*ROUNDS.end()).take_while(has_time) {
        for (times, timer) in times.iter_mut().zip(timers) {
            times.push(timer()?);
        }
    }
    let [a, b] = times.map(median);
    let target_text = match target.clone().into_inner() {
        (0.0, f64::INFINITY) => String::new(),
        (min, f64::INFINITY) => format!("at least {min}"),
        (_, max) => format!("at most {max}"),
    };
    let status_text = if target.contains(&(a / b)) { "" } else { "  MISSED" };
    println!("{name:<44}{a:>10.3}{b:>10.3}{:>8.2}  {target_text}{status_text}", a / b);
    Ok(())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The peak resident set size of `command`, from Linux's `/proc`. NaN elsewhere.
fn measure_peak_bytes(command: &mut Command) -> BenchResult<f64> {
    let (mut child, mut peak) = (command.stdout(std::process::Stdio::null()).spawn()?, f64::NAN);
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let read =
            |status: String| status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok();
        peak = status.ok().and_then(read).map_or(peak, |kilobytes: f64| 1024.0 * kilobytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(peak)
}
