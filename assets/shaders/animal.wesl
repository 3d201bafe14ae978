// One species' mesh, instanced for each animal.

import super::common::{SUN_COLOUR, ambient_light, compute_fog, is_camera_underwater, light_attenuation, scene, view, world_to_clip};

struct VertexInput {
    @location(0) position_and_specular: vec4<f32>,
    @location(1) normal_and_buoyancy: vec4<f32>,
    @location(2) colour: vec3<f32>,
    @location(3) sway_and_phase_lag: vec4<f32>,
    @location(4) pattern_uv: vec2<f32>,
    @location(5) marking_colour: vec3<f32>,
}

struct InstanceInput {
    @location(6) position_and_length: vec4<f32>,
    @location(7) heading_and_phase: vec4<f32>,
    @location(8) up_and_parasite_load: vec4<f32>,
    @location(9) shade_and_whiteness: vec2<f32>,
}

struct VertexOutput {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) colour: vec3<f32>,
    @location(1) marking_colour: vec3<f32>,
    @location(2) pattern_uv: vec2<f32>,
}

const PARASITE_TINT = vec3(0.5, 0.42, 0.58);

// `colour` with half its saturation, and as bright as a seabed of the same shade.
fn apply_shade(colour: vec3<f32>, shade: f32) -> vec3<f32> {
    let hue = colour / max(dot(colour, vec3(0.3, 0.59, 0.11)), 0.01);
    let albedo = min(mix(hue, vec3(1.0), 0.5) * 0.8 * pow(max(shade, 0.001), 1.6), vec3(1.0));
    return select(colour, albedo, shade >= 0.0);
}

@vertex
fn vertex(in: VertexInput, instance: InstanceInput) -> VertexOutput {
    let forward = instance.heading_and_phase.xyz;
    let up = instance.up_and_parasite_load.xyz;
    let rotation = mat3x3(cross(up, forward), up, forward);
    let sway = sin(instance.heading_and_phase.w - in.sway_and_phase_lag.w);
    let local_position = in.position_and_specular.xyz + in.sway_and_phase_lag.xyz * sway;
    var position = instance.position_and_length.xyz + rotation * local_position * instance.position_and_length.w;
    let excess_height = max(position.y - scene.world_size.y + 0.2, 0.0) * in.normal_and_buoyancy.w;
    position += vec3(0.8, -0.985, 0.5) * excess_height;
    let normal = rotation * in.normal_and_buoyancy.xyz;

    // Animals get less fog than the terrain, for contrast with it.
    let fog = compute_fog(mix(view.world_position, position, select(1.0, 0.8, is_camera_underwater())), 1.0);
    let attenuation = mix(light_attenuation(position.y), vec3(1.0), 0.6) * fog.transmittance;
    let diffuse = saturate(dot(normal, scene.sun_direction) * 0.7 + 0.3);
    let light = (ambient_light(normal) * 1.25 + SUN_COLOUR * 0.85 * diffuse) * attenuation;
    // Blinn-Phong highlights, on the flanks only.
    let half_vector = normalize(scene.sun_direction + normalize(view.world_position - position));
    let flank_weight = 1.0 - abs(in.normal_and_buoyancy.y);
    let specular = pow(saturate(dot(normal, half_vector)), 10.0) * flank_weight * in.position_and_specular.w * 1.5 * attenuation;
    let skin = mix(apply_shade(in.colour, instance.shade_and_whiteness.x), vec3(1.0), instance.shade_and_whiteness.y);
    let albedo = mix(skin, PARASITE_TINT, 0.85 * smoothstep(0.2, 0.9, instance.up_and_parasite_load.w));
    let additive = specular + fog.inscatter;
    return VertexOutput(world_to_clip(position), albedo * light + additive, in.marking_colour * light + additive, in.pattern_uv);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let offset = fract(in.pattern_uv) - 0.5;
    let distance_squared = dot(offset, offset);
    let outlined = in.colour * select(1.0, 0.45, distance_squared < 0.042);
    return vec4(select(outlined, in.marking_colour, distance_squared < 0.027), 1.0);
}
