use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::animals_writer::write_animals;
use super::backend::{self, ObserverSummary, TickObserver};
use super::census_writer::CensusWriter;
use super::error::{CliError, combine_results};
use super::input::{InputKind, ScenarioOverrides};
use super::interrupt;
use super::output::{print, print_diagnostic};
use super::path_guard::PathGuard;
use super::summary::format_summary;
use crate::analysis::chart::{ChartData, ChartKind};
use crate::analysis::sweep::CensusRow;
use crate::scenario::MAX_ANIMALS;
use crate::session::TimeSeries;
use crate::session::descriptions::{describe_food_shortage, describe_habitat_warnings};
use crate::session::document::{is_scenario_path, save_document};
use crate::sim::{EventRecord, Machine, SECOND, Sea};

pub const DEFAULT_TICKS: u64 = 60 * SECOND;

const EXAMPLES: &str = "\
Examples:
  shoal run reef --ticks 9000 --chart reef.png
  shoal run predation --set species.shark.count=20 --census counts.csv --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A preset's name, a scenario file or a saved world
    scenario: PathBuf,
    /// How many ticks to run, at 30 a second; 0 writes the starting state
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICKS)]
    ticks: u64,
    #[command(flatten)]
    overrides: ScenarioOverrides,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each species' count, once a simulated second and at the last tick
    #[arg(long, value_name = "FILE.csv")]
    census: Option<PathBuf>,
    /// Write the final state of each animal
    #[arg(long, value_name = "FILE.csv")]
    animals: Option<PathBuf>,
    /// Draw the populations against time, as a .png or a .svg
    #[arg(long, value_name = "FILE.png")]
    chart: Option<PathBuf>,
    /// Write the whole world, to go on from later, or its scenario to a .toml file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    backend: backend::RunOptions,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    let threads = options.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let mut input = options.overrides.load_input(&options.scenario)?;
    let mut path_guard = PathGuard::with_loaded_input(&options.scenario, &input);
    let chart = path_guard.reserve_chart(options.chart.as_deref())?;
    let census = path_guard.reserve_output(options.census.as_deref())?;
    let animals = path_guard.reserve_output(options.animals.as_deref())?;
    // A world may be saved over the file that it came from.
    if matches!(input.kind, InputKind::World(_)) && !is_scenario_path(&options.scenario) {
        path_guard.allow_overwrite(&options.scenario);
    }
    let (save, name) = (path_guard.reserve_output(options.save.as_deref())?, input.name.clone());
    let lesson_run = input.lesson.clone();
    let mut observer = options.backend.create_observer(&mut input, &mut path_guard)?;
    path_guard.require_free_space()?;
    let (mut sea, history) = input.start(Machine { threads, ..Machine::default() })?;
    interrupt::install_handlers();

    for warning in describe_habitat_warnings(&sea).into_iter().chain(describe_food_shortage(&sea)) {
        print_diagnostic(format!("warning: {warning}"));
    }

    let mut recorders = Recorders {
        census: census.map(|output| CensusWriter::new(output, sea.scenario())),
        history: (save.is_some() || chart.is_some()).then_some(history),
        is_census_only_output: !(save.is_some() || chart.is_some() || animals.is_some())
            && !options.json
            && observer.is_none(),
    };
    let tick_time = run_ticks(&mut sea, options.ticks, &mut recorders, &mut observer)?;
    let Recorders { mut census, history, is_census_only_output } = recorders;
    if is_census_only_output && census.as_ref().is_some_and(CensusWriter::has_failed) {
        return combine_results(census.map(CensusWriter::finish));
    }
    // The observer may block for a long time.
    census.iter_mut().for_each(CensusWriter::flush);
    let observer_summary = observer.as_mut().map(|observer| observer.finish(&mut sea));
    let observer_summary = observer_summary.transpose()?;

    // Every output is attempted. The world goes first, in case they share too little space.
    let save_result = save.zip(history.clone()).map(|(output, history)| {
        save_document(&output, &name, &sea, &history, lesson_run.as_ref()).map_err(CliError::other)
    });
    let census_result = census.map(CensusWriter::finish);
    let animals_result = animals.map(|output| Ok(output.write(|file| write_animals(&sea, file))?));
    let chart_result = chart.zip(history.as_ref()).map(|(chart, history)| {
        let (scenario, basin, census) = (&**sea.scenario(), sea.basin(), sea.census());
        let data = ChartData { history, scenario, basin, census, ticks: sea.ticks() };
        let figure = data.create_figure(ChartKind::Populations, scenario.chart, [0; 2]);
        chart.draw(&figure, &format!("{name}, seed {}", scenario.seed))
    });
    let observer_result = observer.map(|observer| observer.write_output());
    if let refused_count @ 1.. = sea.census().births_refused {
        print_diagnostic(format!(
            "warning: the sea reached its limit of {MAX_ANIMALS} animals, and {refused_count} births did not happen"
        ));
    }
    let ms_per_tick = tick_time.as_secs_f64() * 1e3 / options.ticks.max(1) as f64;
    let print_result = print(&if options.json {
        let mut summary = sea.to_summary_json();
        summary["ms_per_tick"] = json!(ms_per_tick);
        if let Some(description) = sea.scenario().describe_scale() {
            summary["seabed"] = description.into();
        }
        if let Some(ObserverSummary { json_key, metrics, .. }) = observer_summary {
            summary[json_key] = metrics;
        }
        summary.to_string()
    } else {
        let description = observer_summary.map(|summary| summary.description).unwrap_or_default();
        format!("{}\n{description}", format_summary(&sea, ms_per_tick))
    });
    let file_results = [save_result, census_result, animals_result, chart_result, observer_result];
    combine_results(file_results.into_iter().flatten()).and(print_result)
}

