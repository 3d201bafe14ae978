//! The Food web tab, which edits the species, their relationships and the forces on them.

use bevy::prelude::{Local, ResMut};
use bevy_egui::egui::{Button, Key, RichText, TextEdit, Ui};

use super::food_web_graph::{GraphElement, GraphEvent, draw_graph, relationship_label};
use super::forces::ForcesEditor;
use super::form::{Form, draw_optional_table};
use super::tabs::Drawer;
use crate::scenario::schema::Group;
use crate::scenario::{Edit, Gene, HeritableTrait, Kind, Relationship, Scenario};
use crate::sim::Command;
use crate::viewer::input::Brush;
use crate::viewer::state::{Actions, SessionView, set_accessible_label};
use crate::viewer::ui::widgets::{edit_text, get_requested_text};

#[derive(Default)]
pub struct FoodWebEditor {
    /// If `None`, the brush's species is selected.
    selected_relationship: Option<usize>,
    new_species_name: String,
    /// A species to select once the session has added it.
    pending_selection: Option<String>,
    shows_forces: bool,
    forces: ForcesEditor,
}

pub fn draw_food_web_tab(
    mut drawer: Drawer,
    session: SessionView,
    mut actions: Actions,
    mut brush: ResMut<Brush>,
    mut editor: Local<FoodWebEditor>,
) {
    drawer.draw_tab(|ui| {
        ui.horizontal(|ui| {
            for (shows_forces, label) in [(false, "Who eats whom"), (true, "Forces")] {
                if ui
                    .add(Button::new(label).selected(editor.shows_forces == shows_forces))
                    .clicked()
                {
                    editor.shows_forces = shows_forces;
                }
            }
        });
        if editor.shows_forces {
            // A section here has the title of one in a species' form, and must not share its state.
            ui.push_id("forces", |ui| {
                editor.forces.draw(ui, &session, brush.species_index, &mut actions);
            });
        } else {
            editor.draw(ui, session.scenario(), &mut brush.species_index, &mut actions);
        }
    });
}

impl FoodWebEditor {
    fn draw(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        species_index: &mut usize,
        actions: &mut Actions,
    ) {
        let pending_name = self.pending_selection.as_ref();
        if let Some(index) = pending_name.and_then(|name| scenario.species.get_index_of(name)) {
            (*species_index, self.selected_relationship, self.pending_selection) =
                (index, None, None);
        }
        self.draw_add_species(ui, scenario, actions);
        let relationship_index =
            self.selected_relationship.filter(|&index| index < scenario.relationships.len());
        let selected = relationship_index
            .map_or(GraphElement::Species(*species_index), GraphElement::Relationship);
        match draw_graph(ui, scenario, selected) {
            Some(GraphEvent::Select(GraphElement::Species(index))) => {
                (*species_index, self.selected_relationship) = (index, None);
            }
            Some(GraphEvent::Select(GraphElement::Relationship(index))) => {
                self.selected_relationship = Some(index);
            }
            Some(GraphEvent::Connect { actor_index, target_index }) => {
                let [actor, target] = [actor_index, target_index]
                    .map(|index| scenario.species.get_index(index).map_or("", |(name, _)| name));
                let relationship = scenario.default_relationship(Kind::Predation, actor, target);
                actions.send_edit(Edit::Relate(None, relationship));
                self.selected_relationship = Some(scenario.relationships.len());
            }
            None => {}
        }
        ui.label(RichText::new("Drag from one species to another to relate them.").small().weak());
        ui.separator();
        match relationship_index {
            Some(index) => self.draw_relationship(ui, scenario, index, actions),
            None => self.draw_species(ui, scenario, *species_index, actions),
        }
    }

    fn draw_add_species(&mut self, ui: &mut Ui, scenario: &Scenario, actions: &mut Actions) {
        const LABEL: &str = "A new species' name";
        ui.horizontal(|ui| {
            let editor = TextEdit::singleline(&mut self.new_species_name).hint_text(LABEL);
            let response = ui.add(editor.desired_width(ui.available_width() - 112.0));
            set_accessible_label(&response, LABEL);
            let mut is_entered =
                response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(text) = get_requested_text(&response) {
                (is_entered, self.new_species_name) =
                    (text.ends_with('\n'), text.trim().to_owned());
            }
            if ui.button("Add species").clicked() || is_entered {
                let name = match std::mem::take(&mut self.new_species_name).trim() {
                    "" => find_unused_name(scenario, "species"),
                    name => name.to_owned(),
                };
                let traits = Box::new(scenario.default_species(&name));
                let count = traits.count;
                let edit = Edit::AddSpecies { name: name.clone(), traits };
                self.add_species(scenario, edit, name, count, actions);
            }
        });
    }

