//! Reserves, metabolism and photosynthesis, and the totals of their flows, in fixed point.

mod bleaching;
mod counters;
mod fixed;
mod flows;
mod foraging;
mod ledger;
mod metabolism;
mod photosynthesis;
mod reserve;

pub use bleaching::{Bleaching, bleaching_plugin};
pub use counters::EnergyCounters;
pub use fixed::{FixedEnergy, fixed_to_f64, scale_fixed, to_fixed};
pub use flows::{EnergyFlows, SpeciesFlows};
pub use foraging::ForagingRequests;
pub use ledger::{EnergyLedger, Forage};
pub use metabolism::{compute_metabolic_rate, metabolism_plugin, metabolize};
pub use photosynthesis::{photosynthesis_plugin, photosynthesize};
pub use reserve::{Energy, energy_plugin};
