//! Frame pacing on Wayland. A compositor sends a hidden window no frame callbacks, so presenting
//! with vsync would block the whole app until the window is shown again.

use std::env;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{Monitor, PresentMode};
use bevy::winit::{UpdateMode, WinitSettings};

const DEFAULT_REFRESH_MILLIHERTZ: u32 = 60_000;

/// On Wayland, presents without blocking and paces the frames with a timer.
pub fn plugin(app: &mut App) {
    // The same test by which winit chooses its backend.
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")) {
        let world = app.world_mut();
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.present_mode = PresentMode::Mailbox;
        }
        app.add_systems(Last, match_refresh_rate);
    }
}

fn match_refresh_rate(monitors: Query<&Monitor>, mut settings: ResMut<WinitSettings>) {
    let rates = monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz);
    let millihertz = rates.fold(DEFAULT_REFRESH_MILLIHERTZ, u32::max);
    let mode = UpdateMode::Reactive {
        wait: Duration::from_secs(1000) / millihertz,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
