//! The inner loop of the tick: the sums over the neighbours of one species, for a SIMD batch.

use bevy::math::Vec3A;
use fearless_simd::prelude::*;

use crate::sim::components::ViewCone;
use crate::sim::parallel::select_max;
use crate::sim::spatial::{
    NeighbourEntry, QueryBox, RangeSearch, SimdBatch, SortedIndex, lane_indices, masked_add,
    varying_axes,
};

/// The sums that a batch needs over the animals of `species`, each with its radius.
#[derive(Clone, Copy, Default)]
pub struct SumRequest {
    pub species: usize,
    /// The range for `count`, `offsets` and `velocities`, if they are needed.
    pub sight: Option<f32>,
    /// The range for `separation_sum`.
    pub space: f32,
    /// The range for `min_distance_squared`. Zero if it is not needed.
    pub exposure: f32,
    /// Restricts `count`, `offsets` and `velocities`.
    pub perception: Option<Perception>,
}

/// The limits on which of the neighbours within `sight` an animal responds to.
#[derive(Clone, Copy)]
pub struct Perception {
    pub view_cone: ViewCone,
    /// The range for `velocities`, at most `sight`.
    pub alignment_range: f32,
}

/// The sums, with a lane for each animal of the batch. Sums over its own species include the animal
/// itself, because subtracting it afterwards is cheaper than a test in the loop.
#[derive(Clone, Copy)]
pub struct NeighbourSums<S: Simd> {
    /// The count of neighbours within `sight`.
    pub count: S::f32s,
    /// The sum of the displacements to them.
    pub offsets: [S::f32s; 3],
    /// The sum of their velocities or, with a `Perception`, of those within its `alignment_range`.
    pub velocities: [S::f32s; 3],
    /// The count of terms in `velocities`. It is zero without a `Perception`.
    pub aligned_count: S::f32s,
    /// The sum of the displacements to those within `space`.
    pub separation_sum: [S::f32s; 3],
    /// The square of the distance to the nearest other, if that is within range.
    pub min_distance_squared: S::f32s,
}

/// One batch, and one image of it across the periodic boundaries.
struct KernelContext<'a, S: Simd> {
    animals: &'a [NeighbourEntry],
    batch: &'a SimdBatch<S>,
    own_velocities: &'a [S::f32s; 3],
    offset: Vec3A,
    /// The period of each minimum-image axis, and infinity for the others.
    periods: Vec3A,
    request: SumRequest,
}

/// Fills `sums` and returns `true`, unless no animal of the species is near the batch.
#[inline(always)]
pub fn sum_neighbours<S: Simd>(
    search: &mut RangeSearch<NeighbourEntry>,
    (batch, own_velocities): (&SimdBatch<S>, &[S::f32s; 3]),
    request: SumRequest,
    sums: &mut NeighbourSums<S>,
) -> bool {
    let radius = request.radius();
    let query_box = QueryBox { min: batch.min, max: batch.max, radius };
    let (animals, minimum_image_axes) =
        (&search.sorted.entries[..], search.periodic_bounds.needs_minimum_image(radius));
    let (uses_minimum_image, is_flat) = (minimum_image_axes.any(), search.is_flat);
    let periods =
        Vec3A::select(minimum_image_axes, search.periodic_bounds.periods, Vec3A::INFINITY);
    let mut is_filled = false;
    for offset in search.periodic_bounds.image_offsets(query_box) {
        let candidates = search.collect_candidates(batch.simd, request.species, query_box, offset);
        if candidates.is_empty() {
            continue;
        }
        if !std::mem::replace(&mut is_filled, true) {
            *sums = NeighbourSums::zero(batch.simd);
        }
        let context = KernelContext { animals, batch, own_velocities, offset, periods, request };
        if request.perception.is_some() && uses_minimum_image {
            context.scan_specialized::<true, false, true, true, true>(candidates, sums);
        } else if request.perception.is_some() {
            context.scan_specialized::<false, false, true, true, true>(candidates, sums);
        } else if uses_minimum_image {
            context.scan_specialized::<true, false, true, true, false>(candidates, sums);
        } else if is_flat {
            context.scan::<true>(candidates, sums);
        } else {
            context.scan::<false>(candidates, sums);
        }
    }
    is_filled
}

impl SumRequest {
    /// The largest of the radii.
    #[inline(always)]
    pub fn radius(&self) -> f32 {
        select_max(select_max(self.sight.unwrap_or(0.0), self.space), self.exposure)
    }
}

impl<S: Simd> NeighbourSums<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let (zero, min_distance_squared) =
            (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, f32::INFINITY));
        Self {
            count: zero,
            offsets: [zero; 3],
            velocities: [zero; 3],
            aligned_count: zero,
            separation_sum: [zero; 3],
            min_distance_squared,
        }
    }
}

