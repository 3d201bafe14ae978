//! The controls for one table of the scenario, generated from its schema.

use bevy_egui::egui::{self, Checkbox, ComboBox, RichText, Slider, SliderClamping, Ui};
use toml::{Table, Value};

use crate::scenario::schema::{KeySchema, Schema, Widget};
use crate::scenario::{Colour, to_toml_table};
use crate::viewer::state::Actions;
use crate::viewer::ui::widgets::edit_text;

const LABEL_SIZE: egui::Vec2 = egui::vec2(112.0, 20.0);

pub struct Form {
    /// The table's dotted path.
    path: String,
    keys: &'static [KeySchema],
    values: Table,
    /// A key that is absent from this is optional, and has a checkbox.
    defaults: Table,
    /// The upper end of a slider that has no `max`.
    sight: f32,
}

impl Form {
    pub fn new<T: Schema>(path: String, table: &T, sight: f32) -> Self {
        let (values, defaults) = (to_toml_table(table), (T::SCHEMA.get_defaults)());
        Self { path, keys: T::SCHEMA.keys, values, defaults, sight }
    }

    /// Draws a control, with its unit and its help, for each key that `filter` accepts.
    pub fn draw(&self, ui: &mut Ui, filter: impl Fn(&KeySchema) -> bool, actions: &mut Actions) {
        for key in self.keys.iter().filter(|key| key.widget != Widget::None && filter(key)) {
            let old_value = self.values.get(key.name);
            let mut value = old_value.cloned();
            ui.push_id((&self.path, key.name), |ui| self.draw_row(ui, key, &mut value));
            if value.as_ref() != old_value {
                actions.set_key(&self.key_path(key), value);
            }
        }
    }

    fn key_path(&self, key: &KeySchema) -> String {
        format!("{}.{}", self.path, key.name)
    }

    fn draw_row(&self, ui: &mut Ui, key: &KeySchema, value: &mut Option<Value>) {
        let (label, mut is_set) = (key.name.replace('_', " "), value.is_some());
        ui.horizontal_top(|ui| {
            ui.allocate_ui(LABEL_SIZE, |ui| {
                ui.set_min_size(LABEL_SIZE);
                if self.defaults.contains_key(key.name) {
                    ui.label(label);
                } else if ui.add(Checkbox::new(&mut is_set, label)).changed() {
                    *value = is_set.then(|| self.initial_value(&key.widget));
                }
            });
            if let Some(value) = value {
                ui.vertical(|ui| self.draw_control(ui, key, value));
            }
        });
        if !key.help.is_empty() {
            let unit = if key.unit.is_empty() { String::new() } else { format!(" ({})", key.unit) };
            let help = format!("{}{unit}", key.format_help()).replace('`', "");
            ui.label(RichText::new(help).small().weak());
        }
        ui.add_space(3.0);
    }

    /// The value of an optional key when its checkbox is first checked.
    fn initial_value(&self, widget: &Widget) -> Value {
        match *widget {
            Widget::Sliders { count: 1, min, max } => {
                let max = max.unwrap_or(self.sight.into());
                let midpoint =
                    if needs_log_scale(min, max) { (min * max).sqrt() } else { (min + max) / 2.0 };
                round_to_three_digits(midpoint).into()
            }
            Widget::Sliders { min, max, .. } => vec![min, max.unwrap_or(min)].into(),
            Widget::Choice(choices) => choices[0].into(),
            Widget::Colour => "#e69f00".into(),
            Widget::Switch | Widget::Text | Widget::None => "".into(),
        }
    }

    fn draw_control(&self, ui: &mut Ui, key: &KeySchema, value: &mut Value) {
        match (&key.widget, value) {
            (&Widget::Sliders { min, max, .. }, value) => {
                let (max, is_integer) = (max.unwrap_or(self.sight.into()), value.is_integer());
                let elements = match value {
                    Value::Array(elements) => &mut elements[..],
                    scalar => std::slice::from_mut(scalar),
                };
                for element in elements {
                    if let Some(number) = draw_slider(ui, element, min, max) {
                        *element =
                            if is_integer { (number.round() as i64).into() } else { number.into() };
                    }
                }
            }
            (Widget::Choice(choices), Value::String(selected)) => {
                let combo_box = ComboBox::from_id_salt("choice").height(400.0);
                combo_box.selected_text(&*selected).show_ui(ui, |ui| {
                    for &choice in *choices {
                        ui.selectable_value(selected, choice.to_owned(), choice);
                    }
                });
            }
            (Widget::Switch, Value::Boolean(is_checked)) => drop(ui.checkbox(is_checked, "")),
            (Widget::Colour, Value::String(text)) => {
                let mut colour = Colour::try_from(text.clone()).unwrap_or(Colour([0; 3]));
                if ui.color_edit_button_srgb(&mut colour.0).changed() {
                    *text = colour.into();
                }
            }
            (Widget::Text, Value::String(text)) => {
                let width = ui.available_width() - 10.0;
                if let Some(edited) = edit_text(ui, &self.key_path(key), text, width) {
                    *text = edited;
                }
            }
            _ => {}
        }
    }
}

/// A checkbox that adds or removes the table at `path`, and that table's controls.
pub fn draw_optional_table<T: Schema>(
    ui: &mut Ui,
    (label, path): (&str, &str),
    (table, initial_table): (Option<&T>, T),
    actions: &mut Actions,
) {
    let mut is_present = table.is_some();
    if ui.checkbox(&mut is_present, label).changed() {
        actions.set_key(path, is_present.then(|| to_toml_table(&initial_table).into()));
    }
    if let Some(table) = table {
        ui.indent(path, |ui| Form::new(path.to_owned(), table, 0.0).draw(ui, |_| true, actions));
    }
}

/// Returns the new number if it changed. A typed number is not clamped: validation checks it.
fn draw_slider(ui: &mut Ui, value: &Value, min: f64, max: f64) -> Option<f64> {
    let mut number =
        value.as_float().or(value.as_integer().map(|integer| integer as f64)).unwrap_or(min);
    ui.spacing_mut().slider_width = (ui.available_width() - 76.0).max(40.0);
    let slider = Slider::new(&mut number, min..=max)
        .logarithmic(needs_log_scale(min, max))
        .clamping(SliderClamping::Never)
        .update_while_editing(false)
        .custom_formatter(|number, _| number.to_string());
    let response = ui.add(slider);
    let is_dragged = response.dragged() || response.is_pointer_button_down_on();
    response.changed().then(|| if is_dragged { round_to_three_digits(number) } else { number })
}

fn needs_log_scale(min: f64, max: f64) -> bool {
    min > 0.0 && max >= 30.0 * min
}

/// Keeps a saved scenario readable.
fn round_to_three_digits(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
