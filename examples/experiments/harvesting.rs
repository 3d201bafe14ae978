//! Harvesting by size changes the size of later generations.

use shoal::sim::{SLOW_STEP_SECONDS, Sea};

use crate::plot::{BLUE, GREEN, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const GENERATION_COUNT: usize = 4;
const HARVEST_PERCENT: usize = 90;
/// Between the heaviest offspring and the lightest parent, when breeding ends.
const PARENT_MIN_MASS: f32 = 0.2;

#[derive(Clone, Copy)]
enum Harvest {
    Largest,
    Random,
    Smallest,
}

/// Opens a fishery with these further `keys` for one slow step.
fn fish_once(sea: &mut Sea, keys: &str) {
    support::send_command(sea, &format!("set 'fisheries=[{{species=\"fish\",{keys}}}]'"));
    sea.run((SLOW_STEP_SECONDS * SECOND as f32).round() as u64);
    support::send_command(sea, "set fisheries=[]");
}

/// The mean adult mass of the founders, and of each generation after them.
fn record_generations(mut sea: Sea, harvest: Harvest) -> Vec<f64> {
    let species = sea.scenario().species["fish"].clone();
    let growth_ticks = (species.maturity.expect("it has one") as u64 + 1) * SECOND;
    let mut mean_masses = Vec::new();
    loop {
        sea.run(growth_ticks);
        let mut masses = Vec::from_iter(sea.animals().iter().map(|fish| f64::from(fish.mass)));
        mean_masses.push(support::mean(&masses));
        if mean_masses.len() > GENERATION_COUNT {
            return mean_masses;
        }
        masses.sort_by(f64::total_cmp);
        let get_percentile = |percent: usize| masses[masses.len() * percent / 100];
        let random_rate = -(1.0 - HARVEST_PERCENT as f32 / 100.0).ln() / SLOW_STEP_SECONDS;
        fish_once(
            &mut sea,
            &match harvest {
                Harvest::Largest => {
                    format!("rate=1000,min_mass={}", get_percentile(100 - HARVEST_PERCENT))
                }
                Harvest::Random => format!("rate={random_rate}"),
                Harvest::Smallest => {
                    format!("rate=1000,max_mass={}", get_percentile(HARVEST_PERCENT))
                }
            },
        );
        // The survivors refill the tank, and are then removed, so that generations do not overlap.
        let total_births = sea.census().species[0].born + species.count;
        support::send_command(&mut sea, "set species.fish.mate_time=0.3");
        sea.run_while(|_, census| census.species[0].born < total_births);
        support::send_command(&mut sea, "set species.fish.mate_time=1e7");
        fish_once(&mut sea, &format!("rate=1000,min_mass={PARENT_MIN_MASS}"));
    }
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, scenario) = (run_length.select(1, 8), support::load_experiment("harvesting"));
    let lines = [Harvest::Largest, Harvest::Random, Harvest::Smallest].map(|harvest| {
        support::map_seeds(&scenario, seeds, |sea| record_generations(sea, harvest))
    });
    let select_generation =
        |runs: &Vec<Vec<f64>>, index: usize| Vec::from_iter(runs.iter().map(|run| run[index]));
    let final_masses = lines.each_ref().map(|runs| select_generation(runs, GENERATION_COUNT));
    let [largest, random, smallest] = final_masses.each_ref().map(|masses| support::mean(masses));
    let labels = [("Largest taken", VERMILION), ("Random", GREEN), ("Smallest taken", BLUE)];
    let series = lines.iter().zip(labels).map(|(runs, (name, colour))| {
        let samples =
            (0..=GENERATION_COUNT).map(|index| (index as f64, select_generation(runs, index)));
        Series::measured(name, colour, samples.collect())
    });
    ExperimentResult {
        title: "Fishing by size drives evolution",
        seeds,
        checks: vec![Check {
            expected: "four generations part the lines' mean mass by 1.5 to 2.5 times, with the random line between",
            measured: format!(
                "{:.2} times, from {}",
                smallest / largest,
                final_masses.map(|masses| support::format_mean_and_range(&masses, 2)).join(", ")
            ),
            passes: (1.5..=2.5).contains(&(smallest / largest))
                && largest < random
                && random < smallest,
        }],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Generation", "Mean adult mass"],
            series: series.collect(),
        }],
    }
}
