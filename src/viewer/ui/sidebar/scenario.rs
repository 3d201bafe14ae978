//! The preset, the initial total, the seed and the boundary.

use bevy_egui::egui::{Button, ComboBox, RichText, Ui};

use crate::scenario::{Boundary, presets};
use crate::session::Action;
use crate::sim::{Command, RenderState, SECOND};
use crate::viewer::input::reseed_terrain;
use crate::viewer::state::{Actions, SessionView, set_accessible_label};
use crate::viewer::ui::focus::focus_on_open;
use crate::viewer::ui::widgets::{Field, draw_labelled_row};

pub fn draw_scenario_controls(ui: &mut Ui, session: &SessionView, actions: &mut Actions) {
    let scenario = session.scenario();
    let (seed, total) = (scenario.seed, scenario.total());
    draw_labelled_row(ui, "Preset", |ui| {
        if ui.button("Restart").on_hover_text("Start again, from this seed and total").clicked() {
            actions.send(Action::Restart { seed, total });
        }
        draw_preset_selector(ui, session.name(), actions);
    });
    if !scenario.about.is_empty() {
        ui.label(RichText::new(&scenario.about).small().weak());
    }
    draw_conditions(ui, session.frame());
    let label = "Total at the start";
    draw_labelled_row(ui, label, |ui| {
        let tooltip = "Type a number to start again with that many animals";
        if let Some(total) =
            (Field { label, tooltip, width: 64.0 }).edit_integer(ui, total, actions)
        {
            actions.send(Action::Restart { seed, total });
        }
    });
    let label = "Seed";
    draw_labelled_row(ui, label, |ui| {
        let response = ui
            .add_enabled(session.frame().basin.seabed.is_some(), Button::new("New seabed"))
            .on_hover_text("A new seed and new ground under the same animals (N)")
            .on_disabled_hover_text("This scenario is open water");
        if response.clicked() {
            reseed_terrain(session, actions);
        }
        let field = Field { label, tooltip: "Type a seed to start again from it", width: 100.0 };
        if let Some(seed) = field.edit_integer(ui, seed, actions) {
            actions.send(Action::Restart { seed, total });
        }
    });
}

/// The time of day and the temperature, if the sea has them.
fn draw_conditions(ui: &mut Ui, frame: &RenderState) {
    let world = &frame.scenario.world;
    let time = world
        .hour_at(frame.ticks as f64 / SECOND as f64)
        .map(|hour| format!("{:02}:{}0", hour as u32, (hour.fract() * 6.0) as u32));
    let temperature = world.temperature.map(|temperature| format!("{temperature:.1} °C"));
    let conditions = Vec::from_iter(time.into_iter().chain(temperature));
    if !conditions.is_empty() {
        draw_labelled_row(ui, "In the sea", |ui| drop(ui.label(conditions.join(", "))));
    }
}

fn draw_preset_selector(ui: &mut Ui, current_name: &str, actions: &mut Actions) {
    let combo_box = ComboBox::from_id_salt("preset").width(124.0).truncate();
    let output = combo_box.selected_text(current_name).show_ui(ui, |ui| {
        focus_on_open(ui, "preset_menu");
        for source in presets::names().filter_map(presets::source) {
            let Ok(scenario) = source.parse() else { continue };
            let response = ui.selectable_label(current_name == source.name, &source.name);
            if response.on_hover_text(&scenario.about).clicked() {
                actions.send(Action::Start { name: source.name, scenario: Box::new(scenario) });
                ui.close();
            }
        }
    });
    set_accessible_label(&output.response, "Preset");
}

pub fn draw_boundary_selector(ui: &mut Ui, session: &SessionView, actions: &mut Actions) {
    draw_labelled_row(ui, "Boundary", |ui| {
        for (boundary, label, tooltip) in [
            (Boundary::Wrap, "Wrap", "Opposite sides are joined"),
            (Boundary::Bounce, "Bounce", "Animals rebound from the walls"),
            (Boundary::Turn, "Turn", "Animals steer away from the walls"),
        ] {
            let button = Button::new(label).selected(session.frame().basin.boundary == boundary);
            if ui.add(button).on_hover_text(tooltip).clicked() {
                actions.send_command(Command::SetBoundary(boundary));
            }
        }
    });
}
