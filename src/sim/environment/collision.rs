//! Collision with the walls, the surface, the seabed and the limits of a depth range.
//!
//! Every collision is a specular reflection, which keeps the speed and an even distribution of
//! positions and headings. The whole path of a step is tested, so nothing passes through ground.

use bevy::math::{DVec3, Vec3};

use super::basin::Basin;
use super::ground::{Contact, Ground, Side};
use crate::scenario::Species;
use crate::sim::schedule::DT;

/// A step ends early after this many reflections and crossings of a periodic boundary.
const MAX_CONTACTS: usize = 16;
/// How far short of the ground a reflection happens, in metres, so that rounding stays outside it.
const CONTACT_GAP: f64 = 1e-4;

/// A species' `depth` as an interval of y within the box.
#[derive(Clone, Copy)]
pub struct DepthRange {
    pub min_y: f32,
    pub max_y: f32,
}

impl DepthRange {
    /// `None` if the species has no `depth`. A swimmer's range is widened to at least four steps at
    /// its top speed, since it would otherwise be reflected in every tick.
    pub fn new(basin: &Basin, species: &Species) -> Option<Self> {
        let [max_y, min_y] = species.depth?.map(|depth| (basin.surface() - depth).max(0.0));
        if species.is_benthic() {
            return Some(Self { min_y, max_y });
        }
        let padding = ((8.0 * species.speed * DT - (max_y - min_y)) / 2.0).max(0.0);
        let max_y = (max_y + padding).min(basin.surface());
        Some(Self { min_y: (min_y - padding).max(0.0), max_y })
    }

    #[inline(always)]
    pub fn contains(&self, y: f32) -> bool {
        (self.min_y <= y) & (y <= self.max_y)
    }
}

/// Moves animals through a basin.
#[derive(Clone, Copy)]
pub struct Collider<'a> {
    pub basin: &'a Basin,
    pub ground: Option<Ground<'a>>,
}

/// The result of a step over terrain.
struct Sweep {
    position: Vec3,
    velocity: Vec3,
    has_hit_ground: bool,
}

/// Selects the y coordinate that a step's `limits` constrain.
#[derive(Clone, Copy, PartialEq)]
enum Locomotion {
    /// The animal's own y, which also stays above the floor.
    Swimming,
    /// The floor's y: the animal follows any slope, with a level velocity.
    Crawling,
}

impl<'a> Collider<'a> {
    pub fn new(basin: &'a Basin) -> Self {
        Self { basin, ground: Ground::new(basin) }
    }

    /// A swimmer's position and velocity after one tick. `depth_range` confines it only if it
    /// starts inside.
    pub fn move_swimmer(
        &self,
        start: Vec3,
        velocity: Vec3,
        depth_range: Option<DepthRange>,
    ) -> (Vec3, Vec3) {
        let depth_range = depth_range.filter(|depth_range| depth_range.contains(start.y));
        let Some(ground) = &self.ground else {
            return self.move_in_box(start, velocity, depth_range);
        };
        let limits = depth_range.unwrap_or(self.full_depth_range());
        let end = start + velocity * DT;
        if self.basin.contains(end)
            && limits.contains(end.y)
            && start.y.min(end.y) > ground.floor_bounds(start, end)[1]
        {
            return (end, velocity);
        }
        let sweep = self.sweep(ground, start, velocity, limits, Locomotion::Swimming);
        // On a cliff, rounding x and z to `f32` can change the floor by any amount.
        let y = sweep.position.y.clamp(limits.min_y, limits.max_y);
        let y = y.max(self.basin.floor(sweep.position));
        if y <= limits.max_y {
            (sweep.position.with_y(y), sweep.velocity)
        } else {
            (start, -velocity)
        }
    }

    /// A crawler's position and level velocity after one tick. `depth_range` confines it only if it
    /// starts inside.
    pub fn move_crawler(
        &self,
        start: Vec3,
        velocity: Vec3,
        depth_range: Option<DepthRange>,
    ) -> (Vec3, Vec3) {
        let Some(ground) = &self.ground else { return self.move_in_box(start, velocity, None) };
        let limits = depth_range
            .filter(|depth_range| depth_range.contains(start.y))
            .unwrap_or(self.full_depth_range());
        let sweep = self.sweep_level(ground, start, velocity, limits);
        let floor = self.basin.floor(sweep.position);
        if limits.contains(floor) {
            (sweep.position.with_y(floor), sweep.velocity)
        } else {
            (start, -velocity)
        }
    }

    /// Whether land lies on the shortest line between two points in the water, seen from above.
    pub fn crosses_land(&self, start: Vec3, end: Vec3) -> bool {
        self.ground.as_ref().is_some_and(|ground| {
            let velocity = self.basin.displacement(start, end).with_y(0.0) / DT;
            self.sweep_level(ground, start, velocity, self.full_depth_range()).has_hit_ground
        })
    }

    /// `origin` moved by a short level `offset` and lifted clear of the floor. `None` across land.
    #[inline]
    pub fn offset_in_water(&self, origin: Vec3, offset: Vec3) -> Option<Vec3> {
        let end = origin + offset;
        let is_clear = |ground: &Ground| origin.y > ground.floor_bounds(origin, end)[1];
        if self.basin.contains(end) && self.ground.as_ref().is_none_or(is_clear) {
            return Some(end);
        }
        let end = self.basin.nearest_water(self.basin.enclose(end))?;
        (!self.crosses_land(origin, end)).then_some(end)
    }

