//! The editors of what acts on the whole sea: its climate, its food, fisheries, reserves and events.

use std::sync::Arc;

use bevy_egui::egui::{ComboBox, Ui};

use super::form::{Form, draw_optional_table};
use crate::scenario::schema::{Group, Schema};
use crate::scenario::{Detritus, Fishery, Plankton, Reserve, Scenario, TimedEvent, to_toml_table};
use crate::sim::SECOND;
use crate::viewer::state::{Actions, SessionView, set_accessible_label};
use crate::viewer::ui::theme;
use crate::viewer::ui::widgets::draw_row;

/// How long after the present a new event is due.
const NEW_EVENT_DELAY_SECONDS: u64 = 60;

#[derive(Default)]
pub struct ForcesEditor {
    /// The result of checking a scenario's events, which is cached because it applies each of them.
    event_error: Option<(Arc<Scenario>, Option<String>)>,
}

impl ForcesEditor {
    /// `species_index` is the species that a new fishery catches.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        session: &SessionView,
        species_index: usize,
        actions: &mut Actions,
    ) {
        let scenario = session.scenario();
        ui.collapsing(Group::Environment.title(), |ui| {
            let form = Form::new("world".to_owned(), &scenario.world, 0.0);
            form.draw(ui, |key| key.group == Group::Environment, actions);
        });
        ui.collapsing("Plankton and carcasses", |ui| {
            let plankton = (scenario.plankton.as_ref(), Plankton::default());
            draw_optional_table(ui, ("The water has plankton", "plankton"), plankton, actions);
            let detritus = (scenario.detritus.as_ref(), Detritus::default());
            draw_optional_table(ui, ("Carcasses sink and rot", "detritus"), detritus, actions);
        });
        ui.collapsing("Fisheries", |ui| {
            let species = scenario.species.get_index(species_index).map(|(name, _)| name.clone());
            let new_fishery = species.map(|species| Fishery { species, ..Fishery::default() });
            let draw_header = |ui: &mut Ui, index: usize, actions: &mut Actions| {
                draw_species_selector(ui, scenario, index, actions);
            };
            draw_list(
                ui,
                ("fisheries", "fishery"),
                (&scenario.fisheries, new_fishery),
                draw_header,
                actions,
            );
        });
        ui.collapsing("Reserves", |ui| {
            let [width, _, length] = scenario.world.size;
            let new_reserve =
                Reserve { centre: [width / 2.0, length / 2.0], radius: width.min(length) / 4.0 };
            draw_list(
                ui,
                ("reserves", "reserve"),
                (&scenario.reserves, Some(new_reserve)),
                |_, _, _| {},
                actions,
            );
        });
        ui.collapsing("Events", |ui| {
            let time = (session.frame().ticks / SECOND + NEW_EVENT_DELAY_SECONDS) as f64;
            let new_event = TimedEvent { time, command: "set world.temperature=31".to_owned() };
            draw_list(
                ui,
                ("events", "event"),
                (&scenario.events, Some(new_event)),
                |_, _, _| {},
                actions,
            );
            self.draw_event_error(ui, scenario);
        });
    }

    fn draw_event_error(&mut self, ui: &mut Ui, scenario: &Arc<Scenario>) {
        self.event_error.take_if(|(source, _)| !Arc::ptr_eq(source, scenario));
        let check = || {
            (scenario.clone(), scenario.check_event_settings().err().map(|error| error.to_string()))
        };
        if let (_, Some(message)) = self.event_error.get_or_insert_with(check) {
            ui.colored_label(theme::RED, message);
        }
    }
}

/// The controls of each table in the list at `path`, and a button that appends `new_entry`.
fn draw_list<T: Schema>(
    ui: &mut Ui,
    (path, noun): (&str, &str),
    (entries, new_entry): (&[T], Option<T>),
    draw_header: impl Fn(&mut Ui, usize, &mut Actions),
    actions: &mut Actions,
) {
    for (index, entry) in entries.iter().enumerate() {
        let (entry_path, title) = (format!("{path}.{index}"), format!("{noun} {}", index + 1));
        draw_row(
            ui,
            |ui| drop(ui.strong(&title)),
            |ui| {
                let response = ui.button("Remove");
                set_accessible_label(&response, &format!("Remove {title}"));
                if response.clicked() {
                    actions.set_key(&entry_path, None);
                }
            },
        );
        draw_header(ui, index, actions);
        Form::new(entry_path, entry, 0.0).draw(ui, |_| true, actions);
        ui.separator();
    }
    if let Some(entry) = new_entry
        && ui.button(format!("Add {noun}")).clicked()
    {
        actions.set_key(&format!("{path}.{}", entries.len()), Some(to_toml_table(&entry).into()));
    }
}

fn draw_species_selector(
    ui: &mut Ui,
    scenario: &Scenario,
    fishery_index: usize,
    actions: &mut Actions,
) {
    let selected = &scenario.fisheries[fishery_index].species;
    let combo_box = ComboBox::from_id_salt(("fishery", fishery_index)).selected_text(selected);
    let output = combo_box.show_ui(ui, |ui| {
        for name in scenario.species.keys() {
            if ui.selectable_label(name == selected, name).clicked() {
                actions.set_key(
                    &format!("fisheries.{fishery_index}.species"),
                    Some(name.as_str().into()),
                );
            }
        }
    });
    set_accessible_label(&output.response, &format!("Species of fishery {}", fishery_index + 1));
}