    /// Sends `edit`, which adds the species `name`, and then spawns `count` animals of it.
    fn add_species(
        &mut self,
        scenario: &Scenario,
        edit: Edit,
        name: String,
        count: u64,
        actions: &mut Actions,
    ) {
        if let Err(error) = scenario.apply_edit(&edit) {
            return actions.notify(error);
        }
        actions.send_edit(edit);
        actions.send_command(Command::Scatter { species: name.clone(), count });
        self.pending_selection = Some(name);
    }

    fn draw_species(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        index: usize,
        actions: &mut Actions,
    ) {
        let Some((name, species)) = scenario.species.get_index(index) else { return };
        ui.horizontal(|ui| {
            if let Some(new_name) = edit_text(
                ui,
                &format!("Name of {name}"),
                name,
                (ui.available_width() - 140.0).min(190.0),
            ) {
                let to = new_name.trim().to_owned();
                actions.send_edit(Edit::RenameSpecies { from: name.clone(), to });
            }
            if ui.button("Copy").clicked() {
                let copy_name = find_unused_name(scenario, name);
                let edit = Edit::CopySpecies { from: name.clone(), to: copy_name.clone() };
                self.add_species(scenario, edit, copy_name, species.count, actions);
            }
            let tooltip = "The species, its animals and its relationships";
            if ui.button("Remove").on_hover_text(tooltip).clicked() {
                actions.send_edit(Edit::RemoveSpecies(name.clone()));
            }
        });
        let form = Form::new(format!("species.{name}"), species, species.sight);
        for group in [
            Group::Movement,
            Group::Schooling,
            Group::Food,
            Group::LifeHistory,
            Group::Environment,
            Group::Start,
        ] {
            ui.collapsing(group.title(), |ui| form.draw(ui, |key| key.group == group, actions));
        }
        ui.collapsing("Genes", |ui| {
            for heritable in HeritableTrait::ALL {
                let label = format!("Its {} is inherited", heritable.name());
                let path = format!("species.{name}.genes.{}", heritable.name());
                let gene = (species.genes.get(&heritable), Gene { variation: 0.1, mutation: 0.03 });
                draw_optional_table(ui, (&label, &path), gene, actions);
            }
        });
        let look_form = Form::new(format!("species.{name}.look"), &species.look, species.sight);
        ui.collapsing("Look", |ui| look_form.draw(ui, |_| true, actions));
    }

    fn draw_relationship(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        index: usize,
        actions: &mut Actions,
    ) {
        let relationship = &scenario.relationships[index];
        let Relationship { kind, actor, target, .. } = relationship;
        ui.horizontal(|ui| {
            ui.strong(format!("{actor} {} {target}", relationship_label(*kind)));
            if ui.button("Delete").clicked() {
                actions.send_edit(Edit::Unrelate(index));
                self.selected_relationship = None;
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            for option in [Kind::Predation, Kind::Parasitism, Kind::Commensalism, Kind::Mutualism] {
                let button = Button::new(format!("{option:?}")).selected(option == *kind);
                if ui.add(button).clicked() && option != *kind {
                    let replacement = scenario.default_relationship(option, actor, target);
                    actions.send_edit(Edit::Relate(Some(index), replacement));
                }
            }
        });
        let sight = scenario.species[target].sight;
        let form = Form::new(format!("relationships.{index}"), relationship, sight);
        let kind_name = format!("{kind:?}").to_lowercase();
        form.draw(ui, |key| key.applies_to(&kind_name), actions);
    }
}

fn find_unused_name(scenario: &Scenario, stem: &str) -> String {
    let mut names = (2..).map(|suffix| format!("{stem} {suffix}"));
    names.find(|name| !scenario.species.contains_key(name)).unwrap_or_default()
}
