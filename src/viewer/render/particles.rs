//! Marine snow, light shafts, boundary markers, and the effects of births, kills and parasites.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::animation::random_from_id;
use super::quality::QualitySettings;
use super::scene::{ExtractedScene, Particle};
use super::scene_uniform::SUN_DIRECTION;
use crate::scenario::Kind;
use crate::sim::{Basin, DT, LifecycleEventKind};
use crate::viewer::camera::{CameraView, SceneCamera};
use crate::viewer::ground::ground_height;
use crate::viewer::state::SessionView;

/// The side of the periodic cube of marine snow around the camera, in metres.
const SNOW_VOLUME_SIZE: f32 = 22.0;
const SHAFT_SPACING: f32 = 13.0;
const MAX_MARKED_HOSTS: usize = 64;

pub fn build_particles(
    mut scene: ResMut<ExtractedScene>,
    session: SessionView,
    camera: SceneCamera,
    settings: Res<QualitySettings>,
    mut snow_positions: Local<Vec<Vec3>>,
) {
    let view = camera.view();
    let ExtractedScene { particles, is_camera_underwater, .. } = &mut *scene;
    particles.clear();
    if *is_camera_underwater {
        let new_indices = snow_positions.len()..settings.marine_snow_count;
        snow_positions
            .extend(new_indices.map(|index| r3_sequence(index as u32) * SNOW_VOLUME_SIZE));
        let positions = &mut snow_positions[..settings.marine_snow_count];
        emit_marine_snow(particles, positions, &session, view.position);
        emit_light_shafts(particles, &session, view.position, settings.light_shaft_grid_size);
    }
    emit_boundary_markers(particles, &session.frame().basin);
    emit_event_bursts(particles, &session);
    emit_parasite_markers(particles, &session, &view);
}

fn create_particle(position: Vec3, radius: f32, colour: Vec3, opacity: f32) -> Particle {
    Particle { position, radius, colour, opacity, shaft_length: 0.0 }
}

/// A low-discrepancy sequence in the unit cube.
fn r3_sequence(index: u32) -> Vec3 {
    (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * (index % 10_000) as f32 + 0.5).fract()
}

/// `phase` is in periods.
fn sine_wave(seconds: f64, period: f32, phase: f32) -> f32 {
    (TAU * ((seconds / f64::from(period)).fract() as f32 + phase)).sin()
}

/// Advects `positions` with the current. The particles are more opaque in denser plankton.
fn emit_marine_snow(
    particles: &mut Vec<Particle>,
    positions: &mut [Vec3],
    session: &SessionView,
    camera_position: Vec3,
) {
    const HALF_SIZE: f32 = SNOW_VOLUME_SIZE / 2.0;
    let (frame, seconds) = (session.frame(), session.elapsed_seconds());
    for (index, position) in positions.iter_mut().enumerate() {
        let random = random_from_id(index as u32, 1);
        let (density, current) = frame.plankton.sample(*position);
        let jitter = Vec3::new(
            sine_wave(seconds, 11.0, random),
            -0.5 + sine_wave(seconds, 7.0, 3.0 * random),
            0.0,
        );
        let advected = *position + (current + 0.03 * jitter) * session.delta_seconds();
        let offset = (advected - camera_position + HALF_SIZE)
            .rem_euclid(Vec3::splat(SNOW_VOLUME_SIZE))
            - HALF_SIZE;
        *position = camera_position + offset;
        let fade = (1.0 - offset.length() / HALF_SIZE).min(offset.length() - 0.7).min(0.4);
        if fade > 0.0 && position.y < frame.basin.surface() {
            let colour = Vec3::new(0.7, 0.9, 1.0).lerp(Vec3::new(0.7, 1.0, 0.5), density.min(1.0));
            let radius = 0.012 + 0.018 * random;
            particles.push(create_particle(*position, radius, colour, fade * (1.0 + density)));
        }
    }
}

/// The shafts are on a jittered grid in world space, so they show parallax.
fn emit_light_shafts(
    particles: &mut Vec<Particle>,
    session: &SessionView,
    camera_position: Vec3,
    grid_size: i32,
) {
    let (basin, seconds) = (&session.frame().basin, session.elapsed_seconds());
    let centre_cell = (camera_position.xz() / SHAFT_SPACING).round().as_ivec2();
    let offsets = || -(grid_size / 2 + 1)..=grid_size / 2 + 1;
    for cell in offsets().flat_map(|x| offsets().map(move |z| centre_cell + IVec2::new(x, z))) {
        let random = r3_sequence((cell.x * 73 + cell.y * 191).rem_euclid(9973) as u32);
        let base = (cell.as_vec2() + random.xz() - 0.5) * SHAFT_SPACING;
        let top =
            Vec3::new(base.x + 0.6 * sine_wave(seconds, 13.0, random.x), basin.surface(), base.y);
        let distance = top.xz().distance(camera_position.xz()) / SHAFT_SPACING;
        let fade = (grid_size as f32 / 2.0 + 1.0 - distance).min(distance - 0.6).min(1.0);
        let opacity = fade * 0.13 * (0.45 + 0.55 * sine_wave(seconds, 9.0, random.y));
        // A shaft ends above the ground, where the depth test would give it a hard edge.
        let water_depth = basin.surface() - ground_height(basin, top - SUN_DIRECTION * 8.0);
        let shaft_length = water_depth.min(26.0);
        if fade > 0.0 && opacity > 0.0 && shaft_length > 2.0 {
            let (radius, colour) = (0.5 + 1.1 * random.y, Vec3::new(0.55, 0.9, 1.0));
            particles.push(Particle { position: top, radius, colour, opacity, shaft_length });
        }
    }
}

