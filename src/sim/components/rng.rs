use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::animal::AnimalId;

#[derive(Resource, Clone, Copy)]
pub struct Seed(pub u64);

/// The purpose of a draw, so that one animal's draws in one tick are independent. The discriminants
/// are hashed, so a new stream goes at the end.
#[derive(Clone, Copy)]
pub enum RngStream {
    Start,
    Heading,
    Removal,
    Relocation,
    Life,
    Spreading,
    Mating,
    Attachment,
    Draining,
    Sprouting,
    TieBreak,
    MateTimer,
    SteeringError,
    HostOrder,
    Genes,
    HeadingNoise,
    Fishing,
}

impl Seed {
    /// The generator of one animal in one tick, independent of the thread and the order of calls.
    pub fn rng_for(self, stream: RngStream, id: AnimalId, tick: u64) -> AnimalRng {
        AnimalRng(Xoshiro256PlusPlus::seed_from_u64(self.hash(stream, id, tick)))
    }

    /// One random number of one animal in one tick.
    pub fn hash(self, stream: RngStream, id: AnimalId, tick: u64) -> u64 {
        let key = [stream as u64, id.0, tick].map(u64::to_le_bytes);
        xxh3_64_with_seed(key.as_flattened(), self.0)
    }

    /// A sort key that orders competing requests in a new random order in each tick.
    pub fn draw_priority(self, stream: RngStream, id: AnimalId, tick: u64) -> (u64, AnimalId) {
        (self.hash(stream, id, tick), id)
    }
}

/// Samples directions by rejection, because trigonometric functions differ between platforms.
pub struct AnimalRng(Xoshiro256PlusPlus);

impl AnimalRng {
    /// Uniform in `0.0..1.0`.
    pub fn next_f32(&mut self) -> f32 {
        self.0.random()
    }

    /// Standard normal, by the Box-Muller transform.
    pub fn next_normal(&mut self) -> f32 {
        let radius = (-2.0 * libm::logf(1.0 - self.next_f32())).sqrt();
        radius * libm::cosf(std::f32::consts::TAU * self.next_f32())
    }

    pub fn next_below(&mut self, limit: u64) -> u64 {
        self.0.random_range(0..limit)
    }

    /// A nonzero point in the unit ball or, if `is_horizontal`, in its horizontal disc.
    pub fn sample_unit_ball(&mut self, is_horizontal: bool) -> Vec3 {
        loop {
            let mut point = Vec3::from_array([(); 3].map(|()| 2.0 * self.next_f32() - 1.0));
            if is_horizontal {
                point.y = 0.0;
            }
            if (1e-6..1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    pub fn sample_horizontal_direction(&mut self) -> Vec3 {
        self.sample_unit_ball(true).normalize()
    }
}
