//! Spawning and despawning, and the registry of each mechanism's hooks and saved state.

mod app_ext;
mod despawn;
mod hooks;
mod placement;
mod plugin;
mod population;
mod removal_log;
mod saved_state;
mod spawn;
mod species_entities;

pub use app_ext::MechanismAppExt;
pub use despawn::{Dying, despawn_now};
pub use hooks::{
    AnimalInit, AnimalInitializer, DeathHook, InitReason, ScenarioChange, ScenarioHook, SpawnKind,
    run_scenario_hooks,
};
pub use placement::{
    Ball, draw_reachable_position, is_in_depth_range, project_to_habitat, sample_habitat_position,
    sample_position_near,
};
pub use plugin::lifecycle_plugin;
pub use population::{
    START_SPEED, create_spawn_requests, resolve_start_positions, sample_spawn_requests,
    spawn_initial_population,
};
pub use removal_log::{clear_removal_log, mark_updated_by_app};
pub use saved_state::{
    ANIMALS_TAG, AnimalLookup, CATCHES_TAG, InvalidValue, SavedComponent, SavedResource,
    SectionError, SectionRegistry, check_range, decode_value, encode_sparse, encode_value,
    find_animal_id, overwrite_component,
};
pub use spawn::{BirthQueue, SpawnRequest, initialize_animals, spawn_animals};
pub use species_entities::write_species_entities;
