//! The selected animal: a panel of its state, and its ranges and neighbours drawn over the scene.

use bevy::prelude::{ResMut, Single};
use bevy_egui::egui::{Align2, Button, Color32, ProgressBar, RichText, Stroke, Ui};

use super::accessibility::announce;
use super::containers::Card;
use super::overlay::WorldPainter;
use super::theme;
use super::widgets::{add_close_button, draw_labelled_row, draw_row};
use crate::analysis::chart::format_duration;
use crate::scenario::HeritableTrait;
use crate::session::Action;
use crate::session::descriptions::{describe_activity, describe_death};
use crate::sim::{AnimalDetails, DT, InspectedAnimal};
use crate::viewer::camera::{OrbitCamera, SceneCamera};
use crate::viewer::state::{Actions, SessionView, UiPass, set_accessible_label};

const WIDTH: f32 = 200.0;
const ATTRACTION_COLOUR: Color32 = Color32::from_rgb(240, 228, 66);
const MATE_RANGE_COLOUR: Color32 = Color32::from_rgb(240, 150, 200);

pub fn draw_inspector(
    mut pass: ResMut<UiPass>,
    session: SessionView,
    camera: SceneCamera,
    mut orbit: Single<&mut OrbitCamera>,
    mut actions: Actions,
) {
    let frame = session.frame();
    let Some(selection) = &frame.inspected else { return };
    let species_index = match selection {
        InspectedAnimal::Alive(details) => details.state.species,
        InspectedAnimal::Dead(species_index, _) => *species_index,
    };
    let Some((name, _)) = frame.scenario.species.get_index(species_index) else { return };
    if let InspectedAnimal::Alive(details) = selection {
        draw_ranges_and_neighbours(&WorldPainter::new(&pass, &camera), details, &session);
    }
    let add_title = |ui: &mut Ui| {
        theme::draw_dot(ui, theme::species_colour(&frame.scenario, species_index));
        announce(&ui.strong(name));
    };
    let add_buttons = |ui: &mut Ui| {
        if add_close_button(ui) {
            actions.send(Action::Select(None));
        }
        let InspectedAnimal::Alive(details) = selection else { return };
        let animal_id = details.state.id as u32;
        let is_following = orbit.is_following(animal_id);
        if ui.add(Button::new("Follow").selected(is_following)).clicked() {
            if is_following {
                orbit.stop_following();
            } else {
                orbit.follow_animal(species_index, animal_id, frame);
            }
        }
    };
    // In a narrow viewport it ends above the centre, where a followed animal is.
    let size = pass.viewport.size();
    let max_height = if size.x < 2.5 * WIDTH { 0.4 * size.y - 24.0 } else { size.y };
    let card = Card::new("inspector", Align2::LEFT_TOP).max_width(WIDTH).max_height(max_height);
    card.show(&mut pass, |ui| {
        draw_row(ui, add_title, add_buttons);
        match selection {
            InspectedAnimal::Alive(details) => draw_details(ui, details),
            InspectedAnimal::Dead(_, cause) => {
                announce(&ui.label(format!("It {}.", describe_death(*cause))));
            }
        }
    });
}

fn draw_details(ui: &mut Ui, details: &AnimalDetails) {
    let state = &details.state;
    ui.label(describe_activity(&details.activity));
    draw_labelled_row(ui, "Age", |ui| {
        let stage = if state.size < 1.0 { "young" } else { "adult" };
        ui.label(match state.age {
            Some(age) => format!("{}, {stage}", format_duration(age as u64)),
            None => "does not age".to_owned(),
        });
    });
    if state.generation > 0 {
        draw_labelled_row(ui, "Generation", |ui| drop(ui.label(state.generation.to_string())));
    }
    for (heritable, value) in HeritableTrait::ALL.into_iter().zip(state.genes) {
        if let Some(value) = value {
            draw_labelled_row(ui, &format!("Gene for {}", heritable.name()), |ui| {
                ui.label(format!("{value:.2}")).on_hover_text(heritable.unit());
            });
        }
    }
    if let Some(bleaching) = state.bleaching.filter(|&bleaching| bleaching > 0.0) {
        draw_labelled_row(ui, "Bleached", |ui| {
            drop(ui.label(format!("{:.0}%", 100.0 * bleaching)))
        });
    }
    let [predator, parasite, mate] = state.timers().map(|timer| Some(timer as f32));
    for (label, fraction, tooltip) in [
        ("Energy", state.fullness, "It starves when this is empty"),
        ("Predator timer", predator, "Runs while a predator has it in range. Full, it is eaten"),
        ("Parasite timer", parasite, "Runs while a deadly parasite is in range. Full, it dies"),
        ("Mate timer", mate, "Runs while a mate is in range. Full, it has one young"),
    ] {
        draw_labelled_row(ui, label, |ui| match fraction {
            Some(fraction) => {
                let bar = ProgressBar::new(fraction).desired_width(90.0).desired_height(15.0);
                let response = ui.add(bar.corner_radius(3).show_percentage());
                set_accessible_label(
                    &response.on_hover_text(tooltip),
                    &format!("{:.0}%", 100.0 * fraction),
                );
            }
            None => drop(ui.label("needs no food")),
        });
    }
    ui.horizontal_wrapped(|ui| {
        for (text, colour) in [
            ("attracts it", ATTRACTION_COLOUR),
            ("threatens it", theme::RED),
            ("Rings: sight, space, and in pink its mate range", theme::TEXT_MUTED),
        ] {
            ui.label(RichText::new(text).small().color(colour));
        }
    });
}

fn draw_ranges_and_neighbours(
    painter: &WorldPainter,
    details: &AnimalDetails,
    session: &SessionView,
) {
    let (state, species) = (&details.state, &session.scenario().species[details.state.species]);
    let position = state.position - state.velocity * ((1.0 - session.tick_fraction()) * DT);
    let rings = [(species.sight, theme::TEXT), (species.space(), theme::TEXT)];
    let mate_ring = species.mate_time.map(|_| (species.mate_range(), MATE_RANGE_COLOUR));
    for (radius, colour) in rings.into_iter().chain(mate_ring) {
        painter.draw_ring(position, radius, |_| position.y, Stroke::new(1.3, colour));
    }
    for (displacements, stroke) in [
        (&details.attractions, Stroke::new(1.0, ATTRACTION_COLOUR)),
        (&details.threats, Stroke::new(2.0, theme::RED)),
    ] {
        for &displacement in displacements {
            painter.draw_line([position, position + displacement], stroke);
        }
    }
}
