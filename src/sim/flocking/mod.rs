//! Cohesion, alignment, separation and flight: the SIMD kernels and their accumulators.

mod buffers;
mod forces;
mod neighbour_sums;
mod rules;
mod shared_separation;
mod steering_scale;

pub use buffers::{Steering, SteeringBuffers};
pub use forces::flocking_plugin;
pub use rules::InteractionTable;
pub use steering_scale::SteeringScale;
