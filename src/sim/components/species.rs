//! The scenario of a running sea, and the components of its species' entities.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::prelude::{Deref, DerefMut};

use super::animal::SpeciesId;
use crate::scenario::{Relationship, Scenario, Species};

/// The scenario that the sea started from, with every edit since.
#[derive(Resource, Deref)]
pub struct ActiveScenario(pub(crate) Arc<Scenario>);

/// The keys of a species' table in the scenario. A change takes effect in the next tick.
#[derive(Component, Clone, PartialEq, Deref, DerefMut)]
pub struct SpeciesParams(pub Species);

/// The relationships in which a species is the actor, regardless of their `actor` field. A change
/// takes effect in the next tick. Bevy's own relationships are one-to-many, and a food web is not.
#[derive(Component, Clone, PartialEq, Deref, DerefMut)]
pub struct Relationships(pub Vec<Relationship>);

/// `None` if `scenario` has no species called `name`.
pub fn find_species_id(scenario: &Scenario, name: &str) -> Option<SpeciesId> {
    scenario.species.get_index_of(name).map(|index| SpeciesId(index as u16))
}
