//! Applies settings to a scenario.

use std::path::Path;
use std::sync::Arc;

use toml::{Table, Value};

use crate::scenario::config::{Import, Scenario, Terrain};
use crate::scenario::error::ScenarioError;
use crate::scenario::format::Source;
use crate::scenario::setting::{Setting, convert_serde_error};
use crate::terrain::{Ambiguity, Heightmap, ImportError};

impl Source {
    /// As [`Self::parse`] followed by [`Scenario::with_settings`], except that `settings` apply
    /// before the heightmap is read, so that they can resolve its ambiguities.
    pub fn parse_with_settings(&self, settings: &[Setting]) -> Result<Scenario, ScenarioError> {
        let affects_import = settings.iter().any(Setting::affects_import);
        if affects_import { self.parse_without_heightmap()? } else { self.parse()? }
            .with_settings(settings)
    }

    /// What the scenario leaves ambiguous about its heightmap, if that is why it does not parse.
    pub fn find_import_ambiguity(&self) -> Option<Ambiguity> {
        let terrain = self.parse_without_heightmap().ok()?.terrain?;
        match Heightmap::read(Path::new(&terrain.from.as_ref()?.path), terrain.import_options()) {
            Err(ImportError::Ambiguous { ambiguity, .. }) => Some(ambiguity),
            _ => None,
        }
    }

    /// The unvalidated scenario, with `terrain.from` made relative to the working directory.
    fn parse_without_heightmap(&self) -> Result<Scenario, ScenarioError> {
        let mut scenario: Scenario = self.deserialize()?;
        if let Some(import) = scenario.import_mut() {
            import.path = self.base_directory().join(&import.path).to_string_lossy().into_owned();
        }
        Ok(scenario)
    }
}

impl Scenario {
    /// This scenario with all `settings` applied. Only the end result has to be valid.
    pub fn with_settings(self, settings: &[Setting]) -> Result<Self, ScenarioError> {
        let scenario = self.apply_settings(settings, |setting, error| {
            ScenarioError::InSetting { setting: setting.to_string(), source: Box::new(error) }
        })?;
        scenario.validate().map_err(ScenarioError::InvalidAfterSettings)?;
        Ok(scenario)
    }

    /// The setting that gives `key` its present state. If a table on its path is absent, that is
    /// the removal of the table.
    pub fn capture_setting(&self, key: &str) -> Setting {
        let (document, path) = (Value::try_from(self).ok(), Vec::from_iter(key.split('.')));
        let mut node = document.as_ref();
        for (depth, &name) in path.iter().enumerate() {
            node = node
                .and_then(|node| node.get(name).or_else(|| node.get(name.parse::<usize>().ok()?)));
            if node.is_none() {
                return Setting { key: path[..=depth].join("."), value: None };
            }
        }
        Setting { key: key.to_owned(), value: node.cloned() }
    }

    /// Does not validate. `add_context` wraps the error that one setting causes.
    pub(super) fn apply_settings(
        mut self,
        settings: &[Setting],
        add_context: impl Fn(&Setting, ScenarioError) -> ScenarioError,
    ) -> Result<Self, ScenarioError> {
        if settings.is_empty() {
            return Ok(self);
        }
        let previous = self.terrain.clone().unwrap_or_default();
        for setting in settings {
            self = self.apply_setting(setting).map_err(|error| add_context(setting, error))?;
        }
        // The heightmap is read last, because its path and its options are separate keys.
        self.carry_over_heightmap(&previous);
        self.load_heightmap(Path::new(""), Import::read)?;
        if let Some(terrain) = &mut self.terrain
            && get_import_path(terrain) != get_import_path(&previous)
            && settings
                .iter()
                .any(|setting| setting.affects_import() && !setting.is_import_option())
        {
            terrain.reset_unused_keys(|key| {
                settings.iter().any(|setting| setting.key.strip_prefix("terrain.") == Some(key))
            });
        }
        Ok(self)
    }

    /// The result has no heightmap, since that is not part of the TOML document.
    fn apply_setting(self, setting: &Setting) -> Result<Self, ScenarioError> {
        let mut path: Vec<&str> = setting.key.split('.').collect();
        if let ["species", name, ..] = path[..] {
            self.number_of(name)?;
        }
        let removed_key = if setting.value.is_none() { path.pop() } else { None };
        let mut document = Value::try_from(&self)
            .map_err(|error| ScenarioError::InvalidSetting { message: error.to_string() })?;
        let mut node = &mut document;
        for (depth, &key) in path.iter().enumerate() {
            let parent = path[..depth].join(".");
            node = match node {
                Value::Table(table) => table.entry(key).or_insert(Value::Table(Table::new())),
                Value::Array(list) => {
                    let length = list.len();
                    // The index after the last one appends an entry.
                    let is_last_key = depth + 1 == path.len() && setting.value.is_some();
                    if is_last_key && key.parse() == Ok(length) {
                        list.push(Value::Table(Table::new()));
                    }
                    key.parse().ok().and_then(|index: usize| list.get_mut(index)).ok_or_else(
                        || ScenarioError::IndexOutOfRange { parent, key: key.to_owned(), length },
                    )?
                }
                _ => return Err(ScenarioError::NotATable { parent, key: key.to_owned() }),
            };
        }
        if let Some(value) = &setting.value {
            *node = value.clone();
        } else if let Some((table, key)) = node.as_table_mut().zip(removed_key) {
            table.remove(key);
        } else if let Some((list, key)) = node.as_array_mut().zip(removed_key)
            && let Some(index) = key.parse().ok().filter(|&index: &usize| index < list.len())
        {
            list.remove(index);
        }
        document.try_into().map_err(convert_serde_error)
    }

    /// Reuses the heights of `previous` where possible, because their file may be gone.
    fn carry_over_heightmap(&mut self, previous: &Terrain) {
        if let Some(terrain) = &mut self.terrain
            && get_import_path(terrain) == get_import_path(previous)
            && let (before, after) = (previous.import_options(), terrain.import_options())
            && let Some((import, previous)) = terrain.from.as_mut().zip(previous.from.as_ref())
            && let Some(map) = &previous.map
        {
            import.map = if before == after {
                Some(map.clone())
            } else {
                map.convert_options(before, after).map(Arc::new)
            };
        }
    }
}

fn get_import_path(terrain: &Terrain) -> Option<&str> {
    Some(&terrain.from.as_ref()?.path)
}
