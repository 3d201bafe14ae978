use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The limit on a sweep's runs, and so on its shards.
pub const MAX_RUNS: u64 = 10_000_000;

/// Every `count`-th run. Interleaving spreads the slow combinations over all shards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1 to `count`.
    pub(super) ordinal: u64,
    pub(super) count: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("write I/N with I from 1 to N, such as 3/8")]
pub struct ShardError;

impl Shard {
    pub const WHOLE: Self = Self { ordinal: 1, count: 1 };

    pub fn contains(self, run: u64) -> bool {
        run % self.count + 1 == self.ordinal
    }

    /// The index of `run` among the runs of its shard.
    pub(super) fn local_index(self, run: u64) -> usize {
        (run / self.count) as usize
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let parse = |text: &str| text.trim().parse::<u64>().map_err(|_| ShardError);
        let (ordinal, count) = text.split_once('/').ok_or(ShardError)?;
        let (ordinal, count) = (parse(ordinal)?, parse(count)?);
        let is_valid = (1..=count).contains(&ordinal) && count <= MAX_RUNS;
        is_valid.then_some(Self { ordinal, count }).ok_or(ShardError)
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Self, ShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.ordinal, self.count)
    }
}
