//! A school's order rises with its alignment weight.

use shoal::sim::{Sea, Vec3};

use crate::plot::{BLUE, Panel, Series};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const WEIGHTS: [f32; 7] = [0.0, 0.025, 0.05, 0.075, 0.1, 0.2, 0.4];

/// The length of the mean heading, once the school has had as long again to settle.
fn measure_polarization(mut sea: Sea, seconds: u64) -> f64 {
    sea.run(seconds * SECOND);
    let each_second = (0..seconds).map(|_| {
        sea.run(SECOND);
        let fish = sea.animals();
        let headings: Vec3 = fish.iter().map(|fish| fish.velocity.normalize()).sum();
        f64::from(headings.length()) / fish.len() as f64
    });
    support::mean(&each_second.collect::<Vec<_>>())
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = (run_length.select(4, 8), 60);
    let mut scenario = support::load_experiment("order");
    let samples = WEIGHTS.map(|weight| {
        scenario.species["sardine"].alignment = weight;
        (
            f64::from(weight),
            support::map_seeds(&scenario, seeds, |sea| measure_polarization(sea, seconds)),
        )
    });
    let orders = samples.each_ref().map(|(_, orders)| support::mean(orders));
    let [first, .., last] = orders;
    let descriptions =
        WEIGHTS.iter().zip(orders).map(|(weight, order)| format!("{order:.2} at {weight}"));
    ExperimentResult {
        title: "A school's order rises with its alignment",
        seeds,
        checks: vec![Check {
            expected: "it rises at each step, from under 0.2 to over 0.9",
            measured: descriptions.collect::<Vec<_>>().join(", "),
            passes: first < 0.2 && last > 0.9 && orders.is_sorted(),
        }],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Alignment weight (1/s)", "Order (0 is random, 1 is parallel)"],
            series: vec![Series::measured("Length of the mean heading", BLUE, samples.into())],
        }],
    }
}
