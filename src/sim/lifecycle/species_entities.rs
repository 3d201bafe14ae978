use bevy::ecs::prelude::*;

use crate::sim::components::{
    ActiveScenario, Relationships, SpeciesId, SpeciesParams, SpeciesTable,
};

/// Makes the species' entities equal to the [`ActiveScenario`], and rebuilds the [`SpeciesTable`]
/// from them. An existing entity is kept, with any components that another crate gave it.
pub fn write_species_entities(world: &mut World) {
    let scenario = world.resource::<ActiveScenario>().0.clone();
    let mut entities = vec![None; scenario.species.len()];
    let mut existing = world.query_filtered::<(Entity, &SpeciesId), With<SpeciesParams>>();
    for (entity, id) in existing.iter(world) {
        entities[id.index()] = Some(entity);
    }
    let mut ordered_entities = Vec::new();
    for ((index, (name, params)), entity) in (0..).zip(&scenario.species).zip(entities) {
        let relationships =
            scenario.relationships.iter().filter(|relationship| relationship.actor == *name);
        let components = (
            SpeciesId(index),
            Name::new(name.clone()),
            SpeciesParams(params.clone()),
            Relationships(relationships.cloned().collect()),
        );
        ordered_entities.push(match entity {
            Some(entity) => world.entity_mut(entity).insert(components).id(),
            None => world.spawn(components).id(),
        });
    }
    let components =
        ordered_entities.iter().filter_map(|&entity| world.get(entity).zip(world.get(entity)));
    let species_table = SpeciesTable::new(&scenario, &Vec::from_iter(components));
    world.insert_resource(species_table);
}
