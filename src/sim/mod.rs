//! The simulation: a Bevy world of its own, and the schedule that is one tick of it.
//!
//! ```
//! use shoal::scenario::presets;
//! use shoal::sim::Sea;
//!
//! let scenario = presets::source("predation").unwrap().parse().unwrap();
//! let mut sea = Sea::new(&scenario).unwrap();
//! sea.run(30);
//! assert_eq!(sea.ticks(), 30);
//! ```
//!
//! [`SeaPlugin`] puts the same simulation into another app's world. Either takes further mechanisms
//! as plugins: see [`Step`], [`NeighbourQuery`] and [`MechanismAppExt`].
//!
//! Each module uses only those above it.

mod schedule; // the system sets, in the order of a tick

mod parallel; // threads and SIMD

mod components; // the data of animals and species

mod environment; // the water and the seabed

mod spatial; // the neighbour search

mod lifecycle; // spawning, despawning, and the registry of mechanism state

mod flocking; // the kernels and their accumulators

mod movement; // integration and avoidance

mod ecology; // a plugin for each mechanism

mod editing; // commands, and changes to the scenario

mod persistence; // snapshots and the state hash

mod inspection; // statistics, selection and render state

mod plugin; // the group of all of the above

mod extra_plugins; // other crates' mechanisms

mod sea; // that group in a headless app

mod factory; // a sea that replaces another

pub use bevy::math::Vec3;

pub use components::{
    ActiveScenario, AnimalId, Cause, Census, MAX_COUNTER, Position, Relationships, SpeciesId,
    SpeciesParams, Tally, TraitValues, Velocity, find_species_id,
};
pub use ecology::{
    Diet, EnergyBudget, SpeciesEnergy, compute_energy_budget, compute_species_energy, sum_plankton,
};
pub use editing::{Command, CommandError, EventRecord, SpeciesChangeError, revert_event_changes};
pub use environment::{Basin, Seabed};
pub use extra_plugins::ExtraPlugins;
pub(crate) use factory::SeaFactory;
pub use flocking::Steering;
pub use inspection::{
    Activity, AnimalDetails, AnimalInstance, AnimalState, AttachedInstance, CarcassInstance,
    FoodShortage, GeneStatistics, HabitatWarning, InspectedAnimal, LifecycleEvent,
    LifecycleEventKind, MissingHabitat, PlanktonSamples, RenderState, SpeciesStatistics,
    capture_render_state, check_carrying_capacity, check_habitats, compute_gene_statistics,
    compute_statistics, list_animals, select_animal, summarize_as_json,
};
pub use lifecycle::{
    AnimalInit, AnimalInitializer, AnimalLookup, DeathHook, Dying, InitReason, InvalidValue,
    MechanismAppExt, SavedComponent, SavedResource, ScenarioChange, ScenarioHook, SectionError,
    SpawnKind, check_range, find_animal_id,
};
pub use parallel::{Machine, SimdLevel};
pub use persistence::{
    RestoreError, Snapshot, compute_state_hash, convert_legacy_state, take_snapshot,
};
pub use plugin::SeaPlugin;
pub use schedule::{
    Clock, DT, SECOND, SLOW_STEP_SECONDS, SlowStep, Step, TICKS_PER_SECOND, Tick, TickSet,
};
pub use sea::Sea;
pub use spatial::{NeighbourQuery, NeighbourSearcher};
