use bevy::app::App;
use bevy::ecs::prelude::*;

use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, SpawnKind,
    find_animal_id,
};

/// The parents of an animal that was born in the sea. A founder has no such component.
#[derive(Component, Clone, Copy)]
pub struct Lineage {
    /// The one that paid for it.
    pub parent_id: u64,
    /// `None` for a sprout.
    pub mate_id: Option<u64>,
    /// One more than the greater of its parents'. A founder's is 0.
    pub generation: u32,
}

impl SavedComponent for Lineage {
    const TAG: &'static str = "lineage";
    type Saved = (u64, Option<u64>, u32);

    fn save(&self, _: &World) -> Option<Self::Saved> {
        Some((self.parent_id, self.mate_id, self.generation))
    }

    fn restore(
        (parent_id, mate_id, generation): Self::Saved,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        animal.insert(Self { parent_id, mate_id, generation });
        Ok(())
    }
}

pub fn lineage_plugin(app: &mut App) {
    app.save_component::<Lineage>().add_animal_initializer(init_lineage);
}

fn init_lineage(animal: &mut AnimalInit) {
    let SpawnKind::Born { parent, mate, .. } = animal.kind else { return };
    let world = animal.entity.world();
    let generations =
        [parent].into_iter().chain(mate).filter_map(|entity| world.get::<Lineage>(entity));
    let generation =
        generations.map(|lineage| lineage.generation).max().unwrap_or(0).saturating_add(1);
    let mate_id = mate.and_then(|mate| find_animal_id(world, mate));
    let lineage =
        find_animal_id(world, parent).map(|parent_id| Lineage { parent_id, mate_id, generation });
    animal.set(lineage);
}
