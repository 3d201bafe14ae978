use bevy::app::App;
use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;

use super::hooks::{
    AnimalInitializer, DeathHook, InitReason, LifecycleHooks, ScenarioHook, SpawnKind,
};
use super::saved_state::{SavedComponent, SavedResource, SectionRegistry};
use super::spawn::run_initializers;
use crate::sim::components::{AnimalId, SpeciesId};

/// The registrations of a mechanism's plugin, other than its systems. They work before or after
/// `SeaPlugin` is added.
pub trait MechanismAppExt {
    /// Runs `initializer` on each animal that is spawned, restored, or reconfigured by an edit. It
    /// runs at once on any animals that exist already.
    fn add_animal_initializer(&mut self, initializer: AnimalInitializer) -> &mut Self;

    /// Runs `hook` on each dead animal just before it is despawned, in no particular order.
    fn add_death_hook(&mut self, hook: DeathHook) -> &mut Self;

    /// Runs `hook` whenever the scenario of the running sea changes.
    fn add_scenario_hook(&mut self, hook: ScenarioHook) -> &mut Self;

    /// Includes `C` in snapshots and in the state hash. Panics if its tag is in use.
    fn save_component<C: SavedComponent>(&mut self) -> &mut Self;

    /// Includes `R` in snapshots and in the state hash. Panics if its tag is in use.
    fn save_resource<R: SavedResource<Mutability = Mutable>>(&mut self) -> &mut Self;
}

impl MechanismAppExt for App {
    fn add_animal_initializer(&mut self, initializer: AnimalInitializer) -> &mut Self {
        let world = self.world_mut();
        world.get_resource_or_init::<LifecycleHooks>().initializers.push(initializer);
        let mut query = world.query::<(Entity, &AnimalId, &SpeciesId)>();
        let animals = query
            .iter(world)
            .map(|(entity, &id, &species)| (entity, id, species, SpawnKind::Initial));
        let mut animals: Vec<_> = animals.collect();
        if !animals.is_empty() {
            animals.sort_unstable_by_key(|&(_, id, ..)| id);
            run_initializers(world, &[initializer], animals.into_iter(), InitReason::Spawn);
        }
        self
    }

    fn add_death_hook(&mut self, hook: DeathHook) -> &mut Self {
        self.world_mut().get_resource_or_init::<LifecycleHooks>().death_hooks.push(hook);
        self
    }

    fn add_scenario_hook(&mut self, hook: ScenarioHook) -> &mut Self {
        self.world_mut().get_resource_or_init::<LifecycleHooks>().scenario_hooks.push(hook);
        self
    }

    fn save_component<C: SavedComponent>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<SectionRegistry>().add_component::<C>();
        self
    }

    fn save_resource<R: SavedResource<Mutability = Mutable>>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<SectionRegistry>().add_resource::<R>();
        self
    }
}
