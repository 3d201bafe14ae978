//! Many runs of one scenario: every combination of some keys' values, for each of several seeds.
//! `docs/sweeps.md` describes the files.

mod axis; // one varied key and its values
mod census_row; // the counts at one tick
mod error;
mod executor; // validates and executes the runs
mod manifest; // the inputs that determine the rows, and the indexing of runs
mod plot; // a metric against the varied keys
mod results; // the resumable CSV files
mod run_index; // the byte offset of each run in a CSV file
mod run_result; // one run's metrics, as a row
mod shard; // a subset of the runs
mod shard_set; // merging the shards' files
mod sidecar; // the files beside the results, and their lock

pub use axis::{Axis, AxisError};
pub use census_row::CensusRow;
pub use error::SweepError;
pub use executor::Sweep;
pub use manifest::{ManifestError, SweepManifest};
pub use plot::{Plot, PlotError};
pub use results::Results;
pub use shard::{MAX_RUNS, Shard, ShardError};
pub use shard_set::{ShardIndexes, ShardSet};
