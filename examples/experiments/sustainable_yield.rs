//! The steady catch is greatest when the stock is about half its unfished size.

use crate::fishing::run_fishery;
use crate::plot::{BLUE, Panel, Series};
use crate::support::{self, Check, ExperimentResult, RunLength};

/// In 1/s. The first is the control.
const RATES: [f32; 8] = [0.0, 0.008, 0.016, 0.024, 0.032, 0.04, 0.048, 0.056];

/// The vertex of the parabola through the highest of `points` and its two neighbours.
fn interpolate_peak(points: &[(f64, f64)]) -> (f64, f64) {
    let highest = points.array_windows().max_by(|[_, a, _], [_, b, _]| a.1.total_cmp(&b.1));
    let [(x0, y0), (x1, y1), (x2, y2)] = *highest.expect("there are over two rates");
    let slope = (y1 - y0) / (x1 - x0);
    let curvature = ((y2 - y1) / (x2 - x1) - slope) / (x2 - x0);
    let x = (x0 + x1 - slope / curvature) / 2.0;
    (x, y0 + (x - x0) * (slope + curvature * (x - x1)))
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 300), (4, 600));
    let scenario = support::load_experiment("fishing");
    let levels = RATES.map(|rate| {
        let states = run_fishery(&scenario, (rate, 0.0), (seeds, seconds));
        let (biomasses, catch_rates): (Vec<_>, Vec<_>) =
            states.iter().map(|state| (state.biomass, state.catch_rate)).unzip();
        (support::mean(&biomasses), catch_rates)
    });
    let unfished_biomass = levels[0].0;
    let samples = levels.map(|(biomass, catch_rates)| (biomass / unfished_biomass, catch_rates));
    let points =
        samples.each_ref().map(|(stock, catch_rates)| (*stock, support::mean(catch_rates)));
    let (peak_stock, peak_catch) = interpolate_peak(&points);
    let descriptions = points.map(|(stock, catch_rate)| format!("{catch_rate:.2}/s at {stock:.2}"));
    let schaefer = (0..=50)
        .map(|step| f64::from(step) / 50.0)
        .map(|stock| (stock, 4.0 * peak_catch * stock * (1.0 - stock)));
    ExperimentResult {
        title: "The sustainable catch peaks at about half the stock",
        seeds,
        checks: vec![Check {
            expected: "a dome that peaks at 0.3 to 0.6 of the unfished stock, and falls by over half at the highest rate",
            measured: format!("a peak at {peak_stock:.2}, in {}", descriptions.join(", ")),
            passes: (0.3..=0.6).contains(&peak_stock)
                && points[RATES.len() - 1].1 < peak_catch / 2.0,
        }],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Biomass (fraction of the unfished)", "Catch (body mass/s)"],
            series: vec![
                Series::measured("Measured", BLUE, samples.into()),
                Series::dashed("Schaefer's parabola, at the same height", schaefer),
            ],
        }],
    }
}
