//! Attaches an FPGA to the viewer. It generates the terrain and draws the simulation, and no frame
//! waits for either.

mod maps; // heightfields as images
mod panel;
mod state;
mod systems;

use std::sync::Mutex;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use state::FpgaState;

use crate::viewer::{HeldActions, UiSystems, ViewerSystems};

/// Requires the viewer's plugins.
pub struct FpgaPlugin {
    /// `Plugin::build` takes `&self`, and moves this into the world.
    state: Mutex<Option<FpgaState>>,
}

impl FpgaPlugin {
    pub fn new(state: FpgaState) -> Self {
        Self { state: Mutex::new(Some(state)) }
    }
}

impl Plugin for FpgaPlugin {
    fn build(&self, app: &mut App) {
        let state = self.state.lock().ok().and_then(|mut state| state.take());
        app.insert_resource(state.expect("a plugin is built once"))
            .init_resource::<HeldActions>()
            .add_systems(
                EguiPrimaryContextPass,
                panel::draw_fpga_panel.in_set(UiSystems::FloatingPanels),
            )
            .add_systems(
                Last,
                (systems::supply_terrain, systems::stream_display, systems::report_link_error)
                    .chain()
                    .in_set(ViewerSystems::ReleaseActions),
            );
    }
}
