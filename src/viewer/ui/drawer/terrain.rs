//! The Terrain tab.

use std::sync::Arc;

use bevy::prelude::{Local, Res, ResMut, Single};
use bevy_egui::egui::{Button, Ui};

use super::diamond_square::DiamondSquareStepper;
use super::form::Form;
use super::tabs::Drawer;
use crate::scenario::{BrushKind, Scenario, Terrain};
use crate::sim::Command;
use crate::viewer::camera::{CameraPreset, OrbitCamera};
use crate::viewer::input::{Brush, Tool, reseed_terrain};
use crate::viewer::render::TerrainViewSettings;
use crate::viewer::state::{Actions, Panels, SessionView, Tab};
use crate::viewer::ui::widgets::{Field, draw_labelled_row};

#[derive(Default)]
pub struct TerrainEditor {
    stepper: DiamondSquareStepper,
    /// Restored when "No randomness" is unchecked.
    previous_amplitude: Option<f64>,
    /// Cached, because computing it reads every height.
    scale_description: Option<(Arc<Scenario>, String)>,
}

/// The terrain view and the sculpting brushes have controls only in this tab.
pub fn disable_hidden_tools(
    panels: Res<Panels>,
    session: SessionView,
    mut view: ResMut<TerrainViewSettings>,
    mut brush: ResMut<Brush>,
) {
    if panels.tab != Some(Tab::Terrain) || session.scenario().terrain.is_none() {
        view.is_enabled = false;
        if let Tool::Sculpt(_) = brush.tool {
            brush.tool = Tool::Add;
        }
    }
}

pub fn draw_terrain_tab(
    mut drawer: Drawer,
    session: SessionView,
    mut actions: Actions,
    mut brush: ResMut<Brush>,
    mut view: ResMut<TerrainViewSettings>,
    mut orbit: Single<&mut OrbitCamera>,
    mut editor: Local<TerrainEditor>,
) {
    let (scenario, actions) = (session.scenario(), &mut actions);
    drawer.draw_tab(|ui| {
        let Some(terrain) = &scenario.terrain else {
            ui.weak("This world is open water.");
            if ui.button("Add a seabed").clicked() {
                actions.set_key(
                    "terrain.relief",
                    Some(f64::from(scenario.world.size[1] / 2.0).into()),
                );
            }
            return;
        };
        let was_view_enabled = view.is_enabled;
        editor.draw_sculpting_tools(ui, scenario, &mut brush, actions);
        editor.draw_view_options(ui, terrain.relief_in(&scenario.world), &mut view);
        if terrain.from.is_none() {
            editor.stepper.draw(ui, scenario, terrain, &mut view);
        } else {
            (editor.stepper, view.preview_seabed) = Default::default();
            editor.draw_import_summary(ui, scenario, actions);
        }
        if view.is_enabled && !was_view_enabled {
            orbit.request_preset(CameraPreset::Overview, brush.species_index);
        }
        ui.separator();
        draw_seed_row(ui, &session, actions);
        editor.draw_randomness_switch(ui, terrain, actions);
        Form::new("terrain".to_owned(), terrain, 0.0).draw(
            ui,
            |key| terrain.uses(key.name),
            actions,
        );
    });
}

fn draw_seed_row(ui: &mut Ui, session: &SessionView, actions: &mut Actions) {
    draw_labelled_row(ui, "Seed", |ui| {
        if ui.button("Another").clicked() {
            reseed_terrain(session, actions);
        }
        let tooltip = "Type a seed to put its seabed under the animals";
        let field = Field { label: "Seed of the seabed", tooltip, width: 100.0 };
        if let Some(seed) = field.edit_integer(ui, session.scenario().seed, actions) {
            actions.send_command(Command::Reseed(seed));
        }
    });
}

impl TerrainEditor {
    fn draw_sculpting_tools(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        brush: &mut Brush,
        actions: &mut Actions,
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Sculpt");
            for kind in [BrushKind::Raise, BrushKind::Lower, BrushKind::Smooth] {
                let button =
                    Button::new(format!("{kind:?}")).selected(brush.tool == Tool::Sculpt(kind));
                if ui.add(button).on_hover_text("Then drag over the seabed").clicked() {
                    (brush.tool, self.stepper.step) = (Tool::Sculpt(kind), None);
                }
            }
            if ui.add_enabled(!scenario.sculpting.is_empty(), Button::new("Clear")).clicked() {
                actions.set_key("sculpting", None);
            }
        });
    }

    fn draw_view_options(&mut self, ui: &mut Ui, relief: f32, view: &mut TerrainViewSettings) {
        ui.horizontal_wrapped(|ui| {
            if ui.checkbox(&mut view.is_enabled, "Terrain only").changed() {
                (view.has_contours, self.stepper.step) = (true, None);
            }
            let interval = TerrainViewSettings::contour_interval(relief);
            for (option, label) in [
                (&mut view.has_contours, format!("Contours, {interval} m")),
                (&mut view.has_wireframe, "Wireframe".to_owned()),
            ] {
                let mut is_checked = *option && view.is_enabled;
                if ui.checkbox(&mut is_checked, label).changed() {
                    (*option, view.is_enabled) = (is_checked, true);
                }
            }
        });
    }

    fn draw_import_summary(
        &mut self,
        ui: &mut Ui,
        scenario: &Arc<Scenario>,
        actions: &mut Actions,
    ) {
        self.scale_description.take_if(|(source, _)| !Arc::ptr_eq(source, scenario));
        let describe = || (scenario.clone(), scenario.describe_scale().unwrap_or_default());
        ui.small(&self.scale_description.get_or_insert_with(describe).1);
        if ui.button("Generate one instead").clicked() {
            actions.set_key("terrain.from", None);
        }
    }

    fn draw_randomness_switch(&mut self, ui: &mut Ui, terrain: &Terrain, actions: &mut Actions) {
        let mut is_checked = terrain.amplitude == 0.0;
        if ui.checkbox(&mut is_checked, "No randomness").changed() {
            let previous = self.previous_amplitude.replace(terrain.amplitude);
            let restored = previous.filter(|&amplitude| amplitude > 0.0);
            let amplitude =
                if is_checked { 0.0 } else { restored.unwrap_or(Terrain::default().amplitude) };
            actions.set_key("terrain.amplitude", Some(amplitude.into()));
        }
    }
}
