//! Steering away from the walls, the surface, the seabed and the limits of a depth range.
//!
//! Each boundary has a margin with a potential U that rises towards it, and an animal's heading
//! turns down the gradient of U at constant speed, as a ray of light does in a refractive index of
//! exp(-U). Such a flow keeps an even distribution of headings at every point, and an even density
//! outside the margins, whatever the shape of the ground. Any rule that depends on the velocity in
//! another way, such as looking ahead, has attractors in which the animals collect.

use bevy::math::Vec3;

use crate::scenario::{Boundary, Species};
use crate::sim::components::{AnimalId, RngStream, Seed};
use crate::sim::environment::{Basin, DepthRange, Ground};
use crate::sim::schedule::DT;

/// U is this times the square of the fraction of the margin that has been crossed. Only headings
/// within exp(-5) radians of one direction reach the boundary.
const MAX_POTENTIAL: f32 = 5.0;
/// The limit on the gradient of U times the length of a step, so that a cliff turns by under 50°.
const MAX_DEFLECTION: f32 = 1.0;
/// A random rotation, as a fraction of the deflection. It deflects an animal whose heading is
/// perpendicular to the boundary, and mixes the headings, so that one that starts deep in a margin
/// does not stay perpendicular to it.
const STEERING_ERROR: f32 = 0.2;
/// The axis of that rotation is drawn again after this many ticks.
const STEERING_ERROR_TICKS: u64 = 32;

/// Two horizontal boundaries, and the margin of both and of the seabed.
#[derive(Clone, Copy)]
pub struct VerticalMargins {
    pub min_y: f32,
    pub max_y: f32,
    /// In 1/m. Zero if there is no margin.
    pub inverse_width: f32,
}

/// The margins of one species.
pub struct AvoidanceParams {
    pub min_speed: f32,
    /// In 1/m, at the walls across x and across z. Zero unless the boundary is `turn`.
    pub inverse_wall_margins: [f32; 2],
    pub depth_range: Option<DepthRange>,
    /// For an animal that has no depth range, or is outside it.
    default_margins: VerticalMargins,
    depth_range_margins: VerticalMargins,
}

impl AvoidanceParams {
    pub fn new(basin: &Basin, species: &Species) -> Self {
        let has_walls = basin.boundary == Boundary::Turn;
        let wall_margin = 1.0 + 2.0 * species.speed;
        let inverse_wall_margins = [basin.size.x, basin.size.z]
            .map(|side| if has_walls { wall_margin.min(side / 4.0).recip() } else { 0.0 });
        let clearance = 0.2 + 0.4 * (species.space() + species.speed);
        let create_margins = |min_y: f32, max_y: f32| VerticalMargins {
            min_y,
            max_y,
            inverse_width: clearance.min((max_y - min_y) / 6.0).max(1e-3).recip(),
        };
        let mut default_margins = create_margins(0.0, basin.surface());
        if basin.seabed.is_some() {
            // The seabed replaces the bottom of the box.
            default_margins.min_y = -basin.surface();
        } else if has_walls && !basin.is_flat {
            default_margins.inverse_width = default_margins.inverse_width.max(wall_margin.recip());
        } else {
            default_margins.inverse_width = 0.0;
        }
        let depth_range = DepthRange::new(basin, species);
        let depth_range_margins = depth_range.map_or(default_margins, |depth_range| {
            create_margins(depth_range.min_y, depth_range.max_y)
        });
        Self {
            min_speed: species.speed,
            inverse_wall_margins,
            depth_range,
            default_margins,
            depth_range_margins,
        }
    }

    pub fn has_margins(&self) -> bool {
        self.inverse_wall_margins[0] > 0.0 || self.depth_range_margins.inverse_width > 0.0
    }

    /// The margins of a swimmer at the height `y`.
    #[inline(always)]
    pub fn vertical_margins(&self, y: f32) -> VerticalMargins {
        let VerticalMargins { min_y, max_y, .. } = self.depth_range_margins;
        if (min_y <= y) & (y <= max_y) { self.depth_range_margins } else { self.default_margins }
    }
}

/// The fraction of a margin that an animal at `distance` from the boundary has crossed.
#[inline(always)]
fn compute_penetration(distance: f32, inverse_width: f32) -> f32 {
    let penetration = 1.0 - distance * inverse_width;
    if penetration > 0.0 { penetration } else { 0.0 }
}

/// The repulsion along one axis from two opposite boundaries, at these distances from the lower and
/// the upper. A repulsion is -∇U / (2 x `MAX_POTENTIAL`), in 1/m.
#[inline(always)]
pub fn compute_axis_repulsion([lower, upper]: [f32; 2], inverse_width: f32) -> f32 {
    (compute_penetration(lower, inverse_width) - compute_penetration(upper, inverse_width))
        * inverse_width
}

