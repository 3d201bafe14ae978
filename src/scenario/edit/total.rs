use crate::scenario::config::{MAX_ANIMALS, Scenario};
use crate::scenario::error::ScenarioError;

impl Scenario {
    /// Scales the counts so that the sea starts with `total` animals. The `[[animals]]` stay,
    /// and so does one of each species that has a count, even if that makes more than `total`.
    pub fn with_total(mut self, total: u64) -> Result<Self, ScenarioError> {
        if !(1..=MAX_ANIMALS).contains(&total) {
            return Err(ScenarioError::TotalOutOfRange { total, max: MAX_ANIMALS });
        }
        let mut remaining_animals = total.saturating_sub(self.animals.len() as u64);
        let mut counts: Vec<&mut u64> =
            self.species.values_mut().map(|species| &mut species.count).collect();
        counts.retain(|count| **count > 0);
        if counts.is_empty() {
            return Err(ScenarioError::NoCountsToScale);
        }
        // The rarest go first, so that the commonest absorb the rounding.
        counts.sort();
        let mut remaining_weight: u64 = counts.iter().map(|count| **count).sum();
        for count in counts {
            let weight = *count;
            *count =
                ((remaining_animals * weight + remaining_weight / 2) / remaining_weight).max(1);
            remaining_animals = remaining_animals.saturating_sub(*count);
            remaining_weight -= weight;
        }
        Ok(self)
    }
}
