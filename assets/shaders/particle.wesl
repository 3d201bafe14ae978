// Soft billboards, and light shafts.

import super::common::{compute_fog, quad_corner, scene, view, world_to_clip};

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    // Its length is 1 at the edge of a billboard, and at the sides and the bottom of a shaft.
    @location(0) offset: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position_and_radius: vec4<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) shaft_length: f32,
) -> VertexOutput {
    let corner = vec2<f32>(quad_corner(index)) * 2.0 - 1.0;
    let centre = position_and_radius.xyz;
    // A subpixel particle is drawn larger and fainter, to avoid aliasing.
    let radius = max(position_and_radius.w, 1.3 * distance(centre, view.world_position) * scene.pixel_size);
    let intensity = position_and_radius.w / radius * compute_fog(centre, 1.0).transmittance.b;

    var offset = corner;
    var position = centre + (view.world_from_view[0].xyz * corner.x + view.world_from_view[1].xyz * corner.y) * radius;
    if shaft_length > 0.0 {
        offset.y = 0.5 + 0.5 * corner.y;
        let side = normalize(cross(scene.sun_direction, centre - view.world_position)).xz;
        position = centre + vec3(side.x, 0.0, side.y) * corner.x * radius - scene.sun_direction * offset.y * shaft_length;
    }
    return VertexOutput(world_to_clip(position), offset, vec4(colour.rgb, colour.a * intensity));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let falloff = saturate(1.0 - dot(in.offset, in.offset));
    let opacity = saturate(falloff * falloff * in.colour.a);
    return vec4(in.colour.rgb * opacity, 0.8 * opacity);
}
