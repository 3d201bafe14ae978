//! The body plans of benthic and attached organisms. Their origin is on the ground, and y is up.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::mesh_builder::MeshBuilder;

/// Horizontal offsets on Vogel's spiral, which fills the unit disc evenly.
fn vogel_disc_points(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        Quat::from_rotation_y(index as f32 * TAU * 0.382)
            * Vec3::X
            * ((index as f32 + 0.5) / count as f32).sqrt()
    })
}

pub fn build_anemone(builder: &mut MeshBuilder) {
    let (column, tips) = (builder.dorsal_colour, builder.ventral_colour);
    builder.sway_function =
        |point| (Vec3::new(0.17, 0.0, 0.1) * (point.y - 0.2).max(0.0), 4.0 * (point.x + point.y));
    // The foot goes into the ground, so that no gap shows on a slope.
    let foot = [-0.3, 0.0, 0.27].map(|y| Vec3::Y * y);
    builder.add_tube(
        foot,
        [0.24, 0.16],
        [column * 0.3, column],
        builder.select_for_lod([(1, 4), (1, 6), (2, 10)]),
    );
    let (tentacles, thickness, grid) =
        builder.select_for_lod([(6, 0.12, (1, 3)), (16, 0.065, (2, 3)), (42, 0.04, (4, 4))]);
    for offset in vogel_disc_points(tentacles) {
        let tip = offset * 0.55 + Vec3::Y * (0.78 - 0.33 * offset.length_squared());
        builder.add_tube(
            [offset * 0.13 + Vec3::Y * 0.2, offset * 0.25 + Vec3::Y * 0.52, tip],
            [thickness, 0.3 * thickness],
            [column, tips * 1.3],
            grid,
        );
    }
}

/// A branching colony, whose tips are paler.
pub fn build_coral(builder: &mut MeshBuilder) {
    let (base, tips) = (builder.dorsal_colour, builder.ventral_colour);
    builder.add_ellipsoid(Vec3::ZERO, Vec3::new(0.24, 0.13, 0.24), base * 0.55);
    let (branch_count, thickness, grid) =
        builder.select_for_lod([(5, 0.12, (1, 3)), (11, 0.07, (2, 3)), (17, 0.05, (3, 5))]);
    for (index, offset) in vogel_disc_points(branch_count).enumerate() {
        let height =
            (0.62 - 0.3 * offset.length_squared()) * (0.8 + 0.3 * (index as f32 * 0.713).fract());
        let (fork, tip) =
            (offset * 0.36 + Vec3::Y * 0.42 * height, offset * 0.5 + Vec3::Y * height);
        builder.add_tube(
            [offset * 0.08, fork, tip],
            [thickness, 0.25 * thickness],
            [base, tips],
            grid,
        );
        if builder.lod > 1 {
            let root = (offset * 0.08 + 2.0 * fork + tip) / 4.0;
            for side in [-1.0, 1.0].map(|sign| sign * offset.cross(Vec3::Y).normalize()) {
                let twig =
                    [root, root + side * 0.1 + Vec3::Y * 0.03, root + side * 0.13 + Vec3::Y * 0.19];
                builder.add_tube(twig, [0.65 * thickness, 0.2 * thickness], [base, tips], (2, 4));
            }
        }
    }
}

/// A low tuft of fronds.
pub fn build_algae(builder: &mut MeshBuilder) {
    let (base, tips) = (builder.dorsal_colour, builder.ventral_colour);
    builder.add_ellipsoid(Vec3::ZERO, Vec3::new(0.3, 0.1, 0.3), base * 0.7);
    builder.sway_function = |point| (Vec3::new(0.16, 0.0, 0.1) * point.y.max(0.0), 5.0 * point.x);
    let (frond_count, width) = builder.select_for_lod([(3, 0.3), (8, 0.17), (22, 0.1)]);
    for offset in vogel_disc_points(frond_count) {
        let (root, lateral) = (offset * 0.18, offset.cross(Vec3::Y).normalize() * width);
        let tip = offset * 0.62 + Vec3::Y * (0.56 - 0.3 * offset.length_squared());
        let middle = root.lerp(tip, 0.7) + Vec3::Y * 0.05;
        let outline = [root, middle + lateral, tip, middle - lateral].map(Into::into);
        builder.add_fan(&outline, tips.lerp(base, 0.8 * offset.length()));
    }
}

pub fn build_barnacle(builder: &mut MeshBuilder) {
    let (shell, rim) = (builder.dorsal_colour, builder.ventral_colour);
    builder.add_tube(
        [-0.3, 0.0, 0.35].map(|y| Vec3::Y * y),
        [0.5, 0.22],
        [shell, rim],
        builder.select_for_lod([(1, 4), (1, 6), (2, 6)]),
    );
    if builder.lod > 0 {
        builder.add_ellipsoid(Vec3::Y * -0.3, Vec3::new(0.48, 0.15, 0.48), shell);
        builder.add_ellipsoid(Vec3::Y * 0.33, Vec3::new(0.21, 0.08, 0.21), shell * 0.15);
    }
}

