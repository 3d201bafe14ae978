//! A grazer alone grows logistically, to a level that rises with the food.

use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, Fit, RunLength};

/// From 0 to 1, at a rate in 1/s, and half-way at `midpoint` seconds.
fn logistic(second: f64, [rate, midpoint]: [f64; 2]) -> f64 {
    1.0 / (1.0 + (rate * (midpoint - second)).exp())
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 200), (8, 300));
    let mut scenario = support::load_experiment("logistic");
    let (mut series, mut curves, mut fits, mut levels) = (vec![], vec![], vec![], vec![]);
    for (richness, colour) in [(2.0, BLUE), (4.0, GREEN), (8.0, VERMILION)] {
        scenario.plankton.as_mut().expect("it has plankton").richness = richness;
        let censuses = support::map_seeds(&scenario, seeds, |mut sea| {
            support::record_counts(&mut sea, ["grazer"], seconds)
        });
        let runs = support::select_species(&censuses, 0);
        let points: Vec<_> = (0..).map(f64::from).zip(support::mean_run(&runs)).collect();
        let fit = Fit::new(&points, [(0.005, 0.5), (10.0, 300.0)], logistic);
        let curve = points
            .iter()
            .map(|&(second, _)| (second / 60.0, fit.scale * logistic(second, fit.parameters)));
        curves.push(Series::dashed(if fits.is_empty() { "Logistic fit" } else { "" }, curve));
        series.push(Series::over_time(&format!("Richness {richness}"), colour, &runs));
        levels.push(runs.iter().map(|run| support::steady_state_mean(run)).collect::<Vec<_>>());
        fits.push(fit);
    }
    series.extend(curves);
    let format_list =
        |format_entry: &dyn Fn(usize) -> String| [0, 1, 2].map(format_entry).join(", ");
    ExperimentResult {
        title: "A grazer alone grows logistically",
        seeds,
        checks: vec![
            Check {
                expected: "a logistic curve explains over 95% of the variance",
                measured: format_list(&|index| {
                    format!(
                        "{:.1}% at {:.3}/s",
                        100.0 * fits[index].r_squared,
                        fits[index].parameters[0]
                    )
                }),
                passes: fits.iter().all(|fit| fit.r_squared > 0.95),
            },
            Check {
                expected: "twice the food carries 1.7 to 2.3 times the grazers",
                measured: format_list(&|index| support::format_mean_and_range(&levels[index], 0)),
                passes: levels.windows(2).all(|pair| {
                    (1.7..2.3).contains(&(support::mean(&pair[1]) / support::mean(&pair[0])))
                }),
            },
        ],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Time (min)", "Grazers (animals)"],
            series,
        }],
    }
}
