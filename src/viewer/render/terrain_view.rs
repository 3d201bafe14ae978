//! The terrain without water or animals, tinted by height.

use std::sync::Arc;

use bevy::prelude::*;

use crate::sim::{Basin, Seabed};

#[derive(Resource, Clone, Default)]
pub struct TerrainViewSettings {
    pub is_enabled: bool,
    pub has_contours: bool,
    pub has_wireframe: bool,
    /// Drawn instead of the simulation's seabed while `is_enabled`.
    pub preview_seabed: Option<Arc<Seabed>>,
}

impl TerrainViewSettings {
    /// A round number of metres that gives at most 30 contours.
    pub fn contour_interval(relief: f32) -> f32 {
        let mut intervals = (-3..4)
            .flat_map(|exponent| [1.0, 2.0, 5.0].map(|mantissa| mantissa * 10f32.powi(exponent)));
        intervals.find(|interval| relief / interval <= 30.0).unwrap_or(1e4)
    }

    pub(super) fn apply_preview(&self, basin: &Basin) -> Basin {
        let mut basin = basin.clone();
        if self.is_enabled && self.preview_seabed.is_some() {
            basin.seabed.clone_from(&self.preview_seabed);
        }
        basin
    }

    /// The lines per metre of x, y and z, and the relief.
    pub(super) fn grid_uniform(&self, basin: &Basin) -> Vec4 {
        let Some(seabed) = self.apply_preview(basin).seabed else { return Vec4::ZERO };
        let relief = seabed.metres(u16::MAX).max(1e-3);
        let grid_frequency = f32::from(self.has_wireframe) / seabed.grid_position(1, 1);
        let contour_frequency = f32::from(self.has_contours) / Self::contour_interval(relief);
        Vec4::new(grid_frequency.x, contour_frequency, grid_frequency.y, relief)
    }
}
