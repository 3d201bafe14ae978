//! Carcasses, the detritus that they become on the seabed, and scavenging on it.

mod field;
mod scavenging;

pub use field::{DetritusField, detritus_plugin};
pub use scavenging::scavenging_plugin;
