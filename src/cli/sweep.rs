use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::error::{CliError, combine_results};
use super::input::{InputKind, ScenarioOverrides};
use super::interrupt;
use super::output::{print, print_diagnostic};
use super::path_guard::PathGuard;
use super::plot::PlotOptions;
use super::run::DEFAULT_TICKS;
use crate::analysis::sweep::{Axis, MAX_RUNS, Results, Shard, Sweep, SweepManifest};
use crate::scenario::Setting;

const EXAMPLES: &str = "\
Examples:
  shoal sweep predation --vary species.shark.count=2,8,32 --seeds 10 --out hunt.csv
  shoal sweep reef --vary plankton.richness=5..30:5 --seeds 20 --shard 1/4 --out part-1.csv

An interrupted sweep keeps its rows, and the same command goes on with it.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A preset's name, a scenario file, or a saved world whose scenario is started afresh
    scenario: PathBuf,
    /// A key and its values: a list such as 2,4,8, or a range such as 1..10 or 0.5..2:0.25
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<Axis>,
    /// Run each combination with seeds 1 to N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_RUNS))]
    seeds: u64,
    /// How many ticks each run lasts, at 30 a second
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICKS)]
    ticks: u64,
    /// Scale the counts to this many animals in all, before any is varied
    #[arg(long, value_name = "N")]
    total: Option<u64>,
    /// Change one key for all the runs
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
    /// Do only the I-th of N shares of the runs
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// How many threads to use; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write one row for each run
    #[arg(long, value_name = "FILE.csv")]
    out: PathBuf,
    /// Also write each run's counts, once a simulated second and at the last tick, to FILE.series.csv
    #[arg(long)]
    series: bool,
    #[command(flatten)]
    plot_options: PlotOptions,
}

/// The settings to apply while the scenario loads, if its heightmap may need them to load at all.
/// A varied key gives its first value.
fn list_import_settings(options: &Options) -> Vec<Setting> {
    let varied = options.vary.iter().map(|axis| Setting {
        key: axis.key.clone(),
        value: axis.values.first().map(|value| Setting::parse_value(value)),
    });
    let mut settings = options.settings.clone();
    settings.extend(varied.filter(Setting::affects_import));
    let is_needed = settings.iter().any(Setting::is_import_option)
        && !crate::session::world_file::is_world_file(&options.scenario);
    if is_needed { settings } else { Vec::new() }
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    let &Options { seeds, ticks, total, shard, series, .. } = options;
    if options.settings.iter().any(|setting| setting.key == "seed") {
        return Err(CliError::input("a sweep sets the seed itself: --seeds N runs 1 to N"));
    }
    let import_overrides = ScenarioOverrides {
        settings: list_import_settings(options),
        ..ScenarioOverrides::default()
    };
    let overrides = ScenarioOverrides { seed: None, total, settings: options.settings.clone() };
    let input = overrides.apply_to_input(import_overrides.load_input(&options.scenario)?)?;
    if matches!(input.kind, InputKind::World(_)) {
        print_diagnostic("note: each run starts the saved world's scenario afresh");
    }
    let mut path_guard = PathGuard::with_loaded_input(&options.scenario, &input);
    let manifest = SweepManifest {
        vary: options.vary.clone(),
        seeds,
        ticks,
        series,
        shard,
        ..SweepManifest::new(&input.scenario)
    };
    let sweep = Sweep::new(input.scenario, manifest)?;
    let manifest = sweep.manifest();
    Results::check_path(&options.out, manifest)?;
    path_guard.reserve_output(Some(&options.out))?;
    path_guard.reserve_output(Some(&Results::scenario_path(&options.out)))?;
    let plot = options.plot_options.prepare(manifest, &mut path_guard)?;
    let core_count = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let thread_count = options.threads.map_or(core_count, usize::from);
    sweep.validate_runs(thread_count)?;

    let mut results = Results::open(&options.out, manifest, &sweep.format_scenario())?;
    let (run_count, resumed_count) =
        (manifest.shard_runs().count() as u64, results.finished_count());
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} runs, {eta} left");
    let progress = ProgressBar::new(run_count)
        .with_style(style.expect("a valid template"))
        .with_position(resumed_count);
    progress.reset_eta();
    progress.tick();
    interrupt::install_handlers();
    let result =
        sweep.execute(&mut results, thread_count, || progress.inc(1), interrupt::is_interrupted);
    progress.finish_and_clear();
    let (finished_count, path) = (results.finished_count(), options.out.display());
    let resume_hint = format!(
        "{path} keeps {finished_count} of its {run_count} runs, and the same command resumes it"
    );
    result.map_err(|error| CliError::other(format!("{error}; {resume_hint}")))?;
    if finished_count < run_count {
        // The rows are sorted when the sweep is resumed, since a long series takes time to rewrite.
        return Err(CliError::other(format!("interrupted; {resume_hint}")));
    }
    let sort_result = match results.sort_and_compact() {
        Err(error) if !error.is_io() => return Err(error.into()),
        result => result.map_err(CliError::from),
    };
    combine_results([sort_result, plot.draw(manifest, &[&options.out])])?;
    let mut summary = format!("{path} has all its {run_count} runs");
    if resumed_count > 0 {
        summary += &format!(", of which {resumed_count} were there already");
    }
    print(&summary)
}
