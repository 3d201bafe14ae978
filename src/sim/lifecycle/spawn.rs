use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec3;

use super::hooks::{AnimalInit, AnimalInitializer, InitReason, LifecycleHooks, SpawnKind};
use crate::sim::components::{
    AnimalBundle, AnimalId, AnimalIdAllocator, Census, Position, Seed, SpeciesId, SpeciesTable,
    Velocity,
};
use crate::sim::schedule::Clock;

/// An animal that is not yet in the world.
pub struct SpawnRequest {
    pub id: AnimalId,
    pub species: SpeciesId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub kind: SpawnKind,
}

/// Spawns and initializes animals. The caller updates the census.
pub fn spawn_animals(
    world: &mut World,
    requests: &[SpawnRequest],
    reason: InitReason,
) -> Vec<Entity> {
    let create_bundle = |request: &SpawnRequest| -> AnimalBundle {
        (request.id, request.species, Position(request.position), Velocity(request.velocity))
    };
    let entities: Vec<Entity> = world.spawn_batch(requests.iter().map(create_bundle)).collect();
    let animals = entities.iter().zip(requests);
    let animals =
        animals.map(|(&entity, request)| (entity, request.id, request.species, request.kind));
    initialize_animals(world, animals, reason);
    entities
}

/// An animal to initialize.
pub type InitTarget = (Entity, AnimalId, SpeciesId, SpawnKind);

/// Runs every mechanism's initializer on each of `animals`.
pub fn initialize_animals(
    world: &mut World,
    animals: impl Iterator<Item = InitTarget>,
    reason: InitReason,
) {
    let initializers = world.resource::<LifecycleHooks>().initializers.clone();
    run_initializers(world, &initializers, animals, reason);
}

/// Finishes one animal before the next, so that the intermediate archetypes stay small.
pub fn run_initializers(
    world: &mut World,
    initializers: &[AnimalInitializer],
    animals: impl Iterator<Item = InitTarget>,
    reason: InitReason,
) {
    let species_table = world.resource::<SpeciesTable>().clone();
    let (seed, tick) = (*world.resource::<Seed>(), world.resource::<Clock>().0);
    for (entity, id, species, kind) in animals {
        let (entity, entry) = (world.entity_mut(entity), species_table.entry(species));
        let params = &entry.params;
        let mut animal = AnimalInit { entity, id, kind, reason, params, entry, seed, tick };
        initializers.iter().for_each(|initialize| initialize(&mut animal));
    }
}

/// Counts births, and spawns them after the system that queued them.
#[derive(SystemParam)]
pub struct BirthQueue<'w, 's> {
    commands: Commands<'w, 's>,
    census: ResMut<'w, Census>,
    id_allocator: ResMut<'w, AnimalIdAllocator>,
}

impl BirthQueue<'_, '_> {
    /// Records a birth in the census and allocates its id. `None` if the sea holds `MAX_ANIMALS`.
    pub fn try_allocate_id(&mut self, species: SpeciesId) -> Option<AnimalId> {
        self.census.record_birth(species.index()).then(|| self.id_allocator.allocate())
    }

    pub fn queue_spawns(&mut self, births: Vec<SpawnRequest>) {
        if !births.is_empty() {
            self.commands.queue(move |world: &mut World| {
                spawn_animals(world, &births, InitReason::Spawn);
            });
        }
    }
}
