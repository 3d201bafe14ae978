use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;
use std::{fmt, thread};

use shoal::scenario::{Scenario, SeaCommand, Source, parse_command_line, presets};
use shoal::sim::{Machine, Sea, TICKS_PER_SECOND};

use crate::plot::Panel;

pub const SECOND: u64 = TICKS_PER_SECOND as u64;
pub const LIVING_PRESETS: [&str; 6] =
    ["reef", "open-ocean", "kelp-forest", "evolution", "bait-ball", "fishery"];

/// By default it is far from the seeds on which a preset or a set-up has been tuned.
/// `SHOAL_FIRST_SEED` selects others, for that tuning.
fn get_first_seed() -> u64 {
    std::env::var("SHOAL_FIRST_SEED")
        .map_or(7001, |text| text.parse().expect("SHOAL_FIRST_SEED is a seed"))
}

#[derive(Clone, Copy)]
pub enum RunLength {
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests are quick"))]
    Quick,
    Full,
}

impl RunLength {
    pub fn select<T>(self, quick: T, full: T) -> T {
        match self {
            Self::Quick => quick,
            Self::Full => full,
        }
    }
}

pub struct ExperimentResult {
    pub title: &'static str,
    pub seeds: u64,
    pub checks: Vec<Check>,
    pub panels: Vec<Panel>,
}

pub struct Check {
    pub expected: &'static str,
    pub measured: String,
    pub passes: bool,
}

impl ExperimentResult {
    pub fn passes(&self) -> bool {
        self.checks.iter().all(|check| check.passes)
    }
}

impl fmt::Display for ExperimentResult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (first_seed, last_seed) = (get_first_seed(), get_first_seed() + self.seeds - 1);
        writeln!(formatter, "{} (seeds {first_seed} to {last_seed})", self.title)?;
        for Check { expected, measured, passes } in &self.checks {
            let status = if *passes { "agrees" } else { "DISAGREES" };
            writeln!(formatter, "  expected: {expected}\n  measured: {measured}: {status}")?;
        }
        Ok(())
    }
}

/// Those that the command line names, or else all. A trial of all of them is long.
pub fn select_living_presets() -> Vec<&'static str> {
    let is_named = |name: &&str| std::env::args().any(|value| value == *name);
    let named: Vec<_> = LIVING_PRESETS.into_iter().filter(is_named).collect();
    if named.is_empty() { LIVING_PRESETS.into() } else { named }
}

/// The scenario in `experiments/NAME.toml`.
pub fn load_experiment(name: &str) -> Scenario {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("experiments/{name}.toml"));
    parse(&Source::find(&path).unwrap_or_else(|error| panic!("{error}")))
}

/// `scenario` with each `KEY=VALUE` of `settings` applied.
pub fn apply_settings(scenario: &Scenario, settings: &[&str]) -> Scenario {
    let settings = settings.iter().map(|text| text.parse().expect("KEY=VALUE"));
    scenario
        .clone()
        .with_settings(&Vec::from_iter(settings))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Applies a `set` or `count` command, as it is typed.
pub fn send_command(sea: &mut Sea, line: &str) {
    let command: SeaCommand = parse_command_line(line).expect("a valid command");
    sea.apply(&command.into()).unwrap_or_else(|error| panic!("{line}: {error}"));
}

pub fn load_preset(name: &str) -> Scenario {
    parse(&presets::source(name).expect("the name of a preset"))
}

fn parse(source: &Source) -> Scenario {
    source.parse().unwrap_or_else(|message| panic!("{message}"))
}

pub fn create_single_thread_machine() -> Machine {
    Machine { threads: Some(NonZeroUsize::MIN), ..Machine::default() }
}

/// Calls `measure` on `scenario` with each seed, in parallel.
pub fn map_seeds<T: Send>(
    scenario: &Scenario,
    seeds: u64,
    measure: impl Fn(Sea) -> T + Sync,
) -> Vec<T> {
    let start = |seed| {
        Sea::with_machine(create_single_thread_machine(), &Scenario { seed, ..scenario.clone() })
    };
    // A Rayon worker that waits for a sea's own pool would start further seeds meanwhile.
    let (pending_seeds, results) =
        (Mutex::new(get_first_seed()..get_first_seed() + seeds), Mutex::new(BTreeMap::new()));
    let pop_seed = || pending_seeds.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            scope.spawn(|| {
                while let Some(seed) = pop_seed() {
                    let result = measure(start(seed).unwrap_or_else(|error| panic!("{error}")));
                    results.lock().expect("no holder panics").insert(seed, result);
                }
            });
        }
    });
    results.into_inner().expect("no holder panics").into_values().collect()
}

