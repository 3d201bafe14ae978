//! A whole world as one file. `docs/saved-worlds.md` describes the format.
//!
//! The serialized types here never change. A new layout for a section takes a new tag.

mod chart_record;
mod chart_supplement;
mod container; // the header, and the sections of format 3
mod error;
mod heightmap_record;
mod legacy; // formats 1 and 2
mod lesson_record;
mod saved_world;

pub(super) use chart_record::ChartRecord;
pub(super) use chart_supplement::ChartSupplement;
pub use container::{EXTENSION, encode, from_bytes, is_world_file, read};
pub use error::{WorldFileError, WorldFileErrorKind};
pub use saved_world::SavedWorld;
