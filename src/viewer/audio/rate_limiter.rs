//! Selects the cues to play, with a minimum interval for each kind.

use std::time::Duration;

use super::synth::Cue;
use crate::sim::{Cause, Census};

#[derive(Default)]
pub struct CueRateLimiter {
    states: [CueState; Cue::ALL.len()],
}

#[derive(Default)]
struct CueState {
    last_event_count: u64,
    next_allowed_time: Duration,
}

impl CueRateLimiter {
    /// Returns the cues for the events since the last call. `now` is from any monotonic clock.
    pub fn poll_cues(&mut self, census: &Census, now: Duration) -> Vec<Cue> {
        let mut cues = Vec::new();
        for (cue, state) in Cue::ALL.into_iter().zip(&mut self.states) {
            let tallies = census.species.iter();
            let (event_count, interval_ms): (u64, _) = match cue {
                Cue::Spawn => (tallies.map(|tally| tally.added).sum(), 90),
                Cue::Birth => (tallies.map(|tally| tally.born).sum(), 1700),
                Cue::Kill => (tallies.map(|tally| tally.died(Cause::Predation)).sum(), 1100),
            };
            let previous_count = std::mem::replace(&mut state.last_event_count, event_count);
            if event_count > previous_count && now >= state.next_allowed_time {
                // Without jitter, frequent events would sound periodic.
                let jitter_ms = interval_ms * (event_count % 7) / 7;
                state.next_allowed_time = now + Duration::from_millis(interval_ms + jitter_ms);
                cues.push(cue);
            }
        }
        cues
    }
}
