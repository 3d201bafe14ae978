//! A reserve holds more fish than the water round it, and raises the catch only of a stock that is
//! overfished.

use crate::fishing::run_fishery;
use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength};

/// In 1/s: below the rate of the greatest yield, near it, and above it.
const RATES: [f32; 3] = [0.012, 0.028, 0.048];
/// A quarter of the area.
const RADIUS: f32 = 22.6;

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 300), (4, 600));
    let scenario = support::load_experiment("fishing");
    let [open, protected] = [0.0, RADIUS]
        .map(|radius| RATES.map(|rate| run_fishery(&scenario, (rate, radius), (seeds, seconds))));
    let [open_catches, protected_catches] = [&open, &protected].map(|levels| {
        levels.each_ref().map(|states| Vec::from_iter(states.iter().map(|state| state.catch_rate)))
    });
    let ratios = protected.each_ref().map(|states| {
        Vec::from_iter(states.iter().map(|state| state.densities[0] / state.densities[1]))
    });
    let changes = [0, 1, 2].map(|index| {
        100.0
            * (support::mean(&protected_catches[index]) / support::mean(&open_catches[index]) - 1.0)
    });
    let create_series = |name, colour, values: &[Vec<f64>; 3]| {
        Series::measured(
            name,
            colour,
            RATES.map(f64::from).into_iter().zip(values.clone()).collect(),
        )
    };
    ExperimentResult {
        title: "A reserve fills with fish, and helps only an overfished catch",
        seeds,
        checks: vec![
            Check {
                expected: "where the stock is overfished, 2 to 5 times the biomass inside",
                measured: format!(
                    "{} at rates of {RATES:?}",
                    ratios
                        .each_ref()
                        .map(|ratios| support::format_mean_and_range(ratios, 1))
                        .join(", ")
                ),
                passes: (2.0..=5.0).contains(&support::mean(&ratios[2])),
            },
            Check {
                expected: "the catch falls under light fishing, and rises under overfishing",
                measured: changes.map(|change| format!("{change:+.0}%")).join(", "),
                passes: changes[0] < 0.0 && changes[2] > 0.0,
            },
        ],
        panels: vec![
            Panel {
                title: format!("Mean and range of {seeds} seeds"),
                axes: ["Fishing rate (1/s)", "Biomass inside, over that outside"],
                series: vec![create_series("For each square metre", GREEN, &ratios)],
            },
            Panel {
                title: "The whole sea's catch".to_owned(),
                axes: ["Fishing rate (1/s)", "Catch (body mass/s)"],
                series: vec![
                    create_series("With a reserve", BLUE, &protected_catches),
                    create_series("Without", VERMILION, &open_catches),
                ],
            },
        ],
    }
}
