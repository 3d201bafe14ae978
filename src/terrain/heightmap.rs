//! A heightfield with its vertical scale and georeferencing.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::heightfield::Heightfield;

/// The first row is the northern one. These structs are part of a saved world's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heightmap {
    pub field: Heightfield,
    /// `None` for a picture, whose grey levels have no unit.
    pub vertical_scale: Option<VerticalScale>,
    pub geo_transform: Option<GeoTransform>,
    /// How many cells were missing from its file.
    pub filled_cell_count: usize,
}

/// The affine map from a height to metres above sea level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerticalScale {
    /// The metres of height 0.
    pub base: f64,
    pub step: f64,
}

impl VerticalScale {
    pub fn metres(self, height: u16) -> f64 {
        self.base + self.step * f64::from(height)
    }

    /// The height of sea level, which may be off the scale.
    pub fn sea_level(self) -> f64 {
        -self.base / self.step
    }
}

/// A grid's position on Earth. Each height is that of the centre of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GeoTransform {
    /// The outer corner in the south-west.
    pub corner: [f64; 2],
    /// A cell's sides, to the east and to the north.
    pub cell: [f64; 2],
    /// The length of the unit of both, in metres. If `None`, they are degrees.
    pub unit: Option<f64>,
}

impl GeoTransform {
    pub(super) fn is_valid(&self) -> bool {
        self.corner.iter().all(|coordinate| coordinate.abs() < 1e12)
            && self.cell.iter().chain(&self.unit).all(|side| (1e-12..1e12).contains(side))
    }
}

impl Heightmap {
    /// A heightmap with no vertical scale and no georeferencing.
    pub fn unscaled(field: Heightfield) -> Self {
        Self { field, vertical_scale: None, geo_transform: None, filled_cell_count: 0 }
    }

    /// The metres from the first column to the last, and from the first row to the last.
    pub fn extent(&self) -> Option<[f64; 2]> {
        const METRES_PER_DEGREE: f64 = 111_195.0;
        let GeoTransform { corner, cell, unit } = self.geo_transform?;
        let [east, north] = self.cell_counts();
        let latitude = corner[1] + cell[1] * (north + 1.0) / 2.0;
        let degree =
            [latitude.to_radians().cos().max(1e-3), 1.0].map(|factor| factor * METRES_PER_DEGREE);
        let metres = unit.map_or(degree, |unit| [unit; 2]);
        Some([east * cell[0] * metres[0], north * cell[1] * metres[1]])
    }

    /// Whether the scale and the transform are in range. A saved world can hold any values.
    pub fn is_valid(&self) -> bool {
        let is_valid_scale = |scale: VerticalScale| {
            (1e-5..=2.0).contains(&scale.step)
                && (scale.base == 0.0 || (1e-5..1e6).contains(&scale.base.abs()))
        };
        self.vertical_scale.is_none_or(is_valid_scale)
            && self.geo_transform.is_none_or(|transform| transform.is_valid())
    }

    /// The ratio of its width to its length.
    pub fn aspect(&self) -> f64 {
        let [east, north] = self.extent().unwrap_or(self.cell_counts());
        east / north
    }

    /// The number of intervals between columns, and between rows.
    pub(super) fn cell_counts(&self) -> [f64; 2] {
        [self.field.column_count(), self.field.row_count()].map(|points| (points - 1) as f64)
    }
}

impl fmt::Display for Heightmap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [min, max] = self.field.min_max();
        write!(
            formatter,
            "{} x {} heights from ",
            self.field.column_count(),
            self.field.row_count()
        )?;
        match self.vertical_scale {
            Some(scale) => {
                write!(formatter, "{:.1} to {:.1} m", scale.metres(min), scale.metres(max))?
            }
            None => write!(formatter, "{min} to {max}")?,
        }
        if let Some([east, north]) = self.extent() {
            write!(
                formatter,
                ", over {east:.0} m from west to east and {north:.0} m from north to south"
            )?;
        }
        if self.filled_cell_count > 0 {
            write!(
                formatter,
                " (missing cells filled from their neighbours: {})",
                self.filled_cell_count
            )?;
        }
        Ok(())
    }
}
