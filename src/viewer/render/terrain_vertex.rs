//! The normal and colour of the terrain at a point.

use bevy::prelude::*;

use super::scene::TerrainVertex;
use crate::sim::Basin;
use crate::viewer::ground::{border_distance, ground_height};

/// The vertex under `point`, for a mesh whose cells are `cell_size` metres wide.
pub fn build_terrain_vertex(basin: &Basin, point: Vec3, cell_size: f32) -> TerrainVertex {
    let position = point.with_y(ground_height(basin, point));
    let neighbour_heights = |radius: f32| {
        [Vec3::NEG_X, Vec3::X, Vec3::NEG_Z, Vec3::Z]
            .map(|direction| ground_height(basin, point + direction * radius))
    };
    let estimate_normal = |radius: f32| {
        let [west, east, north, south] = neighbour_heights(radius);
        Vec3::new(west - east, 2.0 * radius, north - south).normalize()
    };
    // A fixed radius keeps the colour constant across levels of detail.
    let radius = (basin.size.xz().max_element() / 24.0).min(6.0).max(cell_size);
    // Concave ground is darker and sandier.
    let convexity = (position.y - neighbour_heights(radius).iter().sum::<f32>() / 4.0) / radius;
    let steepness = 1.0 - estimate_normal((radius / 3.0).max(cell_size)).y;
    let rockiness = smoothstep(0.06, 0.15, steepness + 0.6 * convexity);
    let depth = (basin.surface() - position.y) / basin.size.y;
    let occlusion = (1.0 + 1.4 * convexity).clamp(0.65, 1.15);
    TerrainVertex {
        position,
        normal: estimate_normal((0.7 * cell_size).max(radius / 8.0)),
        colour: compute_albedo(depth, rockiness, position) * occlusion,
        opacity: 1.0 - smoothstep(0.05, 0.9, border_distance(basin, point)),
        rockiness,
    }
}

/// `depth` is a fraction of the world's height, and negative on land.
fn compute_albedo(depth: f32, rockiness: f32, position: Vec3) -> Vec3 {
    let srgb = |hex: u32| {
        let [_, red, green, blue] = hex.to_be_bytes();
        Color::srgb_u8(red, green, blue).to_linear().to_vec3()
    };
    let Vec3 { x, z, .. } = position * 0.6;
    let noise = ((x + 1.7 * (0.8 * z).sin()).sin() + (1.3 * z + 1.9 * (0.6 * x).cos()).sin()) / 2.0;
    let sand = srgb(0xFFE9BE).lerp(srgb(0xDDD2B4), smoothstep(0.15, 0.9, depth));
    let rock = srgb(0x977F6C).lerp(srgb(0x646A78), smoothstep(0.1, 0.9, depth));
    if depth < 0.0 {
        let vegetation = srgb(0x76AC48).lerp(srgb(0x3C7638), smoothstep(-0.6, 0.6, noise));
        return sand.lerp(vegetation.lerp(rock, 0.5 * rockiness), smoothstep(0.02, 0.05, -depth));
    }
    // Pink and green algae cover the rock in shallow water.
    let algae = srgb(0xB8686C).lerp(srgb(0x6C8448), smoothstep(-0.4, 0.4, noise));
    let algae_cover = smoothstep(0.03, 0.12, depth) * (1.0 - smoothstep(0.5, 0.9, depth));
    sand.lerp(rock.lerp(algae, 0.55 * algae_cover), rockiness * smoothstep(-0.02, 0.06, depth))
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped((value - low) / (high - low))
}
