//! The data that all mechanisms share. It has no systems.

mod animal;
mod census;
mod exposure;
mod genome;
mod rng;
mod species;
mod species_table;
mod view_cone;

pub use animal::{
    AnimalBundle, AnimalId, AnimalIdAllocator, OptionalSystems, Position, SpeciesId, Velocity,
    has_optional_components,
};
pub use census::{Cause, Census, MAX_COUNTER, Tally};
pub use exposure::{ExposureEvent, ExposureKind, ExposureTimers, MAX_EXPOSURE, increment_per_tick};
pub use genome::{Genome, TraitValues};
pub use rng::{AnimalRng, RngStream, Seed};
pub use species::{ActiveScenario, Relationships, SpeciesParams, find_species_id};
pub use species_table::{ResolvedRelationship, SpeciesEntry, SpeciesTable};
pub use view_cone::ViewCone;
