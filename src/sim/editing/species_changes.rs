//! Applies changes to the species' components, with the validation of any other edit.

use bevy::app::App;
use bevy::ecs::prelude::*;

use super::error::CommandError;
use super::scenario_change::{PendingHeightfield, apply_scenario};
use crate::scenario::{Relationship, Scenario};
use crate::sim::components::{ActiveScenario, Relationships, SpeciesId, SpeciesParams};
use crate::sim::lifecycle::write_species_entities;
use crate::sim::schedule::{Tick, TickSet};

/// Why the latest change to a [`SpeciesParams`] or a [`Relationships`] was reverted. `None` if it
/// was applied.
#[derive(Resource, Default)]
pub struct SpeciesChangeError(pub Option<CommandError>);

pub fn editing_plugin(app: &mut App) {
    let system = || apply_species_changes.run_if(has_species_changes);
    app.init_resource::<PendingHeightfield>().init_resource::<SpeciesChangeError>().add_systems(
        Tick,
        (system().in_set(TickSet::ApplyEdits), system().in_set(TickSet::CommitEdits)),
    );
}

type IsChanged = Or<(Changed<SpeciesParams>, Changed<Relationships>)>;

fn has_species_changes(changed: Query<(), IsChanged>) -> bool {
    !changed.is_empty()
}

/// Does nothing if the components equal the [`ActiveScenario`].
pub fn apply_species_changes(world: &mut World) {
    let Some(scenario) = read_changed_scenario(world) else { return };
    let result = apply_scenario(world, scenario, None);
    // Reverts a rejected change, and corrects a relationship's `actor`.
    write_species_entities(world);
    world.insert_resource(SpeciesChangeError(result.err()));
}

/// The active scenario with the components' values, or `None` if they are the same.
fn read_changed_scenario(world: &mut World) -> Option<Scenario> {
    let active = world.resource::<ActiveScenario>().0.clone();
    let mut query = world.query::<(&SpeciesId, &SpeciesParams, &Relationships)>();
    let mut changed: Option<Scenario> = None;
    for (id, params, relationships) in query.iter(world).sort_by_key::<&SpeciesId, _>(|id| id.0) {
        let Some((name, active_params)) = active.species.get_index(id.index()) else { continue };
        let has_actor = |relationship: &Relationship| relationship.actor == *name;
        let active_relationships =
            active.relationships.iter().filter(|relationship| has_actor(relationship));
        if params.0 == *active_params && relationships.iter().eq(active_relationships) {
            continue;
        }
        let scenario = changed.get_or_insert_with(|| Scenario::clone(&active));
        scenario.species[id.index()] = params.0.clone();
        // Each replaces one of the species' old relationships, so that the others keep their order.
        let mut replacements = relationships
            .iter()
            .map(|relationship| Relationship { actor: name.clone(), ..relationship.clone() });
        scenario.relationships.retain_mut(|old| {
            !has_actor(old) || replacements.next().map(|new| *old = new).is_some()
        });
        scenario.relationships.extend(replacements);
    }
    changed
}
