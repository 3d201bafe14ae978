//! Changes to a scenario, from the editors and from the command line.

mod event_check;
mod operation;
mod settings;
mod templates;
mod total;

pub use operation::Edit;
