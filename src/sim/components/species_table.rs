//! A cache of the species' components, indexed by species and with names resolved to ids.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::animal::SpeciesId;
use super::exposure::increment_per_tick;
use super::species::{Relationships, SpeciesParams, find_species_id};
use super::view_cone::ViewCone;
use crate::scenario::{Kind, Relationship, Scenario, Species};

pub struct ResolvedRelationship {
    pub target: SpeciesId,
    pub range: f32,
    /// The increment of the target's timer per tick within `range`. Zero if it never kills.
    pub increment: u64,
    pub is_bond: bool,
    pub config: Relationship,
}

impl ResolvedRelationship {
    pub fn kills(&self, prey: SpeciesId) -> bool {
        self.target == prey && self.config.kind == Kind::Predation && self.increment > 0
    }
}

pub struct SpeciesEntry {
    pub params: Species,
    /// The relationships in which this species is the actor.
    pub relationships: Vec<ResolvedRelationship>,
    /// The species that can kill and eat it.
    pub predators: Vec<SpeciesId>,
    /// Whether any exposure timer of its animals can advance.
    pub has_timers: bool,
    /// `None` if it sees all round.
    pub view_cone: Option<ViewCone>,
}

impl SpeciesEntry {
    /// The relationships by which this species kills `prey`.
    pub fn lethal_relationships(
        &self,
        prey: SpeciesId,
    ) -> impl Iterator<Item = &ResolvedRelationship> {
        self.relationships.iter().filter(move |relationship| relationship.kills(prey))
    }
}

#[derive(Resource, Clone)]
pub struct SpeciesTable {
    entries: Arc<[SpeciesEntry]>,
    has_timers: bool,
}

impl SpeciesTable {
    /// `components` are in order of species id, and `scenario` resolves their names.
    pub fn new(scenario: &Scenario, components: &[(&SpeciesParams, &Relationships)]) -> Self {
        let create_entry = |&(params, relationships): &(&SpeciesParams, &Relationships)| {
            let resolve = |config: &Relationship| {
                let target = find_species_id(scenario, &config.target)?;
                Some(ResolvedRelationship {
                    target,
                    range: config.range.unwrap_or(components[target.index()].0.sight),
                    increment: config.time.map_or(0, increment_per_tick),
                    is_bond: config.is_bond(params),
                    config: config.clone(),
                })
            };
            SpeciesEntry {
                params: params.0.clone(),
                relationships: relationships.iter().filter_map(resolve).collect(),
                predators: Vec::new(),
                has_timers: params.mate_time.is_some(),
                view_cone: ViewCone::new(params),
            }
        };
        let mut entries: Vec<_> = components.iter().map(create_entry).collect();
        for actor in (0..entries.len() as u16).map(SpeciesId) {
            let relationships = std::mem::take(&mut entries[actor.index()].relationships);
            for relationship in &relationships {
                let target = &mut entries[relationship.target.index()];
                target.has_timers |= relationship.increment > 0;
                if relationship.kills(relationship.target) && !target.predators.contains(&actor) {
                    target.predators.push(actor);
                }
            }
            entries[actor.index()].relationships = relationships;
        }
        Self { has_timers: entries.iter().any(|entry| entry.has_timers), entries: entries.into() }
    }

    pub fn entries(&self) -> &[SpeciesEntry] {
        &self.entries
    }

    pub fn entry(&self, species: SpeciesId) -> &SpeciesEntry {
        &self.entries[species.index()]
    }

    pub fn params(&self, species: SpeciesId) -> &Species {
        &self.entry(species).params
    }

    pub fn has_timers(&self) -> bool {
        self.has_timers
    }
}