/// What is sampled while the sea runs.
struct Recorders {
    census: Option<CensusWriter>,
    history: Option<TimeSeries>,
    /// If so, the run stops once the census cannot be written.
    is_census_only_output: bool,
}

/// Runs `tick_count` ticks, and returns the time of the ticks alone.
fn run_ticks(
    sea: &mut Sea,
    tick_count: u64,
    recorders: &mut Recorders,
    observer: &mut Option<Box<dyn TickObserver>>,
) -> Result<Duration, CliError> {
    const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
    // An observer is called twice in each frame of a 60 Hz screen.
    let batch_time = if observer.is_some() { Duration::from_millis(8) } else { PROGRESS_INTERVAL };
    let style =
        ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {msg} animals, {eta} left");
    // Dropping the bar clears it.
    let progress = ProgressBar::new(tick_count).with_style(style.expect("a valid template"));
    let (first_tick, mut total_time) = (sea.ticks(), Duration::ZERO);
    let last_tick = first_tick.saturating_add(tick_count);
    let mut rows = vec![CensusRow::new(first_tick, sea.census())];
    loop {
        let batch_start_tick = sea.ticks();
        for EventRecord { tick, command, result } in sea.take_event_log() {
            match (result, &mut recorders.history) {
                (Ok(_), Some(history)) => history.annotate(tick, command),
                (Ok(_), None) => {}
                (Err(message), _) => {
                    progress.suspend(|| print_diagnostic(format!("warning: {message}")))
                }
            }
        }
        recorders.history.iter_mut().for_each(|history| history.record(sea));
        if let Some(census) = &mut recorders.census {
            census.write_rows(&rows);
            if recorders.is_census_only_output && census.has_failed() {
                return Ok(total_time);
            }
        }
        rows.clear();
        if batch_start_tick == last_tick {
            return Ok(total_time);
        }
        if interrupt::is_interrupted() {
            return Err(CliError::other(format!(
                "interrupted at tick {batch_start_tick}; no file was written or changed"
            )));
        }
        // Ticks are batched, since waking the thread pool can cost more than a tick.
        let (start_time, history) = (Instant::now(), recorders.history.as_ref());
        sea.run_while(|tick, census| {
            if tick == batch_start_tick {
                return true;
            }
            rows.extend(CensusRow::is_due(tick, last_tick).then(|| CensusRow::new(tick, census)));
            tick < last_tick
                && !interrupt::is_interrupted()
                && start_time.elapsed() <= batch_time
                && !history.is_some_and(|history| history.is_due(tick))
        });
        let elapsed = start_time.elapsed();
        total_time += elapsed;
        if let Some(observer) = observer {
            observer.on_ticks(sea, elapsed / (sea.ticks() - batch_start_tick) as u32)?;
        }
        if total_time > PROGRESS_INTERVAL {
            progress.set_message(sea.census().alive().to_string());
            progress.set_position(sea.ticks() - first_tick);
        }
    }
}
