//! The geometry of one frame. The vertex and instance layouts are mirrored in `assets/shaders`.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_resource::ExtractResource;
use bytemuck::{Pod, Zeroable};

use super::quality::QualitySettings;
use super::terrain_view::TerrainViewSettings;
use crate::viewer::camera::{SceneCamera, SceneViewport};
use crate::viewer::state::SessionView;

#[derive(Resource, ExtractResource, Clone, Default)]
#[extract_app(RenderApp)]
pub struct ExtractedScene {
    /// In physical pixels.
    pub viewport: URect,
    pub render_scale: f32,
    pub has_detail_noise: bool,
    pub is_terrain_only: bool,
    pub is_camera_underwater: bool,
    /// Sorted front to back.
    pub terrain_patches: Vec<Arc<MeshData<TerrainVertex>>>,
    /// Every species at every level of detail.
    pub animal_mesh: Arc<MeshData<AnimalVertex>>,
    pub animal_batches: Arc<Vec<InstanceBatch>>,
    pub particles: Vec<Particle>,
}

/// Uploaded once, when it is first drawn.
#[derive(Default)]
pub struct MeshData<V> {
    pub vertices: Vec<V>,
    pub indices: Vec<u32>,
}

/// One instanced draw call.
pub struct InstanceBatch {
    /// A range of the indices of `ExtractedScene::animal_mesh`.
    pub index_range: Range<u32>,
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct TerrainVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: Vec3,
    /// Falls from 1 to 0 across the border outside the world.
    pub opacity: f32,
    /// 0 for sand and 1 for rock.
    pub rockiness: f32,
}

/// A vertex of a body that is one unit long and faces +z.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct AnimalVertex {
    pub position: Vec3,
    pub specular: f32,
    pub normal: Vec3,
    /// 1 if the vertex bends along the surface instead of rising above it, as kelp does.
    pub buoyancy: f32,
    pub colour: Vec3,
    pub sway_amplitude: Vec3,
    /// In radians.
    pub sway_phase_lag: f32,
    /// A marking is drawn where the fractional parts of both coordinates are near 0.5.
    pub pattern_uv: Vec2,
    pub marking_colour: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: Vec3,
    pub length: f32,
    pub heading: Vec3,
    /// The phase of the swimming cycle, in radians.
    pub phase: f32,
    pub up: Vec3,
    pub parasite_load: f32,
    /// From 0 for black to 1 for white. If it is negative, the body keeps its own colours.
    pub shade: f32,
    /// The fraction of white in its colour.
    pub whiteness: f32,
}

/// A soft, round billboard.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    pub opacity: f32,
    /// If positive, the particle is a light shaft that extends this far away from the sun.
    pub shaft_length: f32,
}

pub fn update_scene_settings(
    mut scene: ResMut<ExtractedScene>,
    camera: SceneCamera,
    session: SessionView,
    settings: Res<QualitySettings>,
    terrain_view: Res<TerrainViewSettings>,
) {
    scene.has_detail_noise = settings.has_detail_noise;
    scene.render_scale = settings.render_scale;
    scene.is_terrain_only = terrain_view.is_enabled;
    scene.is_camera_underwater = camera.view().position.y < session.frame().basin.size.y;
}

/// Runs after the panels' layout, so that the scene never shows behind a panel that has just opened.
pub fn update_scene_scissor(mut scene: ResMut<ExtractedScene>, viewport: Res<SceneViewport>) {
    scene.viewport = viewport.physical_rect();
}
