//! Subdivides an imported grid with diamond-square.

use super::diamond_square::DiamondSquareParams;
use crate::terrain::heightfield::Heightfield;
use crate::terrain::heightmap::{GeoTransform, Heightmap, VerticalScale};

/// Diamond-square between surveyed points. The fields mean what they do in a
/// [`DiamondSquareParams`].
#[derive(Clone, Copy)]
pub struct Detail {
    pub levels: u32,
    pub roughness: f64,
    pub amplitude: f64,
}

impl Heightmap {
    /// The columns and the rows that it has after this many levels of detail.
    pub fn shape_with(&self, levels: u32) -> [u64; 2] {
        self.cell_counts().map(|cells| ((cells as u64) << levels) + 1)
    }

    /// The amplitude decays as if the survey were the first levels of a generated seabed whose
    /// range is the depth of its water.
    pub fn subdivide(&self, detail: Detail, seed: u64) -> Self {
        let Detail { levels, roughness, amplitude } = detail;
        let sea_level =
            self.vertical_scale.map(VerticalScale::sea_level).filter(|&sea_level| sea_level > 0.0);
        let [min, max] = self.field.min_max().map(f64::from);
        let range = (max.min(sea_level.unwrap_or(max)) - min) / f64::from(u16::MAX);
        let coarse_side =
            (self.field.column_count().max(self.field.row_count()) - 1).next_power_of_two();
        let amplitude =
            (0..coarse_side.ilog2()).fold(amplitude * range, |amplitude, _| amplitude * roughness);
        let params = DiamondSquareParams { levels, roughness, amplitude, corners: [0.0; 4] };
        let mut field = params.refine(&self.field, seed);
        if let Some(sea_level) =
            sea_level.filter(|&sea_level| levels > 0 && sea_level <= f64::from(u16::MAX))
        {
            // The margin absorbs the rounding error of a sea level that lies on a step.
            self.preserve_coastline(&mut field, levels, (sea_level - 1e-6).ceil().max(1.0) as u16);
        }
        let geo_transform = self.geo_transform.map(|GeoTransform { corner, cell, unit }| {
            let fine = cell.map(|side| side / f64::from(1 << levels));
            let corner = [0, 1].map(|axis| corner[axis] + (cell[axis] - fine[axis]) / 2.0);
            GeoTransform { corner, cell: fine, unit }
        });
        Self { field, geo_transform, ..*self }
    }

    /// Clamps `fine`, so that a cell whose four corners are on one side of `sea_level` stays there.
    fn preserve_coastline(&self, fine: &mut Heightfield, levels: u32, sea_level: u16) {
        for row in 0..fine.row_count() {
            let [north, south] =
                [row >> levels, row.div_ceil(1 << levels)].map(|row| self.field.row(row));
            // The heights allowed between the surveyed points of two columns.
            let find_bounds = |west: usize, east: usize| {
                let corners = [north[west], north[east], south[west], south[east]];
                match corners.into_iter().filter(|&corner| corner >= sea_level).count() {
                    0 => (0, sea_level - 1),
                    4 => (sea_level, u16::MAX),
                    _ => (0, u16::MAX),
                }
            };
            for (column, heights) in fine.row_mut(row).chunks_mut(1 << levels).enumerate() {
                let (min, max) = find_bounds(column, column);
                heights[0] = heights[0].clamp(min, max);
                let (min, max) = find_bounds(column, (column + 1).min(north.len() - 1));
                heights[1..].iter_mut().for_each(|height| *height = (*height).clamp(min, max));
            }
        }
    }
}