/// A line of buoys along each edge of the surface.
fn emit_boundary_markers(particles: &mut Vec<Particle>, basin: &Basin) {
    let spacing = basin.size.xz().max_element() / 40.0;
    for (edge_axis, normal_axis) in [(0, 2), (2, 0)] {
        let count = (basin.size[edge_axis] / spacing).ceil() as u32;
        for (index, side) in (0..=count).flat_map(|index| [(index, 0.0), (index, 1.0)]) {
            let mut position = Vec3::Y * (basin.surface() - 0.05);
            position[edge_axis] = basin.size[edge_axis] * index as f32 / count as f32;
            position[normal_axis] = basin.size[normal_axis] * side;
            let colour = if index % 5 == 0 { Vec3::new(1.0, 0.35, 0.05) } else { Vec3::ONE };
            particles.push(create_particle(position, 0.11 * spacing, colour, 2.5));
        }
    }
}

/// An expanding gold ring for a birth, rising white bubbles for a kill, and an orange line to the
/// surface for a catch.
fn emit_event_bursts(particles: &mut Vec<Particle>, session: &SessionView) {
    const LIFETIME_SECONDS: f32 = 1.3;
    const PARTICLE_COUNT: u32 = 8;
    let frame = session.frame();
    for event in &frame.events {
        let age_seconds = session.elapsed_seconds() - event.tick as f64 * f64::from(DT);
        let age = age_seconds as f32 / LIFETIME_SECONDS;
        if !(0.0..1.0).contains(&age) {
            continue;
        }
        let size = frame.scenario.species[event.species].look.length.clamp(0.7, 2.5);
        let extent = size * (1.0 - (1.0 - age).powi(3));
        for index in 0..PARTICLE_COUNT {
            let (offset, radius, colour) = match event.kind {
                LifecycleEventKind::Born => {
                    let Vec2 { x, y } =
                        Vec2::from_angle(TAU * index as f32 / PARTICLE_COUNT as f32);
                    (Vec3::new(x, 0.5 * x * y, y) * 0.5, 0.05, Vec3::new(1.0, 0.85, 0.3))
                }
                LifecycleEventKind::Eaten => {
                    let direction = r3_sequence(index + event.tick as u32 % 1000) * 2.0 - 1.0;
                    (direction * 0.9 + Vec3::Y * age, 0.11, Vec3::ONE)
                }
                LifecycleEventKind::Caught => {
                    let height = (frame.basin.surface() - event.position.y) / size;
                    (
                        Vec3::Y * height * (index + 1) as f32 / PARTICLE_COUNT as f32,
                        0.1,
                        Vec3::new(1.0, 0.45, 0.1),
                    )
                }
            };
            let position = event.position + offset * extent;
            particles.push(create_particle(position, radius * size, colour, 1.6 * (1.0 - age)));
        }
    }
}

/// Violet particles that rise from each host with a high parasite load.
fn emit_parasite_markers(particles: &mut Vec<Particle>, session: &SessionView, view: &CameraView) {
    const PARTICLE_COUNT: u32 = 6;
    const COLOUR: Vec3 = Vec3::new(0.75, 0.25, 1.0);
    let (frame, frustum) = (session.frame(), view.frustum());
    let host_names: Vec<&String> = (frame.scenario.relationships.iter())
        .filter(|relationship| relationship.kind == Kind::Parasitism)
        .map(|relationship| &relationship.target)
        .collect();
    let hosts = (frame.scenario.species.iter().zip(&frame.instances))
        .filter(|((name, _), _)| host_names.contains(name))
        .flat_map(|((_, species), animals)| animals.iter().map(|host| (host, species.look.length)))
        .filter(|(host, length)| {
            host.parasite_load > 0.3 && frustum.intersects_sphere(host.position, *length)
        });
    for (host, length) in hosts.take(MAX_MARKED_HOSTS) {
        for index in 0..PARTICLE_COUNT {
            let random = r3_sequence(index + host.short_id % 1000);
            let age = (session.elapsed_seconds() / 2.5 + f64::from(random.y)).fract() as f32;
            let offset = ((random - 0.5) * 0.6).with_y(0.1 + 0.5 * age) * length;
            let position = host.position_at(session.tick_fraction()) + offset;
            let opacity = 6.0 * host.parasite_load * age * (1.0 - age);
            particles.push(create_particle(position, 0.035 * length, COLOUR, opacity));
        }
    }
}
