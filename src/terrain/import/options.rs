use serde::{Deserialize, Serialize};

/// How to interpret a grid's values. The fields are the scenario's `terrain` keys of the same
/// names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportOptions {
    /// Overrides the direction that the file declares.
    pub positive: Option<Direction>,
    pub missing: Option<MissingCells>,
    /// The elevation of the water's surface above the file's zero, in metres.
    pub sea_level: f64,
}

/// The direction in which a grid's values increase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// The values are elevations
    Up,
    /// The values are depths
    Down,
}

/// What a blank area of a grid becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum MissingCells {
    /// Ground above sea level
    Land,
    /// Heights interpolated from the area's boundary
    Fill,
}
