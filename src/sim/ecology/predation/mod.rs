//! Hunting, and the transfer of energy from prey.

mod detection;
mod feeding;
mod hunting;

pub use feeding::predation_plugin;
pub use hunting::{Hunter, hunting_plugin};
