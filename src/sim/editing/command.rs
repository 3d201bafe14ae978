use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::error::CommandError;
use super::scenario_change::apply_scenario;
use super::species_changes::apply_species_changes;
use crate::scenario::{Boundary, Edit, MAX_ANIMALS, MAX_SIDE, Scenario, SeaCommand};
use crate::sim::components::{
    ActiveScenario, AnimalId, Census, Position, RngStream, Seed, SpeciesId, Velocity,
    find_species_id,
};
use crate::sim::environment::{Basin, WaterVolumeSampler};
use crate::sim::lifecycle::{
    InitReason, SpawnKind, SpawnRequest, create_spawn_requests, despawn_now, project_to_habitat,
    sample_position_near, sample_spawn_requests, spawn_animals,
};
use crate::sim::schedule::Clock;

/// A change to a running sea. A scenario and a list of these, each with its tick, reproduce a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Spawns animals in a ball. If `heading` is `None`, each has a random one.
    Spawn {
        species: String,
        count: u64,
        at: [f32; 3],
        radius: f32,
        heading: Option<[f32; 3]>,
    },
    /// Removes the animals in the cone from `eye` to a disc of `radius` around `end`.
    Erase {
        eye: [f32; 3],
        end: [f32; 3],
        radius: f32,
    },
    /// Spawns or removes animals at random until the population of `species` is `count`.
    SetCount {
        species: String,
        count: u64,
    },
    /// Spawns `count` more animals at random positions.
    Scatter {
        species: String,
        count: u64,
    },
    SetBoundary(Boundary),
    /// Changes the seed, and so the seabed. Existing animals are kept, and relocated if they are no
    /// longer in the water.
    Reseed(u64),
    /// Edits the scenario and keeps the animals. A new species has none until some are added.
    Edit(Edit),
    /// Replaces the scenario and keeps the animals, as undoing an edit does.
    Revise {
        scenario: Box<Scenario>,
        renamed: Option<(String, String)>,
    },
}

impl From<SeaCommand> for Command {
    fn from(command: SeaCommand) -> Self {
        match command {
            SeaCommand::Spawn { species, count } => Self::Scatter { species, count },
            SeaCommand::Count { species, count } => Self::SetCount { species, count },
            SeaCommand::Boundary { boundary } => Self::SetBoundary(boundary),
            SeaCommand::Set { settings } => Self::Edit(Edit::Set(settings)),
        }
    }
}

impl Command {
    /// Applies the command between ticks. `world` must contain the simulation. A rejected command
    /// changes nothing.
    pub fn apply(&self, world: &mut World) -> Result<(), CommandError> {
        apply_species_changes(world);
        let scenario = world.resource::<ActiveScenario>().0.clone();
        let find_id = |name: &str| {
            scenario
                .number_of(name)
                .map(|index| SpeciesId(index as u16))
                .map_err(|error| CommandError::InvalidArgument(error.into()))
        };
        match *self {
            Self::Spawn { ref species, count, at, radius, heading } => {
                validate_coordinates([at, heading.unwrap_or_default()], radius)?;
                spawn_in_ball(
                    world,
                    &scenario,
                    find_id(species)?,
                    count,
                    (at.into(), radius),
                    heading,
                )
            }
            Self::Erase { eye, end, radius } => {
                validate_coordinates([eye, end], radius)?;
                despawn_in_cone(world, eye.into(), end.into(), radius);
                Ok(())
            }
            Self::SetCount { ref species, count } => {
                set_count(world, &scenario, find_id(species)?, count)
            }
            Self::Scatter { ref species, count } => {
                let species = find_id(species)?;
                let alive = world.resource::<Census>().species[species.index()].alive();
                set_count(world, &scenario, species, alive.saturating_add(count))
            }
            Self::SetBoundary(boundary) => {
                let mut after = Scenario::clone(&scenario);
                after.world.boundary = boundary;
                apply_scenario(world, after, None)
            }
            Self::Reseed(seed) => {
                apply_scenario(world, Scenario { seed, ..Scenario::clone(&scenario) }, None)
            }
            Self::Edit(ref edit) => apply_scenario(
                world,
                scenario
                    .apply_edit(edit)
                    .map_err(|error| CommandError::InvalidArgument(error.into()))?,
                self.renames(),
            ),
            Self::Revise { ref scenario, .. } => {
                apply_scenario(world, Scenario::clone(scenario), self.renames())
            }
        }
    }

    /// The old and the new name of the species that it renames.
    pub fn renames(&self) -> Option<(&str, &str)> {
        match self {
            Self::Edit(Edit::RenameSpecies { from, to })
            | Self::Revise { renamed: Some((from, to)), .. } => Some((from, to)),
            _ => None,
        }
    }
}

