//! Finds a scenario's text by path or by preset name.

use std::io::ErrorKind;
use std::path::Path;

use super::error::ScenarioError;
use super::format::Source;
use super::presets;
use super::suggestion::suggest_name;
use crate::platform::storage::read_file;

impl Source {
    /// The file at `path` or, if there is none, the preset with that name.
    pub fn find(path: &Path) -> Result<Self, ScenarioError> {
        if let Some(preset) = presets::resolve_path(path) {
            return Ok(preset);
        }
        let name = path.display().to_string();
        match read_file(path, Self::MAX_BYTES) {
            Ok(bytes) => Self::from_bytes(name, bytes),
            Err(error) if error.kind() == ErrorKind::NotFound && path.extension().is_none() => {
                let suggestion = suggest_name(&name, presets::names());
                Err(ScenarioError::NotFound { name, suggestion })
            }
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(ScenarioError::TooLarge { name, max_bytes: Self::MAX_BYTES })
            }
            Err(source) => Err(ScenarioError::Io { name, source }),
        }
    }
}