/// The repulsion from the four side walls.
#[inline(always)]
pub fn compute_wall_repulsion(size: Vec3, position: Vec3, inverse_margins: [f32; 2]) -> Vec3 {
    let x = compute_axis_repulsion([position.x, size.x - position.x], inverse_margins[0]);
    let z = compute_axis_repulsion([position.z, size.z - position.z], inverse_margins[1]);
    Vec3::new(x, 0.0, z)
}

/// The repulsion from the seabed, given its floor and normal under an animal at the height `y`.
#[inline(always)]
pub fn compute_ground_repulsion(y: f32, (floor, normal): (f32, Vec3), inverse_width: f32) -> Vec3 {
    normal * (compute_penetration(y - floor, inverse_width) * inverse_width)
}

/// The repulsion from the seabed near a periodic boundary, where higher ground on the opposite side
/// is a cliff. U is the greatest of those of the floor and the cliffs, so it is continuous across
/// the boundary.
pub fn compute_periodic_ground_repulsion(
    ground: &Ground,
    size: Vec3,
    position: Vec3,
    inverse_width: f32,
) -> Vec3 {
    let (floor, normal) = ground.sample(position);
    let mut max_penetration = compute_penetration(position.y - floor, inverse_width);
    let mut direction = normal;
    for axis in [0, 2] {
        let is_near_origin = position[axis] < size[axis] / 2.0;
        let (mut opposite, inward) = (position, if is_near_origin { 1.0 } else { -1.0 });
        opposite[axis] = if is_near_origin { size[axis] } else { 0.0 };
        let distance = position[axis].min(size[axis] - position[axis]);
        let horizontal = compute_penetration(distance, inverse_width);
        let (floor, normal) = ground.sample(opposite);
        let vertical = compute_penetration(position.y - floor, inverse_width).min(1.0);
        if horizontal * vertical > max_penetration {
            max_penetration = horizontal * vertical;
            direction = if vertical < 1.0 { normal * horizontal } else { Vec3::ZERO };
            direction[axis] = inward * vertical;
        }
    }
    direction * (max_penetration * inverse_width)
}

/// The axes of the steering errors in one tick.
#[derive(Clone, Copy)]
pub struct SteeringErrors(u32);

impl SteeringErrors {
    pub fn new(seed: Seed, tick: u64) -> Self {
        Self(seed.hash(RngStream::SteeringError, AnimalId(0), tick / STEERING_ERROR_TICKS) as u32)
    }

    /// One of the eight diagonals of a cube. The hash function is chosen to auto-vectorize.
    #[inline(always)]
    pub fn draw_axis(self, id: AnimalId) -> Vec3 {
        let bits = (id.0 as u32 ^ self.0).wrapping_mul(0x9E37_79B1);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B);
        let sign = |shift: u32| f32::from_bits(1f32.to_bits() | (bits << shift) & 0x8000_0000);
        Vec3::new(sign(0), sign(1), sign(2))
    }
}

/// `velocity`, whose length is `speed`, turned by one tick of `repulsion`. It has no branch.
#[inline(always)]
pub fn deflect_velocity(velocity: Vec3, speed: f32, repulsion: Vec3, error_axis: Vec3) -> Vec3 {
    let deflection = repulsion * (2.0 * MAX_POTENTIAL * DT * speed);
    let deflection_squared = deflection.length_squared();
    let is_limited = deflection_squared > MAX_DEFLECTION * MAX_DEFLECTION;
    let deflection =
        deflection * if is_limited { MAX_DEFLECTION / deflection_squared.sqrt() } else { 1.0 };
    // The exact flow of a constant gradient on the sphere of headings is a Lorentz boost. Unlike an
    // Euler step it is reversible, so repeated reflections do not drift.
    let gamma = (1.0 + deflection.length_squared()).sqrt();
    let boosted = velocity + deflection * (speed + velocity.dot(deflection) / (gamma + 1.0));
    // A vertical wall causes only yaw, so a level animal stays level.
    let (yaw, pitch) = (deflection.x.abs() + deflection.z.abs(), deflection.y.abs());
    let error = error_axis * Vec3::new(pitch, yaw, pitch) * STEERING_ERROR;
    // To second order, since a first-order rotation drifts away from its axis.
    let rotated = boosted + error.cross(boosted + error.cross(boosted) * 0.5);
    let rotated = rotated * (speed / rotated.length());
    let select =
        |rotated: f32, original: f32| if deflection_squared > 0.0 { rotated } else { original };
    Vec3::new(
        select(rotated.x, velocity.x),
        select(rotated.y, velocity.y),
        select(rotated.z, velocity.z),
    )
}
