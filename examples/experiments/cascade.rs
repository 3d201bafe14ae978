//! Without otters, kelp falls by more than half: a trophic cascade.

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength};

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 600), (6, 1200));
    let with_otters = support::load_preset("kelp-forest");
    let mut without_otters = with_otters.clone();
    without_otters.species["otter"].count = 0;
    let [with_otters, without_otters] = [with_otters, without_otters].map(|scenario| {
        support::map_seeds(&scenario, seeds, |mut sea| {
            support::record_counts(&mut sea, ["kelp", "urchin"], seconds)
        })
    });
    let levels = |censuses: &[[Vec<f64>; 2]]| -> Vec<f64> {
        censuses.iter().map(|[kelp, _]| support::steady_state_mean(kelp)).collect()
    };
    let (with, without) = (levels(&with_otters), levels(&without_otters));
    let declines: Vec<f64> =
        with.iter().zip(&without).map(|(with, without)| 100.0 * (1.0 - without / with)).collect();
    let panel = |name: &str, species: usize, axis| Panel {
        title: format!("{name}: mean and range of {seeds} seeds"),
        axes: ["Time (min)", axis],
        series: vec![
            Series::over_time("With otters", BLUE, &support::select_species(&with_otters, species)),
            Series::over_time(
                "Without otters",
                VERMILION,
                &support::select_species(&without_otters, species),
            ),
        ],
    };
    ExperimentResult {
        title: "Without otters, urchins strip the kelp",
        seeds,
        checks: vec![Check {
            expected: "in every seed, over 50% less kelp without otters",
            measured: format!(
                "{}% less in the last quarter of {seconds} s, or {} plants against {}",
                support::format_mean_and_range(&declines, 0),
                support::format_mean_and_range(&without, 0),
                support::format_mean_and_range(&with, 0)
            ),
            passes: declines.iter().all(|&decline| decline > 50.0),
        }],
        panels: vec![panel("Urchins", 1, "Urchins (animals)"), panel("Kelp", 0, "Kelp (plants)")],
    }
}
