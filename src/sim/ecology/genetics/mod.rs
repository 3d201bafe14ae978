//! Inheritance and parentage.

mod inheritance;
mod lineage;

pub use inheritance::inheritance_plugin;
pub use lineage::{Lineage, lineage_plugin};
