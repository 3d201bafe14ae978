//! The primitives of every body. A body is one unit long, and faces +z.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use bevy::prelude::*;

use crate::scenario::{Colour, Look, Pattern};
use crate::viewer::render::scene::{AnimalVertex, MeshData};

/// The levels of detail of each body.
pub const LOD_COUNT: usize = 3;

/// Returns a point's sway amplitude, and its phase lag in radians.
pub type SwayFunction = fn(Vec3) -> (Vec3, f32);

pub struct MeshBuilder<'a> {
    mesh: &'a mut MeshData<AnimalVertex>,
    /// 0 is the coarsest.
    pub lod: usize,
    pub look: &'a Look,
    pub dorsal_colour: Vec3,
    pub ventral_colour: Vec3,
    pub sway_function: SwayFunction,
    pub is_buoyant: bool,
    marking_colour: Vec3,
    /// The vertices of the first primitive, which is the torso.
    skin: Option<Range<usize>>,
}

impl<'a> MeshBuilder<'a> {
    /// `species_index` selects the colours, if `look` has none.
    pub fn new(
        mesh: &'a mut MeshData<AnimalVertex>,
        lod: usize,
        look: &'a Look,
        species_index: usize,
    ) -> Self {
        let linear =
            |Colour([red, green, blue])| Color::srgb_u8(red, green, blue).to_linear().to_vec3();
        let [dorsal_colour, ventral_colour, marking_colour] =
            [look.colour(species_index), look.belly(species_index), look.marks].map(linear);
        Self {
            mesh,
            lod,
            look,
            dorsal_colour,
            ventral_colour,
            marking_colour,
            sway_function: |_| (Vec3::ZERO, 0.0),
            is_buoyant: false,
            skin: None,
        }
    }

    pub fn into_skin_vertices(self) -> Vec<AnimalVertex> {
        self.mesh.vertices[self.skin.unwrap_or_default()].to_vec()
    }

    /// The value for this level of detail.
    pub fn select_for_lod<T: Copy>(&self, values: [T; LOD_COUNT]) -> T {
        values[self.lod]
    }

    /// A closed spindle along z, dark above and pale below. `girth` is its half-width and
    /// half-height at its widest, and `profile` scales that at even steps from `nose` to `tail`.
    pub fn add_spindle(&mut self, nose: f32, tail: f32, girth: Vec2, profile: &[f32]) {
        let (segment_count, side_count) = self.select_for_lod([(2, 4), (5, 6), (18, 14)]);
        let curve = CubicCardinalSpline::new_catmull_rom(profile.iter().copied()).to_curve();
        let radius_scale = |t: f32| {
            curve.as_ref().map_or(1.0, |curve| curve.position(t * (profile.len() - 1) as f32))
        };
        let (dorsal_colour, ventral_colour) = (self.dorsal_colour, self.ventral_colour);
        let spindle = |t: f32, angle: f32| {
            // Rings are denser toward the nose, where the curvature is greatest.
            let t = t.clamp(0.0, 1.0).powf(1.4);
            let radius = if t < 1.0 {
                radius_scale(t).max((3.5 * t.sqrt() * profile[1]).min(profile[1] * 0.6))
            } else {
                0.0
            };
            (Vec2::new(angle.sin(), angle.cos()) * girth * radius).extend(nose.lerp(tail, t))
        };
        self.add_surface(segment_count, side_count, spindle, |_, angle| {
            ventral_colour.lerp(dorsal_colour, (0.65 + 1.1 * angle.cos()).clamp(0.0, 1.0))
        });
    }

    /// An ellipsoid.
    pub fn add_ellipsoid(&mut self, centre: Vec3, radii: Vec3, colour: Vec3) {
        let (segment_count, side_count) = self.select_for_lod([(2, 4), (3, 5), (6, 8)]);
        let ellipsoid = |t: f32, angle: f32| {
            let (radius, z) = (t * PI).sin_cos();
            centre + radii * Vec3::new(radius * angle.sin(), radius * angle.cos(), z)
        };
        self.add_surface(segment_count, side_count, ellipsoid, |_, _| colour);
    }

    /// A pair of eyes, on the finest body only.
    pub fn add_eyes(&mut self, right: Vec3, radius: f32) {
        if self.lod == LOD_COUNT - 1 {
            for centre in [right, right.with_x(-right.x)] {
                self.add_ellipsoid(centre, radius / self.proportions(), Vec3::splat(0.004));
            }
        }
    }

    /// A tube from `root` to `tip` along a Bézier curve through `control`.
    /// `radii` and `colours` are the values at its ends.
    pub fn add_tube(
        &mut self,
        [root, control, tip]: [Vec3; 3],
        radii: [f32; 2],
        colours: [Vec3; 2],
        (segment_count, side_count): (u32, u32),
    ) {
        let tube = |t: f32, angle: f32| {
            let (near, far) = (root.lerp(control, t), control.lerp(tip, t));
            let frame = Quat::from_rotation_arc(Vec3::Y, (far - near).normalize());
            near.lerp(far, t)
                + frame * Vec3::new(angle.cos(), 0.0, angle.sin()) * radii[0].lerp(radii[1], t)
        };
        self.add_surface(
            segment_count,
            side_count,
            |t, angle| tube(t, -angle),
            |t, _| colours[0].lerp(colours[1], t * t),
        );
    }

