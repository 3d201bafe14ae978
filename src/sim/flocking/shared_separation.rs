//! Separation from other species, in one search of the shared grid. A search for each pair of
//! species would be quadratic in their number.

use bevy::math::Vec3A;
use fearless_simd::prelude::*;

use super::rules::{SpeciesRules, SpeciesSet};
use crate::sim::spatial::{QueryBox, RangeSearch, SeparationEntry, SimdBatch, masked_add};

/// The acceleration of each animal of `batch`, whose lanes may be of any species.
#[inline(always)]
pub fn compute_shared_separation<S: Simd>(
    search: &mut RangeSearch<SeparationEntry>,
    batch: &SimdBatch<S>,
    table: &[SpeciesRules],
) -> [S::f32s; 3] {
    let (simd, entries) = (batch.simd, &search.sorted.entries[..]);
    let zero = S::f32s::splat(simd, 0.0);
    let (mut space, mut weight, mut sums) = (zero, zero, [zero; 3]);
    let mut separation_mask = [S::u32s::splat(simd, 0); size_of::<SpeciesSet>() / size_of::<u32>()];
    for (lane, own_entry) in entries[batch.sorted_indices.clone()].iter().enumerate() {
        let rules = &table[own_entry.species.index()];
        space[lane] = rules.shared_separation_radius;
        weight[lane] = -rules.params.separation;
        for (lanes, &word) in
            separation_mask.iter_mut().zip(&rules.separation_mask).take(table.len().div_ceil(32))
        {
            lanes[lane] = word;
        }
    }
    let query_box = QueryBox { min: batch.min, max: batch.max, radius: space.reduce_max() };
    let space = space * space;
    for offset in search.periodic_bounds.image_offsets(query_box) {
        let positions = batch.translate_positions(offset);
        for &sorted_index in search.collect_candidates(simd, 0, query_box, offset) {
            let SeparationEntry { position, species } = entries[sorted_index as usize];
            let (displacement, distance_squared) = SimdBatch::displacement::<false, false>(
                simd,
                &positions,
                position,
                Vec3A::INFINITY,
            );
            let (word, bit) = (
                separation_mask[species.index() / 32 % separation_mask.len()],
                1 << (species.index() % 32),
            );
            let is_separating = distance_squared.simd_lt(space) & (word & bit).simd_eq(bit);
            for axis in 0..3 {
                masked_add(simd, is_separating, displacement[axis], &mut sums[axis]);
            }
        }
    }
    [sums[0] * weight, sums[1] * weight, sums[2] * weight]
}
