//! The selected animal: its state, its activity, and the neighbours that affect it.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::animal_state::{AnimalState, read_animal_state};
use crate::scenario::Habitat;
use crate::sim::components::{ActiveScenario, AnimalId, Cause, Position, SpeciesId, ViewCone};
use crate::sim::ecology::{Bond, Courtship, Hunter};
use crate::sim::environment::Basin;
use crate::sim::flocking::InteractionTable;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::schedule::Clock;

/// The maximum length of each list of neighbours, so that their lines do not occlude the animal.
const MAX_NEIGHBOUR_LINES: usize = 60;

/// The selected animal, by the low bits of its id. The tick never reads it.
#[derive(Resource, Default)]
struct Selection {
    short_id: Option<u32>,
    /// Its species and its cause of death, once it has died.
    death: Option<(usize, Cause)>,
}

#[derive(Serialize, Deserialize)]
pub enum InspectedAnimal {
    Dead(usize, Cause),
    Alive(Box<AnimalDetails>),
}

/// What determines an animal's motion. A `String` is the name of its target's species.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Hunting(String),
    ApproachingPartner(String),
    Riding(String),
    FollowingPartner(String),
    Courting(String),
    Handling,
    Fleeing,
    Growing,
    Stationary,
    Wandering,
    Schooling,
    Following,
}

#[derive(Serialize, Deserialize)]
pub struct AnimalDetails {
    pub state: AnimalState,
    pub activity: Activity,
    /// The displacements to the animals that attract it, and to those that threaten it.
    pub attractions: Vec<Vec3>,
    pub threats: Vec<Vec3>,
}

pub fn selection_plugin(app: &mut App) {
    app.init_resource::<Selection>().add_death_hook(record_selected_death).add_scenario_hook(
        |world, change| {
            if change.are_species_reindexed {
                select_animal(world, None);
            }
        },
    );
}

fn record_selected_death(animal: &mut EntityWorldMut, cause: Cause) {
    let Some(short_id) = animal.resource::<Selection>().short_id else { return };
    if animal.get::<AnimalId>().is_some_and(|id| id.0 as u32 == short_id) {
        let death = animal.get::<SpeciesId>().map(|species| (species.index(), cause));
        animal.resource_mut::<Selection>().death = death;
    }
}

/// Includes the animal with `short_id` in each later `RenderState`.
pub fn select_animal(world: &mut World, short_id: Option<u32>) {
    world.insert_resource(Selection { short_id, death: None });
}

pub fn inspect_selection(world: &mut World) -> Option<InspectedAnimal> {
    let &Selection { short_id, death } = world.resource();
    if let Some((species, cause)) = death {
        return Some(InspectedAnimal::Dead(species, cause));
    }
    let short_id = short_id?;
    let animals = world.query::<(Entity, &AnimalId, &SpeciesId, &Position)>();
    let (world, basin) = (&*world, world.resource::<Basin>());
    let (entity, _, &species, _) =
        animals.iter_manual(world).find(|animal| animal.1.0 as u32 == short_id)?;
    let (animal, species_rules) =
        (world.entity(entity), &world.resource::<InteractionTable>().0[species.index()]);
    let state = read_animal_state(world, entity)?;

    let daylight =
        world.resource::<ActiveScenario>().world.daylight_at(world.resource::<Clock>().seconds());
    let sight =
        species_rules.params.sight * species_rules.params.sight_factor(daylight.unwrap_or(1.0));
    let view_cone = ViewCone::new(&species_rules.params);
    let (mut attractions, mut threats) = (Vec::new(), Vec::new());
    for (other, _, other_species, position) in animals.iter_manual(world) {
        let displacement = basin.displacement(state.position, position.0);
        let is_in_view = view_cone.is_none_or(|cone| cone.contains(state.velocity, displacement));
        if other == entity || displacement.length() >= sight || !is_in_view {
            continue;
        }
        for rule in
            species_rules.rules.iter().filter(|rule| rule.request.species == other_species.index())
        {
            attractions.extend(rule.attracts.then_some(displacement));
            threats.extend(rule.threatens.then_some(displacement));
        }
    }
    attractions.truncate(MAX_NEIGHBOUR_LINES);
    threats.truncate(MAX_NEIGHBOUR_LINES);

    // In the order of priority that `steer_to_target` uses.
    let (hunter, bond) = (animal.get::<Hunter>(), animal.get::<Bond>());
    let bond_activity: fn(String) -> Activity = match species_rules.params.habitat {
        _ if !bond.is_some_and(|bond| bond.is_attached) => Activity::ApproachingPartner,
        Habitat::Rider => Activity::Riding,
        _ => Activity::FollowingPartner,
    };
    let targets = [
        (
            Activity::Hunting as fn(String) -> Activity,
            hunter.and_then(|hunter| Some(hunter.target?.0)),
        ),
        (bond_activity, bond.and_then(|bond| Some(bond.partner?.0))),
        (Activity::Courting, animal.get::<Courtship>().and_then(|courtship| courtship.mate)),
    ];
    let pursuit = targets.into_iter().find_map(|(create_activity, other)| {
        let (.., species, position) = animals.get_manual(world, other?).ok()?;
        let (name, _) = world.resource::<ActiveScenario>().species.get_index(species.index())?;
        Some((create_activity(name.clone()), basin.displacement(state.position, position.0)))
    });
    let activity = match &pursuit {
        Some((activity, _)) => activity.clone(),
        None if hunter.is_some_and(|hunter| hunter.handling_steps > 0) => Activity::Handling,
        None if !threats.is_empty() && species_rules.params.flee > 0.0 => Activity::Fleeing,
        None if species_rules.params.speed == 0.0 && state.size < 1.0 => Activity::Growing,
        None if species_rules.params.speed == 0.0 => Activity::Stationary,
        None if attractions.is_empty() => Activity::Wandering,
        None if species_rules.params.flocks => Activity::Schooling,
        None => Activity::Following,
    };
    attractions.extend(pursuit.map(|(_, displacement)| displacement));
    Some(InspectedAnimal::Alive(Box::new(AnimalDetails { state, activity, attractions, threats })))
}
