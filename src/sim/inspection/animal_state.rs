use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::components::{
    ActiveScenario, AnimalId, ExposureKind, ExposureTimers, Genome, Position, SpeciesId,
    TraitValues, Velocity,
};
use crate::sim::ecology::{
    Age, Bleaching, Bond, Energy, Hunter, Lineage, MassFraction, compute_body_mass,
};
use crate::sim::lifecycle::find_animal_id;
use crate::sim::persistence::sort_animals_by_id;
use crate::sim::schedule::Clock;

/// One animal, as it is between ticks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct AnimalState {
    pub id: u64,
    /// Its species' index in the scenario.
    pub species: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Seconds, if its species grows, ages or eats.
    pub age: Option<f32>,
    /// Its mass as a fraction of an adult's.
    pub size: f32,
    /// How full its reserve is, from 0 to 1, if its species needs food.
    pub fullness: Option<f32>,
    /// The id of the animal that it is hunting.
    pub target: Option<u64>,
    /// The id of the host or partner that it is attached to.
    pub partner: Option<u64>,
    /// Its present mass, in energy units.
    pub mass: f32,
    /// The ids of the animal that bore it and of that one's mate. `None` for a founder.
    pub parent: Option<u64>,
    pub mate: Option<u64>,
    /// 0 for a founder.
    pub generation: u32,
    /// The value of each trait that is heritable in its species, in the order of `HeritableTrait`.
    pub genes: TraitValues,
    /// From 0 to 1, if its species can bleach.
    pub bleaching: Option<f32>,
    pub(crate) exposure: ExposureTimers,
}

impl AnimalState {
    /// The predator, parasite and mate timers, each from 0 to 1.
    pub fn timers(&self) -> [f64; 3] {
        [ExposureKind::Predator, ExposureKind::Parasite, ExposureKind::Mate]
            .map(|timer| self.exposure.fraction(timer))
    }
}

/// Every living animal, in order of id.
pub fn list_animals(world: &World) -> Vec<AnimalState> {
    let animals = sort_animals_by_id(world).0.into_iter();
    animals.filter_map(|(_, entity)| read_animal_state(world, entity)).collect()
}

pub fn read_animal_state(world: &World, entity: Entity) -> Option<AnimalState> {
    let animal = world.entity(entity);
    let bond = animal.get::<Bond>().filter(|bond| bond.is_attached);
    let (species, lineage) = (animal.get::<SpeciesId>()?.index(), animal.get::<Lineage>());
    let (params, genome) =
        (&world.resource::<ActiveScenario>().species[species], animal.get::<Genome>());
    Some(AnimalState {
        id: animal.get::<AnimalId>()?.0,
        species,
        position: animal.get::<Position>()?.0,
        velocity: animal.get::<Velocity>()?.0,
        age: animal.get::<Age>().map(|age| age.seconds(world.resource::<Clock>().0)),
        size: MassFraction::value_or_adult(animal.get()),
        fullness: animal.get().map(Energy::fullness),
        target: animal.get::<Hunter>().and_then(|hunter| find_animal_id(world, hunter.target?.0)),
        partner: bond.and_then(|bond| find_animal_id(world, bond.partner?.0)),
        mass: compute_body_mass(params, genome, animal.get()),
        parent: lineage.map(|lineage| lineage.parent_id),
        mate: lineage.and_then(|lineage| lineage.mate_id),
        generation: lineage.map_or(0, |lineage| lineage.generation),
        genes: genome.map(|genome| genome.trait_values(params)).unwrap_or_default(),
        bleaching: animal.get::<Bleaching>().map(|bleaching| bleaching.0),
        exposure: animal.get().copied().unwrap_or_default(),
    })
}
