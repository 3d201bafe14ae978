//! Replaces the scenario of a running sea, and keeps its animals.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use super::error::CommandError;
use crate::scenario::{HeritableTrait, Scenario, Species};
use crate::sim::components::{
    ActiveScenario, AnimalId, Census, Position, RngStream, Seed, SpeciesId, SpeciesParams, Tally,
    Velocity, find_species_id,
};
use crate::sim::ecology::{Age, Energy, count_net_energy_change};
use crate::sim::environment::{Basin, WaterVolumeSampler};
use crate::sim::lifecycle::{
    InitReason, ScenarioChange, SpawnKind, despawn_now, initialize_animals, is_in_depth_range,
    project_to_habitat, run_scenario_hooks, sample_habitat_position, write_species_entities,
};
use crate::sim::schedule::Clock;
use crate::terrain::GeneratedHeightfield;

/// A precomputed heightfield for the next edit that rebuilds the seabed.
#[derive(Resource, Default)]
pub struct PendingHeightfield(pub Option<GeneratedHeightfield>);

/// A species keeps its animals if it keeps its name, or if it is the one that is `renamed`.
/// Leaves the world, and the `Arc` of its scenario, unchanged if `after` equals that scenario.
pub fn apply_scenario(
    world: &mut World,
    after: Scenario,
    renamed: Option<(&str, &str)>,
) -> Result<(), CommandError> {
    after.validate()?;
    let (before, after) = (world.resource::<ActiveScenario>().0.clone(), Arc::new(after));
    if before == after && before.species.keys().eq(after.species.keys()) {
        return Ok(());
    }
    let heightfield = world.resource_mut::<PendingHeightfield>().0.take();
    let basin = world.resource::<Basin>().rebuild_for(&before, &after, heightfield);
    let sampler = WaterVolumeSampler::new(&basin);
    let is_same_seabed = basin.shares_seabed_with(world.resource());
    if sampler.is_none() && !is_same_seabed {
        return Err(CommandError::NoWater { surface: basin.surface() });
    }

    let find_new_id = |name: &String| match renamed {
        Some((from, to)) if from == name => find_species_id(&after, to),
        Some((_, to)) if to == name => None,
        _ => find_species_id(&after, name),
    };
    let new_ids: Vec<Option<SpeciesId>> = before.species.keys().map(find_new_id).collect();
    let are_species_reindexed =
        (0..).zip(&new_ids).any(|(index, &id)| id != Some(SpeciesId(index)));
    if are_species_reindexed {
        remap_species_ids(world, &new_ids);
    }
    remap_census(&mut world.resource_mut(), &new_ids, after.species.len());

    count_net_energy_change(world, |world| {
        world.insert_resource(Seed(after.seed));
        world.insert_resource(basin.clone());
        world.insert_resource(ActiveScenario(after.clone()));
        write_species_entities(world);
        let change = ScenarioChange {
            before: &before,
            after: &after,
            is_same_seabed,
            are_species_reindexed,
            new_species_ids: &new_ids,
        };
        run_scenario_hooks(world, &change);
        for (old_params, id) in before.species.values().zip(&new_ids) {
            let Some(id) = *id else { continue };
            let params = &after.species[id.index()];
            if old_params != params || before.relationships != after.relationships {
                reconfigure_animals(world, id, body_params(old_params) == body_params(params));
            }
        }
        sampler.inspect(|sampler| relocate_animals(world, &after, sampler));
    });
    Ok(())
}

/// Despawns each species that has no entry in `new_ids`, with its animals, and reindexes the rest.
fn remap_species_ids(world: &mut World, new_ids: &[Option<SpeciesId>]) {
    type AnimalOrSpecies = Or<(With<AnimalId>, With<SpeciesParams>)>;
    let mut query = world.query_filtered::<(Entity, &SpeciesId), AnimalOrSpecies>();
    let removed = query.iter(world).filter(|(_, species)| new_ids[species.index()].is_none());
    let (removed_animals, removed_species): (Vec<_>, Vec<_>) = removed
        .map(|(entity, _)| entity)
        .partition(|&entity| world.entity(entity).contains::<AnimalId>());
    despawn_now(world, removed_animals);
    removed_species.into_iter().for_each(|entity| world.entity_mut(entity).despawn());
    let mut ids = world.query_filtered::<&mut SpeciesId, AnimalOrSpecies>();
    for mut species in ids.iter_mut(world) {
        *species = new_ids[species.index()].unwrap_or(*species);
    }
}

fn remap_census(census: &mut Census, new_ids: &[Option<SpeciesId>], species_count: usize) {
    let tallies = std::mem::replace(&mut census.species, vec![Tally::default(); species_count]);
    for (tally, id) in tallies.into_iter().zip(new_ids) {
        id.inspect(|id| census.species[id.index()] = tally);
    }
}

/// The keys from which an animal's age, size and energy capacity are initialized.
fn body_params(params: &Species) -> impl PartialEq {
    let has_genes = [HeritableTrait::Mass, HeritableTrait::Maturity]
        .map(|heritable| params.genes.contains_key(&heritable));
    (
        params.lifespan,
        params.maturity,
        params.young,
        params.mass,
        params.metabolism.is_some(),
        has_genes,
    )
}

/// Runs the initializers on a species' animals again. Age and fullness are preserved.
fn reconfigure_animals(world: &mut World, species: SpeciesId, keeps_body: bool) {
    let tick = world.resource::<Clock>().0;
    let mut query = world.query::<(Entity, &AnimalId, &SpeciesId, Option<&Age>, Option<&Energy>)>();
    let animals = query.iter(world).filter(|animal| *animal.2 == species);
    let animals = animals.map(|(entity, &id, _, age, energy)| {
        let kind = age.map_or(SpawnKind::Initial, |age| SpawnKind::Placed {
            age: Some(age.seconds(tick)),
            fullness: energy.map(Energy::fullness),
        });
        (entity, id, species, kind)
    });
    let animals: Vec<_> = animals.collect();
    initialize_animals(world, animals.into_iter(), InitReason::Reconfigure { keeps_body });
}

/// Moves each animal into the water, and onto the ground if it lives there.
fn relocate_animals(world: &mut World, scenario: &Scenario, sampler: &WaterVolumeSampler) {
    let (basin, seed, tick) = (sampler.basin(), Seed(scenario.seed), world.resource::<Clock>().0);
    let mut animals = world.query::<(&AnimalId, &SpeciesId, &mut Position, &mut Velocity)>();
    for (&id, species, mut position, mut velocity) in animals.iter_mut(world) {
        let params = &scenario.species[species.index()];
        // A stationary animal cannot leave ground outside its `depth`, so it is relocated too.
        let is_valid_position = |candidate: &Vec3| {
            params.speed > 0.0
                || *candidate == position.0
                || is_in_depth_range(basin, params, *candidate)
        };
        let sample_new_position = || {
            sample_habitat_position(
                sampler,
                params,
                &mut seed.rng_for(RngStream::Relocation, id, tick),
            )
        };
        let candidate =
            project_to_habitat(basin, params, position.0.min(basin.size)).filter(is_valid_position);
        position.0 = candidate.or_else(sample_new_position).unwrap_or(position.0);
        velocity.0.y *= f32::from(!basin.is_flat);
        if params.speed == 0.0 && velocity.0 != Vec3::ZERO {
            velocity.0 = Vec3::ZERO;
        }
    }
}
