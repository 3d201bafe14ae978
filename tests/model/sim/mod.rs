//! The simulation, one file for each behaviour.

mod all_pairs;
mod barriers;
mod breeding;
mod commands;
mod containment;
mod determinism;
mod ecology;
mod fairness;
mod founders;
mod library;
mod plugins;
mod property_tests;
mod reference;
mod relationships;
mod species_components;
mod state_hash;
mod symmetry;
mod terrain_avoidance;
mod timers;
