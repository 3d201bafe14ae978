// The seabed and the land.

import super::common::{SUN_COLOUR, ambient_light, compute_fog, fast_sine, is_camera_underwater, light_attenuation, scene, view, wave_field, world_to_clip};

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    // The lit colour times the fog's transmittance.
    @location(0) colour: vec3<f32>,
    @location(1) inscatter: vec3<f32>,
    // x, z and the water's depth.
    @location(2) position_and_depth: vec3<f32>,
    // The strength of the caustics, the rockiness, and the strength of the detail texture.
    @location(3) weights: vec3<f32>,
}

@vertex
fn vertex(
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec3<f32>,
    @location(3) opacity_and_rockiness: vec2<f32>,
) -> VertexOutput {
    let depth = scene.world_size.y - position.y;
    let fog = compute_fog(position, opacity_and_rockiness.x);
    // From above the surface, even shallow water tints the sand turquoise.
    let water_tint = mix(vec3(1.0), vec3(0.4, 0.9, 1.0), saturate(depth * 0.7) * f32(!is_camera_underwater()));
    let diffuse = saturate(dot(normal, scene.sun_direction) * 1.5 - 0.5);
    // Patterns fade with distance, where they would alias.
    let metres_per_pixel = distance(position, view.world_position) * scene.pixel_size;
    let caustic_strength = diffuse * saturate(depth) * saturate(1.25 - metres_per_pixel * 7.0);
    let light = ambient_light(normal) * 0.75 + SUN_COLOUR * diffuse * (0.7 - 0.2 * caustic_strength);
    return VertexOutput(
        world_to_clip(position),
        colour * scene.ground_brightness * light * light_attenuation(position.y) * water_tint * fog.transmittance,
        fog.inscatter,
        vec3(position.xz, depth),
        vec3(caustic_strength, opacity_and_rockiness.y, saturate(1.1 - metres_per_pixel * 20.0)),
    );
}

// From -1 to 1.
fn value_noise(position: vec2<f32>) -> f32 {
    let cell = vec2<u32>(vec2<i32>(floor(position)));
    var hash = ((cell.x + vec4(0u, 1u, 0u, 1u)) * 0x9E3779B9u) ^ ((cell.y + vec4(0u, 0u, 1u, 1u)) * 0x85EBCA6Bu);
    hash = (hash ^ (hash >> vec4(15u))) * 0x2C1B3C6Du;
    let corners = vec4<f32>(hash >> vec4(16u)) / 32768.0 - 1.0;
    let weight = smoothstep(vec2(0.0), vec2(1.0), fract(position));
    let rows = mix(corners.xz, corners.yw, weight.x);
    return mix(rows.x, rows.y, weight.y);
}

// From 0 to about 1.
fn caustic_intensity(position: vec2<f32>) -> f32 {
    let ridges = saturate(1.0 - abs(wave_field(position)) * 0.9);
    let sharpened = ridges * ridges * ridges;
    return 0.5 * (sharpened.x + sharpened.y);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let position = in.position_and_depth.xy;
    let depth = in.position_and_depth.z;
    let caustics = caustic_intensity((position + scene.sun_direction.xz * depth) * 0.3);
    // Sand has ripples, and rock is mottled.
    let warp = fast_sine(position.yx * vec2(0.21, 0.37) + position * vec2(0.07, -0.16));
    let ripples = fast_sine(vec2(dot(position, vec2(1.7, 0.9)), dot(position, vec2(-0.5, 0.9))) + warp * vec2(0.45, 0.3) + warp.yx * 0.2);
    var rock = 0.16 * ripples.y * warp.x;
    var sand = 0.09 * ripples.x;
    var rockiness = in.weights.y;
    @if(DETAIL_NOISE) {
        let coarse_noise = value_noise(position * 1.6);
        let fine_noise = value_noise(position * 5.3 + coarse_noise);
        rock = 0.3 * coarse_noise + 0.28 * fine_noise + 0.16 * value_noise(position * 17.0) - 0.1;
        sand += 0.03 * fine_noise;
        rockiness = smoothstep(0.3, 0.55, rockiness + 0.25 * coarse_noise * saturate(rockiness * 5.0));
    }
    let brightness = (1.0 + mix(sand, rock, rockiness) * in.weights.z) * (1.0 + 1.15 * caustics * in.weights.x);
    let foam = saturate(1.0 - abs(depth - 0.06) * 7.0) * f32(!is_camera_underwater());
    return vec4(mix(in.colour * brightness + in.inscatter, 0.95 * scene.light_colour, saturate(foam * (0.45 + caustics))), 1.0);
}
