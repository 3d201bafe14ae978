//! The uniform that the scene's shaders share, beside Bevy's view uniform.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_resource::ExtractResource;
use bevy::render::render_resource::ShaderType;

use super::terrain_view::TerrainViewSettings;
use crate::scenario::World;
use crate::sim::PlanktonSamples;
use crate::viewer::camera::SceneCamera;
use crate::viewer::state::{Preferences, SessionView};

/// The direction to the sun.
pub const SUN_DIRECTION: Vec3 = Vec3::new(0.36, 0.9, 0.245);
/// Bright enough to go on playing by.
const MOONLIGHT: Vec3 = Vec3::new(0.16, 0.2, 0.3);
/// The exponent from a shade to an albedo, as in `animal.wesl`.
const SHADE_GAMMA: f32 = 1.6;
/// A period of every wave in the shaders, so that `f32` time keeps its precision.
const TIME_PERIOD_SECONDS: f64 = 1000.0;
/// The elements of a uniform array are 16 bytes apart, so each holds four samples.
const PLANKTON_VECTOR_COUNT: usize = PlanktonSamples::SIDE * PlanktonSamples::SIDE / 4;

/// Mirrored in `common.wesl`.
#[derive(Resource, ExtractResource, ShaderType, Clone)]
#[extract_app(RenderApp)]
pub struct SceneUniform {
    world_size: Vec3,
    time: f32,
    sun_direction: Vec3,
    /// The distance through water at which fog is almost opaque.
    visibility: f32,
    /// The depth at which daylight is almost extinguished.
    attenuation_depth: f32,
    /// The plankton's density at the camera.
    turbidity: f32,
    /// The metres that a pixel covers at a distance of one metre.
    pixel_size: f32,
    /// The factor on the seabed's albedo for `world.ground_shade`.
    ground_brightness: f32,
    /// The factor on all light for the time of day.
    light_colour: Vec3,
    /// The terrain view's lines per metre of x, y and z, and the terrain's relief.
    terrain_grid: Vec4,
    plankton_density: [Vec4; PLANKTON_VECTOR_COUNT],
}

impl Default for SceneUniform {
    fn default() -> Self {
        Self {
            world_size: Vec3::ONE,
            time: 0.0,
            sun_direction: SUN_DIRECTION,
            visibility: 1.0,
            attenuation_depth: 1.0,
            turbidity: 0.0,
            pixel_size: 1.0,
            ground_brightness: 1.0,
            light_colour: Vec3::ONE,
            terrain_grid: Vec4::ZERO,
            plankton_density: [Vec4::ZERO; PLANKTON_VECTOR_COUNT],
        }
    }
}

pub fn update_scene_uniform(
    mut uniform: ResMut<SceneUniform>,
    camera: SceneCamera,
    session: SessionView,
    terrain_view: Res<TerrainViewSettings>,
    preferences: Res<Preferences>,
) {
    let (frame, view) = (session.frame(), camera.view());
    let world = &frame.scenario.world;
    let densities = frame.plankton.density.as_flattened();
    let seconds = if preferences.reduces_motion() { 0.0 } else { session.elapsed_seconds() };
    *uniform = SceneUniform {
        world_size: frame.basin.size,
        time: seconds.rem_euclid(TIME_PERIOD_SECONDS) as f32,
        sun_direction: SUN_DIRECTION,
        // Grows with the camera's distance, so that fog never hides its focus.
        visibility: 42.0 + 1.1 * view.focus_distance,
        attenuation_depth: 1.6 * frame.basin.size.y.max(10.0),
        turbidity: frame.plankton.sample(view.position).0,
        pixel_size: view.focal_length.recip(),
        ground_brightness: (world.ground_shade / World::DEFAULT_GROUND_SHADE).powf(SHADE_GAMMA),
        light_colour: MOONLIGHT
            .lerp(Vec3::ONE, world.daylight_at(session.elapsed_seconds()).unwrap_or(1.0)),
        terrain_grid: terrain_view.grid_uniform(&frame.basin),
        plankton_density: std::array::from_fn(|index| Vec4::from_slice(&densities[4 * index..])),
    };
}
