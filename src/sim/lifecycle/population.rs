//! Creates the initial population, and the animals that commands add.

use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use super::hooks::{InitReason, SpawnKind};
use super::placement::{
    Ball, draw_reachable_position, project_to_habitat, sample_habitat_position,
};
use super::spawn::{SpawnRequest, spawn_animals};
use crate::scenario::{Scenario, Species, ValidationError};
use crate::sim::components::{
    AnimalId, AnimalIdAllocator, AnimalRng, Census, RngStream, Seed, SpeciesId, find_species_id,
};
use crate::sim::environment::{Basin, WaterVolumeSampler};
use crate::sim::schedule::Clock;

/// New animals swim at this many times their species' `speed`.
pub const START_SPEED: f32 = 1.5;

/// The positions of the scenario's `animals`, and a sampler if any species has a `count`.
pub fn resolve_start_positions<'a>(
    basin: &'a Basin,
    scenario: &Scenario,
) -> Result<(Vec<Vec3>, Option<WaterVolumeSampler<'a>>), ValidationError> {
    let positions = scenario.animals.iter().enumerate().map(|(index, placed)| {
        project_to_habitat(basin, &scenario.species[&placed.species], placed.position.into())
            .ok_or_else(|| {
                let cause = format!("is on land, on the seabed of seed {}", scenario.seed);
                ValidationError::new(&["animals", &index.to_string(), "position"], cause)
            })
    });
    let positions = positions.collect::<Result<_, _>>()?;
    let create_sampler = || {
        let cause = format!("leaves no water with seed {}: all the ground is land", scenario.seed);
        WaterVolumeSampler::new(basin)
            .ok_or_else(|| ValidationError::new(&["terrain", "relief"], cause))
    };
    Ok((
        positions,
        scenario
            .species
            .values()
            .any(|params| params.count > 0)
            .then(create_sampler)
            .transpose()?,
    ))
}

/// Populates a new sea. The scenario's `animals` come first, so that their ids are their indices.
pub fn spawn_initial_population(
    world: &mut World,
    scenario: &Scenario,
) -> Result<(), ValidationError> {
    let basin = world.resource::<Basin>().clone();
    let (positions, sampler) = resolve_start_positions(&basin, scenario)?;
    let mut animals = Vec::with_capacity(scenario.total() as usize);
    for (placed, position) in scenario.animals.iter().zip(positions) {
        let Some(species) = find_species_id(scenario, &placed.species) else { continue };
        let params = &scenario.species[species.index()];
        let mut animal =
            create_spawn_requests(world, species, params, 1, |_| Some((position, None)));
        if let Some(velocity) = placed.velocity.filter(|_| params.speed > 0.0) {
            animal[0].velocity = velocity.into();
            animal[0].velocity.y *= f32::from(!basin.is_flat);
        }
        animal[0].kind = SpawnKind::Placed { age: placed.age, fullness: placed.energy };
        animals.append(&mut animal);
    }

    let mut populated_species: Vec<_> =
        scenario.species.values().enumerate().filter(|(_, params)| params.count > 0).collect();
    populated_species.sort_by_key(|(_, params)| params.start_near.is_some());
    if let Some(sampler) = sampler {
        for (index, params) in populated_species {
            let host = params.start_near.as_ref().and_then(|name| find_species_id(scenario, name));
            let hosts = animals.iter().filter(|animal| Some(animal.species) == host);
            let hosts: Vec<_> = hosts.map(|host| (host.position, host.velocity)).collect();
            animals.extend(sample_spawn_requests(
                world,
                &sampler,
                SpeciesId(index as u16),
                params,
                params.count,
                &hosts,
            ));
        }
    }
    let mut census = world.resource_mut::<Census>();
    for animal in &animals {
        census.species[animal.species.index()].initial += 1;
    }
    spawn_animals(world, &animals, InitReason::Spawn);
    Ok(())
}

/// Distributes `count` new animals uniformly, in groups, or beside `hosts`, which are positions and
/// velocities.
pub fn sample_spawn_requests(
    world: &mut World,
    sampler: &WaterVolumeSampler,
    species: SpeciesId,
    params: &Species,
    count: u64,
    hosts: &[(Vec3, Vec3)],
) -> Vec<SpawnRequest> {
    let group_size =
        params.group.map_or(count.div_ceil(hosts.len().max(1) as u64), |size| size as u64);
    let radius = compute_group_radius(sampler.basin(), params, group_size);
    // In a random order, since the first hosts get the remainder of the division.
    let (seed, tick) = (*world.resource::<Seed>(), world.resource::<Clock>().0);
    let mut hosts: Vec<_> = (0..).zip(hosts).collect();
    hosts.sort_by_cached_key(|&(index, _)| seed.hash(RngStream::HostOrder, AnimalId(index), tick));
    let mut hosts = hosts.iter().map(|&(_, host)| host).cycle();
    let (mut group, mut index) = (None, 0);
    create_spawn_requests(world, species, params, count, |rng| {
        if let Some(&(position, velocity)) = hosts.next() {
            group = Some((position, velocity.try_normalize()));
        } else if params.group.is_some() && index % group_size == 0 {
            group = Some((
                sample_habitat_position(sampler, params, rng)?,
                Some(rng.sample_horizontal_direction()),
            ));
        }
        index += 1;
        let group_start = group.and_then(|(centre, heading)| {
            let ball = Ball { centre, radius };
            Some((draw_reachable_position(sampler.basin(), params, centre, ball, rng)?, heading))
        });
        group_start.or_else(|| Some((sample_habitat_position(sampler, params, rng)?, None)))
    })
}

/// Up to `count` requests, with positions and headings from `sample_start`. A missing heading is
/// random.
pub fn create_spawn_requests(
    world: &mut World,
    species: SpeciesId,
    params: &Species,
    count: u64,
    mut sample_start: impl FnMut(&mut AnimalRng) -> Option<(Vec3, Option<Vec3>)>,
) -> Vec<SpawnRequest> {
    let (seed, tick) = (*world.resource::<Seed>(), world.resource::<Clock>().0);
    let mut id_allocator = world.resource_mut::<AnimalIdAllocator>();
    let create_request = |_| {
        let id = id_allocator.allocate();
        let mut rng = seed.rng_for(RngStream::Start, id, tick);
        let (position, heading) = sample_start(&mut rng)?;
        let heading = heading.unwrap_or_else(|| rng.sample_horizontal_direction());
        let velocity = heading * (START_SPEED * params.speed);
        Some(SpawnRequest { id, species, position, velocity, kind: SpawnKind::Initial })
    };
    (0..count).filter_map(create_request).collect()
}

/// The radius of a ball, or on the ground a disc, that holds `size` animals at a spacing of about
/// `kin_space`.
fn compute_group_radius(basin: &Basin, params: &Species, size: u64) -> f32 {
    let dimensions = if basin.is_flat || params.is_benthic() { 2 } else { 3 };
    let side_count = (1..).find(|side_count: &u64| side_count.pow(dimensions) >= size).unwrap_or(1);
    0.7 * side_count as f32 * params.kin_space().max(0.1)
}
