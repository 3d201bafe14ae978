//! Alarm, and the steering weights that differ between the animals of a species.

mod alarm;
mod weights;

pub use alarm::{Alarm, alarm_plugin, steer_alarmed};
pub use weights::steering_weights_plugin;