fn find_species_index(sea: &Sea, species: &str) -> usize {
    sea.scenario().species.get_index_of(species).expect("a species of this scenario")
}

pub fn count_alive(sea: &Sea, species: &str) -> f64 {
    sea.census().species[find_species_index(sea, species)].alive() as f64
}

/// Runs `sea`, and returns each species' count now and after each second.
pub fn record_counts<const N: usize>(
    sea: &mut Sea,
    species: [&str; N],
    seconds: usize,
) -> [Vec<f64>; N] {
    let all = record_all_counts(sea, seconds);
    species.map(|name| all[find_species_index(sea, name)].clone())
}

/// The same, for every species.
pub fn record_all_counts(sea: &mut Sea, seconds: usize) -> Vec<Vec<f64>> {
    let mut counts = vec![Vec::new(); sea.census().species.len()];
    for second in 0..=seconds {
        sea.run(if second == 0 { 0 } else { SECOND });
        for (counts, tally) in counts.iter_mut().zip(&sea.census().species) {
            counts.push(tally.alive() as f64);
        }
    }
    counts
}

/// One species' counts in each seed, from the censuses of several.
pub fn select_species<const N: usize>(censuses: &[[Vec<f64>; N]], species: usize) -> Vec<Vec<f64>> {
    censuses.iter().map(|census| census[species].clone()).collect()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn standard_deviation(values: &[f64]) -> f64 {
    let average = mean(values);
    mean(&Vec::from_iter(values.iter().map(|value| (value - average).powi(2)))).sqrt()
}

pub fn min_max(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(min, max), value| (min.min(value), max.max(value)))
}

/// The mean and the range of `values`, which has one entry for each seed.
pub fn format_mean_and_range(values: &[f64], decimals: usize) -> String {
    let (mean, (min, max)) = (mean(values), min_max(values.iter().copied()));
    format!("{mean:.decimals$} ({min:.decimals$} to {max:.decimals$})")
}

/// The mean of several runs at each index.
pub fn mean_run(runs: &[Vec<f64>]) -> Vec<f64> {
    let mean_at = |index: usize| runs.iter().map(|run| run[index]).sum::<f64>() / runs.len() as f64;
    (0..runs[0].len()).map(mean_at).collect()
}

/// The mean over the last quarter of `run`.
pub fn steady_state_mean(run: &[f64]) -> f64 {
    mean(&run[run.len() * 3 / 4..])
}

/// The curve `scale x shape(x, a, b)` with the least squared error.
pub struct Fit {
    pub scale: f64,
    pub parameters: [f64; 2],
    /// The share of the variance that it explains.
    pub r_squared: f64,
}

impl Fit {
    /// Tries every pair of parameters, each in steps of 4% from its minimum to its maximum.
    pub fn new(
        points: &[(f64, f64)],
        ranges: [(f64, f64); 2],
        shape: impl Fn(f64, [f64; 2]) -> f64,
    ) -> Self {
        let steps = |(min, max): (f64, f64)| {
            std::iter::successors(Some(min), move |value| {
                Some(value * 1.04).filter(|&value| value <= max)
            })
        };
        let average = points.iter().map(|point| point.1).sum::<f64>() / points.len() as f64;
        let total_sum_of_squares: f64 = points.iter().map(|(_, y)| (y - average).powi(2)).sum();
        let fit = |parameters: [f64; 2]| {
            let pairs: Vec<_> = points.iter().map(|&(x, y)| (shape(x, parameters), y)).collect();
            let scale = pairs.iter().map(|(s, y)| s * y).sum::<f64>()
                / pairs.iter().map(|(s, _)| s * s).sum::<f64>();
            let error: f64 = pairs.iter().map(|(s, y)| (scale * s - y).powi(2)).sum();
            Self { scale, parameters, r_squared: 1.0 - error / total_sum_of_squares }
        };
        steps(ranges[0])
            .flat_map(|a| steps(ranges[1]).map(move |b| [a, b]))
            .map(fit)
            .max_by(|a, b| a.r_squared.total_cmp(&b.r_squared))
            .expect("each range includes its minimum")
    }
}
