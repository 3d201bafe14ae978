//! World-space lines that egui draws over the scene.

use std::f32::consts::TAU;

use bevy::prelude::{Res, Vec2, Vec3};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Stroke};

use super::theme;
use crate::scenario::Reserve;
use crate::sim::RenderState;
use crate::viewer::camera::{CameraView, SceneCamera};
use crate::viewer::input::{Brush, BrushCursor, BrushFootprint, Tool};
use crate::viewer::state::{SessionView, UiPass};

pub struct WorldPainter {
    painter: Painter,
    view: CameraView,
}

impl WorldPainter {
    pub fn new(pass: &UiPass, camera: &SceneCamera) -> Self {
        Self { painter: pass.create_painter(), view: camera.view() }
    }

    pub fn draw_line(&self, endpoints: [Vec3; 2], stroke: Stroke) {
        if let Some(endpoints) = self.view.project_segment(endpoints) {
            self.painter.line_segment(endpoints.map(|point| Pos2::new(point.x, point.y)), stroke);
        }
    }

    /// A horizontal circle, each of whose points is moved to the y that `height_at` returns for it.
    pub fn draw_ring(
        &self,
        centre: Vec3,
        radius: f32,
        height_at: impl Fn(Vec3) -> f32,
        stroke: Stroke,
    ) {
        const SEGMENT_COUNT: u32 = 40;
        let vertex = |index: u32| {
            let offset = Vec2::from_angle(TAU * index as f32 / SEGMENT_COUNT as f32) * radius;
            let point = centre + Vec3::new(offset.x, 0.0, offset.y);
            point.with_y(height_at(point))
        };
        for index in 0..SEGMENT_COUNT {
            self.draw_line([vertex(index), vertex(index + 1)], stroke);
        }
    }
}

/// Outlines the world in open water, where no seabed shows its size.
pub fn draw_world_bounds(pass: Res<UiPass>, camera: SceneCamera, session: SessionView) {
    let (painter, basin) = (WorldPainter::new(&pass, &camera), &session.frame().basin);
    if !basin.is_open_water() || basin.contains(painter.view.position) {
        return;
    }
    let stroke = Stroke::new(1.0, theme::TEXT.gamma_multiply(0.4));
    let corner = |index: usize| {
        basin.size * Vec3::from_array([1, 2, 4].map(|bit| f32::from(index & bit != 0)))
    };
    for (index, bit) in (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, bit))) {
        if index & bit == 0 {
            painter.draw_line([corner(index), corner(index | bit)], stroke);
        }
    }
}

/// Outlines each reserve at the surface and on the seabed.
pub fn draw_reserves(pass: Res<UiPass>, camera: SceneCamera, session: SessionView) {
    const MAX_DRAWN_COUNT: usize = 50;
    let (painter, basin) = (WorldPainter::new(&pass, &camera), &session.frame().basin);
    let stroke = Stroke::new(2.0, theme::GREEN);
    for &Reserve { centre: [x, z], radius } in
        session.scenario().reserves.iter().take(MAX_DRAWN_COUNT)
    {
        let centre = Vec3::new(x, 0.0, z);
        painter.draw_ring(centre, radius, |_| basin.surface(), Stroke { width: 1.0, ..stroke });
        painter.draw_ring(centre, radius, |point| basin.floor(point), stroke);
    }
}

/// Previews the region that a click would affect.
pub fn draw_brush_cursor(
    pass: Res<UiPass>,
    camera: SceneCamera,
    session: SessionView,
    brush: Res<Brush>,
    cursor: Res<BrushCursor>,
) {
    let Some(position) = cursor.position else { return };
    let (world, frame) = (WorldPainter::new(&pass, &camera), session.frame());
    let caption = match brush.tool {
        Tool::Erase => {
            let fill = theme::RED.gamma_multiply(0.12);
            world.painter.circle(position, brush.size, fill, Stroke::new(2.0, theme::RED));
            Some("erase".to_owned())
        }
        Tool::Sculpt(kind) => {
            let pointer = Vec2::new(position.x, position.y);
            brush.sculpt_footprint(frame, &world.view, pointer).map(|footprint| {
                let stroke = Stroke::new(2.0, theme::AMBER);
                for radius in [footprint.radius, footprint.radius / 2.0] {
                    world.draw_ring(
                        footprint.centre,
                        radius,
                        |point| frame.basin.floor(point),
                        stroke,
                    );
                }
                format!("{kind:?}").to_lowercase()
            })
        }
        Tool::Add | Tool::Inspect => draw_spawn_preview(&world, &brush, frame, position),
    };
    if let Some(caption) = caption {
        draw_caption(&world.painter, caption, position + egui::Vec2::X * (brush.size + 12.0));
    }
}

/// Draws the spawn sphere, on a vertical line from the ground to the surface. Returns its caption.
fn draw_spawn_preview(
    world: &WorldPainter,
    brush: &Brush,
    frame: &RenderState,
    position: Pos2,
) -> Option<String> {
    let (name, _) = frame.scenario.species.get_index(brush.species_index)?;
    let footprint = brush.spawn_footprint(frame, &world.view, Vec2::new(position.x, position.y));
    let Some(BrushFootprint { centre, radius }) = footprint else {
        world.painter.circle_stroke(position, brush.size, Stroke::new(1.0, theme::TEXT_MUTED));
        return Some("no water here".to_owned());
    };
    let (basin, colour) =
        (&frame.basin, theme::species_colour(&frame.scenario, brush.species_index));
    world.draw_ring(
        centre,
        radius,
        |point| centre.y.max(basin.floor(point)),
        Stroke::new(2.0, colour),
    );
    if basin.is_flat {
        return Some(name.clone());
    }
    if let Some([projected, _]) = world.view.project_segment([centre; 2]) {
        let (projected, fill) = (Pos2::new(projected.x, projected.y), colour.gamma_multiply(0.12));
        world.painter.circle(projected, brush.size, fill, Stroke::new(1.0, colour));
    }
    let guide = Stroke::new(1.2, Color32::WHITE.gamma_multiply(0.85));
    world.draw_ring(centre, radius, |point| basin.floor(point), guide);
    world.draw_ring(centre, radius / 3.0, |_| basin.surface(), guide);
    world.draw_line([centre.with_y(basin.floor(centre)), centre.with_y(basin.surface())], guide);
    Some(format!("{name}, {:.1} m deep", basin.surface() - centre.y))
}

/// Shifts the caption left if it would leave the viewport.
fn draw_caption(painter: &Painter, text: String, left_centre: Pos2) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(13.0), theme::TEXT);
    let rect = Align2::LEFT_CENTER.anchor_size(left_centre, galley.size());
    let shift = (painter.clip_rect().right() - 6.0 - rect.right()).min(0.0);
    let rect = rect.translate(egui::Vec2::X * shift);
    let fill = theme::BACKGROUND.gamma_multiply(0.7);
    painter.rect_filled(rect.expand2(egui::vec2(5.0, 2.0)), 4.0, fill);
    painter.galley(rect.min, galley, theme::TEXT);
}
