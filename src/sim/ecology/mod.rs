//! Everything beyond flocking and movement. Each mechanism is a plugin, and an animal has its
//! component only if the animal's species has the key.
//!
//! Steering and exposure are updated in every tick. Physiology and target selection change slowly,
//! so their systems are in `SlowStep`.

mod detritus;
mod energy;
mod energy_budget;
mod fishing;
mod genetics;
mod growth;
mod life_history;
mod plankton;
mod predation;
mod pursuit;
mod reproduction;
mod schooling;
mod species_energy;
mod symbiosis;
mod timers;

pub use detritus::{DetritusField, detritus_plugin, scavenging_plugin};
pub use energy::{
    Bleaching, Energy, bleaching_plugin, energy_plugin, metabolism_plugin, photosynthesis_plugin,
};
pub use energy_budget::{
    EnergyBudget, compute_energy_budget, count_net_energy_change, sum_plankton,
};
pub use fishing::fishing_plugin;
pub use genetics::{Lineage, inheritance_plugin, lineage_plugin};
pub use growth::growth_plugin;
pub use life_history::{Age, MassFraction, ageing_plugin, compute_body_mass};
pub use plankton::{PlanktonField, grazing_plugin, plankton_plugin};
pub use predation::{Hunter, hunting_plugin, predation_plugin};
pub use pursuit::pursuit_plugin;
pub use reproduction::{
    Courtship, courtship_plugin, dispersal_plugin, fecundity_plugin, mating_plugin,
};
pub use schooling::{Alarm, alarm_plugin, steering_weights_plugin};
pub use species_energy::{Diet, SpeciesEnergy, compute_species_energy};
pub use symbiosis::{Bond, Rider, bond_plugin, riding_plugin, symbiosis_plugin};
pub use timers::timers_plugin;
