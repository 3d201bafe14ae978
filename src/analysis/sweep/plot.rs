//! Metrics against the first varied key. Each combination of the other keys has its own line.

use std::path::Path;

use super::error::SweepError;
use super::manifest::SweepManifest;
use super::run_result::{RunResult, list_trailing_columns, metric_columns};
use super::shard::Shard;
use crate::analysis::chart::{Figure, Series};
use crate::scenario::{Look, suggest_name};

const MAX_LINES: u64 = 24;

pub struct Plot {
    /// Each plotted column's index in a row, and its name.
    columns: Vec<(usize, String)>,
    units: Vec<&'static str>,
    /// The number of combinations of the keys after the first.
    variant_count: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum PlotError {
    #[error("--plot needs the whole sweep, not --shard {0}: give it to `shoal join`")]
    Sharded(Shard),
    #[error("--plot needs a key to --vary")]
    NoAxis,
    #[error("there is no outcome `{name}`; {suggestion}")]
    UnknownOutcome { name: String, suggestion: String },
    #[error(
        "the plot would have {0} lines, and the limit is {MAX_LINES}: the first --vary is its x \
         axis, and the others multiply its lines"
    )]
    TooManyLines(u64),
}

/// Welford's running mean and variance.
#[derive(Clone, Default)]
struct RunningStats {
    count: f64,
    mean: f64,
    sum_of_squares: f64,
}

impl RunningStats {
    fn add(&mut self, value: f64) {
        let delta = value - self.mean;
        self.count += 1.0;
        self.mean += delta / self.count;
        self.sum_of_squares += delta * (value - self.mean);
    }

    fn standard_deviation(&self) -> f64 {
        (self.sum_of_squares / (self.count - 1.0).max(1.0)).sqrt()
    }
}

impl Plot {
    /// Empty `outcomes` selects the mean counts: only the first species', if several keys vary.
    pub fn new(manifest: &SweepManifest, outcomes: &[String]) -> Result<Self, PlotError> {
        if manifest.shard != Shard::WHOLE {
            return Err(PlotError::Sharded(manifest.shard));
        }
        let x_axis = manifest.vary.first().ok_or(PlotError::NoAxis)?;
        let variant_count = manifest.combination_count() / x_axis.values.len() as u64;
        let max_species = if variant_count > 1 { 1 } else { MAX_LINES as usize };
        let default_outcomes: Vec<_> =
            manifest.species.iter().take(max_species).map(|name| format!("{name}.mean")).collect();
        let (headers, first_metric) = (RunResult::row_headers(manifest), manifest.vary.len() + 1);
        let units = manifest.species.iter().flat_map(|_| metric_columns().map(|(_, unit)| unit));
        let trailing_columns = list_trailing_columns(manifest);
        let first_trailing = headers.len() - trailing_columns.len();
        let trailing_units = trailing_columns.iter().map(|&(_, unit)| unit);
        let metrics: Vec<_> =
            (first_metric..).zip(units).chain((first_trailing..).zip(trailing_units)).collect();
        let mut plot = Self { columns: Vec::new(), units: Vec::new(), variant_count };
        for name in if outcomes.is_empty() { &default_outcomes } else { outcomes } {
            let Some(&(column, unit)) =
                metrics.iter().find(|&&(column, _)| headers[column] == *name)
            else {
                let suggestion =
                    suggest_name(name, metrics.iter().map(|&(column, _)| headers[column].as_str()));
                return Err(PlotError::UnknownOutcome { name: name.clone(), suggestion });
            };
            plot.columns.push((column, name.clone()));
            plot.units.extend(Some(unit).filter(|unit| !plot.units.contains(unit)));
        }
        match variant_count * plot.columns.len() as u64 {
            ..=MAX_LINES => Ok(plot),
            line_count => Err(PlotError::TooManyLines(line_count)),
        }
    }

    /// The figure and its title. The files in `paths` together hold all runs of `manifest`.
    pub fn create_figure(
        &self,
        manifest: &SweepManifest,
        paths: &[&Path],
    ) -> Result<(Figure, String), SweepError> {
        let column_stats = vec![RunningStats::default(); manifest.combination_count() as usize];
        let mut stats = vec![column_stats; self.columns.len()];
        for &path in paths {
            self.accumulate_rows(manifest, path, &mut stats)
                .map_err(|error| SweepError::Read { path: path.into(), source: error.into() })?;
        }
        let axis = &manifest.vary[0];
        let parse_x = |text: &String| text.parse().ok().filter(|x: &f64| x.is_finite());
        let x_values: Option<Vec<f64>> = axis.values.iter().map(parse_x).collect();
        let x_values =
            x_values.unwrap_or_else(|| (0..axis.values.len()).map(|index| index as f64).collect());
        let mut series = Vec::new();
        for ((_, name), stats) in self.columns.iter().zip(stats) {
            for variant in 0..self.variant_count {
                let stats =
                    stats.iter().skip(variant as usize).step_by(self.variant_count as usize);
                let mut points: Vec<_> =
                    x_values.iter().zip(stats).filter(|(_, stats)| stats.count > 0.0).collect();
                points.sort_by(|a, b| a.0.total_cmp(b.0));
                let settings = manifest.run_settings(variant * manifest.seeds).skip(1);
                let settings = settings.map(|(key, value)| {
                    format!("{} = {value}", key.trim_start_matches("species."))
                });
                let name =
                    (self.columns.len() > 1 || self.variant_count == 1).then(|| name.clone());
                series.push(Series {
                    name: name.into_iter().chain(settings).collect::<Vec<_>>().join(", "),
                    colour: Look::default().label(series.len()).0,
                    is_dashed: false,
                    points: points.iter().map(|&(&x, stats)| [x, stats.mean]).collect(),
                    spread: points.iter().map(|(_, stats)| stats.standard_deviation()).collect(),
                });
            }
        }
        let y_name = if let [(_, name)] = &self.columns[..] { name } else { "Outcome" };
        let figure = Figure {
            axes: [axis.key.clone(), format!("{y_name} ({})", self.units.join(" or "))],
            is_over_time: false,
            is_log: false,
            series,
            marks: Vec::new(),
            category_ticks: x_values.into_iter().zip(axis.values.iter().cloned()).collect(),
        };
        let is_empty = figure.series.iter().all(|series| series.points.is_empty());
        let title = if is_empty { "None died out in" } else { "Mean and standard deviation over" };
        Ok((figure, format!("{title} seeds 1 to {}", manifest.seeds)))
    }

    /// `stats` is indexed by column, then by combination. Skips empty cells, which `extinct_at` has
    /// for a surviving species.
    fn accumulate_rows(
        &self,
        manifest: &SweepManifest,
        path: &Path,
        stats: &mut [Vec<RunningStats>],
    ) -> csv::Result<()> {
        for row in csv::Reader::from_path(path)?.records() {
            let row = row?;
            let Some(run) = manifest.parse_run_key(&row) else { continue };
            for ((column, _), stats) in self.columns.iter().zip(&mut *stats) {
                if let Some(value) = row.get(*column).and_then(|cell| cell.parse().ok()) {
                    stats[(run / manifest.seeds) as usize].add(value);
                }
            }
        }
        Ok(())
    }
}
