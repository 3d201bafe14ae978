//! The camera's predefined poses.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::FloatOrd;
use bevy::prelude::*;

use crate::sim::{AnimalInstance, RenderState};
use crate::viewer::ground::ground_height;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CameraPreset {
    /// Under water, swimming along with the fish
    Among,
    /// The whole sea, from a corner
    Overview,
    /// The whole sea as a map
    Above,
}

/// Spherical coordinates around a focus.
#[derive(Clone, Copy, Default)]
pub struct OrbitPose {
    pub focus: Vec3,
    pub yaw: f32,
    /// Positive looks down.
    pub pitch: f32,
    pub distance: f32,
}

impl OrbitPose {
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }
}

#[derive(Clone, Copy)]
pub struct FollowTarget {
    pub species_index: usize,
    pub animal_id: u32,
}

impl CameraPreset {
    pub fn default_for(frame: &RenderState) -> Self {
        if frame.basin.is_flat {
            Self::Above
        } else if frame.basin.seabed.is_some() || frame.scenario.watch.is_some() {
            Self::Among
        } else {
            Self::Overview
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Among => Self::Overview,
            Self::Overview => Self::Above,
            Self::Above => Self::Among,
        }
    }

    /// `species_index` is the preferred species for `Among` to follow.
    pub(super) fn compute_pose(
        self,
        species_index: Option<usize>,
        frame: &RenderState,
        tan_half_fov: Vec2,
    ) -> (OrbitPose, Option<FollowTarget>) {
        let size = frame.basin.size;
        let (focus, fit_distance) = (size / 2.0, (size.xz() / 2.0 / tan_half_fov).max_element());
        let pose = match self {
            Self::Above => {
                let distance = 1.15 * fit_distance + size.y / 2.0;
                OrbitPose { focus, yaw: 0.0, pitch: FRAC_PI_2, distance }
            }
            Self::Overview => OrbitPose {
                focus: focus - Vec3::Y * 0.3 * size.y,
                yaw: 0.6,
                pitch: 0.55,
                distance: 0.85 * size.length() / (0.75 * tan_half_fov.x).min(0.5) / 2.0,
            },
            Self::Among => match select_follow_target(species_index, frame) {
                Some((pose, target)) => return (pose, Some(target)),
                None => OrbitPose { focus, yaw: 0.6, pitch: 0.1, distance: fit_distance / 4.0 },
            },
        };
        (pose, None)
    }
}

/// Falls back to the most numerous species if `species_index` has no animals.
fn select_follow_target(
    species_index: Option<usize>,
    frame: &RenderState,
) -> Option<(OrbitPose, FollowTarget)> {
    let most_numerous =
        (0..frame.instances.len()).max_by_key(|&index| frame.instances[index].len());
    let species_index = species_index
        .filter(|&index| frame.instances.get(index).is_some_and(|animals| !animals.is_empty()))
        .or(most_numerous)?;
    // Prefers a large animal in a dense group near the centre of the world.
    let animals = &frame.instances[species_index];
    let sample = || animals.iter().step_by(animals.len() / 200 + 1);
    let score = |animal: &AnimalInstance| {
        let density: f32 = sample()
            .map(|other| 1.0 / (25.0 + other.position.distance_squared(animal.position)))
            .sum();
        let eccentricity = ((animal.position - frame.basin.size / 2.0) / frame.basin.size).length();
        FloatOrd(density * animal.size * (0.9 - eccentricity))
    };
    let animal = sample().max_by_key(|animal| score(animal))?;
    let species = &frame.scenario.species[species_index];
    let distance = if species.flocks { 13.0 } else { 7.0 } + 1.4 * species.look.length;
    // Looks from the side with the deepest water, so that rising ground is in the background.
    let ground_height_sum = |yaw: f32| {
        let offset = Quat::from_rotation_y(yaw) * Vec3::Z * distance;
        ground_height(&frame.basin, animal.position + offset * 0.5)
            + ground_height(&frame.basin, animal.position + offset)
    };
    let yaw = (0..12)
        .map(|index| 0.6 + index as f32 * TAU / 12.0)
        .min_by_key(|&yaw| FloatOrd(ground_height_sum(yaw)))?;
    let pitch = if frame.basin.is_flat { 0.7 } else { 0.14 };
    let pose = OrbitPose { focus: animal.position, yaw, pitch, distance };
    Some((pose, FollowTarget { species_index, animal_id: animal.short_id }))
}
