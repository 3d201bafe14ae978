//! The serialized state of a sea, from which a run resumes deterministically.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::animals_section::{AnimalsSection, sort_animals_by_id};
use super::sections::{RestoreError, join_sections, split_sections};
use crate::scenario::Scenario;
use crate::sim::components::ActiveScenario;
use crate::sim::lifecycle::{ANIMALS_TAG, CATCHES_TAG, SectionRegistry, encode_value};

#[derive(PartialEq)]
pub struct Snapshot {
    /// The seabed is derived from this.
    pub scenario: Arc<Scenario>,
    /// A tagged section for each mechanism that has state.
    pub state: Vec<u8>,
}

/// The state as of the latest tick or command.
pub fn take_snapshot(world: &World) -> Snapshot {
    let animals = sort_animals_by_id(world);
    let section = AnimalsSection::save(world, &animals);
    let mut sections = BTreeMap::from([(ANIMALS_TAG, encode_value(&section))]);
    if section.catch_counts.iter().any(|&count| count > 0) {
        sections.insert(CATCHES_TAG, encode_value(&section.catch_counts));
    }
    drop(section);
    for (&tag, codec) in &world.resource::<SectionRegistry>().0 {
        sections.extend((codec.save)(world, &animals).map(|bytes| (tag, bytes)));
    }
    Snapshot {
        scenario: world.resource::<ActiveScenario>().0.clone(),
        state: join_sections(&sections),
    }
}

/// A snapshot whose animals are valid, and whose other sections are not yet decoded.
pub struct DecodedSnapshot<'a> {
    animals: AnimalsSection,
    sections: BTreeMap<&'a str, &'a [u8]>,
}

impl<'a> DecodedSnapshot<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Result<Self, RestoreError> {
        let mut sections = split_sections(&snapshot.state)?;
        let bytes = sections
            .remove(ANIMALS_TAG)
            .ok_or_else(|| RestoreError::Malformed(format!("it has no section {ANIMALS_TAG:?}")))?;
        let animals =
            AnimalsSection::decode(bytes, sections.remove(CATCHES_TAG), &snapshot.scenario)
                .map_err(|cause| RestoreError::InvalidSection { tag: ANIMALS_TAG, cause })?;
        Ok(Self { animals, sections })
    }

    pub fn ticks(&self) -> u64 {
        self.animals.ticks
    }

    /// `world` must have the snapshot's scenario and clock, its plugins, and no animals.
    pub fn restore(self, world: &mut World) -> Result<(), RestoreError> {
        let registry = world.resource::<SectionRegistry>().clone().0;
        if let Some(&tag) = self.sections.keys().find(|&&tag| !registry.contains_key(tag)) {
            return Err(RestoreError::MissingPlugin(tag.to_owned()));
        }
        let animals = self.animals.restore(world);
        for (tag, codec) in registry {
            (codec.restore)(world, &animals, self.sections.get(tag).copied())
                .map_err(|cause| RestoreError::InvalidSection { tag, cause })?;
        }
        Ok(())
    }
}
