use bevy::app::App;
use bevy::ecs::prelude::*;

use super::despawn::{Dying, despawn_dead};
use super::hooks::LifecycleHooks;
use super::removal_log::clear_removal_log;
use super::saved_state::SectionRegistry;
use super::species_entities::write_species_entities;
use crate::sim::components::{
    ActiveScenario, AnimalIdAllocator, Census, OptionalSystems, Seed, has_optional_components,
};
use crate::sim::schedule::{Clock, Tick, TickSet};

/// Creates the species and an empty census from the [`ActiveScenario`], and ends each tick.
pub fn lifecycle_plugin(app: &mut App) {
    let scenario = app.world().resource::<ActiveScenario>().0.clone();
    app.insert_resource(Census::new(scenario.species.len()))
        .insert_resource(Seed(scenario.seed))
        .init_resource::<AnimalIdAllocator>()
        .init_resource::<Dying>()
        .init_resource::<LifecycleHooks>()
        .init_resource::<SectionRegistry>()
        .configure_sets(Tick, OptionalSystems.run_if(has_optional_components))
        .add_systems(
            Tick,
            (despawn_dead.in_set(TickSet::Despawn), finish_tick.in_set(TickSet::Finish)),
        );
    write_species_entities(app.world_mut());
}

fn finish_tick(world: &mut World) {
    world.resource_mut::<Clock>().0 += 1;
    clear_removal_log(world);
}
