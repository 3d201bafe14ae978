//! A fingerprint of a sea's parameters and state.

use bevy::ecs::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::snapshot::take_snapshot;
use crate::scenario::{Fishery, Look, Relationship, Scenario, Species, TimedEvent};
use crate::sim::environment::Basin;

/// Covers everything that determines later ticks, and nothing that only names or draws it. It
/// hashes the serialized form, which does not depend on the pointer width.
pub fn compute_state_hash(world: &World) -> u64 {
    let (snapshot, mut hasher) = (take_snapshot(world), Xxh3::new());
    hasher.update(&serialize_parameters(&snapshot.scenario));
    hasher.update(&snapshot.state);
    if let Some(seabed) = &world.resource::<Basin>().seabed {
        hasher.update(&(seabed.field().row_count() as u64).to_le_bytes());
        hasher.update(bytemuck::cast_slice(seabed.field().heights()));
    }
    hasher.digest()
}

/// Replaces species names with indices, and omitted keys with their default values.
fn serialize_parameters(scenario: &Scenario) -> Vec<u8> {
    // Exhaustive, so that a new key cannot be left out. The animals' state covers `animals`, and
    // the seabed's heights cover `sculpting` and the rest of `terrain`.
    let Scenario {
        seed,
        world,
        terrain,
        plankton,
        detritus,
        species,
        relationships,
        fisheries,
        reserves,
        events,
        about: _,
        watch: _,
        chart: _,
        animals: _,
        sculpting: _,
    } = scenario;
    let format_index = |name: &str| format!("{:?}", species.get_index_of(name));
    let normalize_species = |parameters: &Species| Species {
        start_near: parameters.start_near.as_deref().map(format_index),
        space: Some(parameters.space()),
        mate_range: Some(parameters.mate_range()),
        look: Look::default(),
        ..parameters.clone()
    };
    let normalize_relationship = |relationship: &Relationship| Relationship {
        actor: format_index(&relationship.actor),
        target: format_index(&relationship.target),
        range: relationship.range.or(species.get(&relationship.target).map(|target| target.sight)),
        ..relationship.clone()
    };
    let normalize_fishery =
        |fishery: &Fishery| Fishery { species: format_index(&fishery.species), ..fishery.clone() };
    let normalize_event = |event: &TimedEvent| {
        let mut command = event.parse_command().ok()?;
        command.map_species(format_index);
        Some((event.time, command.to_string()))
    };
    let parameters = (
        seed,
        world,
        terrain.as_ref().map(|terrain| terrain.relief_in(world)),
        plankton,
        Vec::from_iter(species.values().map(normalize_species)),
        Vec::from_iter(relationships.iter().map(normalize_relationship)),
        detritus,
        Vec::from_iter(fisheries.iter().map(normalize_fishery)),
        reserves,
        Vec::from_iter(events.iter().map(normalize_event)),
    );
    postcard::to_vec(&parameters).expect("the parameters contain no map of unknown length")
}
