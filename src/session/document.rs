//! The kinds of file that Shoal opens and saves. Every command, dialog and drop uses these functions.

use std::path::Path;

use toml::de::DeTable;

use super::error::SessionError;
use super::lesson::{Lesson, LessonRun};
use super::link::{LinkContent, parse_link};
use super::time_series::TimeSeries;
use super::world_file::{self, SavedWorld};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::site::is_link;
use crate::platform::storage::{check_exists, has_extension};
use crate::scenario::{Scenario, Setting, Source};
use crate::sim::Sea;
use crate::terrain::is_heightmap;

/// A preset or a file, parsed and validated. `source` locates later errors in the text.
pub enum Document {
    Scenario {
        /// For the window and the charts.
        name: String,
        source: Source,
        scenario: Box<Scenario>,
    },
    World(Box<SavedWorld>),
    Lesson {
        source: Source,
        lesson: Box<Lesson>,
    },
    /// Not yet decoded: `Edit::Import` reads it into a scenario.
    Heightmap,
}

/// Loads the link or the file that `path` is or, if there is no such file, the preset of that name.
pub fn load_document(path: &Path) -> Result<Document, SessionError> {
    load_document_with_settings(path, &[])
}

/// As [`load_document`], and applies `settings` to a scenario. The other kinds ignore them.
pub fn load_document_with_settings(
    path: &Path,
    settings: &[Setting],
) -> Result<Document, SessionError> {
    if let Some(url) = path.to_str().filter(|text| is_link(text)) {
        return Ok(match parse_link(url)? {
            LinkContent::Scenario { name, source, scenario } => {
                let scenario = Box::new(scenario.with_settings(settings)?);
                Document::Scenario { name, source, scenario }
            }
            LinkContent::Lesson { source, lesson } => Document::Lesson { source, lesson },
        });
    }
    if world_file::is_world_file(path) {
        return Ok(Document::World(Box::new(world_file::read(path)?)));
    }
    if is_heightmap(path) {
        check_exists(path)
            .map_err(|source| SessionError::Read { path: path.to_owned(), source })?;
        return Ok(Document::Heightmap);
    }
    let source = Source::find(path)?;
    Ok(if is_lesson(&source) {
        Document::Lesson { lesson: Box::new(Lesson::parse(&source)?), source }
    } else {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let scenario = Box::new(source.parse_with_settings(settings)?);
        Document::Scenario { name, scenario, source }
    })
}

/// Whether [`save_document`] writes a scenario to `path`, and not a world.
pub fn is_scenario_path(path: &Path) -> bool {
    has_extension(path, "toml")
}

/// Writes the scenario of `sea` if the file's name ends in `.toml`, and otherwise the whole world.
pub fn save_document(
    output: &AtomicFile,
    name: &str,
    sea: &Sea,
    history: &TimeSeries,
    lesson_run: Option<&LessonRun>,
) -> Result<(), SessionError> {
    let path = output.path();
    let bytes = if is_scenario_path(path) {
        let scenario = sea.to_authored_scenario();
        scenario.relativize_paths(path.parent().unwrap_or(path)).to_minimal_toml().into_bytes()
    } else {
        world_file::encode(name, &sea.snapshot(), history, lesson_run)
    };
    Ok(output.write(|file| file.write_all(&bytes))?)
}

/// A scenario has neither `steps` nor `title`. Testing `title` too gives a lesson with a misspelt
/// `steps` a lesson's error message. A syntax error has the same message for both kinds.
fn is_lesson(source: &Source) -> bool {
    DeTable::parse(&source.text).is_ok_and(|table| {
        let has_key = |key: &str| table.get_ref().contains_key(key);
        has_key("steps") || has_key("title") && !has_key("species")
    })
}
