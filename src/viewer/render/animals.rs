//! Builds an instance for each animal in view, within the quality's limits.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::animation::{AnimationParams, AnimationState, AnimationStates, hash_id, random_from_id};
use super::bodies::{LOD_COUNT, SpeciesMeshes};
use super::quality::QualitySettings;
use super::scene::{ExtractedScene, Instance, InstanceBatch};
use crate::platform::clock::Instant;
use crate::scenario::{Body, Habitat, Species};
use crate::sim::{AnimalInstance, AttachedInstance, CarcassInstance};
use crate::viewer::camera::SceneCamera;
use crate::viewer::state::SessionView;

/// Unattached animals are enlarged to this length on screen, so that a distant school is visible.
const MIN_LENGTH_PIXELS: f32 = 7.0;

#[derive(Resource, Default)]
pub struct RenderStats {
    /// One animal in this many is drawn, of the most subsampled species.
    pub subsample_stride: u32,
    pub drawn_count: usize,
    pub instance_build_time: Duration,
    /// Multiplies the thresholds of the levels of detail.
    lod_bias: f32,
}

pub fn build_instances(
    mut scene: ResMut<ExtractedScene>,
    mut stats: ResMut<RenderStats>,
    session: SessionView,
    camera: SceneCamera,
    settings: Res<QualitySettings>,
    meshes: Res<SpeciesMeshes>,
    mut animations: Local<AnimationStates>,
) {
    let (start, frame) = (Instant::now(), session.frame());
    let species_limit = compute_species_limit(
        frame.instances.iter().map(Vec::len).collect(),
        settings.max_animal_count,
    );
    let (view, tick_fraction) = (camera.view(), session.tick_fraction());
    let (frustum, focal_length) = (view.frustum(), view.focal_length);
    let [medium_pixels, fine_pixels] =
        settings.lod_thresholds.map(|pixels| pixels * stats.lod_bias.max(1.0));
    let select_lod =
        |pixels: f32| usize::from(pixels > medium_pixels) + usize::from(pixels > fine_pixels);
    let all_species = &frame.scenario.species;
    let params: Vec<AnimationParams> = all_species
        .values()
        .map(|species| AnimationParams::new(species, session.delta_seconds()))
        .collect();
    // The previous frame's lengths avoid most reallocations.
    let mut capacities = scene.animal_batches.iter().map(|batch| batch.instances.len() * 9 / 8);
    let mut instances: Vec<[Vec<Instance>; LOD_COUNT]> = (0..all_species.len())
        .map(|_| std::array::from_fn(|_| Vec::with_capacity(capacities.next().unwrap_or(0))))
        .collect();
    animations.begin_frame(session.is_new_run());

    stats.subsample_stride = 1;
    for (species_index, animals) in frame.instances.iter().enumerate() {
        let stride = animals.len().div_ceil(species_limit).max(1).next_power_of_two() as u32;
        stats.subsample_stride = stats.subsample_stride.max(stride);
        let (species, max_hash) = (&all_species[species_index], u32::MAX / stride);
        let is_sampled =
            |animal: &&AnimalInstance| hash_id(animal.short_id) <= max_hash && !animal.is_attached;
        for animal in animals.iter().filter(is_sampled) {
            let position = animal.position_at(tick_fraction);
            let Some(depth) = frustum.sphere_depth(position, species.look.length) else { continue };
            let animation = animations.advance(animal, &params[species_index]);
            let mut instance = build_instance(animal, species, position, animation);
            let pixels = instance.length * focal_length / depth.max(instance.length);
            instance.length *= (MIN_LENGTH_PIXELS / pixels).max(1.0);
            if species.body() == Body::Kelp {
                instance.length *= compute_proximity_scale(&instance, view.position);
            }
            instances[species_index][select_lod(pixels)].push(instance);
        }
    }
    for &AttachedInstance { species, ref instance, host_species, ref host, slot_index } in
        frame.attached_instances.iter().take(settings.max_animal_count)
    {
        let (position, host_config) = (host.position_at(tick_fraction), &all_species[host_species]);
        let Some(depth) = frustum.sphere_depth(position, host_config.look.length) else { continue };
        let animation = animations.advance(host, &params[host_species]);
        let host = build_instance(host, host_config, position, animation);
        let length = compute_length(instance, &all_species[species]).min(0.13 * host.length);
        let instance = meshes.attach_instance(host_species, slot_index, &host, length);
        instances[species][select_lod(length * focal_length / depth.max(length))].push(instance);
    }
    for carcass in frame.carcasses.iter().take(settings.max_animal_count / 10) {
        let instance = build_carcass_instance(carcass, &all_species[carcass.species]);
        let Some(depth) = frustum.sphere_depth(instance.position, instance.length) else {
            continue;
        };
        let pixels = instance.length * focal_length / depth.max(instance.length);
        instances[carcass.species][select_lod(pixels)].push(instance);
    }

    let batches: Vec<InstanceBatch> = (instances.into_iter().flatten())
        .zip(meshes.index_ranges().iter().flatten().cloned())
        .map(|(instances, index_range)| InstanceBatch { index_range, instances })
        .collect();
    stats.drawn_count = batches.iter().map(|batch| batch.instances.len()).sum();
    let triangle_count: usize =
        batches.iter().map(|batch| batch.index_range.len() / 3 * batch.instances.len()).sum();
    scene.animal_batches = Arc::new(batches);
    let load = triangle_count as f32 / settings.max_triangle_count as f32;
    // The hysteresis from 0.7 to 1 keeps meshes from flickering between levels.
    let bias_factor = if load < 0.7 { 0.95 } else { load.clamp(1.0, 1.5) };
    stats.lod_bias = (stats.lod_bias * bias_factor).clamp(1.0, 8.0);
    stats.instance_build_time = start.elapsed();
}

