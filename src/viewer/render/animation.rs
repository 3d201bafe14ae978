//! Each animal's swimming phase, heading and roll, which are filtered over frames.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::scenario::{Body, Species};
use crate::sim::AnimalInstance;

/// One species' animation over the simulated time of one frame.
pub struct AnimationParams {
    /// The swimming cycles in this frame: at rest, and for each m/s.
    idle_cycles: f32,
    cycles_per_speed: f32,
    /// The weights of the exponential filters.
    heading_weight: f32,
    roll_weight: f32,
    /// The sine of the roll for each radian by which the heading lags the velocity.
    roll_gain: f32,
    /// Scales the vertical component of the heading.
    pitch_scale: f32,
}

impl AnimationParams {
    pub fn new(species: &Species, delta_seconds: f32) -> Self {
        let length = species.look.length;
        let (idle_frequency, cycles_per_metre, roll_scale, pitch_scale) = match species.body() {
            Body::Fish | Body::Shark | Body::Otter => (0.0, 0.8 / length, 1.0, 0.8),
            Body::Whale | Body::Turtle | Body::Ray => (0.08, 0.8 / length, 0.7, 0.6),
            Body::Crab => (0.0, 3.0 / length, 0.0, 0.0),
            Body::Jellyfish => (0.5, 0.0, 0.0, 0.0),
            Body::Anemone | Body::Barnacle | Body::Urchin | Body::Seagrass => (0.27, 0.0, 0.0, 0.0),
            Body::Coral => (0.0, 0.0, 0.0, 0.0),
            Body::Algae | Body::Kelp => (0.13, 0.0, 0.0, 0.0),
        };
        // At most 2.5 Hz at the species' speed, to avoid aliasing.
        let cycles_per_metre = cycles_per_metre.min(2.5 / species.speed.max(0.01));
        let time_constant = 0.05 + 0.025 * length;
        Self {
            idle_cycles: idle_frequency * delta_seconds,
            cycles_per_speed: cycles_per_metre * delta_seconds,
            heading_weight: 1.0 - (-delta_seconds / time_constant).exp(),
            roll_weight: 1.0 - (-delta_seconds / (3.0 * time_constant)).exp(),
            roll_gain: roll_scale * 0.45 / time_constant,
            pitch_scale,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct AnimationState {
    pub heading: Vec3,
    /// In radians.
    pub phase: f32,
    roll_sine: f32,
    /// The animal's id, and the frame in which this state was last advanced.
    last_update: (u32, u32),
}

impl AnimationState {
    pub fn up(&self) -> Vec3 {
        let side = Vec3::Y.cross(self.heading).normalize_or(Vec3::X);
        let roll_cosine = (1.0 - self.roll_sine * self.roll_sine).sqrt();
        self.heading.cross(side) * roll_cosine + side * self.roll_sine
    }
}

/// Indexed by entity, and reused from frame to frame.
#[derive(Default)]
pub struct AnimationStates {
    states: Vec<AnimationState>,
    frame_index: u32,
}

impl AnimationStates {
    /// `should_reset` invalidates every state.
    pub fn begin_frame(&mut self, should_reset: bool) {
        self.frame_index = self.frame_index.wrapping_add(if should_reset { 2 } else { 1 });
    }

    /// Advances the animal's state to this frame. A second call in one frame changes nothing.
    #[inline(always)]
    pub fn advance(&mut self, animal: &AnimalInstance, params: &AnimationParams) -> AnimationState {
        let index = animal.entity_index as usize;
        if index >= self.states.len() {
            self.states.resize(index + 1, AnimationState::default());
        }
        let state = &mut self.states[index];
        let last_update =
            std::mem::replace(&mut state.last_update, (animal.short_id, self.frame_index));
        if last_update == state.last_update {
            return *state;
        }
        let target = (animal.velocity * Vec3::new(1.0, params.pitch_scale, 1.0)).try_normalize();
        if last_update != (animal.short_id, self.frame_index.wrapping_sub(1)) {
            let angle = TAU * random_from_id(animal.short_id, 0);
            // The phase of a stationary organism follows its position, as a travelling wave does.
            let phase = match target {
                Some(_) => angle,
                None => 0.25 * (animal.position.x + animal.position.z) + 0.2 * angle,
            };
            let heading = target.unwrap_or_else(|| Vec3::new(angle.sin(), 0.0, angle.cos()));
            *state = AnimationState { heading, phase, roll_sine: 0.0, ..*state };
        } else if let Some(target) = target {
            let turn_sine = state.heading.z * target.x - state.heading.x * target.z;
            let target_roll = (turn_sine * params.roll_gain).clamp(-0.75, 0.75);
            state.roll_sine += (target_roll - state.roll_sine) * params.roll_weight;
            state.heading = state.heading.lerp(target, params.heading_weight).normalize_or(target);
        }
        state.phase +=
            TAU * (params.idle_cycles + params.cycles_per_speed * animal.velocity.length());
        state.phase -= TAU * ((state.phase / TAU) as i32) as f32;
        *state
    }
}

/// Fibonacci hashing, which spreads consecutive ids evenly over `u32`.
pub fn hash_id(id: u32) -> u32 {
    id.wrapping_mul(0x9E37_79B9)
}

/// A number in [0, 1) that depends only on `id` and on `stream`, which is 0, 1 or 2.
pub fn random_from_id(id: u32, stream: u32) -> f32 {
    f32::from((hash_id(id) >> (8 * stream + 4)) as u8) / 256.0
}
