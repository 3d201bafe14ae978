//! Parasitism, commensalism and mutualism between individuals.

mod bonds;
mod effects;
mod riding;

pub use bonds::{Bond, bond_plugin};
pub use effects::{apply_shelter, symbiosis_plugin};
pub use riding::{Rider, riding_plugin};
