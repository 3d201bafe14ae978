//! The water and the seabed: their shape, collision with them, and sampling.

mod basin;
mod collision;
mod ground;
mod seabed;
mod water_volume;

pub use basin::Basin;
pub use collision::{Collider, DepthRange};
pub use ground::{CellBatch, Ground};
pub use seabed::Seabed;
pub use water_volume::WaterVolumeSampler;