    fn full_depth_range(&self) -> DepthRange {
        DepthRange { min_y: 0.0, max_y: self.basin.surface() }
    }

    fn move_in_box(
        &self,
        start: Vec3,
        mut velocity: Vec3,
        depth_range: Option<DepthRange>,
    ) -> (Vec3, Vec3) {
        let mut target = start + velocity * DT;
        if let Some(DepthRange { min_y, max_y }) =
            depth_range.filter(|depth_range| !depth_range.contains(target.y))
        {
            let limit = target.y.clamp(min_y, max_y);
            target.y = (2.0 * limit - target.y).clamp(min_y, max_y);
            velocity.y = -velocity.y;
        }
        let end = self.basin.enclose(target);
        for axis in (0..3).filter(|&axis| end[axis] != target[axis] && !self.basin.wraps(axis)) {
            velocity[axis] = -velocity[axis];
        }
        (end, velocity)
    }

    /// One tick of level motion over ground whose floor is within `limits`. The result's y is
    /// arbitrary.
    #[inline]
    fn sweep_level(
        &self,
        ground: &Ground,
        start: Vec3,
        velocity: Vec3,
        limits: DepthRange,
    ) -> Sweep {
        let end = (start + velocity * DT).with_y(0.0);
        if self.basin.contains(end)
            && ground.floor_bounds(start, end).into_iter().all(|floor| limits.contains(floor))
        {
            return Sweep { position: end, velocity, has_hit_ground: false };
        }
        self.sweep(ground, start, velocity, limits, Locomotion::Crawling)
    }

    /// Follows one tick's path from contact to contact.
    #[cold]
    fn sweep(
        &self,
        ground: &Ground,
        start: Vec3,
        velocity: Vec3,
        limits: DepthRange,
        locomotion: Locomotion,
    ) -> Sweep {
        let min_corner = DVec3::new(0.0, limits.min_y.into(), 0.0);
        let max_corner = self.basin.size.with_y(limits.max_y).as_dvec3();
        let (mut position, mut velocity) = (start.as_dvec3(), velocity.as_dvec3());
        let (mut remaining_time, mut has_hit_ground) = (f64::from(DT), false);
        for _ in 0..MAX_CONTACTS {
            let walls = DVec3::select(velocity.cmpgt(DVec3::ZERO), max_corner, min_corner);
            let (mut time, mut wall_axis) = (remaining_time, None);
            for axis in (0..3).filter(|&axis| velocity[axis] != 0.0) {
                let time_to_wall = ((walls[axis] - position[axis]) / velocity[axis]).max(0.0);
                if time_to_wall < time {
                    (time, wall_axis) = (time_to_wall, Some(axis));
                }
            }
            if let Some(contact) =
                find_contact(ground, position, velocity * time, limits, locomotion)
            {
                let time = contact.fraction * time;
                position += velocity * (time - CONTACT_GAP / velocity.length()).max(0.0);
                velocity = contact
                    .normal
                    .try_normalize()
                    .map_or(-velocity, |normal| velocity.reflect(normal));
                remaining_time -= time;
                has_hit_ground = true;
                continue;
            }
            position += velocity * time;
            remaining_time -= time;
            let Some(axis) = wall_axis else { break };
            position[axis] = walls[axis];
            if self.basin.wraps(axis) {
                let mut entry = position;
                entry[axis] = max_corner[axis] - walls[axis];
                let floor = self.basin.floor(entry.as_vec3());
                if limits.contains(floor)
                    || (locomotion == Locomotion::Swimming && floor < limits.min_y)
                {
                    position = entry.with_y(entry.y.max(floor.into()));
                    continue;
                }
                has_hit_ground = true;
            }
            velocity[axis] = -velocity[axis];
        }
        // Clamped below `size`, since under `wrap` that coordinate is equivalent to 0, where the
        // floor differs.
        let max_position = Vec3::from_array(self.basin.size.to_array().map(f32::next_down));
        let position = position.as_vec3().clamp(Vec3::ZERO, max_position);
        Sweep { position, velocity: velocity.as_vec3(), has_hit_ground }
    }
}

/// A swimmer touches the floor itself. A crawler touches the contours of the floor at its `limits`.
fn find_contact(
    ground: &Ground,
    start: DVec3,
    displacement: DVec3,
    limits: DepthRange,
    locomotion: Locomotion,
) -> Option<Contact> {
    if locomotion == Locomotion::Swimming {
        return ground.trace_segment(start, displacement, Side::Above);
    }
    let trace_contour =
        |y: f32, side| ground.trace_segment(start.with_y(y.into()), displacement, side);
    let upper_contact = trace_contour(limits.max_y, Side::Above);
    let lower_contact =
        (limits.min_y > 0.0).then(|| trace_contour(limits.min_y, Side::Below)).flatten();
    let contact = upper_contact
        .into_iter()
        .chain(lower_contact)
        .min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
    Some(Contact { normal: contact.normal.with_y(0.0), ..contact })
}