fn validate_coordinates(vectors: [[f32; 3]; 2], radius: f32) -> Result<(), CommandError> {
    let mut lengths = vectors.into_iter().flatten().map(f32::abs).chain([radius]);
    match lengths.find(|length| !(0.0..100.0 * MAX_SIDE).contains(length)) {
        Some(length) => Err(CommandError::InvalidLength(length)),
        None => Ok(()),
    }
}

fn check_capacity(world: &World, count: u64) -> Result<(), CommandError> {
    let total = world.resource::<Census>().alive().saturating_add(count);
    if total > MAX_ANIMALS {
        return Err(CommandError::TooManyAnimals(total));
    }
    Ok(())
}

fn add_animals(world: &mut World, species: SpeciesId, animals: Vec<SpawnRequest>) {
    world.resource_mut::<Census>().species[species.index()].added += animals.len() as u64;
    spawn_animals(world, &animals, InitReason::Spawn);
}

fn spawn_in_ball(
    world: &mut World,
    scenario: &Scenario,
    species: SpeciesId,
    count: u64,
    (centre, radius): (Vec3, f32),
    heading: Option<[f32; 3]>,
) -> Result<(), CommandError> {
    check_capacity(world, count)?;
    let basin = world.resource::<Basin>().clone();
    let params = &scenario.species[species.index()];
    let centre = basin
        .nearest_water(centre.clamp(Vec3::ZERO, basin.size))
        .ok_or(CommandError::PositionOnLand)?;
    let heading = heading.and_then(|heading| Vec3::from(heading).with_y(0.0).try_normalize());
    let mut animals = create_spawn_requests(world, species, params, count, |rng| {
        let position = sample_position_near(&basin, params, centre, radius, rng);
        Some((position.or_else(|| project_to_habitat(&basin, params, centre))?, heading))
    });
    for animal in &mut animals {
        animal.kind = SpawnKind::Placed { age: None, fullness: None };
    }
    add_animals(world, species, animals);
    Ok(())
}

fn despawn_in_cone(world: &mut World, eye: Vec3, end: Vec3, radius: f32) {
    let axis = end - eye;
    let is_in_cone = |position: Vec3| {
        let axis_fraction = (position - eye).dot(axis) / axis.length_squared();
        axis_fraction <= 1.0
            && position.distance(eye + axis * axis_fraction) <= radius * axis_fraction
    };
    let mut animals = world.query::<(Entity, &Position)>();
    let selected_animals = animals.iter(world).filter(|(_, position)| is_in_cone(position.0));
    let selected_animals: Vec<Entity> = selected_animals.map(|(entity, _)| entity).collect();
    despawn_now(world, selected_animals);
}

fn set_count(
    world: &mut World,
    scenario: &Scenario,
    species: SpeciesId,
    count: u64,
) -> Result<(), CommandError> {
    let alive = world.resource::<Census>().species[species.index()].alive();
    let mut animals = world.query::<(Entity, &AnimalId, &SpeciesId, &Position, &Velocity)>();
    if count > alive {
        check_capacity(world, count - alive)?;
        let basin = world.resource::<Basin>().clone();
        let sampler = WaterVolumeSampler::new(&basin)
            .ok_or(CommandError::NoWater { surface: basin.surface() })?;
        let params = &scenario.species[species.index()];
        let host = params.start_near.as_ref().and_then(|name| find_species_id(scenario, name));
        let mut hosts: Vec<_> =
            animals.iter(world).filter(|animal| Some(*animal.2) == host).collect();
        hosts.sort_unstable_by_key(|host| host.1);
        let hosts: Vec<_> =
            hosts.iter().map(|(.., position, velocity)| (position.0, velocity.0)).collect();
        let animals =
            sample_spawn_requests(world, &sampler, species, params, count - alive, &hosts);
        add_animals(world, species, animals);
    } else {
        let (seed, tick) = (*world.resource::<Seed>(), world.resource::<Clock>().0);
        let draw_sort_key =
            |id: AnimalId| (seed.rng_for(RngStream::Removal, id, tick).next_below(u64::MAX), id);
        let members = animals.iter(world).filter(|animal| *animal.2 == species);
        let mut sort_keys: Vec<_> =
            members.map(|(entity, &id, ..)| (draw_sort_key(id), entity)).collect();
        sort_keys.sort_unstable();
        despawn_now(world, sort_keys.iter().skip(count as usize).map(|&(_, entity)| entity));
    }
    Ok(())
}
