//! A living preset recovers when a player doubles or halves any one species.
//!
//! The measure is the return time. Each seed's sea is copied, with one species doubled in one copy
//! and halved in the other, and both run until their counts have converged. The pairing cancels the
//! seabed, and a return time needs no baseline, which a cycling population does not have.

use shoal::sim::{Command, Sea, Snapshot};

use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

const WARM_UP_SECONDS: u64 = 60;
const TIMEOUT_SECONDS: usize = 1800;
/// Counts are averaged over windows of this length, so that a brief crossing is not a return.
const WINDOW_SECONDS: usize = 30;
/// The ratio of the two counts starts at 4. They have converged once it is below this.
const CONVERGED_RATIO: f64 = 1.5;

/// The return time in seconds. Infinite if any species dies out first, or at the timeout.
fn measure_return_time(snapshot: &Snapshot, species: &str) -> f64 {
    let mut seas = [2.0, 0.5].map(|factor| {
        let mut sea = Sea::resume(support::create_single_thread_machine(), snapshot)
            .expect("its own snapshot");
        let count = (support::count_alive(&sea, species) * factor).round() as u64;
        let command = Command::SetCount { species: species.to_owned(), count };
        sea.apply(&command).expect("a count within the limit");
        sea
    });
    for seconds in (WINDOW_SECONDS..=TIMEOUT_SECONDS).step_by(WINDOW_SECONDS) {
        let [doubled, halved] = seas
            .each_mut()
            .map(|sea| support::mean(&support::record_counts(sea, [species], WINDOW_SECONDS)[0]));
        if seas.iter().flat_map(|sea| &sea.census().species).any(|tally| tally.alive() == 0) {
            break;
        }
        if doubled < CONVERGED_RATIO * halved {
            return seconds as f64;
        }
    }
    f64::INFINITY
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, mut checks) = (run_length.select(1, 5), Vec::new());
    for name in run_length.select(vec!["open-ocean"], support::select_living_presets()) {
        let preset = support::load_preset(name);
        let times_by_seed = support::map_seeds(&preset, seeds, |mut sea| {
            sea.run(WARM_UP_SECONDS * SECOND);
            let snapshot = sea.snapshot();
            Vec::from_iter(preset.species.keys().map(|name| measure_return_time(&snapshot, name)))
        });
        let (mut measured, mut passes) = (name.to_owned(), true);
        for (species, name) in preset.species.keys().enumerate() {
            let mut times = Vec::from_iter(times_by_seed.iter().map(|times| times[species]));
            times.sort_by(f64::total_cmp);
            let return_count = times.iter().filter(|time| time.is_finite()).count() as u64;
            let (min, median, max) = (times[0], times[times.len() / 2], times[times.len() - 1]);
            measured += &format!(
                "\n    {name}: returned in {return_count}, after a median of {median} s ({min} to {max})"
            );
            passes &= 5 * return_count >= 4 * seeds;
        }
        let expected = "each species returns within 30 minutes with none lost, in 4 seeds of 5";
        checks.push(Check { expected, measured, passes });
    }
    ExperimentResult { title: "The living presets recover", seeds, checks, panels: Vec::new() }
}
