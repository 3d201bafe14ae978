//! Samples the positions of new animals.

use bevy::math::Vec3;

use crate::scenario::Species;
use crate::sim::components::AnimalRng;
use crate::sim::environment::{Basin, Collider, WaterVolumeSampler};

/// Whether `point` is within the species' `depth`.
pub fn is_in_depth_range(basin: &Basin, params: &Species, point: Vec3) -> bool {
    params.depth.is_none_or(|[min, max]| (min..=max).contains(&(basin.surface() - point.y)))
}

/// `point` moved vertically into the water, and onto the ground for a benthic species.
pub fn project_to_habitat(basin: &Basin, params: &Species, point: Vec3) -> Option<Vec3> {
    basin.nearest_water(if params.is_benthic() { point.with_y(0.0) } else { point })
}

/// A random position in a species' habitat or, if sampling finds none, anywhere in the water.
pub fn sample_habitat_position(
    sampler: &WaterVolumeSampler,
    params: &Species,
    rng: &mut AnimalRng,
) -> Option<Vec3> {
    const MAX_ATTEMPTS: usize = 64;
    let mut sample = || project_to_habitat(sampler.basin(), params, sampler.sample_position(rng));
    let in_range_position = (0..MAX_ATTEMPTS).find_map(|_| {
        sample().filter(|&position| is_in_depth_range(sampler.basin(), params, position))
    });
    in_range_position.or_else(sample)
}

/// A random valid position within `radius` of `centre`, or `None` if sampling finds none.
pub fn sample_position_near(
    basin: &Basin,
    params: &Species,
    centre: Vec3,
    radius: f32,
    rng: &mut AnimalRng,
) -> Option<Vec3> {
    const MAX_ATTEMPTS: usize = 32;
    (0..MAX_ATTEMPTS).find_map(|_| {
        project_to_habitat(
            basin,
            params,
            basin.enclose(centre + rng.sample_unit_ball(basin.is_flat) * radius),
        )
    })
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

/// A random position in `ball` with no land between it and `origin`: if possible one within the
/// species' `depth` that, for a swimmer, did not have to be lifted out of the ground.
pub fn draw_reachable_position(
    basin: &Basin,
    params: &Species,
    origin: Vec3,
    ball: Ball,
    rng: &mut AnimalRng,
) -> Option<Vec3> {
    const MAX_ATTEMPTS: usize = 32;
    let (collider, mut fallback) = (Collider::new(basin), None);
    for _ in 0..MAX_ATTEMPTS {
        let point = basin.enclose(ball.centre + rng.sample_unit_ball(basin.is_flat) * ball.radius);
        let Some(position) = project_to_habitat(basin, params, point) else { continue };
        let is_preferred = is_in_depth_range(basin, params, position)
            && (params.is_benthic() || basin.is_flat || position == point);
        if (is_preferred || fallback.is_none()) && !collider.crosses_land(origin, position) {
            if is_preferred {
                return Some(position);
            }
            fallback = Some(position);
        }
    }
    fallback
}
