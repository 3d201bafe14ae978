//! Queries about the neighbours of one animal or point, as they were at the start of the tick.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec3;
use fearless_simd::dispatch;

use super::index::{NeighbourEntry, SpatialIndex};
use super::query_box::QueryBox;
use super::search::RangeSearch;
use crate::scenario::MAX_SPECIES;
use crate::sim::components::{AnimalId, RngStream, Seed, SpeciesId};
use crate::sim::environment::Basin;
use crate::sim::parallel::SimdLevel;
use crate::sim::schedule::Clock;

/// After a search that visits more animals than this, the next starts with a third of the radius.
const SHRINK_THRESHOLD: usize = 24;
const MAX_SHRINK_COUNT: u8 = 6;

/// The system parameter for neighbour searches, with positions from the start of the tick. Its
/// results depend on neither threads nor the order of entities.
#[derive(SystemParam)]
pub struct NeighbourQuery<'w, 's> {
    pub(crate) index: Res<'w, SpatialIndex>,
    pub(crate) basin: Res<'w, Basin>,
    simd_level: Res<'w, SimdLevel>,
    ids: Query<'w, 's, &'static AnimalId>,
    seed: Res<'w, Seed>,
    clock: Res<'w, Clock>,
}

impl<'w, 's> NeighbourQuery<'w, 's> {
    /// Holds the buffers of searches, so a system makes one for each thread and reuses it.
    pub fn searcher(&self) -> NeighbourSearcher<'_, 'w, 's> {
        NeighbourSearcher {
            neighbours: self,
            search: RangeSearch::new(&self.index.animals, &self.basin),
            shrink_counts: [0; MAX_SPECIES],
        }
    }

    /// Whether `origin` prefers `candidate` to `current_best` in this tick, when both are equally
    /// near.
    #[cold]
    fn wins_tie(&self, origin: Entity, candidate: Entity, current_best: Entity) -> bool {
        let Ok([&origin, &candidate, &current_best]) =
            self.ids.get_many([origin, candidate, current_best])
        else {
            return false;
        };
        let seed = Seed(self.seed.hash(RngStream::TieBreak, origin, self.clock.0));
        let draw_priority = |id: AnimalId| seed.draw_priority(RngStream::TieBreak, id, 0);
        draw_priority(candidate) < draw_priority(current_best)
    }

    /// The shortest displacement from one animal to another. `None` if either was not alive at the
    /// start of the tick.
    pub fn displacement(&self, from: Entity, to: Entity) -> Option<Vec3> {
        let to = self.index.find_entry(to)?.position;
        Some(self.basin.displacement(self.index.find_entry(from)?.position, to))
    }
}

/// Runs the searches of a [`NeighbourQuery`]. An entity that is not in the index has no neighbours.
pub struct NeighbourSearcher<'a, 'w, 's> {
    neighbours: &'a NeighbourQuery<'w, 's>,
    search: RangeSearch<'a, NeighbourEntry>,
    /// By species: the number of times that the next search starts by dividing its radius by 3.
    shrink_counts: [u8; MAX_SPECIES],
}

impl NeighbourSearcher<'_, '_, '_> {
    /// The nearest other animal of `species` within `radius` that satisfies `predicate`, and its
    /// distance. A tie is broken at random.
    pub fn find_nearest(
        &mut self,
        origin: Entity,
        species: SpeciesId,
        radius: f32,
        predicate: impl Fn(Entity, Vec3) -> bool,
    ) -> Option<(Entity, f32)> {
        self.find_nearest_weighted(origin, species, radius, |other, position| {
            predicate(other, position).then_some(1.0)
        })
    }

    /// As [`Self::find_nearest`], but each distance is first multiplied by the result of
    /// `get_weight`, which is at least 1. `None` excludes the animal.
    pub fn find_nearest_weighted(
        &mut self,
        origin: Entity,
        species: SpeciesId,
        radius: f32,
        get_weight: impl Fn(Entity, Vec3) -> Option<f32>,
    ) -> Option<(Entity, f32)> {
        let (neighbours, centre) = (self.neighbours, self.position_of(origin)?);
        // A small search often makes a large one unnecessary. The first radius affects only the
        // speed.
        let max_shrink_count = self.shrink_counts[species.index()];
        (0..=max_shrink_count).rev().find_map(|shrink_count| {
            let radius = radius / 3u32.pow(shrink_count.into()) as f32;
            let mut visit_count = 0;
            let (mut best, mut min_distance_squared) = (None, radius * radius);
            self.for_each_within(centre, species, radius, |other, position, distance_squared| {
                visit_count += 1;
                if distance_squared > min_distance_squared || other == origin {
                    return;
                }
                let Some(weight) = get_weight(other, position) else { return };
                let distance_squared = distance_squared * weight * weight;
                let wins_tie = |best: Entity| neighbours.wins_tie(origin, other, best);
                if distance_squared < min_distance_squared
                    || distance_squared == min_distance_squared && best.is_some_and(wins_tie)
                {
                    (best, min_distance_squared) = (Some(other), distance_squared);
                }
            });
            self.shrink_counts[species.index()] =
                (shrink_count + u8::from(visit_count > SHRINK_THRESHOLD)).min(MAX_SHRINK_COUNT);
            best.map(|best| (best, min_distance_squared.sqrt()))
        })
    }

    /// The number of other animals of `species` within `radius` that satisfy `predicate`.
    pub fn count_within(
        &mut self,
        origin: Entity,
        species: SpeciesId,
        radius: f32,
        predicate: impl Fn(Entity) -> bool,
    ) -> usize {
        let Some(centre) = self.position_of(origin) else { return 0 };
        let mut count = 0;
        self.for_each_within(centre, species, radius, |other, _, _| {
            count += usize::from(other != origin && predicate(other))
        });
        count
    }

    /// Whether no animal of `species` is within `radius` of `point`.
    pub fn is_clear(&mut self, point: Vec3, species: SpeciesId, radius: f32) -> bool {
        let mut is_clear = true;
        self.for_each_within(point, species, radius, |_, _, _| is_clear = false);
        is_clear
    }

    fn position_of(&self, animal: Entity) -> Option<Vec3> {
        Some(self.neighbours.index.find_entry(animal)?.position)
    }

    /// Calls `visit` with each animal of `species` within `radius` of `centre`, its position and
    /// its squared distance.
    pub fn for_each_within(
        &mut self,
        centre: Vec3,
        species: SpeciesId,
        radius: f32,
        mut visit: impl FnMut(Entity, Vec3, f32),
    ) {
        let (index, basin) = (&*self.neighbours.index, &*self.neighbours.basin);
        if radius.is_nan()
            || radius <= 0.0
            || !centre.is_finite()
            || species.index() >= index.animals.grids.len()
        {
            return;
        }
        let query_box = QueryBox { min: centre.into(), max: centre.into(), radius };
        for offset in self.search.periodic_bounds.image_offsets(query_box) {
            let level = self.neighbours.simd_level.0;
            for &sorted_index in dispatch!(level, simd => self.search.collect_candidates(simd, species.index(), query_box, offset))
            {
                let &NeighbourEntry { entity: other, position, .. } =
                    index.animals.entry(sorted_index);
                let distance_squared = basin.displacement(centre, position).length_squared();
                if distance_squared < radius * radius {
                    visit(other, position, distance_squared);
                }
            }
        }
    }
}
