//! Of two grazers with one niche the better one wins, and with separate depths both stay.

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength};

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 240), (8, 480));
    let shared = support::load_experiment("gause");
    let mut separate = shared.clone();
    separate.species["better"].depth = Some([1.0, 9.0]);
    separate.species["worse"].depth = Some([11.0, 19.0]);
    let [shared, separate] = [shared, separate].map(|scenario| {
        let censuses = support::map_seeds(&scenario, seeds, |mut sea| {
            support::record_counts(&mut sea, ["better", "worse"], seconds)
        });
        [0, 1].map(|species| support::select_species(&censuses, species))
    });
    let check = |expected, runs: &[Vec<Vec<f64>>; 2], predicate: fn(f64, f64) -> bool| {
        let [better, worse] =
            runs.each_ref().map(|runs| runs.iter().map(|run| run[seconds]).collect::<Vec<_>>());
        Check {
            expected,
            measured: format!(
                "{} of the better and {} of the worse after {seconds} s",
                support::format_mean_and_range(&better, 0),
                support::format_mean_and_range(&worse, 0)
            ),
            passes: better.iter().zip(&worse).all(|(&better, &worse)| predicate(better, worse)),
        }
    };
    let panel = |title: &str, [better, worse]: &[Vec<Vec<f64>>; 2]| Panel {
        title: format!("{title}: mean and range of {seeds} seeds"),
        axes: ["Time (min)", "Grazers (animals)"],
        series: vec![
            Series::over_time("Better grazer", BLUE, better),
            Series::over_time("Worse grazer", VERMILION, worse),
        ],
    };
    ExperimentResult {
        title: "Two grazers last together only in separate niches",
        seeds,
        checks: vec![
            check(
                "at the same depths, only the better is left in every seed",
                &shared,
                |better, worse| better > 0.0 && worse == 0.0,
            ),
            check(
                "at separate depths, each is over a quarter of the total in every seed",
                &separate,
                |better, worse| better.min(worse) > (better + worse) / 4.0,
            ),
        ],
        panels: vec![panel("Same depths", &shared), panel("Separate depths", &separate)],
    }
}
