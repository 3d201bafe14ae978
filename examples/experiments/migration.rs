//! Grazers that follow a level of light go down by day and up by night, and fewer are eaten.

use shoal::sim::{Cause, Sea};

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

struct Run {
    /// The krill's mean depth in each second.
    depths: Vec<f64>,
    /// The mean of `depths` in full daylight, and in darkness.
    day_and_night_depths: [f64; 2],
    death_count: f64,
}

/// The eaten are replaced each second, so that both runs have as many.
fn record_days(mut sea: Sea, day_count: u64) -> Run {
    let (world, count) = (sea.scenario().world, sea.scenario().species["krill"].count);
    let seconds = day_count * world.day_length.expect("it has one") as u64;
    let (mut depths, mut day_and_night) = (Vec::new(), [Vec::new(), Vec::new()]);
    for second in 1..=seconds {
        sea.run(SECOND);
        let krill = sea.animals().into_iter().filter(|animal| animal.species == 0);
        let depth = support::mean(&Vec::from_iter(
            krill.map(|animal| f64::from(world.size[1] - animal.position.y)),
        ));
        depths.push(depth);
        match world.daylight_at(second as f64) {
            Some(1.0) => day_and_night[0].push(depth),
            Some(0.0) => day_and_night[1].push(depth),
            _ => {}
        }
        support::send_command(&mut sea, &format!("count krill {count}"));
    }
    let death_count = sea.census().species[0].died(Cause::Predation) as f64;
    Run {
        depths,
        day_and_night_depths: day_and_night.map(|depths| support::mean(&depths)),
        death_count,
    }
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, day_count) = run_length.select((1, 2), (8, 3));
    let scenario = support::load_experiment("migration");
    // No water is as bright as this, so the control stays at the surface.
    let control = support::apply_settings(&scenario, &["species.krill.preferred_light=1"]);
    let [migrants, residents] = [&scenario, &control]
        .map(|scenario| support::map_seeds(scenario, seeds, |sea| record_days(sea, day_count)));
    let [day_depths, night_depths] = [0, 1]
        .map(|index| Vec::from_iter(migrants.iter().map(|run| run.day_and_night_depths[index])));
    let [deaths, control_deaths] =
        [&migrants, &residents].map(|runs| Vec::from_iter(runs.iter().map(|run| run.death_count)));
    let create_series = |name, colour, runs: Vec<Run>| {
        Series::over_time(name, colour, &Vec::from_iter(runs.into_iter().map(|run| run.depths)))
    };
    ExperimentResult {
        title: "Grazers migrate with the light, and fewer are eaten",
        seeds,
        checks: vec![
            Check {
                expected: "in every seed, the mean depth is over 10 m greater by day than by night",
                measured: format!(
                    "{} m against {}",
                    support::format_mean_and_range(&day_depths, 1),
                    support::format_mean_and_range(&night_depths, 1)
                ),
                passes: day_depths.iter().zip(&night_depths).all(|(day, night)| day - night > 10.0),
            },
            Check {
                expected: "in every seed, fewer are eaten than of krill that stay up",
                measured: format!(
                    "{} against {}",
                    support::format_mean_and_range(&deaths, 0),
                    support::format_mean_and_range(&control_deaths, 0)
                ),
                passes: deaths
                    .iter()
                    .zip(&control_deaths)
                    .all(|(deaths, control)| deaths < control),
            },
        ],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds. Noon is at 0.5, 4.5 and 8.5 minutes"),
            axes: ["Time (min)", "Mean depth (m)"],
            series: vec![
                create_series("Following the light", BLUE, migrants),
                create_series("Staying up", VERMILION, residents),
            ],
        }],
    }
}
