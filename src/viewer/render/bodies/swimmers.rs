//! The body plans that swim. Points are `[x, y, z]`: to the side, up, and from -0.5 at the tail to 0.5.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::mesh_builder::MeshBuilder;
use crate::scenario::Tail;

/// A wave that grows as it runs from the head to the tail.
fn undulation(point: Vec3) -> (f32, f32) {
    let distance_from_nose = 0.5 - point.z;
    (0.008 + 0.085 * distance_from_nose * distance_from_nose, 4.0 * distance_from_nose)
}

fn sway_laterally(point: Vec3) -> (Vec3, f32) {
    let (amplitude, lag) = undulation(point);
    (Vec3::X * amplitude, lag)
}

/// The same wave, up and down, as mammals swim.
fn sway_vertically(point: Vec3) -> (Vec3, f32) {
    let (amplitude, lag) = undulation(point);
    (Vec3::Y * (0.7 * amplitude + 0.12 * (point.x.abs() - 0.1).max(0.0)), 0.7 * lag)
}

pub fn build_fish(builder: &mut MeshBuilder) {
    let fin = builder.dorsal_colour.lerp(builder.ventral_colour, 0.15);
    builder.sway_function = sway_laterally;
    builder.add_spindle(
        0.5,
        -0.38,
        Vec2::new(0.06, 0.105),
        &[0.0, 0.72, 0.97, 1.0, 0.82, 0.5, 0.2],
    );
    // Heights and distances back. A deep body does not get a deeper tail.
    let tail: &[[f32; 2]] = match builder.look.tail {
        _ if builder.lod == 0 => &[[0.13, -0.5], [-0.13, -0.5]],
        Tail::Forked => &[[0.13, -0.5], [0.0, -0.41], [-0.13, -0.5]],
        Tail::Round => &[[0.12, -0.43], [0.08, -0.5], [0.0, -0.52], [-0.08, -0.5], [-0.12, -0.43]],
        Tail::Crescent => {
            &[[0.12, -0.38], [0.22, -0.53], [0.0, -0.39], [-0.22, -0.53], [-0.12, -0.38]]
        }
    };
    let tail_scale = builder.look.fins / builder.look.height.sqrt();
    let tail = [[0.0, -0.26]].iter().chain(tail).map(|&[y, z]| [0.0, y * tail_scale, z]);
    builder.add_fan(&tail.collect::<Vec<_>>(), fin);
    if builder.lod > 0 {
        // A deep body has a long fin along its back, and a slim one a short fin.
        let elongation = (builder.look.height - 1.0).clamp(0.0, 1.0);
        let (fin_height, front, rear) = (
            0.075 * builder.look.fins / builder.look.height,
            0.14 + 0.12 * elongation,
            -0.08 - 0.18 * elongation,
        );
        builder.add_fan(
            &[
                [0.0, 0.03, 0.0],
                [0.0, 0.085, front],
                [0.0, 0.1 + fin_height, front - 0.12],
                [0.0, 0.085 + elongation * fin_height, rear + 0.08],
                [0.0, 0.04, rear],
            ],
            fin,
        );
        builder.add_fan(
            &[
                [0.0, -0.07, 0.14 * elongation - 0.1],
                [0.0, -0.07 - 0.8 * fin_height, -0.19],
                [0.0, -0.03, -0.26],
            ],
            fin,
        );
    }
    if builder.lod > 1 {
        builder
            .add_fin_pair(&[[0.05, -0.03, 0.26], [0.12, -0.07, 0.12], [0.055, -0.05, 0.18]], fin);
    }
    builder.add_eyes(Vec3::new(0.03, 0.02, 0.39), 0.018);
}

