//! Writes a scenario as TOML.

use std::path::Path;

use toml::{Table, Value};

use crate::platform::storage::to_absolute_path;
use crate::scenario::config::{Detritus, Plankton, Relationship, Scenario, Species, Terrain};
use crate::scenario::schema::to_toml_table;

impl Scenario {
    /// Makes `terrain.from` relative to `directory` if it is inside it, so that a scenario file
    /// saved there can be moved together with its heightmap.
    pub fn relativize_paths(mut self, directory: &Path) -> Self {
        let directory = to_absolute_path(&directory.join(".")).unwrap_or_default();
        if let Some(import) = self.import_mut()
            && let Ok(relative_path) = Path::new(&import.path).strip_prefix(directory)
        {
            import.path = relative_path.to_string_lossy().into_owned();
        }
        self
    }

    /// The text of this scenario with every key, which means the same if a default changes.
    pub fn to_full_toml(&self) -> String {
        to_toml_table(self).to_string()
    }

    /// The text of this scenario, without the keys that have their default values.
    pub fn to_minimal_toml(&self) -> String {
        let defaults = Self {
            terrain: Some(Terrain::default()),
            plankton: Some(Plankton::default()),
            detritus: Some(Detritus::default()),
            ..Self::default()
        };
        let mut document = to_toml_table(self);
        let species = to_toml_table(&Species::default());
        let mut relationship = to_toml_table(&Relationship::default());
        relationship.remove("kind");
        for (key, defaults) in [("species", &species), ("relationships", &relationship)] {
            let entries: Vec<&mut Value> = match document.get_mut(key) {
                Some(Value::Table(entries)) => entries.iter_mut().map(|(_, entry)| entry).collect(),
                Some(Value::Array(entries)) => entries.iter_mut().collect(),
                _ => Vec::new(),
            };
            entries
                .into_iter()
                .filter_map(Value::as_table_mut)
                .for_each(|table| remove_defaults(table, defaults));
        }
        remove_defaults(&mut document, &to_toml_table(&defaults));
        document.to_string()
    }
}

fn remove_defaults(table: &mut Table, defaults: &Table) {
    table.retain(|key, value| {
        // An empty `[terrain]`, `[plankton]` or `[detritus]` differs from an absent one.
        let is_redundant =
            defaults.get(key) == Some(value) && !["terrain", "plankton", "detritus"].contains(&key);
        if let (Value::Table(inner), Some(Value::Table(defaults))) = (value, defaults.get(key)) {
            remove_defaults(inner, defaults);
        }
        !is_redundant
    });
}