    /// A double-sided triangle fan around the first point of `outline`.
    pub fn add_fan(&mut self, outline: &[[f32; 3]], colour: Vec3) {
        let outline: Vec<Vec3> = outline.iter().map(|&point| point.into()).collect();
        let fan = 1..outline.len() - 1;
        let normal: Vec3 = fan
            .clone()
            .map(|index| (outline[index] - outline[0]).cross(outline[index + 1] - outline[0]))
            .sum();
        for side in [1.0, -1.0] {
            let first = self.mesh.vertices.len() as u32;
            // Fins are thin, so light comes through them from above.
            let normal = (normal.normalize() * side + Vec3::Y * 0.6).normalize();
            outline.iter().for_each(|&point| self.add_vertex(point, normal, colour));
            for index in fan.clone().map(|index| first + index as u32) {
                self.mesh.indices.extend(if side > 0.0 {
                    [first, index, index + 1]
                } else {
                    [first, index + 1, index]
                });
            }
        }
    }

    /// A fin on the right and its mirror image, grown from the first point by the look's `fins`.
    pub fn add_fin_pair(&mut self, outline: &[[f32; 3]], colour: Vec3) {
        let root = Vec3::from(outline[0]);
        for side in [1.0, -1.0] {
            let scaled = outline
                .iter()
                .map(|&point| root.lerp(point.into(), self.look.fins) * Vec3::new(side, 1.0, 1.0));
            self.add_fan(&scaled.map(Into::into).collect::<Vec<_>>(), colour);
        }
    }

    /// A parametric tube. `point` and `colour` take a fraction along its axis and an angle around it.
    fn add_surface(
        &mut self,
        segment_count: u32,
        side_count: u32,
        point: impl Fn(f32, f32) -> Vec3,
        colour: impl Fn(f32, f32) -> Vec3,
    ) {
        const EPSILON: f32 = 0.02;
        let first = self.mesh.vertices.len();
        for (step, side) in
            (0..=segment_count).flat_map(|step| (0..side_count).map(move |side| (step, side)))
        {
            let (t, angle) =
                (step as f32 / segment_count as f32, TAU * side as f32 / side_count as f32);
            let near = t.clamp(EPSILON, 1.0 - EPSILON);
            let axial = point(near + EPSILON, angle) - point(near - EPSILON, angle);
            let circumferential = point(near, angle + EPSILON) - point(near, angle - EPSILON);
            self.add_vertex(
                point(t, angle),
                circumferential.cross(axial).normalize_or(Vec3::Y),
                colour(t, angle),
            );
        }
        self.skin.get_or_insert(first..self.mesh.vertices.len());
        for (step, side) in
            (0..segment_count).flat_map(|step| (0..side_count).map(move |side| (step, side)))
        {
            let index_of =
                |step: u32, side: u32| first as u32 + step * side_count + side % side_count;
            let [a, b, c, d] = [
                index_of(step, side),
                index_of(step, side + 1),
                index_of(step + 1, side),
                index_of(step + 1, side + 1),
            ];
            for triangle in [[a, b, c], [b, d, c]] {
                let [p, q, r] = triangle.map(|index| self.mesh.vertices[index as usize].position);
                // Where the surface closes to a point, half the triangles have no area.
                if (q - p).cross(r - p).length() > 1e-7 {
                    self.mesh.indices.extend(triangle);
                }
            }
        }
    }

    fn proportions(&self) -> Vec3 {
        Vec3::new(self.look.width, self.look.height, 1.0)
    }

    fn add_vertex(&mut self, point: Vec3, normal: Vec3, colour: Vec3) {
        let (sway_amplitude, sway_phase_lag) = (self.sway_function)(point);
        let position = point * self.proportions();
        let is_skin = self.skin.is_none();
        let pattern_uv = match self.look.pattern {
            Pattern::Bands if is_skin => Vec2::new((3.9 * (0.41 - point.z)).clamp(0.0, 3.0), 0.5),
            Pattern::Stripe if is_skin => Vec2::new(0.5, (0.5 + 9.0 * point.y).clamp(0.0, 1.0)),
            Pattern::Spots if is_skin => {
                Vec2::new(position.z + 0.4 * position.y, position.y - position.x.abs()) * 13.0
            }
            _ => Vec2::ZERO,
        };
        self.mesh.vertices.push(AnimalVertex {
            position,
            specular: self.look.shine,
            normal: (normal / self.proportions()).normalize(),
            buoyancy: self.is_buoyant.into(),
            colour,
            sway_amplitude,
            sway_phase_lag,
            pattern_uv,
            marking_colour: self.marking_colour,
        });
    }
}
