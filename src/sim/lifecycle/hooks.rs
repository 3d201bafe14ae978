//! The functions that each mechanism registers for an animal's creation and death, and for an edit.

use bevy::ecs::prelude::*;

use crate::scenario::{Scenario, Species};
use crate::sim::components::{AnimalId, Cause, Seed, SpeciesEntry, SpeciesId};

/// How an animal enters the sea, which decides its age, size and energy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpawnKind {
    /// A member of an established population, and so of a random age.
    Initial,
    /// Placed by the user. `age` defaults to `maturity`, and `fullness` to 0.75.
    Placed { age: Option<f32>, fullness: Option<f32> },
    /// Born, with `energy` from `parent` in units of 2^-32. A sprout has no `mate`. Both are alive
    /// while the initializers run.
    Born { energy: u64, parent: Entity, mate: Option<Entity> },
}

/// Why an animal's components are being initialized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitReason {
    Spawn,
    /// The animal is in a snapshot, whose sections are restored next.
    Restore,
    /// An edit changed its species' keys or the relationships, and it still has its components.
    Reconfigure {
        /// Whether the keys that determine its age, size and energy capacity are unchanged.
        keeps_body: bool,
    },
}

/// The argument of an animal initializer.
pub struct AnimalInit<'a> {
    pub entity: EntityWorldMut<'a>,
    pub id: AnimalId,
    pub kind: SpawnKind,
    pub reason: InitReason,
    /// The keys of its species.
    pub params: &'a Species,
    pub(crate) entry: &'a SpeciesEntry,
    pub(crate) seed: Seed,
    pub(crate) tick: u64,
}

impl AnimalInit<'_> {
    /// Inserts `component`. If it is `None`, removes the `C` that the animal had before an edit.
    pub fn set<C: Component>(&mut self, component: Option<C>) {
        if let Some(component) = component {
            self.entity.insert(component);
        } else if matches!(self.reason, InitReason::Reconfigure { .. }) {
            self.entity.remove::<C>();
        }
    }

    pub(crate) fn keeps_body(&self) -> bool {
        self.reason == InitReason::Reconfigure { keeps_body: true }
    }
}

/// The argument of a scenario hook, which runs when the resources already describe `after`, and
/// before the animals are reconfigured.
pub struct ScenarioChange<'a> {
    pub before: &'a Scenario,
    pub after: &'a Scenario,
    pub is_same_seabed: bool,
    /// Whether a species was removed or has another [`SpeciesId`].
    pub are_species_reindexed: bool,
    /// The id in `after` of each species of `before`. `None` if it was removed.
    pub new_species_ids: &'a [Option<SpeciesId>],
}

pub type AnimalInitializer = fn(&mut AnimalInit);
pub type DeathHook = fn(&mut EntityWorldMut, Cause);
pub type ScenarioHook = fn(&mut World, &ScenarioChange);

/// Each list runs in order of registration.
#[derive(Resource, Default)]
pub struct LifecycleHooks {
    pub initializers: Vec<AnimalInitializer>,
    pub death_hooks: Vec<DeathHook>,
    pub scenario_hooks: Vec<ScenarioHook>,
}

pub fn run_scenario_hooks(world: &mut World, change: &ScenarioChange) {
    for hook in world.resource::<LifecycleHooks>().scenario_hooks.clone() {
        hook(world, change);
    }
}
