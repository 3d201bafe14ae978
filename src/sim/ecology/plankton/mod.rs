//! The plankton field, and grazing on it.

mod field;
mod flow_noise;
mod grazing;

pub use field::{PlanktonField, grow_plankton, plankton_plugin};
pub use grazing::{graze, grazing_plugin};
