//! How far a hunter can see a prey animal, given the light and the prey's camouflage.

use bevy::math::Vec3;

use crate::scenario::{Species, World};
use crate::sim::environment::Basin;

/// The fraction of its sight at which a hunter sees prey that matches the ground exactly.
const MIN_CONTRAST_VISIBILITY: f32 = 0.15;
/// The difference of shades from which it sees prey as far as its sight goes.
const FULL_CONTRAST: f32 = 0.7;

/// The conditions of one slow step.
pub struct Visibility<'a> {
    pub world: &'a World,
    pub basin: &'a Basin,
    /// `None` in a world with no night.
    pub daylight: Option<f32>,
}

impl Visibility<'_> {
    /// The fraction of its `sight` within which `hunter` sees prey of `shade` at `position`.
    #[inline]
    pub fn compute_sight_fraction(
        &self,
        hunter: &Species,
        position: Vec3,
        shade: Option<f32>,
    ) -> f32 {
        let light_fraction = (self.daylight).map_or(1.0, |daylight| {
            hunter.sight_factor(daylight * self.world.light_at(position.y))
        });
        let Some(shade) = shade else { return light_fraction };
        let contrast = ((shade - self.world.ground_shade).abs() / FULL_CONTRAST).min(1.0);
        let against_ground = MIN_CONTRAST_VISIBILITY + (1.0 - MIN_CONTRAST_VISIBILITY) * contrast;
        // Ground that is out of sight is no background.
        let exposure = ((position.y - self.basin.floor(position)) / hunter.sight).clamp(0.0, 1.0);
        light_fraction * (against_ground + (1.0 - against_ground) * exposure)
    }
}
