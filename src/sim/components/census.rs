use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::scenario::MAX_ANIMALS;

/// An exclusive bound on clocks and counts. No run reaches it, and a sum of a few cannot overflow.
pub const MAX_COUNTER: u64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Predation,
    Parasitism,
    Starvation,
    OldAge,
    /// Erased by the user.
    Removed,
    Fishing,
}

impl Cause {
    pub const ALL: [Self; 6] = [
        Self::Predation,
        Self::Parasitism,
        Self::Starvation,
        Self::OldAge,
        Self::Removed,
        Self::Fishing,
    ];

    /// Every cause that is not human.
    pub const NATURAL: [Self; 4] =
        [Self::Predation, Self::Parasitism, Self::Starvation, Self::OldAge];

    pub fn name(self) -> &'static str {
        match self {
            Self::Predation => "predation",
            Self::Parasitism => "parasitism",
            Self::Starvation => "starvation",
            Self::OldAge => "old_age",
            Self::Removed => "removed",
            Self::Fishing => "fishing",
        }
    }
}

/// The arrival and death counts of one species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub initial: u64,
    pub born: u64,
    /// Spawned by the user.
    pub added: u64,
    pub(crate) died: [u64; Cause::ALL.len()],
}

impl Tally {
    /// `arrival_counts` are `initial`, `born` and `added`. `None` if the counts are inconsistent.
    pub fn from_counts(
        arrival_counts: [u64; 3],
        death_counts: impl IntoIterator<Item = (Cause, u64)>,
    ) -> Option<Self> {
        let [initial, born, added] = arrival_counts;
        let mut tally = Self { initial, born, added, ..Self::default() };
        for (cause, count) in death_counts {
            tally.died[cause as usize] = count;
        }
        tally.is_valid().then_some(tally)
    }

    pub fn died(&self, cause: Cause) -> u64 {
        self.died[cause as usize]
    }

    pub fn alive(&self) -> u64 {
        self.initial + self.born + self.added - self.died.iter().sum::<u64>()
    }

    /// Whether each count is below [`MAX_COUNTER`], and the deaths do not exceed the arrivals.
    pub fn is_valid(&self) -> bool {
        let arrivals = [self.initial, self.born, self.added];
        arrivals.iter().chain(&self.died).all(|&count| count < MAX_COUNTER)
            && self.died.iter().sum::<u64>() <= arrivals.iter().sum()
    }

    pub(crate) fn record_death(&mut self, cause: Cause) {
        self.died[cause as usize] += 1;
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// In the scenario's order.
    pub species: Vec<Tally>,
    /// The count of births rejected because the population was at `MAX_ANIMALS`.
    pub births_refused: u64,
}

impl Census {
    pub(crate) fn new(species_count: usize) -> Self {
        Self { species: vec![Tally::default(); species_count], births_refused: 0 }
    }

    /// Returns `false`, and counts a refused birth, if the sea holds `MAX_ANIMALS`.
    pub(crate) fn record_birth(&mut self, species: usize) -> bool {
        let has_capacity = self.alive() < MAX_ANIMALS;
        *if has_capacity { &mut self.species[species].born } else { &mut self.births_refused } += 1;
        has_capacity
    }

    pub fn alive(&self) -> u64 {
        self.species.iter().map(Tally::alive).sum()
    }
}
