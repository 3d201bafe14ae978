//! Validates a scenario, whether it comes from a file, an option or an editor. The schema gives
//! each key's range. The rules here are those that involve several keys.

mod event;
mod fishery;
mod relationship;
mod scenario;
mod species;
mod table;
mod terrain;
