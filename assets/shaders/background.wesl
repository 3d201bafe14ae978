// Open water or sky, as one full-screen triangle at infinite depth.

import super::common::{HORIZON_COLOUR, is_camera_underwater, scene, view, water_colour};

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) ray_direction: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> VertexOutput {
    let ndc = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let view_direction = (view.view_from_clip * vec4(ndc, 1.0, 1.0)).xyz;
    return VertexOutput(vec4(ndc, 0.0, 1.0), (view.world_from_view * vec4(view_direction, 0.0)).xyz);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let direction = normalize(in.ray_direction);
    let sky = mix(HORIZON_COLOUR, vec3(0.13, 0.35, 0.8), saturate(direction.y * 2.5)) * scene.light_colour;
    return vec4(select(water_colour(direction), sky, direction.y > -0.003 && !is_camera_underwater()), 1.0);
}
