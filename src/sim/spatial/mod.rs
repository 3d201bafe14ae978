//! The neighbour search.
//!
//! Each species has its own grid of columns that run along x, and a column's animals are sorted by
//! x. A SIMD batch is as many consecutive animals as a vector has lanes, and each animal near its
//! bounding box is broadcast to all of them. No sum crosses lanes, and the order of the animals
//! depends only on their state. So the result is the same at any vector width, on any number of
//! threads, and in whatever order Bevy stores the entities.

mod column;
mod entry;
mod grid;
mod index;
mod query;
mod query_box;
mod search;
mod simd_batch;
mod sorted;

pub use column::MAX_LANES;
pub use entry::{BucketIndex, Entry, SortedIndex};
pub use index::{GridRadii, NeighbourEntry, SeparationEntry, SpatialIndex, spatial_plugin};
pub use query::{NeighbourQuery, NeighbourSearcher};
pub use query_box::QueryBox;
pub use search::RangeSearch;
pub use simd_batch::{SimdBatch, lane_indices, masked_add, varying_axes};
pub use sorted::SortedGrid;
