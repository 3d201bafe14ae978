//! The living presets last: after an hour every species is still there and has bred, and on the
//! reef after three.

use shoal::scenario::Scenario;
use shoal::sim::Sea;

use crate::support::{self, Check, ExperimentResult, RunLength};

/// A run up to some time.
#[derive(Clone)]
struct Outcome {
    /// By species: whether it is alive and has bred, and its least and its greatest count so far.
    species: Vec<(bool, (f64, f64))>,
}

impl Outcome {
    /// Runs `sea` for `seconds`, which continue the `previous` outcome.
    fn record(sea: &mut Sea, seconds: usize, previous: Option<&Self>) -> Self {
        let counts = support::record_all_counts(sea, seconds);
        let species = sea.census().species.iter().zip(counts).enumerate().map(
            |(index, (tally, mut counts))| {
                counts.extend(
                    previous
                        .iter()
                        .flat_map(|previous| <[f64; 2]>::from(previous.species[index].1)),
                );
                (tally.alive() > 0 && tally.born > 0, support::min_max(counts))
            },
        );
        Self { species: species.collect() }
    }
}

/// `min_percent` of the `outcomes` must have every species.
fn check_outcomes(
    (name, preset): (&str, &Scenario),
    outcomes: &[Outcome],
    expected: &'static str,
    min_percent: usize,
) -> Check {
    let has_all_species = |outcome: &&Outcome| outcome.species.iter().all(|species| species.0);
    let success_count = outcomes.iter().filter(has_all_species).count();
    let mut measured = format!("{name}, {success_count} of {} seeds", outcomes.len());
    for (index, name) in preset.species.keys().enumerate() {
        let species = outcomes.iter().map(|outcome| outcome.species[index]);
        let (min, max) =
            support::min_max(species.clone().flat_map(|(_, range)| <[f64; 2]>::from(range)));
        let persisted_count = species.filter(|species| species.0).count();
        measured +=
            &format!("\n    {name}: lasted in {persisted_count}, from {min} to {max} alive");
    }
    Check { expected, measured, passes: 100 * success_count >= min_percent * outcomes.len() }
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = run_length.select((1, 600), (20, 3600));
    let mut checks = Vec::new();
    for name in support::select_living_presets() {
        let preset = support::load_preset(name);
        let runs = support::map_seeds(&preset, seeds, |mut sea| {
            let first_hour = Outcome::record(&mut sea, seconds, None);
            let is_long = name == "reef" && run_length.select(false, sea.scenario().seed % 2 == 1);
            let long = is_long.then(|| Outcome::record(&mut sea, 2 * seconds, Some(&first_hour)));
            let counts = Vec::from_iter(sea.census().species.iter().map(|tally| tally.alive()));
            eprintln!("{name}, seed {}: ends with {counts:?}", sea.scenario().seed);
            (first_hour, long)
        });
        let (outcomes, long_outcomes): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        let expected = "every species is there and has bred, in 18 seeds of 20";
        checks.push(check_outcomes((name, &preset), &outcomes, expected, 90));
        let long_outcomes = Vec::from_iter(long_outcomes.into_iter().flatten());
        if !long_outcomes.is_empty() {
            let expected = "and after three hours in 8 of the 10 odd seeds";
            checks.push(check_outcomes((name, &preset), &long_outcomes, expected, 80));
        }
    }
    ExperimentResult { title: "The living presets last", seeds, checks, panels: Vec::new() }
}
