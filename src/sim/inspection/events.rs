use std::collections::VecDeque;

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::components::{Cause, Position, SpeciesId};
use crate::sim::lifecycle::{MechanismAppExt, SpawnKind};
use crate::sim::schedule::Clock;

/// Exceeds the count of events per second in every preset.
const MAX_EVENTS: usize = 192;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum LifecycleEventKind {
    Born,
    Eaten,
    Caught,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LifecycleEvent {
    pub kind: LifecycleEventKind,
    pub tick: u64,
    pub species: usize,
    pub position: Vec3,
}

/// The latest births, kills and catches, for a viewer. The tick never reads them.
#[derive(Resource, Default)]
pub struct RecentEvents(pub VecDeque<LifecycleEvent>);

pub fn events_plugin(app: &mut App) {
    app.init_resource::<RecentEvents>()
        .add_animal_initializer(|animal| {
            if matches!(animal.kind, SpawnKind::Born { .. }) {
                record_event(&mut animal.entity, LifecycleEventKind::Born);
            }
        })
        .add_death_hook(|animal, cause| match cause {
            Cause::Predation => record_event(animal, LifecycleEventKind::Eaten),
            Cause::Fishing => record_event(animal, LifecycleEventKind::Caught),
            _ => {}
        })
        .add_scenario_hook(|world, change| {
            if change.are_species_reindexed {
                world.insert_resource(RecentEvents::default());
            }
        });
}

fn record_event(animal: &mut EntityWorldMut, kind: LifecycleEventKind) {
    let Some((&species, &Position(position))) = animal.get::<SpeciesId>().zip(animal.get()) else {
        return;
    };
    let tick = animal.resource::<Clock>().0;
    let events = &mut animal.resource_mut::<RecentEvents>().0;
    if events.len() == MAX_EVENTS {
        events.pop_front();
    }
    events.push_back(LifecycleEvent { kind, tick, species: species.index(), position });
}
