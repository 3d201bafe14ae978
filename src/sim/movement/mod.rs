//! Integration of velocities and positions, and avoidance of boundaries.

mod avoidance;
mod crawling;
mod depth_range;
mod light_seeking;
mod swimming;
mod turning;

pub use crawling::crawling_plugin;
pub use depth_range::{depth_range_plugin, steer_to_depth_range};
pub use light_seeking::{light_seeking_plugin, steer_to_light};
pub use swimming::swimming_plugin;
pub use turning::turning_plugin;
