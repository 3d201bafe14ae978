//! About a tenth of each trophic level's production becomes production of the next.

use shoal::sim::{Sea, SpeciesEnergy};

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const LEVEL_COUNT: usize = 4;

/// The production of each trophic level so far. A species' production is divided among the levels
/// in proportion to its intake from each. What came from detritus or from waste is in none.
fn compute_level_production(sea: &Sea) -> [f64; LEVEL_COUNT] {
    let species = sea.species_energy();
    let divide = |energy: f64, species: &SpeciesEnergy| {
        if energy > 0.0 { energy / species.intake } else { 0.0 }
    };
    let mut shares =
        Vec::from_iter(species.iter().map(|species| divide(species.photosynthesis, species)));
    let mut production = std::array::from_fn(|level| {
        let total =
            species.iter().zip(&shares).map(|(species, share)| species.production * share).sum();
        let compute_next_share = |species: &SpeciesEnergy| {
            let prey: f64 =
                species.diet.prey.iter().map(|(&index, energy)| energy * shares[index]).sum();
            divide(prey + if level == 0 { species.diet.plankton } else { 0.0 }, species)
        };
        shares = species.iter().map(compute_next_share).collect();
        total
    });
    let photosynthesis: f64 = species.iter().map(|species| species.photosynthesis).sum();
    production[0] += sea.energy().produced - photosynthesis;
    production
}

/// The efficiency of each step, in percent.
fn measure_efficiencies(mut sea: Sea, seconds: u64) -> [f64; LEVEL_COUNT - 1] {
    sea.run(seconds * SECOND);
    let production = compute_level_production(&sea);
    std::array::from_fn(|level| 100.0 * production[level + 1] / production[level])
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 900), (4, 1200));
    let reef = support::load_preset("reef");
    // The same web with no loss in digestion, and a share of the plankton that leaves the
    // populations about as they were.
    let mut control = reef.clone();
    for species in control.species.values_mut() {
        species.graze = species.graze.map(|rate| rate * species.assimilation.unwrap_or(1.0));
        species.assimilation = None;
    }
    control
        .relationships
        .iter_mut()
        .filter(|relationship| relationship.time.is_some())
        .for_each(|relationship| relationship.gain = Some(1.0));
    control.plankton.iter_mut().for_each(|plankton| {
        plankton.richness *= reef.species["sardine"].assimilation.unwrap_or(1.0)
    });
    let [efficiencies, control_efficiencies] = [&reef, &control].map(|scenario| {
        let runs = support::map_seeds(scenario, seeds, |sea| measure_efficiencies(sea, seconds));
        [0, 1, 2].map(|step| Vec::from_iter(runs.iter().map(|run| run[step])))
    });
    let format_steps = |steps: &[Vec<f64>; 3]| {
        steps.each_ref().map(|values| support::format_mean_and_range(values, 1)).join(", ")
    };
    let compute_product =
        |steps: &[Vec<f64>; 3]| steps.iter().map(|values| support::mean(values)).product::<f64>();
    let create_series = |name, colour, steps: &[Vec<f64>; 3]| {
        Series::measured(name, colour, [2.0, 3.0, 4.0].into_iter().zip(steps.clone()).collect())
    };
    ExperimentResult {
        title: "About a tenth of production passes up each level",
        seeds,
        checks: vec![
            Check {
                expected: "5% to 20% at each step of the reef",
                measured: format_steps(&efficiencies),
                passes: efficiencies
                    .iter()
                    .all(|values| (5.0..=20.0).contains(&support::mean(values))),
            },
            Check {
                expected: "more reaches the fourth level when no food is wasted",
                measured: format_steps(&control_efficiencies),
                passes: compute_product(&control_efficiencies) > compute_product(&efficiencies),
            },
        ],
        panels: vec![Panel {
            title: format!("Mean and range of {seeds} seeds"),
            axes: ["Trophic level", "Production (% of the level below)"],
            series: vec![
                create_series("The reef", BLUE, &efficiencies),
                create_series("With no food wasted", VERMILION, &control_efficiencies),
            ],
        }],
    }
}
