use std::time::Duration;

use serde_json::Value;

use crate::cli::error::CliError;
use crate::sim::Sea;
use crate::terrain::Heightmap;

/// Is called during `shoal run`. Its error ends the run.
pub trait TickObserver {
    /// Follows each batch of ticks. `tick_time` is the batch's mean.
    fn on_ticks(&mut self, sea: &mut Sea, tick_time: Duration) -> Result<(), CliError>;

    /// Follows the last tick.
    fn finish(&mut self, sea: &mut Sea) -> Result<ObserverSummary, CliError>;

    /// Writes its own output file, if it has one, after `finish`.
    fn write_output(&self) -> Result<(), CliError>;
}

/// An observer's part of the summary of `shoal run`.
pub struct ObserverSummary {
    pub description: String,
    pub json_key: &'static str,
    pub metrics: Value,
}

/// The heights of `shoal terrain`, and their generator's part of the summary.
pub struct TerrainResult {
    pub heightmap: Heightmap,
    pub elapsed: Duration,
    pub description: String,
    pub metrics: Vec<(&'static str, Value)>,
}
