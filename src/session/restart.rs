//! The scenario that Restart, Seed and Total start from.

use crate::scenario::Scenario;
use crate::scenario::ScenarioError;

/// Remembers the counts before the last scaling, so that rounding errors do not accumulate.
#[derive(Clone, Default)]
pub struct CountScaling {
    unscaled_counts: Vec<u64>,
    scaled_counts: Vec<u64>,
}

fn list_counts(scenario: &Scenario) -> Vec<u64> {
    scenario.species.values().map(|species| species.count).collect()
}

impl CountScaling {
    /// Scales `scenario` to `total` animals. Counts that were edited since the last call replace
    /// the remembered ones.
    pub fn scale(&mut self, mut scenario: Scenario, total: u64) -> Result<Scenario, ScenarioError> {
        if total == scenario.total() {
            return Ok(scenario);
        }
        if list_counts(&scenario) == self.scaled_counts {
            for (species, &count) in scenario.species.values_mut().zip(&self.unscaled_counts) {
                species.count = count;
            }
        }
        let unscaled_counts = list_counts(&scenario);
        let scenario = scenario.with_total(total)?;
        *self = Self { unscaled_counts, scaled_counts: list_counts(&scenario) };
        Ok(scenario)
    }
}
