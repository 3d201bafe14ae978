//! The height of the ground as it is drawn, which extends past the world's bounds.

use bevy::prelude::*;

use crate::sim::Basin;

/// The width of the border that slopes down outside the world, as a fraction of a side.
const BORDER_FRACTION: f32 = 0.4;

/// The maximum height of land, as a multiple of the water's depth. Imported terrain is vertically
/// exaggerated, which would turn a coast into spikes.
const MAX_LAND_HEIGHT_RATIO: f32 = 0.6;

/// The y of the ground under `position`, or `f32::MIN` in open water.
pub fn ground_height(basin: &Basin, position: Vec3) -> f32 {
    let Some(seabed) = &basin.seabed else { return f32::MIN };
    // The border mirrors the seabed, so that both have the same detail.
    let mirrored = 2.0 * position.clamp(Vec3::ZERO, basin.size) - position;
    let distance = border_distance(basin, position);
    let y = seabed.height(mirrored.x, mirrored.z);
    let land_height = (seabed.metres(u16::MAX) - basin.surface()).max(1e-6);
    let land_scale = (MAX_LAND_HEIGHT_RATIO * basin.size.y / land_height).min(1.0);
    y - (y - basin.surface()).max(0.0) * (1.0 - land_scale)
        - 1.6 * basin.size.y * distance * (0.15 + distance)
}

/// 0 inside the world, and 1 at the outer edge of the border.
pub fn border_distance(basin: &Basin, position: Vec3) -> f32 {
    let offset = position - position.clamp(Vec3::ZERO, basin.size);
    (offset / (BORDER_FRACTION * basin.size)).xz().length()
}