#[inline]
fn build_instance(
    animal: &AnimalInstance,
    species: &Species,
    position: Vec3,
    animation: AnimationState,
) -> Instance {
    Instance {
        position,
        length: compute_length(animal, species),
        heading: animation.heading,
        phase: animation.phase,
        up: animation.up(),
        parasite_load: animal.parasite_load,
        shade: animal.shade.map_or(-1.0, |shade| f32::from(shade) / 255.0),
        whiteness: f32::from(animal.whiteness) / 255.0,
    }
}

/// A carcass is pale and, unless it is rooted, lies on its side.
fn build_carcass_instance(carcass: &CarcassInstance, species: &Species) -> Instance {
    let heading = Vec2::from_angle(TAU * random_from_id(carcass.short_id, 0)).extend(0.0).xzy();
    Instance {
        position: carcass.position,
        length: species.look.length * carcass.size.sqrt(),
        heading,
        phase: 0.0,
        up: if species.habitat == Habitat::Rooted { Vec3::Y } else { heading.cross(Vec3::Y) },
        parasite_load: 0.0,
        shade: 0.55,
        whiteness: 0.0,
    }
}

/// Scales with the square root of the mass, not the cube root, so that juveniles stand out.
#[inline]
fn compute_length(animal: &AnimalInstance, species: &Species) -> f32 {
    species.look.length * animal.size.sqrt() * (0.88 + 0.24 * random_from_id(animal.short_id, 1))
}

/// Shrinks a tall plant near the camera, which it would otherwise occlude.
#[inline]
fn compute_proximity_scale(plant: &Instance, camera_position: Vec3) -> f32 {
    let offset = camera_position - plant.position;
    let distance = offset.with_y((offset.y - plant.length).max(0.0)).length();
    EaseFunction::SmoothStep.sample_clamped(distance / 2.0 - 1.2)
}

/// The max-min fair share of `budget`: species with fewer animals than it are drawn in full.
fn compute_species_limit(mut counts: Vec<usize>, mut budget: usize) -> usize {
    counts.sort_unstable();
    for (index, &count) in counts.iter().enumerate() {
        let share = budget / (counts.len() - index);
        if count > share {
            return share.max(1);
        }
        budget -= count;
    }
    usize::MAX
}
