//! The volume that a search covers, and its images across periodic boundaries.

use bevy::math::{BVec3A, Vec3A};

use crate::sim::environment::Basin;

/// Everything within `radius` of a box.
#[derive(Clone, Copy)]
pub struct QueryBox {
    pub min: Vec3A,
    pub max: Vec3A,
    pub radius: f32,
}

impl QueryBox {
    /// Slightly more than `radius`, so that rounding never excludes a neighbour.
    #[inline(always)]
    pub fn margin(&self) -> f32 {
        1.001 * self.radius + 0.001
    }
}

/// A basin's periodic boundaries.
#[derive(Clone, Copy)]
pub struct PeriodicBounds {
    size: Vec3A,
    /// The side of each axis that wraps, and infinity for the others.
    pub periods: Vec3A,
}

impl PeriodicBounds {
    pub fn new(basin: &Basin) -> Self {
        let (size, wraps) = (basin.size.into(), [0, 1, 2].map(|axis| basin.wraps(axis)));
        Self { size, periods: Vec3A::select(wraps.into(), size, Vec3A::INFINITY) }
    }

    /// The axes on which `radius` reaches half of the period. There an animal could be found in
    /// both directions, so each displacement needs the minimum image convention.
    #[inline(always)]
    pub fn needs_minimum_image(&self, radius: f32) -> BVec3A {
        (self.periods * 0.49).cmplt(Vec3A::splat(radius))
    }

    /// The translations that move a box onto everything that it covers: zero, and one more for each
    /// periodic boundary and corner that it crosses.
    #[inline(always)]
    pub fn image_offsets(&self, query_box: QueryBox) -> ImageOffsets {
        let crosses =
            self.periods.cmplt(Vec3A::INFINITY) & !self.needs_minimum_image(query_box.radius);
        let below = (query_box.min - query_box.margin()).cmplt(Vec3A::ZERO) & crosses;
        let above = (query_box.max + query_box.margin()).cmpgt(self.periods) & crosses;
        let remaining =
            ImageOffsets::OFFSET_MASKS[(above.bitmask() | below.bitmask() << 3) as usize];
        ImageOffsets { remaining, size: self.size }
    }

    /// A box translated by one of its offsets. It spans the whole of a minimum-image axis.
    #[inline(always)]
    pub fn translate_box(&self, query_box: QueryBox, offset: Vec3A) -> QueryBox {
        let spans_axis = self.needs_minimum_image(query_box.radius);
        QueryBox {
            min: Vec3A::select(spans_axis, Vec3A::ZERO, query_box.min + offset),
            max: Vec3A::select(spans_axis, self.size, query_box.max + offset),
            ..query_box
        }
    }
}

/// A bit set of the 27 translations by -1, 0 or 1 periods on each axis. Its order is fixed.
pub struct ImageOffsets {
    remaining: u32,
    size: Vec3A,
}

impl ImageOffsets {
    const UNIT_OFFSETS: [Vec3A; 27] = {
        let (mut unit_offsets, mut index) = ([Vec3A::ZERO; 27], 0);
        while index < 27 {
            let [x, y, z] = [(index % 3) as f32, (index / 3 % 3) as f32, (index / 9) as f32];
            unit_offsets[index] = Vec3A::new(x - 1.0, y - 1.0, z - 1.0);
            index += 1;
        }
        unit_offsets
    };

    /// Indexed by the boundaries that a box crosses: a bit for each upper side, then each lower
    /// side.
    const OFFSET_MASKS: [u32; 64] = {
        // The offsets that are negative on each axis, and then those that are positive.
        const BOUNDARY_MASKS: [u32; 6] =
            [0o111_111_111, 0o007_007_007, 0o777, 0o444_444_444, 0o700_700_700, 0o777_000_000];
        let (mut offset_masks, mut index) = ([(1 << 27) - 1; 64], 0);
        while index < 64 * 6 {
            let (crossed, boundary) = (index / 6, index % 6);
            if crossed >> boundary & 1 == 0 {
                offset_masks[crossed] &= !BOUNDARY_MASKS[boundary];
            }
            index += 1;
        }
        offset_masks
    };
}

impl Iterator for ImageOffsets {
    type Item = Vec3A;

    #[inline(always)]
    fn next(&mut self) -> Option<Vec3A> {
        let unit_offsets = Self::UNIT_OFFSETS.get(self.remaining.trailing_zeros() as usize)?;
        self.remaining &= self.remaining - 1;
        Some(unit_offsets * self.size)
    }
}
