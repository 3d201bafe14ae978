//! Keeps the open world in a slot of the [`AutosaveStore`], so that it survives any ending.

mod autosaver; // when to write
mod slot;
mod store;

pub(super) use autosaver::{Autosaver, Change};
pub(super) use slot::WorldCopy;
pub use store::{AutosaveEntry, AutosaveStore, Summary};