pub fn build_urchin(builder: &mut MeshBuilder) {
    let (centre, colours) = (Vec3::Y * 0.15, [builder.dorsal_colour, builder.ventral_colour]);
    builder.add_ellipsoid(centre, Vec3::new(0.27, 0.22, 0.27), builder.dorsal_colour);
    builder.sway_function =
        |point| (Vec3::new(0.05, 0.0, 0.04) * point.length(), 19.0 * (point.x + point.z));
    let (spines, thickness) = builder.select_for_lod([(5, 0.13), (18, 0.06), (64, 0.03)]);
    for offset in vogel_disc_points(spines) {
        let direction = offset.with_y(1.0 - 1.1 * offset.length_squared()).normalize();
        builder.add_tube(
            [0.15, 0.35, 0.62].map(|length| centre + direction * length),
            [thickness, 0.0],
            colours,
            (1, 3),
        );
    }
}

pub fn build_crab(builder: &mut MeshBuilder) {
    let (shell, tips) = (builder.dorsal_colour, builder.ventral_colour);
    // The shell is longest along z, because the crab walks sideways.
    builder.add_ellipsoid(Vec3::Y * 0.17, Vec3::new(0.2, 0.1, 0.28), shell);
    let grid = builder.select_for_lod([(1, 3), (2, 3), (4, 5)]);
    for side in [-1.0, 1.0] {
        builder.add_ellipsoid(
            Vec3::new(0.3, 0.17, 0.17 * side),
            Vec3::new(0.12, 0.07, 0.08),
            shell.lerp(tips, 0.3),
        );
        if builder.lod > 1 {
            builder.add_ellipsoid(
                Vec3::new(0.16, 0.27, 0.06 * side),
                Vec3::splat(0.025),
                Vec3::ZERO,
            );
        }
    }
    builder.sway_function =
        |point| (Vec3::new(0.0, 0.12, 0.2) * (point.z.abs() - 0.25).max(0.0), 18.0 * point.x);
    for (side, x) in
        [-1.0, 1.0].into_iter().flat_map(|side| [-0.13, -0.02, 0.09].map(|x| (side, x)))
    {
        let leg = [
            Vec3::new(x, 0.15, 0.2 * side),
            Vec3::new(1.6 * x, 0.36, 0.45 * side),
            Vec3::new(2.2 * x, -0.03, 0.52 * side),
        ];
        builder.add_tube(leg, [0.035, 0.012], [shell, tips], grid);
    }
}

pub fn build_kelp(builder: &mut MeshBuilder) {
    let (stem, leaf) = (builder.dorsal_colour, builder.ventral_colour);
    builder.is_buoyant = true;
    builder.sway_function = |point| (Vec3::new(0.06, 0.0, 0.035) * point.y.max(0.0), 3.5 * point.y);
    let stipe = [Vec3::Y * -0.03, Vec3::new(0.0, 0.5, 0.0), Vec3::Y];
    let thickness = builder.select_for_lod([0.009, 0.005, 0.004]);
    builder.add_tube(
        stipe,
        [thickness, 0.7 * thickness],
        [stem, stem.lerp(leaf, 0.4)],
        builder.select_for_lod([(2, 3), (4, 3), (10, 4)]),
    );
    let (blades, width) = builder.select_for_lod([(7, 0.035), (20, 0.018), (48, 0.011)]);
    for (index, offset) in vogel_disc_points(blades).map(Vec3::normalize).enumerate() {
        let height = 0.08 + 0.9 * (index as f32 / blades as f32).powf(0.8);
        let (root, lateral) = (
            Vec3::Y * height,
            (offset.cross(Vec3::Y) + 0.7 * Vec3::Y - 0.5 * offset).normalize() * width,
        );
        let point_at =
            |fraction: f32| root + (offset * 0.085 + Vec3::Y * 0.085 * (1.7 - fraction)) * fraction;
        let outline = [
            root,
            point_at(0.35) + lateral,
            point_at(0.7) + 0.8 * lateral,
            point_at(1.0),
            point_at(0.7) - 0.8 * lateral,
            point_at(0.35) - lateral,
        ];
        let outline: Vec<_> = builder
            .select_for_lod([&[0, 1, 3][..], &[0, 1, 3, 5], &[0, 1, 2, 3, 4, 5]])
            .iter()
            .map(|&point| outline[point].into())
            .collect();
        builder.add_fan(&outline, stem.lerp(leaf, 0.25 + 0.75 * height));
    }
}

pub fn build_seagrass(builder: &mut MeshBuilder) {
    builder.is_buoyant = true;
    builder.sway_function = |point| {
        (Vec3::new(0.2, 0.0, 0.12) * point.y.max(0.0).powi(2), 2.0 * point.y + 2.0 * point.x)
    };
    let (blades, width, steps) =
        builder.select_for_lod([(4, 0.1, 1), (11, 0.05, 2), (26, 0.028, 3)]);
    for (index, offset) in vogel_disc_points(blades).enumerate() {
        let height = 0.55 + 0.45 * (index as f32 * 0.713).fract();
        let blade = [
            offset * 0.55 - Vec3::Y * 0.2,
            offset * 0.55 + Vec3::Y * 0.6 * height,
            offset * 0.8 + Vec3::Y * height,
        ];
        builder.add_tube(
            blade,
            [width, 0.0],
            [builder.dorsal_colour * 0.6, builder.ventral_colour],
            (steps, 3),
        );
    }
}
