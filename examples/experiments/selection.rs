//! With predators, prey come to match the shade of the seabed, and without them they do not.

use shoal::sim::Sea;

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const SECONDS: usize = 360;

/// The mean shade in each second, and the standard deviation of the founders' shades.
fn record_shade(mut sea: Sea) -> (Vec<f64>, f64) {
    let founders = sea.gene_statistics()[0];
    let later_means = (0..SECONDS).map(|_| {
        sea.run(SECOND);
        sea.gene_statistics()[0].mean
    });
    ([founders.mean].into_iter().chain(later_means).collect(), founders.standard_deviation)
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, preset) = (run_length.select(1, 8), support::load_preset("evolution"));
    let ground_shade = f64::from(preset.world.ground_shade);
    let control = support::apply_settings(&preset, &["species.grouper.count=0"]);
    let [(hunted, hunted_shifts), (safe, safe_shifts)] = [&preset, &control].map(|scenario| {
        let runs = support::map_seeds(scenario, seeds, record_shade).into_iter().map(
            |(means, deviation)| {
                let shift =
                    (means[SECONDS] - means[0]) * (ground_shade - means[0]).signum() / deviation;
                (means, shift)
            },
        );
        runs.collect::<(Vec<_>, Vec<_>)>()
    });
    ExperimentResult {
        title: "Predators make their prey match the seabed",
        seeds,
        checks: vec![
            Check {
                expected: "with predators, shade moves toward the seabed's by over 2 of the founders' standard deviations",
                measured: support::format_mean_and_range(&hunted_shifts, 2),
                passes: support::mean(&hunted_shifts) > 2.0,
            },
            Check {
                expected: "without them, by under 0.5",
                measured: support::format_mean_and_range(&safe_shifts, 2),
                passes: support::mean(&safe_shifts).abs() < 0.5,
            },
        ],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Time (min)", "Mean shade (0 is black, 1 is white)"],
            series: vec![
                Series::over_time("With groupers", VERMILION, &hunted),
                Series::over_time("Without", BLUE, &safe),
                Series::dashed(
                    "The seabed",
                    [(0.0, ground_shade), (SECONDS as f64 / 60.0, ground_shade)],
                ),
            ],
        }],
    }
}
