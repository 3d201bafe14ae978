//! The currents and the fertility of the water, from slowly varying Perlin noise.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use noise::{NoiseFn, Perlin};

/// The time over which the pattern decorrelates.
const NOISE_PERIOD_SECONDS: f64 = 400.0;

#[derive(Clone)]
pub struct FlowNoise {
    noise: Perlin,
    size: Vec2,
    /// The width of an eddy, and of a patch.
    scale: f32,
}

impl FlowNoise {
    pub fn new(seed: u64, size: Vec3, scale: f32) -> Self {
        Self { noise: Perlin::new((seed ^ seed >> 32) as u32), size: size.xz(), scale }
    }

    /// The stream function of a current of about 1 m/s. The flow between two points is its
    /// difference between them, so the flow has no divergence and none crosses a wall.
    pub fn stream_function(&self, position: Vec2, seconds: f64) -> f32 {
        let wall_distance = position.min(self.size - position).min_element().max(0.0);
        self.sample(position, seconds) * self.scale * (2.0 * wall_distance / self.scale).min(1.0)
    }

    /// The relative fertility at `position`, from -1 to 1.
    pub fn fertility(&self, position: Vec2, seconds: f64) -> f32 {
        const FERTILITY_TIME_OFFSET: f64 = 100.5 * NOISE_PERIOD_SECONDS;
        (2.0 * self.sample(position, seconds + FERTILITY_TIME_OFFSET)).clamp(-1.0, 1.0)
    }

    fn sample(&self, position: Vec2, seconds: f64) -> f32 {
        // Offset from the integer lattice, where Perlin noise is zero.
        let position = position.as_dvec2() / f64::from(self.scale) + 0.37;
        self.noise.get([position.x, position.y, seconds / NOISE_PERIOD_SECONDS + 0.37]) as f32
    }
}
