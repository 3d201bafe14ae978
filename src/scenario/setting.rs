//! A `KEY=VALUE` change to a scenario, where KEY is a dotted path in its file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::error::ScenarioError;
use super::schema::to_toml_table;
use super::suggestion::rewrite_serde_message;
use crate::terrain::ImportOptions;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    /// `None` removes the key.
    pub value: Option<Value>,
}

impl FromStr for Setting {
    type Err = ScenarioError;

    fn from_str(text: &str) -> Result<Self, ScenarioError> {
        let (key, value) = text
            .split_once('=')
            .ok_or_else(|| ScenarioError::MalformedSetting { text: text.to_owned() })?;
        Ok(Self { key: key.trim().to_owned(), value: Some(Self::parse_value(value)) })
    }
}

impl Setting {
    /// A bare word is text, so that `world.boundary=wrap` needs no quotes in the shell.
    pub fn parse_value(text: &str) -> Value {
        let text = text.trim();
        // TOML itself has no `.5`, `5.` or `007`.
        let number =
            || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float);
        text.parse().ok().or_else(number).unwrap_or_else(|| text.into())
    }

    /// A setting for each of `options` that differs from its default.
    pub fn from_import_options(options: ImportOptions) -> Vec<Self> {
        let defaults = to_toml_table(&ImportOptions::default());
        let changed = to_toml_table(&options)
            .into_iter()
            .filter(|(key, value)| defaults.get(key) != Some(value));
        changed
            .map(|(key, value)| Self { key: format!("terrain.{key}"), value: Some(value) })
            .collect()
    }

    /// The inverse of [`Self::from_import_options`]. Ignores settings of other keys.
    pub fn collect_import_options(settings: &[Self]) -> Result<ImportOptions, ScenarioError> {
        let entries =
            settings.iter().filter(|setting| setting.is_import_option()).filter_map(|setting| {
                Some((setting.key.strip_prefix("terrain.")?.to_owned(), setting.value.clone()?))
            });
        Table::from_iter(entries).try_into().map_err(convert_serde_error)
    }

    /// The species whose table contains the key.
    pub fn species_name(&self) -> Option<&str> {
        self.key.strip_prefix("species.")?.split('.').next()
    }

    /// Replaces [`Self::species_name`] in the key with the result of `rename`.
    pub fn map_species(&mut self, rename: impl Fn(&str) -> String) {
        if let Some(name) = self.species_name() {
            let suffix = &self.key["species.".len() + name.len()..];
            self.key = format!("species.{}{suffix}", rename(name));
        }
    }

    pub fn is_import_option(&self) -> bool {
        ["terrain.positive", "terrain.missing", "terrain.sea_level"].contains(&self.key.as_str())
    }

    /// Whether applying it could read a file.
    pub fn names_file(&self) -> bool {
        match (self.key.as_str(), &self.value) {
            (_, None) => false,
            ("terrain", Some(Value::Table(table))) => table.contains_key("from"),
            // An array is read as the table's values in order.
            (key, Some(_)) => key == "terrain" || key.starts_with("terrain.from"),
        }
    }

    /// Whether it can change which heightmap is read, or how.
    pub fn affects_import(&self) -> bool {
        self.is_import_option() || ["terrain", "terrain.from"].contains(&self.key.as_str())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Some(value) => write!(formatter, "{}={value}", self.key),
            None => write!(formatter, "no {}", self.key),
        }
    }
}

pub(super) fn convert_serde_error(error: toml::de::Error) -> ScenarioError {
    ScenarioError::InvalidSetting { message: rewrite_serde_message(error.message()) }
}
