//! Asexual reproduction of rooted species, onto nearby ground within their `depth`.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::{IVec2, Vec2, Vec3, Vec3Swizzles};
use bevy::platform::collections::HashMap;

use super::mating::resolve_matings;
use crate::scenario::HeritableTrait;
use crate::sim::components::{
    AnimalId, Genome, OptionalSystems, Position, RngStream, Seed, SpeciesId, SpeciesTable,
};
use crate::sim::ecology::energy::Energy;
use crate::sim::ecology::life_history::{LifeTraits, MassFraction};
use crate::sim::environment::{Basin, Collider};
use crate::sim::lifecycle::{
    AnimalInit, BirthQueue, Dying, MechanismAppExt, SpawnKind, SpawnRequest, is_in_depth_range,
    project_to_habitat,
};
use crate::sim::schedule::{Clock, SLOW_STEP_SECONDS, SlowStep, Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

/// The probability in each slow step that a fed adult tries to disperse an offspring.
#[derive(Component, Clone, Copy)]
struct DispersalProbability(f32);

pub fn dispersal_plugin(app: &mut App) {
    app.add_animal_initializer(init_dispersal).add_systems(
        Tick,
        disperse_offspring
            .in_set(TickSet::Reproduce)
            .before(resolve_matings)
            .in_set(SlowStep)
            .in_set(OptionalSystems),
    );
}

fn init_dispersal(animal: &mut AnimalInit) {
    animal
        .set(animal.params.spread_time.map(|time| DispersalProbability(SLOW_STEP_SECONDS / time)));
}

/// The positions of this step's offspring, which the spatial index does not have yet.
#[derive(Default)]
struct ReservedPositions(HashMap<(Option<usize>, IVec2), Vec<Vec3>>);

impl ReservedPositions {
    /// Reserves `position`, unless another offspring of `species` is within `space` of it.
    /// `None` stands for all the species that have a `cover`.
    fn try_reserve(
        &mut self,
        basin: &Basin,
        species: Option<SpeciesId>,
        position: Vec3,
        space: f32,
    ) -> bool {
        // Cells are at least `space` wide, so a conflict is in this cell or one of its eight
        // neighbours.
        let grid_shape = (basin.size.xz() / space).clamp(Vec2::ONE, Vec2::splat(4096.0)).as_ivec2();
        let cell =
            (position.xz() / basin.size.xz() * grid_shape.as_vec2()).as_ivec2().min(grid_shape - 1);
        let nearby_cells = (0..9)
            .map(|index| (cell + IVec2::new(index % 3 - 1, index / 3 - 1)).rem_euclid(grid_shape));
        let mut reserved = nearby_cells
            .filter_map(|cell| self.0.get(&(species.map(SpeciesId::index), cell)))
            .flatten();
        let is_free = reserved
            .all(|&other| basin.displacement(position, other).length_squared() >= space * space);
        if is_free {
            self.0.entry((species.map(SpeciesId::index), cell)).or_default().push(position);
        }
        is_free
    }
}

type BodyQuery<'a> = (Option<&'a mut Energy>, Option<&'a MassFraction>, Option<&'a Genome>);

fn disperse_offspring(
    mut parents: Query<(
        Entity,
        &AnimalId,
        &SpeciesId,
        &Position,
        &DispersalProbability,
        BodyQuery,
    )>,
    (neighbours, species_table, dying): (NeighbourQuery, Res<SpeciesTable>, Res<Dying>),
    (seed, clock): (Res<Seed>, Res<Clock>),
    mut birth_queue: BirthQueue,
) {
    let (basin, mut searcher) = (&*neighbours.basin, neighbours.searcher());
    let collider = Collider::new(basin);
    let covers = (0..).map(SpeciesId).zip(species_table.entries());
    let covers: Vec<_> = covers.filter_map(|(id, entry)| Some((id, entry.params.cover?))).collect();
    let mut candidates = Vec::new();
    for (entity, &id, &species, parent_position, probability, (energy, mass_fraction, genome)) in
        &mut parents
    {
        let params = species_table.params(species);
        let traits = LifeTraits::new(params, genome);
        if !energy.as_deref().is_none_or(|energy| energy.can_afford_offspring(traits))
            || !MassFraction::is_adult(mass_fraction)
        {
            continue;
        }
        let mut rng = seed.rng_for(RngStream::Spreading, id, clock.0);
        if rng.next_f32() >= probability.0 * Genome::factor(genome, HeritableTrait::Mass)
            || dying.contains(entity)
        {
            continue;
        }
        let target = parent_position.0 + rng.sample_unit_ball(true) * params.spread();
        let position = project_to_habitat(basin, params, basin.enclose(target));
        let Some(position) =
            position.filter(|&position| is_in_depth_range(basin, params, position))
        else {
            continue;
        };
        let mut competitors = covers.iter().filter(|&&(other, _)| other != species);
        if searcher.is_clear(position, species, params.space())
            && params.cover.is_none_or(|own_cover| {
                competitors
                    .all(|&(other, cover)| searcher.is_clear(position, other, own_cover + cover))
            })
            && !collider.crosses_land(parent_position.0, position)
        {
            let priority = seed.draw_priority(RngStream::Sprouting, id, clock.0);
            candidates.push((priority, species, position, (entity, traits, energy)));
        }
    }
    candidates.sort_unstable_by_key(|&(priority, ..)| priority);
    let (mut births, mut reservations) = (Vec::new(), ReservedPositions::default());
    let max_cover = covers.iter().map(|&(_, cover)| cover).fold(0.0, f32::max);
    for (_, species, position, (parent, traits, energy)) in candidates {
        let params = species_table.params(species);
        if reservations.try_reserve(basin, Some(species), position, params.space())
            && (params.cover.is_none()
                || reservations.try_reserve(basin, None, position, 2.0 * max_cover))
            && let Some(id) = birth_queue.try_allocate_id(species)
        {
            let energy = energy.map_or(0, |mut energy| energy.pay_offspring_cost(traits));
            let kind = SpawnKind::Born { energy, parent, mate: None };
            births.push(SpawnRequest { id, species, position, velocity: Vec3::ZERO, kind });
        }
    }
    birth_queue.queue_spawns(births);
}