pub fn build_shark(builder: &mut MeshBuilder) {
    let fin = builder.dorsal_colour * 0.8;
    builder.sway_function = sway_laterally;
    builder.add_spindle(0.5, -0.39, Vec2::new(0.075, 0.08), &[0.0, 0.68, 0.97, 1.0, 0.8, 0.5, 0.2]);
    builder.add_fan(
        &[
            [0.0, 0.0, -0.3],
            [0.0, 0.11, -0.42],
            [0.0, 0.19, -0.54],
            [0.0, 0.01, -0.43],
            [0.0, -0.11, -0.46],
        ],
        fin,
    );
    builder.add_fan(
        &[
            [0.0, 0.05, 0.04],
            [0.0, 0.06, 0.17],
            [0.0, 0.16, 0.08],
            [0.0, 0.205, 0.0],
            [0.0, 0.1, 0.02],
            [0.0, 0.06, -0.02],
        ],
        fin,
    );
    builder.add_fin_pair(
        &[[0.05, -0.03, 0.25], [0.17, -0.08, 0.15], [0.25, -0.12, 0.04], [0.06, -0.04, 0.13]],
        fin,
    );
    if builder.lod > 0 {
        builder.add_fan(&[[0.0, 0.03, -0.19], [0.0, 0.08, -0.26], [0.0, 0.02, -0.26]], fin);
        builder
            .add_fin_pair(&[[0.03, -0.04, -0.08], [0.08, -0.09, -0.17], [0.02, -0.04, -0.16]], fin);
    }
    builder.add_eyes(Vec3::new(0.037, 0.012, 0.405), 0.007);
}

pub fn build_whale(builder: &mut MeshBuilder) {
    let (back, belly) = (builder.dorsal_colour, builder.ventral_colour);
    builder.sway_function = sway_vertically;
    builder.add_spindle(
        0.5,
        -0.45,
        Vec2::new(0.095, 0.098),
        &[0.0, 0.78, 0.98, 1.0, 0.88, 0.62, 0.33, 0.13],
    );
    builder.add_fin_pair(
        &[
            [0.0, 0.0, -0.37],
            [0.09, 0.0, -0.42],
            [0.18, 0.005, -0.52],
            [0.07, 0.0, -0.495],
            [0.0, 0.0, -0.47],
        ],
        back,
    );
    builder.add_fin_pair(
        &[
            [0.07, -0.04, 0.23],
            [0.19, -0.09, 0.18],
            [0.33, -0.14, 0.03],
            [0.19, -0.09, 0.1],
            [0.07, -0.04, 0.15],
        ],
        back.lerp(belly, 0.5),
    );
    builder.add_fan(&[[0.0, 0.06, -0.08], [0.0, 0.105, -0.18], [0.0, 0.05, -0.19]], back);
    builder.add_eyes(Vec3::new(0.081, -0.012, 0.31), 0.006);
}

pub fn build_turtle(builder: &mut MeshBuilder) {
    let skin = builder.dorsal_colour.lerp(builder.ventral_colour, 0.35);
    builder.add_spindle(0.3, -0.44, Vec2::new(0.29, 0.12), &[0.0, 0.85, 1.0, 0.95, 0.68, 0.15]);
    builder.add_ellipsoid(Vec3::new(0.0, 0.01, 0.37), Vec3::new(0.07, 0.06, 0.13), skin);
    builder.add_eyes(Vec3::new(0.046, 0.03, 0.43), 0.013);
    if builder.lod > 0 {
        let plates = [
            [0.0, 0.09, 0.12],
            [0.0, 0.103, -0.04],
            [0.0, 0.082, -0.2],
            [0.15, 0.078, 0.04],
            [-0.15, 0.078, 0.04],
            [0.14, 0.072, -0.13],
            [-0.14, 0.072, -0.13],
        ];
        for plate in plates {
            builder.add_ellipsoid(
                plate.into(),
                Vec3::new(0.075, 0.032, 0.08),
                builder.dorsal_colour * Vec3::new(0.9, 0.5, 0.4),
            );
        }
    }
    builder.sway_function =
        |point| (Vec3::new(0.0, 0.5, 0.15) * (point.x.abs() - 0.18).max(0.0), 2.0 * point.x.abs());
    builder.add_fin_pair(
        &[
            [0.17, -0.02, 0.22],
            [0.4, -0.02, 0.26],
            [0.56, -0.03, 0.13],
            [0.66, -0.04, -0.06],
            [0.42, -0.02, 0.1],
            [0.22, -0.02, 0.09],
        ],
        skin,
    );
    builder.add_fin_pair(
        &[[0.15, -0.02, -0.26], [0.29, -0.03, -0.42], [0.22, -0.03, -0.5], [0.07, -0.02, -0.36]],
        skin,
    );
}

