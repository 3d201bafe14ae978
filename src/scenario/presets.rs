//! The scenarios built into the program, from `assets/`.

use std::path::Path;

use super::error::ScenarioError;
use super::format::Source;
use super::suggestion::suggest_name;
use crate::platform::storage::is_file;

/// The preset that opens when none is named.
pub const DEFAULT: &str = "reef";

macro_rules! embed {
    ($directory:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $directory, "/", $name, ".toml")))),+]
    };
}

pub(crate) use embed;

const PRESETS: &[(&str, &str)] = embed!("presets": "reef", "open-ocean", "kelp-forest", "evolution", "bait-ball", "fishery", "predation", "mutualism", "commensalism", "parasitism");

/// Each species looks the same in every preset, so its `look` table is kept once.
const LOOKS: &[(&str, &str)] = embed!("species": "sardine", "shark", "clownfish", "anemone", "whale", "turtle", "barnacle", "damselfish", "seagrass", "kelp", "urchin", "otter", "rockfish", "coral", "algae", "parrotfish", "crab", "jack", "grouper", "goby", "snapper");

pub fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, _)| *name)
}

/// As [`source`], with an error that suggests a name.
pub fn try_load(name: &str) -> Result<Source, ScenarioError> {
    source(name).ok_or_else(|| ScenarioError::UnknownPreset {
        name: name.to_owned(),
        suggestion: suggest_name(name, names()),
    })
}

/// The preset that `path` names, unless a file has that name. A directory does not hide a preset.
pub fn resolve_path(path: &Path) -> Option<Source> {
    path.to_str().and_then(source).filter(|_| !is_file(path))
}

/// A preset as one complete scenario file.
pub fn source(name: &str) -> Option<Source> {
    let (_, preset) = PRESETS.iter().find(|(preset_name, _)| *preset_name == name)?;
    let mut text = (*preset).to_owned();
    for (species, look) in LOOKS {
        if preset.contains(&format!("[species.{species}]")) {
            text = format!("{text}\n{look}");
        }
    }
    Some(Source { name: name.to_owned(), text })
}
