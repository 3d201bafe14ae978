use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::prelude::*;

use super::hooks::LifecycleHooks;
use crate::sim::components::{Cause, Census, Position, SpeciesId};

/// The animals that die before the next tick. An animal must not be despawned directly, or the
/// census would still count it.
#[derive(Resource, Default)]
pub struct Dying(EntityHashMap<Cause>);

impl Dying {
    /// An animal dies once, of the first cause that is added for it.
    pub fn add(&mut self, animal: Entity, cause: Cause) {
        self.0.entry(animal).or_insert(cause);
    }

    pub fn contains(&self, animal: Entity) -> bool {
        self.0.contains_key(&animal)
    }

    /// In no particular order.
    pub fn with_cause(&self, cause: Cause) -> impl Iterator<Item = Entity> {
        self.0
            .iter()
            .filter(move |(_, other_cause)| **other_cause == cause)
            .map(|(&animal, _)| animal)
    }
}

/// Despawns animals between ticks.
pub fn despawn_now(world: &mut World, animals: impl IntoIterator<Item = Entity>) {
    let mut dying = world.resource_mut::<Dying>();
    animals.into_iter().for_each(|animal| dying.add(animal, Cause::Removed));
    despawn_dead(world);
}

pub fn despawn_dead(world: &mut World) {
    let deaths = std::mem::take(&mut world.resource_mut::<Dying>().0);
    if deaths.is_empty() {
        return;
    }
    let hooks = world.resource::<LifecycleHooks>().death_hooks.clone();
    for (entity, cause) in deaths {
        let Ok(mut animal) = world.get_entity_mut(entity) else { continue };
        let Some(&species) = animal.get::<SpeciesId>().filter(|_| animal.contains::<Position>())
        else {
            continue;
        };
        hooks.iter().for_each(|hook| hook(&mut animal, cause));
        animal.despawn();
        world.resource_mut::<Census>().species[species.index()].record_death(cause);
    }
}
