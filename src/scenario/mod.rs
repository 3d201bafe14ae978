//! The scenario file: its keys, their validation, and edits. `docs/scenario.md` is the reference.

mod characters;
mod command_line;
mod config;
mod edit;
mod error;
mod format;
mod lookup;
pub mod presets;
pub mod schema;
mod sea_command;
mod setting;
mod suggestion;
mod validate;

pub use command_line::{TextCommandError, parse_command_line};
pub use config::{
    Body, Boundary, BrushKind, Colour, Detritus, Fishery, Gene, Habitat, HeritableTrait, Import,
    InvalidColour, Kind, Look, MAX_ANIMALS, MAX_SEED, MAX_SIDE, MAX_SPECIES, MAX_SPEED, PALETTE,
    Pattern, PlacedAnimal, Plankton, Relationship, Reserve, Scale, Scenario, Species, Stroke,
    TABLE_SCHEMAS, Tail, Terrain, TimedEvent, World,
};
pub use edit::Edit;
pub use error::{ScenarioError, ValidationError};
pub use format::Source;
pub(crate) use presets::embed;
pub use schema::to_toml_table;
pub use sea_command::SeaCommand;
pub use setting::Setting;
pub use suggestion::suggest_name;
