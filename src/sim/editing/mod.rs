//! Changes to a running sea.

mod command;
mod error;
mod event_changes;
mod scenario_change;
mod species_changes;
mod timed_events;

pub use command::Command;
pub use error::CommandError;
pub use event_changes::{event_changes_plugin, revert_event_changes};
pub use scenario_change::PendingHeightfield;
pub use species_changes::{SpeciesChangeError, editing_plugin};
pub use timed_events::{EventLog, EventRecord, apply_due_events, timed_events_plugin};
