//! The validated contents of a world file, in any format.

use std::sync::Arc;

use super::chart_record::ChartRecord;
use super::chart_supplement::ChartSupplement;
use super::error::{WorldFileError, WorldFileErrorKind};
use super::heightmap_record::HeightmapRecord;
use super::lesson_record::LessonRecord;
use crate::scenario::{MAX_ANIMALS, Scenario, Source};
use crate::session::lesson::LessonRun;
use crate::session::time_series::TimeSeries;
use crate::sim::{ExtraPlugins, Machine, RestoreError, Sea, SectionError, Snapshot};
use crate::terrain::MAX_HEIGHTS;

/// What each format's reader produces.
pub(super) struct WorldRecord {
    pub name: String,
    /// TOML with every key, so that later releases can add keys and change defaults.
    pub scenario: String,
    pub state: Vec<u8>,
    pub chart: ChartRecord,
    pub chart_supplement: Option<ChartSupplement>,
    pub heightmap: Option<HeightmapRecord>,
    pub lesson: Option<LessonRecord>,
}

pub struct SavedWorld {
    pub name: String,
    pub history: TimeSeries,
    pub lesson: Option<LessonRun>,
    snapshot: Snapshot,
    file_name: String,
}

impl SavedWorld {
    pub(super) fn from_record(
        record: WorldRecord,
        file_name: &str,
    ) -> Result<Self, WorldFileErrorKind> {
        let source = Source { name: file_name.to_owned(), text: record.scenario };
        let mut scenario: Scenario = source.deserialize().map_err(WorldFileErrorKind::corrupt)?;
        let heightmap = record.heightmap.map(HeightmapRecord::into_heightmap).transpose()?;
        if let Some(import) = scenario.import_mut() {
            import.map = heightmap.map(Arc::new);
        }
        check_size_limits(&scenario)?;
        scenario.validate().map_err(WorldFileErrorKind::corrupt)?;
        Ok(Self {
            name: record.name,
            history: record.chart.into_time_series(record.chart_supplement)?,
            lesson: record.lesson.map(LessonRecord::into_lesson_run).transpose()?,
            snapshot: Snapshot { scenario: Arc::new(scenario), state: record.state },
            file_name: source.name,
        })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.snapshot.scenario
    }

    pub fn resume(&self, machine: Machine) -> Result<Sea, WorldFileError> {
        self.resume_with_plugins(machine, &ExtraPlugins::default())
    }

    /// Fails if the world has the state of a mechanism that is not in `plugins`.
    pub fn resume_with_plugins(
        &self,
        machine: Machine,
        plugins: &ExtraPlugins,
    ) -> Result<Sea, WorldFileError> {
        Sea::resume_with_plugins(machine, &self.snapshot, plugins).map_err(|cause| WorldFileError {
            file_name: self.file_name.clone(),
            kind: match cause {
                RestoreError::MissingPlugin(tag) => WorldFileErrorKind::MissingPlugin(tag),
                RestoreError::InvalidSection {
                    cause: SectionError::TooManyAnimals(count), ..
                } => WorldFileErrorKind::TooManyAnimals(count),
                cause => WorldFileErrorKind::corrupt(cause),
            },
        })
    }
}

/// A world from the desktop can be past a browser's limits without being damaged.
fn check_size_limits(scenario: &Scenario) -> Result<(), WorldFileErrorKind> {
    // Validation rejects the levels whose count of heights would overflow.
    let terrain =
        scenario.terrain.as_ref().filter(|terrain| terrain.levels.max(terrain.detail) < 16);
    let [column_count, row_count] = terrain.map(|terrain| terrain.shape()).unwrap_or_default();
    let height_count = column_count.saturating_mul(row_count);
    if scenario.total() > MAX_ANIMALS {
        Err(WorldFileErrorKind::TooManyAnimals(scenario.total()))
    } else if height_count > MAX_HEIGHTS {
        Err(WorldFileErrorKind::SeabedTooLarge(height_count))
    } else {
        Ok(())
    }
}
