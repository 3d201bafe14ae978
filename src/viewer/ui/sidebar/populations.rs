//! The list of species, with an editable count for each.

use bevy_egui::egui::{self, Button, FontId, RichText, Ui};

use crate::scenario::MAX_ANIMALS;
use crate::sim::{Cause, Command, RenderState, Tally};
use crate::viewer::input::{Brush, Tool};
use crate::viewer::state::{Actions, set_accessible_label};
use crate::viewer::ui::theme;
use crate::viewer::ui::widgets::{Field, draw_labelled_row, draw_row};

/// A longer list has two columns, so that the chart below it stays in view.
const MAX_SINGLE_COLUMN_LENGTH: usize = 9;

pub fn draw_populations(
    ui: &mut Ui,
    frame: &RenderState,
    brush: &mut Brush,
    actions: &mut Actions,
) {
    draw_labelled_row(ui, "Pick a species to add", |ui| {
        ui.weak(format!("{} alive", frame.census.alive()));
    });
    let species_count = frame.scenario.species.len();
    let column_count = if species_count > MAX_SINGLE_COLUMN_LENGTH { 2 } else { 1 };
    ui.columns(column_count, |columns| {
        for index in 0..species_count {
            let column = &mut columns[index / species_count.div_ceil(column_count)];
            draw_species_row(column, (frame, index), column_count > 1, brush, actions);
        }
    });
    if let Some(tally) = frame.census.species.get(brush.species_index) {
        draw_birth_and_death_counts(ui, tally);
    }
    if let refused_count @ 1.. = frame.census.births_refused {
        let text =
            format!("The limit of {MAX_ANIMALS} animals has stopped {refused_count} births.");
        ui.colored_label(theme::RED, text);
    }
}

fn draw_species_row(
    ui: &mut Ui,
    (frame, index): (&RenderState, usize),
    is_compact: bool,
    brush: &mut Brush,
    actions: &mut Actions,
) {
    let Some((name, species)) = frame.scenario.species.get_index(index) else { return };
    ui.spacing_mut().item_spacing.y = 1.0;
    if is_compact {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
    }
    let add_selector = |ui: &mut Ui| {
        theme::draw_dot(ui, theme::species_colour(&frame.scenario, index));
        let shortcut =
            if index < 9 && !is_compact { (index + 1).to_string() } else { String::new() };
        let button = Button::selectable(brush.species_index == index, name)
            .right_text(RichText::new(shortcut).small().weak());
        let mut response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
        set_accessible_label(&response, name);
        if !species.look.about.is_empty() {
            response = response.on_hover_text(&species.look.about);
        }
        if response.clicked() {
            (brush.species_index, brush.tool) = (index, Tool::Add);
        }
    };
    draw_row(ui, add_selector, |ui| {
        let alive_count = frame.census.species[index].alive();
        let compact_width = 9.0 + 7.0 * alive_count.max(100).to_string().len() as f32;
        let field = Field {
            label: &format!("Count of {name}"),
            tooltip: "Type a number to add or remove animals",
            width: if is_compact { compact_width } else { 64.0 },
        };
        if let Some(count) = field.edit_integer(ui, alive_count, actions) {
            actions.send_command(Command::SetCount { species: name.clone(), count });
        }
    });
}

fn draw_birth_and_death_counts(ui: &mut Ui, tally: &Tally) {
    const COLUMN_COUNT: usize = 3;
    let death_counts = Cause::ALL.map(|cause| {
        let label = match cause {
            Cause::Predation => "eaten",
            Cause::Parasitism => "parasites",
            Cause::Starvation => "starved",
            Cause::OldAge => "old age",
            Cause::Removed => "erased",
            Cause::Fishing => "fished",
        };
        (label, tally.died(cause))
    });
    let column_width = ui.available_width() / COLUMN_COUNT as f32 - 4.0;
    let grid = egui::Grid::new("births_and_deaths").spacing([4.0, 0.0]).min_row_height(14.0);
    grid.min_col_width(column_width).show(ui, |ui| {
        let cells = [("born", tally.born)].into_iter().chain(death_counts);
        let cells = cells.filter(|&(label, count)| label != "fished" || count > 0);
        for (index, (label, count)) in cells.enumerate() {
            ui.label(RichText::new(format!("{label} {count}")).small().weak());
            if index % COLUMN_COUNT == COLUMN_COUNT - 1 {
                ui.end_row();
            }
        }
    });
}
