use bevy::app::App;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use bevy::platform::collections::HashSet;

use super::courtship::Courtship;
use crate::scenario::Species;
use crate::sim::components::{
    AnimalId, AnimalRng, ExposureKind, ExposureTimers, Genome, OptionalSystems, Position,
    RngStream, Seed, SpeciesId, SpeciesTable,
};
use crate::sim::ecology::energy::Energy;
use crate::sim::ecology::life_history::{LifeTraits, MassFraction};
use crate::sim::environment::Basin;
use crate::sim::lifecycle::{
    Ball, BirthQueue, Dying, START_SPEED, SpawnKind, SpawnRequest, draw_reachable_position,
};
use crate::sim::schedule::{Clock, Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

/// The animals whose mate timer is full, and that have one of their species in range.
#[derive(Resource, Default)]
pub struct MatingQueue(pub Vec<(AnimalId, Entity)>);

pub fn mating_plugin(app: &mut App) {
    app.init_resource::<MatingQueue>()
        .add_systems(Tick, resolve_matings.in_set(TickSet::Reproduce).in_set(OptionalSystems));
}

/// An offspring whose position is not yet final.
struct PendingBirth<'a> {
    animal: SpawnRequest,
    params: &'a Species,
    /// The preferred centres for its position: midway between its parents, and at one of them.
    centres: [Vec3; 2],
    rng: AnimalRng,
}

/// Gives each queued animal, in a random order, one offspring with its nearest available mate.
pub fn resolve_matings(
    mut parents: Query<(&mut ExposureTimers, Option<&mut Energy>, Option<&mut Courtship>)>,
    animals: Query<(&SpeciesId, &Position)>,
    (mass_fractions, genomes): (Query<&MassFraction>, Query<&Genome>),
    (mut mating_queue, dying): (ResMut<MatingQueue>, Res<Dying>),
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
    (seed, clock): (Res<Seed>, Res<Clock>),
    mut birth_queue: BirthQueue,
) -> Result {
    if mating_queue.0.is_empty() {
        return Ok(());
    }
    mating_queue
        .0
        .sort_by_cached_key(|&(id, _)| seed.draw_priority(RngStream::Mating, id, clock.0));
    let (basin, mut searcher) = (&*neighbours.basin, neighbours.searcher());
    let mut mated_animals = EntityHashSet::default();
    let mut births = Vec::new();
    for (_, parent) in mating_queue.0.drain(..) {
        let is_available = |animal: Entity| {
            !mated_animals.contains(&animal)
                && !dying.contains(animal)
                && MassFraction::is_adult(mass_fractions.get(animal).ok())
        };
        if !is_available(parent) {
            continue;
        }
        let (&species, &Position(position)) = animals.get(parent)?;
        let params = species_table.params(species);
        let mate = searcher
            .find_nearest(parent, species, params.mate_range(), |mate, _| is_available(mate));
        let Some((mate, _)) = mate else { continue };
        mated_animals.extend([parent, mate]);
        for entity in [parent, mate] {
            parents.get_mut(entity)?.0.reset(ExposureKind::Mate);
        }
        let Some(id) = birth_queue.try_allocate_id(species) else { continue };
        let (_, energy, courtship) = parents.get_mut(parent)?;
        let traits = LifeTraits::new(params, genomes.get(parent).ok());
        let energy = energy.map_or(0, |mut energy| energy.pay_offspring_cost(traits));
        let kind = SpawnKind::Born { energy, parent, mate: Some(mate) };
        if let Some(mut courtship) = courtship {
            courtship.can_breed = false;
        }
        let midpoint = position + basin.displacement(position, animals.get(mate)?.1.0) / 2.0;
        let mut rng = seed.rng_for(RngStream::Start, id, clock.0);
        let velocity = rng.sample_horizontal_direction() * (START_SPEED * params.speed);
        let animal = SpawnRequest { id, species, position, velocity, kind };
        births.push(PendingBirth { animal, params, centres: [midpoint, position], rng });
    }
    assign_unique_positions(&mut births, basin, || animals.iter().map(|(_, position)| position.0));
    birth_queue.queue_spawns(births.into_iter().map(|birth| birth.animal).collect());
    Ok(())
}

/// Gives each offspring a position beside its parents that no other animal has, since separation
/// has no direction for two animals at the same position.
fn assign_unique_positions<I: Iterator<Item = Vec3>>(
    births: &mut [PendingBirth],
    basin: &Basin,
    existing_positions: impl Fn() -> I,
) {
    // Only a pool too small for the offspring exhausts the attempts.
    const MAX_ATTEMPTS: usize = 16;
    let to_bits = |position: Vec3| position.to_array().map(f32::to_bits);
    let mut occupied = HashSet::new();
    let mut unplaced: Vec<&mut PendingBirth> = births.iter_mut().collect();
    for _ in 0..MAX_ATTEMPTS {
        if unplaced.is_empty() {
            break;
        }
        let mut duplicates: HashSet<[u32; 3]> = HashSet::new();
        for birth in &mut unplaced {
            let radius = (birth.params.space() / 2.0).clamp(0.05, 0.5);
            let sampled_position = birth.centres.into_iter().find_map(|centre| {
                let ball = Ball { centre, radius };
                let parent = birth.centres[1];
                draw_reachable_position(basin, birth.params, parent, ball, &mut birth.rng)
            });
            birth.animal.position = sampled_position.unwrap_or(birth.centres[1]);
            if !occupied.insert(to_bits(birth.animal.position)) {
                duplicates.insert(to_bits(birth.animal.position));
            }
        }
        duplicates.extend(existing_positions().map(to_bits).filter(|key| occupied.contains(key)));
        unplaced.retain(|birth| duplicates.contains(&to_bits(birth.animal.position)));
    }
}
