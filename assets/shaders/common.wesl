// The bindings, lighting, fog and waves that the other shaders share. Colours are linear.
// Low-frequency terms are computed per vertex, which keeps software adapters fast.

import bevy_render::view::View;

// `scene_uniform.rs` documents the fields.
struct SceneUniform {
    world_size: vec3<f32>,
    // Wraps at 1000 s, so every frequency must be a multiple of 0.001 Hz.
    time: f32,
    sun_direction: vec3<f32>,
    visibility: f32,
    attenuation_depth: f32,
    turbidity: f32,
    pixel_size: f32,
    ground_brightness: f32,
    light_colour: vec3<f32>,
    terrain_grid: vec4<f32>,
    plankton_density: array<vec4<f32>, 64>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> scene: SceneUniform;

const SUN_COLOUR = vec3(1.0, 0.95, 0.84);
const DEEP_WATER_COLOUR = vec3(0.002, 0.03, 0.11);
const OPEN_WATER_COLOUR = vec3(0.008, 0.18, 0.42);
const SHALLOW_WATER_COLOUR = vec3(0.07, 0.5, 0.72);
const HORIZON_COLOUR = vec3(0.5, 0.7, 0.88);

fn world_to_clip(position: vec3<f32>) -> vec4<f32> {
    return view.clip_from_world * vec4(position, 1.0);
}

fn is_camera_underwater() -> bool {
    return view.world_position.y < scene.world_size.y;
}

// The colour of infinitely deep fog in a direction.
fn water_colour(direction: vec3<f32>) -> vec3<f32> {
    let down = saturate(-direction.y * 1.25);
    let up = saturate(direction.y * 1.6);
    let tint = mix(vec3(1.0), vec3(1.5, 1.15, 0.62), saturate(scene.turbidity));
    let from_below = mix(mix(OPEN_WATER_COLOUR, SHALLOW_WATER_COLOUR, up), DEEP_WATER_COLOUR, down * (2.0 - down)) * tint;
    let from_above = mix(vec3(0.006, 0.13, 0.33), vec3(0.003, 0.06, 0.2), down);
    return select(from_above, from_below, is_camera_underwater()) * scene.light_colour;
}

// The fraction of daylight that reaches height `y`. Red is absorbed first.
fn light_attenuation(y: f32) -> vec3<f32> {
    return exp(vec3(-2.9, -1.15, -0.3) * max(scene.world_size.y - y, 0.0) / scene.attenuation_depth);
}

// Hemisphere lighting.
fn ambient_light(normal: vec3<f32>) -> vec3<f32> {
    return mix(vec3(0.14, 0.23, 0.33), vec3(0.33, 0.44, 0.54), normal.y * 0.5 + 0.5);
}

// A surface's colour reaches the camera as colour * transmittance + inscatter. Both include the
// time of day.
struct Fog {
    transmittance: vec3<f32>,
    inscatter: vec3<f32>,
}

fn compute_fog(position: vec3<f32>, opacity: f32) -> Fog {
    let view_vector = position - view.world_position;
    let view_distance = length(view_vector);
    let submerged_fraction = saturate((scene.world_size.y - min(position.y, view.world_position.y)) / max(abs(view_vector.y), 0.001));
    // From above the surface, fog is the only cue for depth, so it scales with the world's height.
    let optical_depth = view_distance * submerged_fraction / select(2.4 * scene.attenuation_depth, scene.visibility, is_camera_underwater());
    let clarity = exp(-optical_depth * (0.8 + 0.7 * optical_depth)) * opacity;
    return Fog(clarity * exp(vec3(-0.8, -0.12, 0.0) * optical_depth) * scene.light_colour, water_colour(view_vector / view_distance) * (1.0 - clarity));
}

// A parabolic approximation of a sine with period 1.
fn fast_sine(phase: vec2<f32>) -> vec2<f32> {
    let x = fract(phase) * 2.0 - 1.0;
    return 4.0 * x * (1.0 - abs(x));
}

// Two fields of crossing waves, each from about -2 to 2.
fn wave_field(position: vec2<f32>) -> vec2<f32> {
    let warped = position + 0.11 * fast_sine(position.yx * 0.63 + scene.time * vec2(0.11, -0.095));
    let axial = fast_sine(warped + scene.time * vec2(0.064, 0.048));
    let diagonal = fast_sine(vec2(warped.x + warped.y, warped.x - warped.y) * vec2(0.83, 0.59) - scene.time * 0.08);
    return vec2(axial.x + diagonal.y + 0.6 * axial.y, axial.y + diagonal.x - 0.6 * diagonal.y);
}

// The corner of a unit quad, for each of the six vertices of its two triangles.
fn quad_corner(vertex_index: u32) -> vec2<u32> {
    return (vec2(0x32u, 0x2Cu) >> vec2(vertex_index)) & vec2(1u);
}
