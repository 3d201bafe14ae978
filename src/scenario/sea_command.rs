//! The typed commands that change a running sea, which an event can also apply.

use std::fmt;

use clap::{Subcommand, ValueEnum};
use serde::{Deserialize, Serialize};

use super::config::Boundary;
use super::setting::Setting;

#[derive(Clone, Debug, PartialEq, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeaCommand {
    /// Scatter more of a species
    Spawn { species: String, count: u64 },
    /// Add or remove animals until a species has this many
    Count { species: String, count: u64 },
    /// Change what happens at the walls
    Boundary { boundary: Boundary },
    /// Change keys of the scenario, such as species.shark.speed=3
    Set {
        #[arg(required = true, value_name = "KEY=VALUE")]
        settings: Vec<Setting>,
    },
}

fn format_boundary(boundary: Boundary) -> String {
    boundary.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl SeaCommand {
    /// Its changes to the scenario.
    pub fn to_settings(&self) -> Vec<Setting> {
        match self {
            Self::Spawn { .. } | Self::Count { .. } => Vec::new(),
            Self::Boundary { boundary } => {
                let value = Some(format_boundary(*boundary).into());
                vec![Setting { key: "world.boundary".to_owned(), value }]
            }
            Self::Set { settings } => settings.clone(),
        }
    }

    /// The species that it spawns or counts, or whose keys it sets.
    pub fn list_species(&self) -> Vec<&str> {
        match self {
            Self::Spawn { species, .. } | Self::Count { species, .. } => vec![species],
            Self::Boundary { .. } => Vec::new(),
            Self::Set { settings } => settings.iter().filter_map(Setting::species_name).collect(),
        }
    }

    /// Replaces each name in [`Self::list_species`] with the result of `rename`.
    pub fn map_species(&mut self, rename: impl Fn(&str) -> String) {
        match self {
            Self::Spawn { species, .. } | Self::Count { species, .. } => *species = rename(species),
            Self::Boundary { .. } => {}
            Self::Set { settings } => {
                settings.iter_mut().for_each(|setting| setting.map_species(&rename));
            }
        }
    }
}

/// The line that parses to this command.
impl fmt::Display for SeaCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let words = match self {
            Self::Spawn { species, count } => {
                vec!["spawn".into(), species.clone(), count.to_string()]
            }
            Self::Count { species, count } => {
                vec!["count".into(), species.clone(), count.to_string()]
            }
            Self::Boundary { boundary } => vec!["boundary".into(), format_boundary(*boundary)],
            Self::Set { settings } => {
                ["set".into()].into_iter().chain(settings.iter().map(Setting::to_string)).collect()
            }
        };
        let quoter = shlex::Quoter::new().allow_nul(true);
        formatter.write_str(&quoter.join(words.iter().map(String::as_str)).map_err(|_| fmt::Error)?)
    }
}
