// The water's surface, from below and from above.

import super::common::{HORIZON_COLOUR, quad_corner, scene, view, water_colour, wave_field, world_to_clip};

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) view_vector: vec3<f32>,
    @location(1) plankton_density: f32,
}

// The grid has a vertex at each of the plankton's 16 x 16 samples, and more out to the horizon.
const CELLS_PER_SIDE = 24u;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
    let cell = index / 6u;
    let coordinates = vec2<i32>(vec2(cell % CELLS_PER_SIDE, cell / CELLS_PER_SIDE) + quad_corner(index % 6u)) - 4;
    let sample = clamp(coordinates, vec2(0), vec2(15));
    let ring = vec2<f32>(coordinates - sample);
    let extension = sign(ring) * (pow(vec2(12.0), abs(ring)) - 1.0) * 0.006 * (scene.world_size.xz + scene.visibility);
    let horizontal = (vec2<f32>(sample) + 0.5) / 16.0 * scene.world_size.xz + extension;
    let position = vec3(horizontal.x, scene.world_size.y, horizontal.y);
    let density = scene.plankton_density[sample.y * 4 + sample.x / 4][sample.x % 4] * f32(all(coordinates == sample));
    return VertexOutput(world_to_clip(position), position - view.world_position, density);
}

@fragment
fn underside_fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let view_distance = length(in.view_vector);
    let direction = in.view_vector / view_distance;
    let fade = saturate(1.0 - view_distance / (1.2 * scene.visibility));
    let waves = wave_field((view.world_position.xz + in.view_vector.xz) * 0.21);
    // Snell's window: facets that tilt toward the camera transmit the sky, and the others reflect.
    let transmission = saturate(0.12 + direction.y * 1.1 + 0.17 * waves.x + 0.11 * waves.y);
    let sun_cosine = saturate(dot(direction, scene.sun_direction) + 0.04 * waves.y);
    let glow = sun_cosine * sun_cosine * sun_cosine * sun_cosine;
    let sky = mix(vec3(0.3, 0.42, 0.38), vec3(0.27, 0.45, 0.14), saturate(in.plankton_density)) * scene.light_colour;
    return vec4(water_colour(direction) + sky * (transmission * transmission + 1.5 * glow * glow) * fade * fade, 1.0);
}

@fragment
fn topside_fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let view_distance = length(in.view_vector);
    let direction = in.view_vector / view_distance;
    // Waves fade with distance, where they would alias.
    let fade = saturate(1.0 - view_distance * scene.pixel_size / (0.9 * (0.04 - direction.y)));
    let slope = wave_field((view.world_position.xz + in.view_vector.xz) * 0.14) * 0.035 * fade;
    let grazing = saturate(1.0 + direction.y + dot(slope, direction.xz) * 1.6);
    let fresnel = 0.01 + 0.9 * grazing * grazing * grazing * grazing * grazing * grazing;
    let crest = saturate(slope.x * 11.0 + slope.y * 6.0 - 0.35);
    let plankton_opacity = 0.4 * saturate(in.plankton_density * in.plankton_density);
    let light = HORIZON_COLOUR * (fresnel + 0.09 * crest * crest) + vec3(0.05, 0.33, 0.13) * plankton_opacity;
    return vec4(light * scene.light_colour, saturate(fresnel + plankton_opacity));
}
