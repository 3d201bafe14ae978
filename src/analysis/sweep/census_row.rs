use crate::sim::{Census, SECOND, Tally};

/// Each species' count at one tick: a row of a sweep's series, or of `shoal run --census`.
pub struct CensusRow {
    tick: u64,
    counts: Vec<u64>,
}

impl CensusRow {
    pub fn new(tick: u64, census: &Census) -> Self {
        Self { tick, counts: census.species.iter().map(Tally::alive).collect() }
    }

    /// Whether `tick` gets a row: each whole second does, and so does the run's `last_tick`.
    pub fn is_due(tick: u64, last_tick: u64) -> bool {
        tick.is_multiple_of(SECOND) || tick == last_tick
    }

    /// The tick, the seconds, then the counts.
    pub fn to_cells(&self) -> Vec<String> {
        let time = [self.tick.to_string(), (self.tick as f64 / SECOND as f64).to_string()];
        time.into_iter().chain(self.counts.iter().map(u64::to_string)).collect()
    }
}