impl<S: Simd> KernelContext<'_, S> {
    /// Each case is monomorphized, so that the common ones have no unnecessary instruction.
    #[inline(always)]
    fn scan<const FLAT: bool>(&self, candidates: &[SortedIndex], sums: &mut NeighbourSums<S>) {
        match (self.request.sight.is_some(), self.request.exposure > 0.0) {
            (false, false) => {
                self.scan_specialized::<false, FLAT, false, false, false>(candidates, sums)
            }
            (false, true) => {
                self.scan_specialized::<false, FLAT, false, true, false>(candidates, sums)
            }
            (true, false) => {
                self.scan_specialized::<false, FLAT, true, false, false>(candidates, sums)
            }
            (true, true) => {
                self.scan_specialized::<false, FLAT, true, true, false>(candidates, sums)
            }
        }
    }

    // Not inlined, because the compiler would otherwise spill the sums from registers to memory.
    #[inline(never)]
    fn scan_specialized<
        const MINIMUM_IMAGE: bool,
        const FLAT: bool,
        const SIGHT: bool,
        const NEAREST: bool,
        const PERCEPTION: bool,
    >(
        &self,
        candidates: &[SortedIndex],
        sums: &mut NeighbourSums<S>,
    ) {
        self.batch.simd.vectorize(
            #[inline(always)]
            || self.accumulate::<MINIMUM_IMAGE, FLAT, SIGHT, NEAREST, PERCEPTION>(candidates, sums),
        );
    }

    // Plain loops and no closures: only what is inlined here is compiled for the instruction set.
    #[inline(always)]
    fn accumulate<
        const MINIMUM_IMAGE: bool,
        const FLAT: bool,
        const SIGHT: bool,
        const NEAREST: bool,
        const PERCEPTION: bool,
    >(
        &self,
        candidates: &[SortedIndex],
        sums: &mut NeighbourSums<S>,
    ) {
        let (simd, positions, animals) =
            (self.batch.simd, self.batch.translate_positions(self.offset), self.animals);
        let (sight, space) = (self.request.sight.unwrap_or(0.0), self.request.space);
        let own_indices = lane_indices(simd) + self.batch.sorted_indices.start as SortedIndex;
        let NeighbourSums {
            mut offsets,
            mut velocities,
            mut separation_sum,
            mut min_distance_squared,
            ..
        } = *sums;
        let (mut count, mut aligned_count) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 0));
        let Perception { view_cone, alignment_range } = (self.request.perception)
            .unwrap_or(Perception { view_cone: ViewCone::ALL_ROUND, alignment_range: sight });
        let [vx, vy, vz] = *self.own_velocities;
        let view_threshold = (vx * vx + vy * vy + vz * vz) * view_cone.signed_cosine_squared;
        for &sorted_index in candidates {
            let other = &animals[sorted_index as usize];
            let (displacement, distance_squared) = SimdBatch::displacement::<MINIMUM_IMAGE, FLAT>(
                simd,
                &positions,
                other.position,
                self.periods,
            );
            if NEAREST {
                // With all its bits set, its own distance is larger than any other.
                let is_self: S::u32s = own_indices.simd_eq(sorted_index).to_vector().bitcast();
                min_distance_squared = min_distance_squared
                    .bitcast::<S::u32s>()
                    .min(is_self | distance_squared.bitcast::<S::u32s>())
                    .bitcast();
            }
            for &axis in varying_axes(FLAT) {
                masked_add(
                    simd,
                    distance_squared.simd_lt(space * space),
                    displacement[axis],
                    &mut separation_sum[axis],
                );
            }
            if SIGHT {
                let mut in_sight = distance_squared.simd_lt(sight * sight);
                let mut is_aligned = in_sight;
                if PERCEPTION {
                    // The test of `ViewCone::contains`.
                    let [dx, dy, dz] = displacement;
                    let projection = vx * dx + vy * dy + vz * dz;
                    in_sight &=
                        (projection * projection.abs()).simd_ge(view_threshold * distance_squared);
                    is_aligned =
                        in_sight & distance_squared.simd_lt(alignment_range * alignment_range);
                    aligned_count -= is_aligned.to_vector().bitcast::<S::u32s>();
                }
                // A lane that is true is -1.
                count -= in_sight.to_vector().bitcast::<S::u32s>();
                for &axis in varying_axes(FLAT) {
                    masked_add(simd, in_sight, displacement[axis], &mut offsets[axis]);
                }
                for &axis in varying_axes(FLAT) {
                    masked_add(
                        simd,
                        is_aligned,
                        S::f32s::splat(simd, other.velocity[axis]),
                        &mut velocities[axis],
                    );
                }
            }
        }
        let count = sums.count + count.cast_signed().to_float::<S::f32s>();
        let aligned_count = sums.aligned_count + aligned_count.cast_signed().to_float::<S::f32s>();
        *sums = NeighbourSums {
            count,
            offsets,
            velocities,
            aligned_count,
            separation_sum,
            min_distance_squared,
        };
    }
}
