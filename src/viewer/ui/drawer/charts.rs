//! The Charts tab.

use bevy::prelude::Local;
use bevy_egui::egui::{Button, ComboBox, RichText, Ui};

use super::tabs::Drawer;
use crate::analysis::chart::{ChartKind, Figure, ImageFormat, format_duration, write_csv};
use crate::scenario::{HeritableTrait, Kind, Scale, Scenario};
use crate::viewer::input::{FileDialogKind, FileDialogs};
use crate::viewer::state::{Actions, SessionView, set_accessible_label};
use crate::viewer::ui::plot::{draw_plot_with_legend, draw_scale_selector, get_chart_data};
use crate::viewer::ui::widgets::draw_labelled_row;

/// Each chart's title and description, in the order of `ChartKind`.
const CHARTS: [(ChartKind, &str, &str); 8] = {
    use ChartKind::*;
    [
        (Populations, "Populations", "How many are alive."),
        (Phase, "Phase plot", "Predator against prey. A cycle is a loop, and the dot is now."),
        (
            BirthsAndDeaths,
            "Births and deaths",
            "A species shrinks while its deaths outrun its births.",
        ),
        (Energy, "Energy", "How well fed each species is, on average."),
        (Order, "Order", "100 when all of a flocking species head one way, and 0 at random."),
        (Gap, "Gap", "How tightly each flocking species packs."),
        (Seabed, "Seabed", "A cut through the middle of the world."),
        (Genes, "Genes", "How a trait is spread. Half the animals are between the inner lines."),
    ]
};

/// Each `None` takes its default from the scenario.
#[derive(Default)]
pub struct ChartSelection {
    kind: ChartKind,
    scale: Option<Scale>,
    species_pair: Option<[usize; 2]>,
    /// An index into the genes of all species.
    gene_index: usize,
}

/// The indices of the first prey and of its predator.
pub fn default_species_pair(scenario: &Scenario) -> [usize; 2] {
    let index_of = |name: &str| scenario.species.get_index_of(name).unwrap_or(0);
    match scenario.relationships.iter().find(|relationship| relationship.kind == Kind::Predation) {
        Some(predation) => [index_of(&predation.target), index_of(&predation.actor)],
        None => [0, usize::from(scenario.species.len() > 1)],
    }
}

pub fn draw_charts_tab(
    mut drawer: Drawer,
    session: SessionView,
    mut actions: Actions,
    mut file_dialogs: FileDialogs,
    mut selection: Local<ChartSelection>,
) {
    drawer.draw_tab(|ui| {
        let (scale, species_pair) = selection.draw_selectors(ui, session.scenario());
        let kind = selection.kind;
        let data = get_chart_data(&session);
        let figure = match selection.draw_gene_selector(ui, session.scenario()) {
            Some((species_index, heritable)) => data.create_gene_figure(species_index, heritable),
            None => data.create_figure(kind, scale, species_pair),
        };
        draw_plot_with_legend(ui, &figure, 300.0);
        ui.horizontal_wrapped(|ui| {
            let (mut contents, mut export) = (Vec::new(), None);
            if ui.button("Save the picture…").clicked() {
                let species = session.scenario().species.get_index(species_pair[0]);
                let species = species.filter(|_| kind == ChartKind::BirthsAndDeaths);
                let subject = species.map_or(session.name(), |(name, _)| name);
                let title = format!("{subject}: {}", CHARTS[kind as usize].1);
                export = Some(("png", figure.write(ImageFormat::Png, &title, &mut contents)));
            }
            let csv_button = ui.button("Save the numbers…");
            if csv_button.on_hover_text("Every chart's figures, as CSV").clicked() {
                export = Some(("csv", write_csv(&get_chart_data(&session), &mut contents)));
            }
            match export {
                Some((extension, Ok(()))) => {
                    file_dialogs
                        .open(FileDialogKind::Export { extension, contents }, session.name());
                }
                Some((_, Err(error))) => actions.notify(error),
                None => {}
            }
        });
        draw_annotations(ui, &figure);
    });
}

impl ChartSelection {
    /// Returns the scale and the species to plot.
    fn draw_selectors(&mut self, ui: &mut Ui, scenario: &Scenario) -> (Scale, [usize; 2]) {
        let species_count = scenario.species.len();
        self.species_pair.take_if(|pair| pair.iter().any(|&index| index >= species_count));
        let species_pair = self.species_pair.get_or_insert(default_species_pair(scenario));
        let scale = self.scale.get_or_insert(scenario.chart);
        ui.horizontal_wrapped(|ui| {
            for (kind, title, _) in CHARTS {
                if ui.add(Button::new(title).selected(self.kind == kind)).clicked() {
                    self.kind = kind;
                }
            }
        });
        let (_, _, description) = CHARTS[self.kind as usize];
        ui.label(RichText::new(description).small().weak());
        let labels: &[&str] = match self.kind {
            ChartKind::Phase => &["Across", "Up"],
            ChartKind::BirthsAndDeaths => &["Species"],
            _ => &[],
        };
        let get_name =
            |index: usize| scenario.species.get_index(index).map_or("", |(name, _)| name);
        for (label, index) in labels.iter().zip(species_pair.iter_mut()) {
            draw_labelled_row(ui, label, |ui| {
                let response =
                    ComboBox::from_id_salt(label).show_index(ui, index, species_count, get_name);
                set_accessible_label(&response, label);
            });
        }
        if self.kind == ChartKind::Populations {
            draw_scale_selector(ui, "Scale", scale);
        }
        (*scale, *species_pair)
    }

    /// Returns the species' index and the trait to plot, if the chart is of genes and there are any.
    fn draw_gene_selector(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
    ) -> Option<(usize, HeritableTrait)> {
        if self.kind != ChartKind::Genes {
            return None;
        }
        let genes = scenario.species.iter().enumerate().flat_map(|(index, (name, species))| {
            species.genes.keys().map(move |&heritable| (index, name, heritable))
        });
        let genes = Vec::from_iter(genes);
        self.gene_index = self.gene_index.min(genes.len().checked_sub(1)?);
        let format_gene = |index: usize| format!("{}: {}", genes[index].1, genes[index].2.name());
        draw_labelled_row(ui, "Gene", |ui| {
            let response = ComboBox::from_id_salt("gene").show_index(
                ui,
                &mut self.gene_index,
                genes.len(),
                format_gene,
            );
            set_accessible_label(&response, "Gene");
        });
        let (species_index, _, heritable) = genes[self.gene_index];
        Some((species_index, heritable))
    }
}

fn draw_annotations(ui: &mut Ui, figure: &Figure) {
    if !figure.marks.is_empty() {
        ui.separator();
        ui.weak("What was done");
    }
    for (seconds, caption) in figure.marks.iter().rev() {
        ui.label(
            RichText::new(format!("{}   {caption}", format_duration(*seconds as u64))).small(),
        );
    }
}
