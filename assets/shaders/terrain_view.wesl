// The terrain without water or animals: tinted by height, with contours and a wireframe.

import super::common::{scene, world_to_clip};

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) world_position: vec3<f32>,
    @location(1) normal: vec3<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>) -> VertexOutput {
    return VertexOutput(world_to_clip(position), position, normal);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let grid_position = in.world_position * scene.terrain_grid.xyz;
    let lines_per_pixel = max(fwidth(grid_position), vec3(1e-6));
    // Where the wireframe's lines would merge, their stride is a power of two.
    let stride = exp2(max(ceil(log2(7.0 * max(lines_per_pixel.x, lines_per_pixel.z))), 0.0));
    let spacing = vec3(stride, 1.0, stride);
    let pixels_to_line = abs(fract(grid_position / spacing + 0.5) - 0.5) * spacing / lines_per_pixel;
    let coverage = saturate(1.1 - pixels_to_line) * sign(scene.terrain_grid.xyz) * saturate(lines_per_pixel * 1e4 - 0.1);

    let height = saturate(in.world_position.y / min(scene.terrain_grid.w, scene.world_size.y)) * 3.0;
    var tint = mix(vec3(0.02, 0.07, 0.26), vec3(0.03, 0.28, 0.48), saturate(height));
    tint = mix(mix(tint, vec3(0.2, 0.62, 0.55), saturate(height - 1.0)), vec3(0.85, 0.78, 0.45), saturate(height - 2.0));
    tint = select(tint, vec3(0.25, 0.45, 0.12), in.world_position.y > scene.world_size.y);
    let shaded = tint * (0.25 + 0.85 * saturate(dot(normalize(in.normal), normalize(vec3(-0.6, 0.7, -0.3)))));
    let colour = mix(mix(shaded, vec3(0.0, 0.01, 0.03), 0.75 * coverage.y), vec3(0.9), 0.5 * max(coverage.x, coverage.z));
    if any(abs(in.world_position.xz / scene.world_size.xz - 0.5) > vec2(0.4999)) {
        discard;
    }
    return vec4(colour, 1.0);
}
