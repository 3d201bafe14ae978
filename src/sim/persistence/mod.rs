//! Snapshots, the state hash, and the reader of earlier formats.

mod animals_section;
mod legacy;
mod sections;
mod snapshot;
mod state_hash;

pub use animals_section::sort_animals_by_id;
pub use legacy::convert_legacy_state;
pub use sections::RestoreError;
pub use snapshot::{DecodedSnapshot, Snapshot, take_snapshot};
pub use state_hash::compute_state_hash;
