use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::Vec3;

use super::seabed::Seabed;
use crate::scenario::{Boundary, Scenario};
use crate::terrain::GeneratedHeightfield;

/// The box of water, from the origin to `size`, and the ground in it.
#[derive(Resource, Clone, Debug)]
pub struct Basin {
    pub size: Vec3,
    pub boundary: Boundary,
    pub is_flat: bool,
    pub seabed: Option<Arc<Seabed>>,
}

impl Basin {
    /// How far above the ground an animal's centre always is, in metres.
    pub const MIN_GROUND_CLEARANCE: f32 = 0.05;

    pub(crate) fn new(scenario: &Scenario, heightfield: Option<GeneratedHeightfield>) -> Self {
        let size = Vec3::from_array(scenario.world.size);
        let seabed = scenario.terrain.as_ref().map(|terrain| {
            let field = match heightfield {
                Some(generated)
                    if scenario
                        .generator_params()
                        .is_some_and(|params| generated.matches(params, scenario.seed)) =>
                {
                    generated.field
                }
                _ => terrain.heightmap(scenario.seed).field,
            };
            let mut seabed = Seabed::new(field, size, terrain.relief_in(&scenario.world));
            seabed.sculpt(scenario.brush_stamps());
            Arc::new(seabed)
        });
        Self::from_seabed(seabed, scenario)
    }

    fn from_seabed(seabed: Option<Arc<Seabed>>, scenario: &Scenario) -> Self {
        let world = scenario.world;
        Self { size: world.size.into(), boundary: world.boundary, is_flat: world.is_flat(), seabed }
    }

    /// The basin of `after`, given that this one is of `before`. Only what differs is rebuilt.
    pub(crate) fn rebuild_for(
        &self,
        before: &Scenario,
        after: &Scenario,
        heightfield: Option<GeneratedHeightfield>,
    ) -> Self {
        if (before.seed, &before.terrain, before.world.size)
            != (after.seed, &after.terrain, after.world.size)
        {
            return Self::new(after, heightfield);
        }
        let kept_count = before
            .brush_stamps()
            .zip(after.brush_stamps())
            .take_while(|(old, new)| old == new)
            .count();
        let undo_count = before.brush_stamps().count() - kept_count;
        let mut new_stamps = after.brush_stamps().skip(kept_count).peekable();
        if undo_count == 0 && new_stamps.peek().is_none() {
            return Self::from_seabed(self.seabed.clone(), after);
        }
        match self.seabed.as_ref().and_then(|seabed| seabed.resculpt(undo_count, new_stamps)) {
            Some(seabed) => Self::from_seabed(Some(Arc::new(seabed)), after),
            None => Self::new(after, heightfield),
        }
    }

    pub(crate) fn shares_seabed_with(&self, other: &Self) -> bool {
        let seabed_identity = |basin: &Self| (basin.size, basin.seabed.as_ref().map(Arc::as_ptr));
        seabed_identity(self) == seabed_identity(other)
    }

    pub fn surface(&self) -> f32 {
        self.size.y
    }

    /// The minimum y of an animal at `position`. Over land it is above the surface.
    #[inline]
    pub fn floor(&self, position: Vec3) -> f32 {
        self.seabed.as_ref().map_or(0.0, |seabed| {
            seabed.height(position.x, position.z) + Self::MIN_GROUND_CLEARANCE
        })
    }

    /// Whether `axis` has a periodic boundary.
    #[inline]
    pub fn wraps(&self, axis: usize) -> bool {
        self.boundary == Boundary::Wrap && (axis != 1 || self.is_open_water())
    }

    /// Whether `boundary` also applies to the y axis: the world has no seabed and is not flat.
    #[inline]
    pub fn is_open_water(&self) -> bool {
        self.seabed.is_none() && !self.is_flat
    }

    /// The shortest displacement between two points, across a periodic boundary if that is shorter.
    #[inline]
    pub fn displacement(&self, from: Vec3, to: Vec3) -> Vec3 {
        let mut displacement = to - from;
        if self.boundary != Boundary::Wrap {
            return displacement;
        }
        for axis in (0..3).filter(|&axis| self.wraps(axis)) {
            if displacement[axis].abs() > self.size[axis] / 2.0 {
                displacement[axis] -= self.size[axis].copysign(displacement[axis]);
            }
        }
        displacement
    }

    /// Whether `point` is in the half-open box from the origin to `size`.
    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        // Branchless, so that a loop of these is vectorized.
        let in_bounds = point.cmpge(Vec3::ZERO) & point.cmplt(self.size);
        in_bounds.x & in_bounds.y & in_bounds.z
    }

    /// `point` wrapped at periodic boundaries and mirrored at walls, so that it is in the box.
    #[inline]
    pub fn enclose(&self, mut point: Vec3) -> Vec3 {
        if self.contains(point) {
            return point;
        }
        for axis in 0..3 {
            let (coordinate, side) = (point[axis], self.size[axis]);
            point[axis] = if self.wraps(axis) {
                // Rounding can make the remainder equal to `side`, which is equivalent to 0.
                coordinate.rem_euclid(side) % side
            } else {
                coordinate.abs().min(2.0 * side - coordinate).clamp(0.0, side)
            };
        }
        point
    }

    /// The nearest point in the water directly above or below `point`. `None` over land.
    pub fn nearest_water(&self, point: Vec3) -> Option<Vec3> {
        let floor = self.floor(point);
        let y =
            if self.is_flat { self.size.y / 2.0 } else { point.y.max(floor).min(self.surface()) };
        (floor <= self.surface()).then_some(point.with_y(y))
    }
}
