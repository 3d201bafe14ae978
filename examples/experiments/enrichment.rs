//! More food turns an equilibrium into a cycle, if intake saturates: the paradox of enrichment.

use shoal::sim::Sea;

use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const RICHNESS_LEVELS: [f32; 4] = [14.0, 24.0, 36.0, 54.0];
/// The concentration of plankton at which the control's intake equals the saturating one.
const MATCHED_CONCENTRATION: f32 = 7.0;

fn record_plankton(mut sea: Sea, seconds: usize) -> Vec<f64> {
    let each_second = (0..seconds).map(|_| {
        sea.run(SECOND);
        sea.plankton().expect("it has plankton")
    });
    each_second.collect()
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 400), (8, 600));
    let scenario = support::load_experiment("enrichment");
    let run_level = |richness: f32, is_saturating: bool| {
        let mut scenario = scenario.clone();
        scenario.plankton.as_mut().expect("it has plankton").richness = richness;
        let grazer = &mut scenario.species["grazer"];
        if !is_saturating {
            // Intake is then proportional to the concentration.
            let half_saturation = grazer.half_saturation.take().expect("it has one");
            grazer.graze = grazer
                .graze
                .map(|rate| rate * richness / (MATCHED_CONCENTRATION + half_saturation));
        }
        support::map_seeds(&scenario, seeds, |sea| record_plankton(sea, seconds))
    };
    let [saturating, linear] = [true, false]
        .map(|is_saturating| RICHNESS_LEVELS.map(|richness| run_level(richness, is_saturating)));
    let compute_variation = |run: &Vec<f64>| {
        support::standard_deviation(&run[seconds / 2..]) / support::mean(&run[seconds / 2..])
    };
    let [variations, control_variations] = [&saturating, &linear].map(|levels| {
        levels.each_ref().map(|runs| Vec::from_iter(runs.iter().map(compute_variation)))
    });
    let [means, control_means] = [&variations, &control_variations]
        .map(|levels| levels.each_ref().map(|values| support::mean(values)));
    let format_levels = |levels: &[Vec<f64>; 4]| {
        levels.each_ref().map(|values| support::format_mean_and_range(values, 2)).join(", ")
    };
    let create_series = |name, colour, levels: &[Vec<f64>; 4]| {
        Series::measured(
            name,
            colour,
            RICHNESS_LEVELS.map(f64::from).into_iter().zip(levels.clone()).collect(),
        )
    };
    ExperimentResult {
        title: "Richer water turns a balance into a cycle",
        seeds,
        checks: vec![
            Check {
                expected: "the plankton's coefficient of variation rises with richness, from under 0.1 to over 0.4",
                measured: format_levels(&variations),
                passes: means.is_sorted() && means[0] < 0.1 && means[3] > 0.4,
            },
            Check {
                expected: "with an intake that does not saturate, it stays under 0.2",
                measured: format_levels(&control_variations),
                passes: control_means.iter().all(|&variation| variation < 0.2),
            },
        ],
        panels: vec![
            Panel {
                title: "The first seed".to_owned(),
                axes: ["Time (min)", "Plankton (energy)"],
                series: vec![
                    Series::over_time("Poorest", GREEN, &saturating[0][..1]),
                    Series::over_time("Richest", VERMILION, &saturating[3][..1]),
                ],
            },
            Panel {
                title: format!("Mean and range of {seeds} seeds"),
                axes: ["Richness", "Coefficient of variation"],
                series: vec![
                    create_series("Saturating intake", VERMILION, &variations),
                    create_series("Linear", BLUE, &control_variations),
                ],
            },
        ],
    }
}
