//! Kills for each predator level off as prey grow denser: Holling's type II response.

use shoal::sim::{Cause, Command, Sea};

use crate::plot::{BLUE, Panel, Series};
use crate::support::{self, Check, ExperimentResult, Fit, RunLength, SECOND};

const PREY: [u64; 7] = [15, 30, 60, 125, 250, 500, 1000];

/// Kills a minute for each shark. The eaten are replaced each second, to hold the density.
fn measure_kill_rate(mut sea: Sea, seconds: u64) -> f64 {
    let count = sea.scenario().species["sardine"].count;
    for _ in 0..seconds {
        sea.run(SECOND);
        sea.apply(&Command::SetCount { species: "sardine".to_owned(), count }).expect("it fits");
    }
    let kills: u64 = sea.census().species.iter().map(|tally| tally.died(Cause::Predation)).sum();
    kills as f64 / support::count_alive(&sea, "shark") * 60.0 / seconds as f64
}

/// The disc equation, as a fraction of its ceiling.
fn disc_equation(density: f64, [half_saturation, _]: [f64; 2]) -> f64 {
    density / (half_saturation + density)
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 120), (8, 240));
    let mut scenario = support::load_experiment("holling");
    let volume = f64::from(scenario.world.size.iter().product::<f32>());
    let max_rate = 60.0 / f64::from(scenario.species["shark"].handling.expect("it has one"));
    let samples = PREY.map(|count| {
        scenario.species["sardine"].count = count;
        let rates = support::map_seeds(&scenario, seeds, |sea| measure_kill_rate(sea, seconds));
        (count as f64 / volume * 1000.0, rates)
    });
    let points = samples.each_ref().map(|(density, rates)| (*density, support::mean(rates)));
    let fit = Fit::new(&points, [(0.01, 1000.0), (1.0, 1.0)], disc_equation);
    let [(_, first), (_, second), .., (_, last_but_one), (densest, last)] = points;
    let curve = (0..=200).map(|step| densest * f64::from(step) / 200.0);
    let curve = curve.map(|density| (density, fit.scale * disc_equation(density, fit.parameters)));
    let percent = |from: f64, to: f64| 100.0 * (to / from - 1.0);
    ExperimentResult {
        title: "Kills level off as prey grow denser",
        seeds,
        checks: vec![
            Check {
                expected: "doubling sparse prey adds over 40% to the kills, and dense prey under 20%",
                measured: format!(
                    "{:.0}% ({first:.1} to {second:.1} a minute) and {:.0}% ({last_but_one:.1} to {last:.1})",
                    percent(first, second),
                    percent(last_but_one, last)
                ),
                passes: percent(first, second) > 40.0 && percent(last_but_one, last) < 20.0,
            },
            Check {
                expected: "the disc equation explains over 95% of the variance, and levels off below 1 / handling",
                measured: format!(
                    "{:.1}%, at {:.1} a minute against {max_rate:.1}",
                    100.0 * fit.r_squared,
                    fit.scale
                ),
                passes: fit.r_squared > 0.95 && fit.scale < max_rate,
            },
        ],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Prey density (sardines per 1,000 m³)", "Kills (per shark per minute)"],
            series: vec![
                Series::measured("Measured", BLUE, samples.into()),
                Series::dashed("Holling's disc equation, fitted", curve),
            ],
        }],
    }
}
