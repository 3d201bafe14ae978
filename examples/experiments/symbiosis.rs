//! A host does worse with its parasite, the same with its commensal, and better with its partner.

use std::ops::Range;

use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength};

const GUESTS: u64 = 200;

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 120), (8, 180));
    let alone = support::load_experiment("symbiosis");
    // The hosts over time, and the guests that are with one at the end.
    let run_with_guest = |guest: Option<&str>| -> (Vec<Vec<f64>>, Vec<f64>) {
        let mut scenario = alone.clone();
        if let Some(guest) = guest {
            scenario.species[guest].count = GUESTS;
        }
        let runs = support::map_seeds(&scenario, seeds, |mut sea| {
            let [hosts] = support::record_counts(&mut sea, ["anemone"], seconds);
            (hosts, sea.animals().iter().filter(|animal| animal.partner.is_some()).count() as f64)
        });
        runs.into_iter().unzip()
    };
    let get_final_counts =
        |runs: &[Vec<f64>]| runs.iter().map(|run| run[seconds]).collect::<Vec<_>>();
    let (control, _) = run_with_guest(None);
    let (mut checks, mut series) = (vec![], vec![]);
    let cases: [(_, _, _, Range<f64>); 3] = [
        ("parasite", VERMILION, "over 20% fewer hosts with the parasite", -100.0..-20.0),
        ("commensal", BLUE, "within 10% as many with the commensal", -10.0..10.0),
        ("partner", GREEN, "over 20% more with the mutual partner", 20.0..f64::INFINITY),
    ];
    for (guest, colour, expected, percents) in cases {
        let (runs, attached_counts) = run_with_guest(Some(guest));
        let change = 100.0
            * (support::mean(&get_final_counts(&runs))
                / support::mean(&get_final_counts(&control))
                - 1.0);
        checks.push(Check {
            expected,
            measured: format!(
                "{change:+.1}%, or {} against {} alone, with {:.0} of {GUESTS} guests on a host",
                support::format_mean_and_range(&get_final_counts(&runs), 0),
                support::format_mean_and_range(&get_final_counts(&control), 0),
                support::mean(&attached_counts)
            ),
            // Guests that had died or strayed would cost their host nothing either.
            passes: percents.contains(&change)
                && support::mean(&attached_counts) > GUESTS as f64 / 2.0,
        });
        series.push(Series::over_time(&format!("With its {guest}"), colour, &runs));
    }
    // Dashed and last, or the commensal's line would hide it.
    let minutes = (0..).map(|second| f64::from(second) / 60.0);
    series.push(Series::dashed("Alone (mean)", minutes.zip(support::mean_run(&control))));
    ExperimentResult {
        title: "A host with its parasite, its commensal and its mutual partner",
        seeds,
        checks,
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Time (min)", "Hosts (anemones)"],
            series,
        }],
    }
}
