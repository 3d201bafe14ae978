use bevy::app::App;
use bevy::ecs::entity::Entities;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use super::entry::{BucketIndex, Entry};
use super::sorted::{SortedGrid, TableSlice};
use crate::sim::components::{Census, Position, SpeciesId, Tally, Velocity};
use crate::sim::environment::Basin;
use crate::sim::parallel::SimdLevel;
use crate::sim::schedule::{Tick, TickSet};

/// The search radii, by species, for which the index sizes its columns. They affect only speed
/// and the order of summation.
#[derive(Resource, Default)]
pub struct GridRadii {
    /// For each species' own grid. A missing entry is 0.
    pub own: Vec<f32>,
    /// For the grid of all animals, which takes the radius of the most numerous species. `None`
    /// leaves that grid empty.
    pub shared: Option<Vec<f32>>,
}

/// Every animal as it was at the start of the tick, sorted by position. It is a cache that is
/// rebuilt from the components in each tick.
#[derive(Resource, Default)]
pub struct SpatialIndex {
    /// With a grid for each species.
    pub animals: SortedGrid<NeighbourEntry>,
    /// With one grid for all. Empty unless [`GridRadii::shared`] is set.
    pub shared_grid: SortedGrid<SeparationEntry>,
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct NeighbourEntry {
    pub position: Vec3,
    pub velocity: Vec3,
    pub entity: Entity,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct SeparationEntry {
    pub position: Vec3,
    pub species: SpeciesId,
}

impl Entry for NeighbourEntry {
    const PLACEHOLDER: Self =
        Self { position: Vec3::ZERO, velocity: Vec3::ZERO, entity: Entity::PLACEHOLDER };

    #[inline(always)]
    fn set(&mut self, entity: Entity, _: SpeciesId, position: &Vec3, velocity: &Vec3) {
        self.position = *position;
        self.velocity = *velocity;
        self.entity = entity;
    }

    #[inline(always)]
    fn grid(species: SpeciesId) -> usize {
        species.index()
    }

    #[inline(always)]
    fn sort_key(&self) -> [Vec3; 2] {
        [self.position, self.velocity]
    }
}

impl Entry for SeparationEntry {
    const PLACEHOLDER: Self = Self { position: Vec3::ZERO, species: SpeciesId(0) };

    #[inline(always)]
    fn set(&mut self, _: Entity, species: SpeciesId, position: &Vec3, _: &Vec3) {
        self.position = *position;
        self.species = species;
    }

    #[inline(always)]
    fn grid(_: SpeciesId) -> usize {
        0
    }

    #[inline(always)]
    fn sort_key(&self) -> [Vec3; 2] {
        [self.position, Vec3::ZERO]
    }
}

impl SpatialIndex {
    /// The bucket index of an animal that was alive at the start of the tick.
    #[inline(always)]
    pub fn bucket_index(&self, entity: Entity) -> BucketIndex {
        self.animals
            .bucket_index(entity)
            .expect("an animal that was alive at the start of the tick")
    }

    /// An animal as it was at the start of the latest tick, if it was alive then.
    #[inline]
    pub fn find_entry(&self, entity: Entity) -> Option<&NeighbourEntry> {
        self.animals
            .entry_by_bucket(self.animals.bucket_index(entity)?)
            .filter(|entry| entry.entity == entity)
    }
}

pub fn spatial_plugin(app: &mut App) {
    app.init_resource::<SpatialIndex>()
        .init_resource::<GridRadii>()
        .add_systems(Tick, rebuild_spatial_index.in_set(TickSet::BuildIndex));
}

fn rebuild_spatial_index(
    animals: Query<(Entity, &SpeciesId, &Position, &Velocity)>,
    (basin, census, radii): (Res<Basin>, Res<Census>, Res<GridRadii>),
    (entities, simd_level): (&Entities, Res<SimdLevel>),
    mut index: ResMut<SpatialIndex>,
) {
    let tables: Vec<TableSlice> =
        animals.contiguous_iter().expect("animals are stored in tables").collect();
    let (entity_count, level) = (entities.len() as usize, simd_level.0);
    let alive_counts = || census.species.iter().map(Tally::alive);
    let own_radii = radii.own.iter().copied().chain(std::iter::repeat(0.0));
    index.animals.configure_grids(basin.size, alive_counts().zip(own_radii));
    index.animals.fill(&tables, entity_count, level);

    let shared_radius = radii.shared.as_ref().and_then(|radii| {
        alive_counts().zip(radii).max_by_key(|&(count, _)| count).map(|(_, &radius)| radius)
    });
    if shared_radius.is_none() && index.shared_grid.count() == 0 {
        return;
    }
    let shared_grid = &mut index.shared_grid;
    shared_grid.configure_grids(basin.size, shared_radius.map(|radius| (census.alive(), radius)));
    shared_grid.fill(if shared_radius.is_some() { &tables } else { &[] }, entity_count, level);
}
