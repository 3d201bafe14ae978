//! Predators peak after their prey, by about a quarter of a cycle.

use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength};

/// The initial transient, which is discarded.
const WARM_UP_SECONDS: usize = 120;

/// The correlation of one series with another `delay` seconds later.
fn correlation(first: &[f64], second: &[f64], delay: isize) -> f64 {
    let Ok(delay) = usize::try_from(delay) else { return correlation(second, first, -delay) };
    let [first, second] = [&first[..first.len() - delay], &second[delay..]].map(|series| {
        let mean = support::mean(series);
        series.iter().map(|entry| entry - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

/// The prey's period and the predators' delay, in seconds. None if there is no cycle.
fn measure_cycle(prey: &[f64], predators: &[f64]) -> Option<(isize, isize)> {
    let delays = 0..prey.len() as isize * 2 / 3;
    let autocorrelation: Vec<_> =
        delays.map(|delay| (delay, correlation(prey, prey, delay))).collect();
    // The period is the first peak of the autocorrelation after it has been negative.
    let first_peak =
        autocorrelation.iter().skip_while(|entry| entry.1 > -0.2).skip_while(|entry| entry.1 < 0.1);
    let &(period, _) =
        first_peak.take_while(|entry| entry.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let cross_correlation = |delay: &isize| correlation(prey, predators, *delay);
    let delay = (-period / 2..period / 2)
        .max_by(|a, b| cross_correlation(a).total_cmp(&cross_correlation(b)))?;
    Some((period, delay))
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 840), (6, 1800));
    let censuses = support::map_seeds(&support::load_preset("open-ocean"), seeds, |mut sea| {
        support::record_counts(&mut sea, ["sardine", "shark"], seconds)
    });
    let settled: Vec<_> = censuses
        .iter()
        .map(|[prey, predators]| (&prey[WARM_UP_SECONDS..], &predators[WARM_UP_SECONDS..]))
        .collect();
    let cycles = settled.iter().filter_map(|(prey, predators)| measure_cycle(prey, predators));
    let (periods, delays): (Vec<_>, Vec<_>) =
        cycles.map(|(period, delay)| (period as f64, delay as f64)).unzip();
    let fractions: Vec<f64> =
        delays.iter().zip(&periods).map(|(delay, period)| delay / period).collect();

    let max_delay = if periods.is_empty() { 120 } else { support::mean(&periods) as isize / 2 };
    let cross_correlation = (-max_delay..=max_delay).step_by(2).map(|delay| {
        let by_seed = settled.iter().map(|(prey, predators)| correlation(prey, predators, delay));
        (delay as f64, by_seed.collect())
    });
    let relative =
        |counts: &[f64]| [counts.iter().map(|entry| entry / support::mean(counts)).collect()];
    let quarter = max_delay as f64 / 2.0;
    ExperimentResult {
        title: "Predators peak after their prey",
        seeds,
        checks: vec![Check {
            expected: "every seed cycles, and sharks lag by 0.15 to 0.35 of a cycle on average",
            measured: format!(
                "{} of {seeds} cycle, with a period of {} s and a lag of {} s, which is {}",
                periods.len(),
                support::format_mean_and_range(&periods, 0),
                support::format_mean_and_range(&delays, 0),
                support::format_mean_and_range(&fractions, 2)
            ),
            passes: periods.len() as u64 == seeds
                && (0.15..=0.35).contains(&support::mean(&fractions)),
        }],
        panels: vec![
            Panel {
                title: "The first seed".to_owned(),
                axes: ["Time (min)", "Count (times its mean)"],
                series: vec![
                    Series::over_time("Sardines", BLUE, &relative(&censuses[0][0])),
                    Series::over_time("Sharks", VERMILION, &relative(&censuses[0][1])),
                ],
            },
            Panel {
                title: format!("Mean and range of {seeds} seeds"),
                axes: ["Delay of the sharks (s)", "Correlation with the sardines"],
                series: vec![
                    Series::line("Measured", GREEN, cross_correlation.collect()),
                    Series::dashed("A quarter of a cycle", [(quarter, -1.0), (quarter, 1.0)]),
                ],
            },
        ],
    }
}
