//! Casts the pointer's ray into the world.

use bevy::math::{Vec2, Vec3};

use crate::sim::Basin;
use crate::viewer::camera::CameraView;
use crate::viewer::ground::ground_height;

const MARCH_STEP_COUNT: u32 = 600;

pub struct PointerRay {
    origin: Vec3,
    direction: Vec3,
    /// The distance at which the ray enters the world's bounds.
    t_enter: f32,
    /// The distance at which it leaves them or hits the ground.
    t_exit: f32,
    hits_ground: bool,
    focus_distance: f32,
}

impl PointerRay {
    /// Returns `None` if the ray crosses no water.
    pub fn cast_into_water(view: &CameraView, basin: &Basin, pointer: Vec2) -> Option<Self> {
        Some(Self::cast(view, basin, pointer)).filter(|ray| ray.t_enter < ray.t_exit)
    }

    /// Returns the point of the seabed or the land that is under `pointer`.
    pub fn find_ground_point(view: &CameraView, basin: &Basin, pointer: Vec2) -> Option<Vec3> {
        let ray = Self::cast(view, basin, pointer);
        ray.hits_ground.then(|| ray.exit_point())
    }

    fn cast(view: &CameraView, basin: &Basin, pointer: Vec2) -> Self {
        let (origin, direction) = (view.position, view.ray_direction(pointer));
        let (t_min_corner, t_max_corner) = (-origin / direction, (basin.size - origin) / direction);
        let t_enter = t_min_corner.min(t_max_corner).max_element().max(0.0);
        let t_leave = t_min_corner.max(t_max_corner).min_element();
        let is_in_ground = |distance: &f32| {
            let point = origin + direction * *distance;
            basin.contains(point.with_y(0.0))
                && point.y < (ground_height(basin, point) + Basin::MIN_GROUND_CLEARANCE).max(0.0)
        };
        let step = t_leave / MARCH_STEP_COUNT as f32;
        let t_hit = (1..MARCH_STEP_COUNT).map(|index| index as f32 * step).find(is_in_ground);
        Self {
            origin,
            direction,
            t_enter,
            t_exit: t_hit.map_or(t_leave, |distance| distance - step),
            hits_ground: t_hit.is_some() && t_leave > 0.0,
            focus_distance: view.focus_distance,
        }
    }

    pub fn exit_point(&self) -> Vec3 {
        self.origin + self.direction * self.t_exit
    }

    /// The point of the ray in the water whose height is nearest to `y`.
    pub fn point_at_height(&self, y: f32) -> Vec3 {
        let t_plane = (y - self.origin.y) / self.direction.y;
        let mut distance = if t_plane > 0.0 { t_plane } else { f32::INFINITY };
        // From inside the water the plane is almost edge-on, so the point stays near the focus.
        if self.t_enter == 0.0 {
            distance = distance.clamp(0.7 * self.focus_distance, 1.3 * self.focus_distance);
        }
        self.origin + self.direction * distance.clamp(self.t_enter, self.t_exit)
    }
}
