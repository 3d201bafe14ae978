//! Each heritable trait settles between its bounds, at a value that depends on the environment.

use shoal::scenario::HeritableTrait::{self, Cohesion, Flee, Mass, Maturity, Shade, Speed};
use shoal::sim::Sea;

use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

/// Two environments, as settings. The trait is expected to be greater in the second.
struct Contrast {
    heritable: HeritableTrait,
    expected: &'static str,
    environments: [&'static str; 2],
}

const CONTRASTS: [Contrast; 6] = [
    Contrast {
        heritable: Speed,
        expected: "speed is greater where it can escape the hunters",
        environments: [
            "species.hunter.speed=2 relationships.0.time=0.6",
            "species.hunter.speed=1.3",
        ],
    },
    Contrast {
        heritable: Mass,
        expected: "mass is greater where hunters can take only the small",
        environments: ["species.hunter.count=0", "species.hunter.gape=0.5"],
    },
    Contrast {
        heritable: Maturity,
        expected: "maturity is later where no boat fishes",
        environments: ["species.hunter.count=0 fisheries.0.rate=0.04", "species.hunter.count=0"],
    },
    Contrast {
        heritable: Cohesion,
        expected: "cohesion is greater where mates are hard to meet",
        environments: [
            "species.hunter.count=10",
            "species.hunter.count=10 species.fish.mate_range=1.2 species.fish.mate_time=4",
        ],
    },
    Contrast {
        heritable: Flee,
        expected: "flight is stronger among more hunters",
        environments: ["species.hunter.count=10", "species.hunter.count=40"],
    },
    Contrast {
        heritable: Shade,
        expected: "shade is paler over paler ground",
        environments: ["world.ground_shade=0.3", "world.ground_shade=0.7"],
    },
];

/// The trait's mean after half of `seconds`, and after all of them.
fn measure_trait(mut sea: Sea, seconds: u64) -> [f64; 2] {
    [0, 1].map(|_| {
        sea.run(seconds / 2 * SECOND);
        sea.gene_statistics()[0].mean
    })
}

fn check_contrast(contrast: &Contrast, seeds: u64, seconds: u64) -> Check {
    let gene = format!("species.fish.genes.{}", contrast.heritable.name());
    let [low, high] = contrast.environments.map(|environment| {
        let settings = format!("{gene}.variation=0.2 {gene}.mutation=0.05 {environment}");
        let scenario = support::apply_settings(
            &support::load_experiment("optima"),
            &Vec::from_iter(settings.split(' ')),
        );
        let runs = support::map_seeds(&scenario, seeds, |sea| measure_trait(sea, seconds));
        [0, 1].map(|half| Vec::from_iter(runs.iter().map(|run| run[half])))
    });
    let format_halves = |[midway, end]: &[Vec<f64>; 2]| {
        format!(
            "{:.2} midway, then {}",
            support::mean(midway),
            support::format_mean_and_range(end, 2)
        )
    };
    Check {
        expected: contrast.expected,
        measured: format!("{}; against {}", format_halves(&high), format_halves(&low)),
        passes: high[1].iter().zip(&low[1]).all(|(high, low)| high > low),
    }
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 240), (3, 1200));
    ExperimentResult {
        title: "Each trait settles at an optimum that moves with the environment",
        seeds,
        checks: CONTRASTS.iter().map(|contrast| check_contrast(contrast, seeds, seconds)).collect(),
        panels: Vec::new(),
    }
}
