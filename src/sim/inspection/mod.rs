//! Read-only views of a sea, for the command line, charts and viewers.

mod animal_state;
mod carcasses;
mod events;
mod gene_statistics;
mod render_state;
mod selection;
mod statistics;
mod summary;
mod warnings;

pub use animal_state::{AnimalState, list_animals};
pub use carcasses::CarcassInstance;
pub use events::{LifecycleEvent, LifecycleEventKind, events_plugin};
pub use gene_statistics::{GeneStatistics, compute_gene_statistics};
pub use render_state::{
    AnimalInstance, AttachedInstance, PlanktonSamples, RenderState, capture_render_state,
};
pub use selection::{Activity, AnimalDetails, InspectedAnimal, select_animal, selection_plugin};
pub use statistics::{SpeciesStatistics, compute_statistics};
pub use summary::summarize_as_json;
pub use warnings::{
    FoodShortage, HabitatWarning, MissingHabitat, check_carrying_capacity, check_habitats,
};
