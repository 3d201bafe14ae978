//! A bond links an actor to one host or partner. Parasitism, commensalism and mutualism use it for
//! energy transfer and shelter.

use bevy::app::App;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::scenario::Habitat;
use crate::sim::components::{
    AnimalId, OptionalSystems, ResolvedRelationship, RngStream, Seed, SpeciesEntry, SpeciesId,
    SpeciesTable,
};
use crate::sim::environment::Collider;
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, find_animal_id,
    overwrite_component,
};
use crate::sim::schedule::{Clock, SlowStep, Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

#[derive(Component, Clone, Copy, Default)]
pub struct Bond {
    /// The current or intended partner, and the index of the relationship in the species' entry.
    pub partner: Option<(Entity, u32)>,
    /// The slot that it occupies, below the relationship's `places`.
    pub slot_index: Option<u8>,
    /// Whether it has a slot and is within the relationship's range.
    pub is_attached: bool,
}

impl Bond {
    pub fn partner_and_relationship<'a>(
        &self,
        entry: &'a SpeciesEntry,
    ) -> Option<(Entity, &'a ResolvedRelationship)> {
        self.partner.map(|(partner, index)| (partner, &entry.relationships[index as usize]))
    }

    /// The partner and the relationship, if it is attached.
    pub fn attached_partner<'a>(
        &self,
        entry: &'a SpeciesEntry,
    ) -> Option<(Entity, &'a ResolvedRelationship)> {
        self.partner_and_relationship(entry).filter(|_| self.is_attached)
    }

    pub fn is_sheltered(&self, entry: &SpeciesEntry) -> bool {
        self.attached_partner(entry).is_some_and(|(_, relationship)| relationship.config.shelter)
    }

    /// Whether it has a partner that the relationships of `entry` allow, and a slot that exists.
    fn is_valid(&self, world: &World, entry: &SpeciesEntry) -> bool {
        let Some((partner, index)) = self.partner else { return false };
        entry.relationships.get(index as usize).is_some_and(|relationship| {
            relationship.is_bond
                && world
                    .get::<SpeciesId>(partner)
                    .is_none_or(|&species| species == relationship.target)
                && self.slot_index.is_none_or(|slot| u64::from(slot) < relationship.config.places())
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedBond {
    /// `None` if the partner has died.
    partner_id: Option<u64>,
    relationship_index: u32,
    slot_index: Option<u8>,
    is_attached: bool,
}

impl SavedComponent for Bond {
    const TAG: &'static str = "bond";
    type Saved = SavedBond;

    fn save(&self, world: &World) -> Option<SavedBond> {
        let Self { partner, slot_index, is_attached } = *self;
        let (partner, relationship_index) = partner?;
        let partner_id = find_animal_id(world, partner);
        Some(SavedBond { partner_id, relationship_index, slot_index, is_attached })
    }

    /// Drops a bond that the scenario does not allow.
    fn restore(
        saved: SavedBond,
        animal: &mut EntityWorldMut,
        animals: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        let SavedBond { partner_id, relationship_index, slot_index, is_attached } = saved;
        let partner =
            partner_id.and_then(|id| animals.find_entity(id)).unwrap_or(Entity::PLACEHOLDER);
        let bond = Self { partner: Some((partner, relationship_index)), slot_index, is_attached };
        let entry = animal.get().map(|&species| animal.resource::<SpeciesTable>().entry(species));
        if entry.is_some_and(|entry| bond.is_valid(animal.world(), entry)) {
            overwrite_component(animal, bond);
        }
        Ok(())
    }
}

pub fn bond_plugin(app: &mut App) {
    app.save_component::<Bond>().add_animal_initializer(init_bond).add_systems(
        Tick,
        assign_bonds.in_set(TickSet::AssignBonds).in_set(SlowStep).in_set(OptionalSystems),
    );
}

fn init_bond(animal: &mut AnimalInit) {
    let has_bonds = animal.entry.relationships.iter().any(|relationship| relationship.is_bond);
    animal.set(has_bonds.then(|| {
        let previous = animal.entity.get::<Bond>().copied();
        previous
            .filter(|bond| bond.is_valid(animal.entity.world(), animal.entry))
            .unwrap_or_default()
    }));
}

/// An animal keeps its slot while its partner is alive and in sight. The others, in a random order,
/// target the nearest partner with a free slot, and occupy it once they are in range. A rider is
/// moved onto its host, so it also needs no land between them.
fn assign_bonds(
    mut animals: Query<(Entity, &AnimalId, &SpeciesId, &mut Bond)>,
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
    (seed, clock): (Res<Seed>, Res<Clock>),
) {
    let collider = Collider::new(&neighbours.basin);
    let is_across_land = |rider: Entity, host: Entity| {
        let (rider, host) = (neighbours.index.find_entry(rider), neighbours.index.find_entry(host));
        rider
            .zip(host)
            .is_some_and(|(rider, host)| collider.crosses_land(rider.position, host.position))
    };
    let mut occupied_slots: EntityHashMap<u64> = EntityHashMap::default();
    let mut seekers = Vec::new();
    for (entity, &id, &species, mut bond) in &mut animals {
        let entry = species_table.entry(species);
        let is_rider = entry.params.habitat == Habitat::Rider;
        let retained_bond = bond.partner_and_relationship(entry).zip(bond.slot_index).and_then(
            |((partner, relationship), slot_index)| {
                let distance = neighbours.displacement(entity, partner)?.length();
                (is_rider || distance < entry.params.sight).then_some((
                    partner,
                    slot_index,
                    is_rider || distance < relationship.range,
                ))
            },
        );
        match retained_bond {
            Some((partner, slot_index, is_attached)) => {
                *occupied_slots.entry(partner).or_default() |= 1 << slot_index;
                bond.is_attached = is_attached;
            }
            None => {
                let priority = seed.draw_priority(RngStream::Attachment, id, clock.0);
                seekers.push((priority, entity, entry, bond));
            }
        }
    }
    seekers.sort_unstable_by_key(|&(priority, ..)| priority);
    let mut searcher = neighbours.searcher();
    for (_, entity, entry, mut bond) in seekers {
        *bond = Bond::default();
        let mut range = entry.params.sight;
        for (relationship_index, relationship) in
            entry.relationships.iter().enumerate().filter(|(_, relationship)| relationship.is_bond)
        {
            let find_free_slot = |partner: Entity| {
                occupied_slots.get(&partner).map_or(0, |slots| slots.trailing_ones())
            };
            let has_free_slot = |partner: Entity, _| {
                u64::from(find_free_slot(partner)) < relationship.config.places()
            };
            if let Some((partner, distance)) =
                searcher.find_nearest(entity, relationship.target, range, has_free_slot)
            {
                let is_rider = entry.params.habitat == Habitat::Rider;
                let is_attached =
                    distance < relationship.range && !(is_rider && is_across_land(entity, partner));
                *bond = Bond {
                    partner: Some((partner, relationship_index as u32)),
                    slot_index: is_attached.then(|| find_free_slot(partner) as u8),
                    is_attached,
                };
                range = distance;
            }
        }
        if let Some(((partner, _), slot_index)) = bond.partner.zip(bond.slot_index) {
            *occupied_slots.entry(partner).or_default() |= 1 << slot_index;
        }
    }
}
