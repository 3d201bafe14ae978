//! The changes that the editors make. The result passes the same validation as a file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::scenario::config::{Import, Relationship, Scenario, Species, Stroke};
use crate::scenario::error::ScenarioError;
use crate::scenario::setting::Setting;
use crate::terrain::{ImportError, ImportOptions};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Set(Vec<Setting>),
    AddSpecies {
        name: String,
        traits: Box<Species>,
    },
    /// A new species with the traits and the relationships of another, and a colour of its own.
    CopySpecies {
        from: String,
        to: String,
    },
    RenameSpecies {
        from: String,
        to: String,
    },
    RemoveSpecies(String),
    /// Replaces the relationship with this index or, with none, adds one.
    Relate(Option<usize>, Relationship),
    Unrelate(usize),
    Sculpt(Stroke),
    /// Takes the seabed from a heightmap's file, and gives the world its shape.
    Import(PathBuf, ImportOptions),
}

impl Scenario {
    /// Returns the edited scenario, if it is valid.
    pub fn apply_edit(&self, edit: &Edit) -> Result<Self, ScenarioError> {
        let mut scenario = self.clone();
        let count = self.relationships.len();
        let check_index = |index: usize| {
            if index < count {
                Ok(index)
            } else {
                Err(ScenarioError::UnknownRelationship { index, count })
            }
        };
        match edit {
            Edit::Set(settings) => {
                scenario = scenario.apply_settings(settings, |_, error| error)?
            }
            Edit::AddSpecies { name, traits } => {
                scenario.add_species(name, Species::clone(traits))?
            }
            Edit::CopySpecies { from, to } => {
                let mut traits = self.species[self.number_of(from)?].clone();
                (traits.look.colour, traits.look.label) = (Some(self.pick_distinct_colour()), None);
                scenario.add_species(to, traits)?;
                let mut copy = self.clone();
                copy.relationships.retain(|relationship| {
                    relationship.actor == *from || relationship.target == *from
                });
                copy.rename_references(from, to);
                scenario.relationships.append(&mut copy.relationships);
            }
            Edit::RenameSpecies { from, to } => {
                let index = self.number_of(from)?;
                scenario
                    .species
                    .replace_index(index, to.clone())
                    .map_err(|_| create_duplicate_error(to))?;
                scenario.rename_references(from, to);
            }
            Edit::RemoveSpecies(name) => {
                scenario.species.shift_remove_index(self.number_of(name)?);
                scenario.relationships.retain(|relationship| {
                    relationship.actor != *name && relationship.target != *name
                });
                scenario.animals.retain(|animal| animal.species != *name);
                scenario.fisheries.retain(|fishery| fishery.species != *name);
                scenario.events.retain(|event| {
                    !event
                        .parse_command()
                        .is_ok_and(|command| command.list_species().contains(&&**name))
                });
                let hosts = scenario.species.values_mut().map(|traits| &mut traits.start_near);
                for reference in hosts.chain([&mut scenario.watch]) {
                    reference.take_if(|reference| reference == name);
                }
            }
            Edit::Relate(None, relationship) => scenario.relationships.push(relationship.clone()),
            Edit::Relate(Some(index), relationship) => {
                scenario.relationships[check_index(*index)?] = relationship.clone()
            }
            Edit::Unrelate(index) => drop(scenario.relationships.remove(check_index(*index)?)),
            Edit::Sculpt(stroke) => match scenario.sculpting.last_mut() {
                Some(last) if (last.brush, last.radius) == (stroke.brush, stroke.radius) => {
                    last.path.extend(&stroke.path);
                }
                _ => scenario.sculpting.push(stroke.clone()),
            },
            Edit::Import(path, options) => {
                scenario = self.with_heightmap(path, *options)?;
            }
        }
        scenario.validate()?;
        Ok(scenario)
    }

    /// The result of [`Edit::Import`], before validation.
    pub fn with_heightmap(&self, path: &Path, options: ImportOptions) -> Result<Self, ImportError> {
        let mut scenario = self.clone();
        let terrain = scenario.terrain.get_or_insert_default();
        ImportOptions {
            positive: terrain.positive,
            missing: terrain.missing,
            sea_level: terrain.sea_level,
        } = options;
        (terrain.from, terrain.detail) = (Some(Import::read(path, options)?), 0);
        terrain.reset_unused_keys(|_| false);
        // Resizing could leave the `[[animals]]` outside the world.
        if let Some(map) = terrain.imported_heightmap().filter(|_| self.animals.is_empty()) {
            scenario.world.size = self.world.size_for(map);
        }
        scenario.sculpting.clear();
        Ok(scenario)
    }

    fn add_species(&mut self, name: &str, traits: Species) -> Result<(), ScenarioError> {
        self.species
            .insert(name.to_owned(), traits)
            .map_or(Ok(()), |_| Err(create_duplicate_error(name)))
    }

    fn rename_references(&mut self, from: &str, to: &str) {
        let endpoints = self
            .relationships
            .iter_mut()
            .flat_map(|relationship| [&mut relationship.actor, &mut relationship.target]);
        let placed = self.animals.iter_mut().map(|animal| &mut animal.species);
        let hosts = self.species.values_mut().flat_map(|traits| &mut traits.start_near);
        let fished = self.fisheries.iter_mut().map(|fishery| &mut fishery.species);
        for reference in endpoints.chain(placed).chain(hosts).chain(fished).chain(&mut self.watch) {
            if reference == from {
                to.clone_into(reference);
            }
        }
        for event in &mut self.events {
            if let Ok(mut command) = event.parse_command()
                && command.list_species().contains(&from)
            {
                command.map_species(|name| if name == from { to } else { name }.to_owned());
                event.command = command.to_string();
            }
        }
    }
}

fn create_duplicate_error(name: &str) -> ScenarioError {
    ScenarioError::DuplicateSpecies { name: name.to_owned() }
}
