//! What the index stores for each animal, and the two orders in which it is addressed.

use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use crate::sim::components::SpeciesId;

/// An animal's index in the sorted order.
pub type SortedIndex = u32;

/// An animal's index after the scatter, before its column is sorted. Results are stored in this
/// order, so that iterating a Bevy table reads each column sequentially.
pub type BucketIndex = u32;

/// The data that the index stores for each animal.
pub trait Entry: Copy + Send + Sync {
    const PLACEHOLDER: Self;

    /// Writes in place, because building an entry and then moving it causes a pipeline stall.
    fn set(&mut self, entity: Entity, species: SpeciesId, position: &Vec3, velocity: &Vec3);

    /// The index of the grid that holds `species`.
    fn grid(species: SpeciesId) -> usize;

    /// The position, and any other vector that contributes to a neighbour's sums.
    fn sort_key(&self) -> [Vec3; 2];
}