pub fn build_otter(builder: &mut MeshBuilder) {
    let (fur, face) = (builder.dorsal_colour, builder.ventral_colour);
    (builder.sway_function, builder.ventral_colour) = (sway_vertically, fur * 1.5);
    builder.add_spindle(
        0.38,
        -0.5,
        Vec2::new(0.095, 0.085),
        &[0.0, 0.8, 1.0, 1.0, 0.8, 0.32, 0.22, 0.12],
    );
    builder.add_ellipsoid(Vec3::new(0.0, 0.02, 0.39), Vec3::new(0.072, 0.066, 0.09), face);
    builder.add_fin_pair(
        &[[0.05, -0.02, -0.12], [0.16, -0.03, -0.33], [0.06, -0.03, -0.37], [0.03, -0.02, -0.2]],
        fur * 0.6,
    );
    if builder.lod > 0 {
        builder.add_ellipsoid(
            Vec3::new(0.0, 0.022, 0.478),
            Vec3::new(0.02, 0.014, 0.012),
            Vec3::splat(0.01),
        );
        for side in [-1.0, 1.0] {
            builder.add_ellipsoid(
                Vec3::new(0.06 * side, -0.075, 0.22),
                Vec3::new(0.025, 0.03, 0.06),
                fur * 0.6,
            );
            builder.add_ellipsoid(Vec3::new(0.062 * side, 0.062, 0.36), Vec3::splat(0.016), fur);
        }
    }
    builder.add_eyes(Vec3::new(0.037, 0.05, 0.447), 0.009);
}

pub fn build_ray(builder: &mut MeshBuilder) {
    builder.sway_function =
        |point| (Vec3::Y * 0.45 * point.x * point.x, 3.0 * (point.x.abs() - point.z));
    builder.add_spindle(0.42, -0.2, Vec2::new(0.17, 0.055), &[0.0, 0.8, 1.0, 0.85, 0.5, 0.15]);
    builder.add_fin_pair(
        &[[0.1, 0.0, 0.3], [0.34, 0.0, 0.24], [0.34, 0.0, 0.0], [0.06, 0.0, -0.14]],
        builder.dorsal_colour,
    );
    builder.add_fin_pair(
        &[[0.34, 0.0, 0.24], [0.62, 0.0, 0.03], [0.34, 0.0, 0.0]],
        builder.dorsal_colour,
    );
    builder.add_tube(
        [-0.15, -0.4, -0.7].map(|z| Vec3::Z * z),
        [0.016, 0.0],
        [builder.dorsal_colour; 2],
        (1, 3),
    );
    builder.add_eyes(Vec3::new(0.07, 0.03, 0.33), 0.014);
}

pub fn build_jellyfish(builder: &mut MeshBuilder) {
    let (bell, rim) = (builder.dorsal_colour, builder.ventral_colour);
    builder.sway_function =
        |point| (point.with_y(0.0) * 0.5 * (0.45 - point.y).min(0.6), 5.0 * (0.4 - point.y));
    builder.add_ellipsoid(Vec3::Y * 0.25, Vec3::new(0.32, 0.22, 0.32), bell);
    let (tentacles, grid) = builder.select_for_lod([(3, (1, 3)), (7, (3, 3)), (14, (6, 3))]);
    for index in 0..tentacles {
        let offset = Quat::from_rotation_y(TAU * index as f32 / tentacles as f32) * Vec3::X;
        let path = [(0.25, 0.2), (0.26, -0.2), (0.12, -0.6)]
            .map(|(radius, y)| offset * radius + Vec3::Y * y);
        builder.add_tube(path, [0.2 / tentacles as f32, 0.004], [bell, rim], grid);
    }
}
