//! Mating, and dispersal without a mate.

mod courtship;
mod dispersal;
mod fecundity;
mod mating;

pub use courtship::{Courtship, courtship_plugin};
pub use dispersal::dispersal_plugin;
pub use fecundity::fecundity_plugin;
pub use mating::{MatingQueue, mating_plugin};
