use bevy::ecs::archetype::{Archetype, Archetypes};
use bevy::ecs::component::ComponentIdFor;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use bevy::prelude::Deref;

/// Allocated in order of spawning and never reused. It is the sort key wherever the order must not
/// depend on threads.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deref)]
pub struct AnimalId(pub(crate) u64);

/// A species' index in the scenario. Both the species' entity and its animals have it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeciesId(pub(crate) u16);

impl SpeciesId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// In metres. It changes in every tick, unseen by Bevy's change detection, as `Velocity` does.
#[derive(Component, Clone, Copy, Deref)]
pub struct Position(pub(crate) Vec3);

/// In metres a second.
#[derive(Component, Clone, Copy, Deref)]
pub struct Velocity(pub(crate) Vec3);

/// The components that every animal has.
pub type AnimalBundle = (AnimalId, SpeciesId, Position, Velocity);
const ANIMAL_BUNDLE_LENGTH: usize = 4;

/// The built-in systems that act only on animals with a component outside [`AnimalBundle`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionalSystems;

/// The run condition of [`OptionalSystems`], whose empty runs would cost 10% of a small sea's tick.
pub fn has_optional_components(archetypes: &Archetypes, id: ComponentIdFor<AnimalId>) -> bool {
    let is_extended_animal = |archetype: &Archetype| {
        archetype.component_count() > ANIMAL_BUNDLE_LENGTH && archetype.contains(id.get())
    };
    archetypes.iter().any(is_extended_animal)
}

/// Holds the next unused id.
#[derive(Resource, Default)]
pub struct AnimalIdAllocator(pub u64);

impl AnimalIdAllocator {
    pub fn allocate(&mut self) -> AnimalId {
        self.0 += 1;
        AnimalId(self.0 - 1)
    }
}
