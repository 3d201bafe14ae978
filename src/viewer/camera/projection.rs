//! Centres the perspective on the part of the window that no panel covers.

use bevy::camera::SubCameraView;
use bevy::prelude::*;

/// The tangent of half the vertical field of view.
pub const TAN_HALF_FOV: f32 = 0.5;

/// The part of the window that displays the scene.
#[derive(Resource, Clone, Copy)]
pub struct SceneViewport {
    /// In egui's points, like every screen position in the viewer.
    pub rect: Rect,
    /// The window's scale factor times egui's zoom.
    pub pixels_per_point: f32,
}

impl Default for SceneViewport {
    fn default() -> Self {
        Self { rect: Rect::new(0.0, 0.0, 16.0, 12.0), pixels_per_point: 1.0 }
    }
}

impl SceneViewport {
    pub fn physical_rect(&self) -> URect {
        let to_pixels = |corner: Vec2| (corner * self.pixels_per_point).round().as_uvec2();
        URect::from_corners(to_pixels(self.rect.min), to_pixels(self.rect.max))
    }
}

pub fn create_projection() -> Projection {
    PerspectiveProjection { fov: 2.0 * TAN_HALF_FOV.atan(), near: 0.1, ..default() }.into()
}

/// egui takes its screen from `Camera::viewport`, so that must cover the window, and a second
/// camera would copy every pixel again. Instead the frustum is skewed so that the field of view
/// spans the scene's viewport, and the scene's pass is scissored to that.
pub fn fit_projection_to_viewport(
    mut camera: Single<&mut Camera, With<Camera3d>>,
    window: Single<&Window>,
    viewport: Res<SceneViewport>,
) {
    let rect = viewport.physical_rect();
    let sub_view = SubCameraView {
        full_size: rect.size().max(UVec2::ONE),
        offset: -rect.min.as_vec2(),
        size: window.physical_size().max(UVec2::ONE),
    };
    camera
        .reborrow()
        .map_unchanged(|camera| &mut camera.sub_camera_view)
        .set_if_neq(Some(sub_view));
}
