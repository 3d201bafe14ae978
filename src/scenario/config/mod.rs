//! The tables of the file, each as a serde struct followed by its schema. The order of a struct's
//! fields is part of the state hash and of saved files.

mod animal;
mod detritus;
mod event;
mod fishing;
mod gene;
mod limits;
mod look;
mod numbers;
mod plankton;
mod relationship;
mod scenario;
mod sculpting;
mod species;
mod terrain;
mod world;

pub use animal::PlacedAnimal;
pub use detritus::Detritus;
pub use event::TimedEvent;
pub use fishing::{Fishery, Reserve};
pub use gene::{Gene, HeritableTrait};
pub use limits::{MAX_ANIMALS, MAX_SEED, MAX_SIDE, MAX_SPECIES, MAX_SPEED};
pub use look::{Body, Colour, InvalidColour, Look, PALETTE, Pattern, Tail};
pub use plankton::Plankton;
pub use relationship::{Kind, Relationship};
pub use scenario::{Scale, Scenario, TABLE_SCHEMAS};
pub use sculpting::{BrushKind, Stroke};
pub use species::{Habitat, Species};
pub use terrain::{Import, Terrain};
pub use world::{Boundary, World};
