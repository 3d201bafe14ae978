//! The header of every format, and the tagged sections of format 3.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::chart_record::ChartRecord;
use super::chart_supplement::ChartSupplement;
use super::error::{WorldFileError, WorldFileErrorKind};
use super::heightmap_record::HeightmapRecord;
use super::legacy;
use super::lesson_record::LessonRecord;
use super::saved_world::{SavedWorld, WorldRecord};
use crate::platform::storage::{has_extension, read_file, read_header};
use crate::scenario::Terrain;
use crate::session::lesson::LessonRun;
use crate::session::time_series::TimeSeries;
use crate::sim::Snapshot;

pub const EXTENSION: &str = "shoal";
const MAGIC: &[u8; 8] = b"SHOALSEA";
const VERSION: u32 = 3;
const HEADER_BYTES: usize = 20;
/// More than the largest sea takes.
const MAX_BYTES: u64 = 1 << 30;

/// Whether a file is meant as a saved world, by its name or by how it starts.
pub fn is_world_file(path: &Path) -> bool {
    has_extension(path, EXTENSION) || read_header(path).starts_with(MAGIC)
}

pub fn encode(
    name: &str,
    Snapshot { scenario, state }: &Snapshot,
    history: &TimeSeries,
    lesson: Option<&LessonRun>,
) -> Vec<u8> {
    let mut bytes = vec![0; HEADER_BYTES];
    append_section(&mut bytes, "name", &serialize(&name));
    append_section(&mut bytes, "scenario", &serialize(&scenario.to_full_toml()));
    append_section(&mut bytes, "chart", &serialize(&ChartRecord::new(history)));
    if let Some(supplement) = ChartSupplement::new(history) {
        append_section(&mut bytes, "chart_supplement", &serialize(&supplement));
    }
    if let Some(heightmap) = scenario.terrain.as_ref().and_then(Terrain::imported_heightmap) {
        append_section(&mut bytes, "heightmap", &serialize(&HeightmapRecord::new(heightmap)));
    }
    if let Some(lesson) = lesson {
        append_section(&mut bytes, "lesson", &serialize(&LessonRecord::new(lesson)));
    }
    append_section(&mut bytes, "state", state);
    let (header, body) = bytes.split_at_mut(HEADER_BYTES);
    header.copy_from_slice(
        &[MAGIC, &VERSION.to_le_bytes()[..], &xxh3_64(body).to_le_bytes()].concat(),
    );
    bytes
}

fn serialize(record: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(record).expect("records contain no map of unknown length")
}

/// The same bytes as postcard gives `(tag, contents)`, without its loop over each byte.
fn append_section(output: &mut Vec<u8>, tag: &str, contents: &[u8]) {
    output.extend(serialize(&(tag, contents.len())));
    output.extend_from_slice(contents);
}

pub fn read(path: &Path) -> Result<SavedWorld, WorldFileError> {
    let (file_name, header) = (path.display().to_string(), read_header(path));
    // Another kind of file is refused by its header, however large it is.
    if !header.is_empty() && !header.starts_with(MAGIC) {
        return from_bytes(&header, file_name);
    }
    match read_file(path, MAX_BYTES) {
        Ok(bytes) => from_bytes(&bytes, file_name),
        Err(error) => Err(WorldFileError { file_name, kind: WorldFileErrorKind::Io(error) }),
    }
}

/// `file_name` is used only in error messages.
pub fn from_bytes(bytes: &[u8], file_name: String) -> Result<SavedWorld, WorldFileError> {
    let world = decode(bytes).and_then(|record| SavedWorld::from_record(record, &file_name));
    world.map_err(|kind| WorldFileError { file_name, kind })
}

fn decode(bytes: &[u8]) -> Result<WorldRecord, WorldFileErrorKind> {
    let truncated = || WorldFileErrorKind::corrupt("its header is truncated");
    let remainder = bytes.strip_prefix(MAGIC).ok_or(WorldFileErrorKind::WrongMagic)?;
    let (version, remainder) = remainder.split_first_chunk().ok_or_else(truncated)?;
    let version = u32::from_le_bytes(*version);
    if !(1..=VERSION).contains(&version) {
        return Err(WorldFileErrorKind::UnsupportedVersion { version, max_version: VERSION });
    }
    let (checksum, body) = remainder.split_first_chunk().ok_or_else(truncated)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(WorldFileErrorKind::corrupt(
            "its checksum does not match, so it was truncated or changed",
        ));
    }
    if version < VERSION { legacy::decode_body(version, body) } else { decode_sections(body) }
}

fn decode_sections(body: &[u8]) -> Result<WorldRecord, WorldFileErrorKind> {
    let mut sections = Sections::split(body)?;
    let record = WorldRecord {
        name: sections.take_required("name")?,
        scenario: sections.take_required("scenario")?,
        chart: sections.take_required("chart")?,
        chart_supplement: sections.take_optional("chart_supplement")?,
        heightmap: sections.take_optional("heightmap")?,
        lesson: sections.take_optional("lesson")?,
        state: sections.0.swap_remove("state").ok_or_else(|| missing_section("state"))?.to_vec(),
    };
    // Skipping it would lose it at the next save.
    match sections.0.first() {
        Some((&tag, _)) => Err(WorldFileErrorKind::UnknownSection(tag.to_owned())),
        None => Ok(record),
    }
}

fn missing_section(tag: &str) -> WorldFileErrorKind {
    WorldFileErrorKind::Corrupt(format!("it has no section {tag:?}"))
}

/// The sections that have not been decoded yet, by tag.
struct Sections<'a>(IndexMap<&'a str, &'a [u8]>);

impl<'a> Sections<'a> {
    fn split(mut body: &'a [u8]) -> Result<Self, WorldFileErrorKind> {
        let mut sections = IndexMap::new();
        while !body.is_empty() {
            let ((tag, contents), remainder) =
                postcard::take_from_bytes(body).map_err(WorldFileErrorKind::corrupt)?;
            if sections.insert(tag, contents).is_some() {
                return Err(WorldFileErrorKind::Corrupt(format!("section {tag:?} is repeated")));
            }
            body = remainder;
        }
        Ok(Self(sections))
    }

    fn take_optional<T: DeserializeOwned>(
        &mut self,
        tag: &str,
    ) -> Result<Option<T>, WorldFileErrorKind> {
        let record = self.0.swap_remove(tag).map(postcard::from_bytes).transpose();
        record.map_err(|error| WorldFileErrorKind::Corrupt(format!("section {tag:?}: {error}")))
    }

    fn take_required<T: DeserializeOwned>(&mut self, tag: &str) -> Result<T, WorldFileErrorKind> {
        self.take_optional(tag)?.ok_or_else(|| missing_section(tag))
    }
}
