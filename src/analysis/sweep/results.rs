use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::census_row::CensusRow;
use super::error::SweepError;
use super::manifest::SweepManifest;
use super::run_index::{CsvRunIndex, CsvSchema};
use super::run_result::RunResult;
use super::sidecar::{self, SCENARIO_SUFFIX, SERIES_SUFFIX, sidecar_path};
use crate::platform::atomic_file::{AtomicFile, WriteError};

/// The schema of the results and, if the sweep has one, of the series.
pub fn list_schemas(results_path: &Path, manifest: &SweepManifest) -> Vec<CsvSchema> {
    let results = CsvSchema {
        path: results_path.to_owned(),
        headers: RunResult::row_headers(manifest),
        rows_per_run: 1,
    };
    let series = manifest.series.then(|| CsvSchema {
        path: sidecar_path(results_path, SERIES_SUFFIX),
        headers: RunResult::series_headers(manifest),
        rows_per_run: RunResult::series_row_count(manifest),
    });
    [results].into_iter().chain(series).collect()
}

/// The files of one sweep or shard. Rows are appended as their runs finish, and sorted later.
pub struct Results {
    path: PathBuf,
    manifest: SweepManifest,
    /// By the run's index in the shard.
    is_finished: Vec<bool>,
    /// Excludes other processes.
    _manifest_lock: File,
}

impl Results {
    /// Creates the files, or resumes those of the same sweep. Any other file is left unchanged.
    pub fn open(
        path: &Path,
        manifest: &SweepManifest,
        scenario_text: &str,
    ) -> Result<Self, SweepError> {
        let manifest_lock = sidecar::lock_manifest(path, manifest)?;
        // A finished sweep is only read, so that it can be plotted from a full disk.
        let scenario_path = Self::scenario_path(path);
        if fs::read_to_string(&scenario_path).ok().as_deref() != Some(scenario_text) {
            AtomicFile::open_checked(&scenario_path)?
                .write(|file| file.write_all(scenario_text.as_bytes()))?;
        }
        let mut results = Self {
            path: path.to_owned(),
            manifest: manifest.clone(),
            is_finished: Vec::new(),
            _manifest_lock: manifest_lock,
        };
        results.sort_and_compact()?;
        Ok(results)
    }

    /// Where the scenario of the results at `path` is stored.
    pub fn scenario_path(path: &Path) -> PathBuf {
        sidecar_path(path, SCENARIO_SUFFIX)
    }

    /// Fails if [`Self::open`] would reject the existing files. Writes nothing.
    pub fn check_path(path: &Path, manifest: &SweepManifest) -> Result<(), SweepError> {
        sidecar::check_existing_files(path, manifest)
    }

    pub fn finished_count(&self) -> u64 {
        self.is_finished.iter().filter(|&&is_finished| is_finished).count() as u64
    }

    pub(super) fn missing_runs(&self) -> impl Iterator<Item = u64> + use<> {
        let runs = self.manifest.shard_runs().zip(self.is_finished.clone());
        runs.filter_map(|(run, is_finished)| (!is_finished).then_some(run))
    }

    /// Writes the series first, so that a run with a row in the results is complete.
    pub(super) fn append_run(&mut self, run: u64, result: &RunResult) -> Result<(), WriteError> {
        if self.manifest.series {
            let rows = result.series.iter().map(CensusRow::to_cells);
            self.append_rows(&sidecar_path(&self.path, SERIES_SUFFIX), run, rows, &[])?;
        }
        self.append_rows(&self.path, run, [&result.row], &result.trailing_cells)?;
        self.is_finished[self.manifest.shard.local_index(run)] = true;
        Ok(())
    }

    /// Sorts the rows by run, and removes those of any incomplete run.
    pub fn sort_and_compact(&mut self) -> Result<(), SweepError> {
        let (manifest, schemas) = (&self.manifest, list_schemas(&self.path, &self.manifest));
        let indexes = schemas.iter().map(|schema| CsvRunIndex::scan(schema, manifest));
        let indexes: Vec<CsvRunIndex> = indexes.collect::<Result<_, _>>()?;
        let is_finished = |run: u64| indexes.iter().all(|index| index.contains(run));
        let finished_runs = manifest.shard_runs().filter(|&run| is_finished(run));
        for (index, schema) in indexes.iter().zip(&schemas) {
            if !index.is_sorted_with(finished_runs.clone().count()) {
                CsvRunIndex::merge(std::slice::from_ref(index), finished_runs.clone(), schema)?;
            }
        }
        self.is_finished = manifest.shard_runs().map(is_finished).collect();
        Ok(())
    }

    /// Uses one unbuffered write, so that a killed process loses no finished run.
    fn append_rows(
        &self,
        path: &Path,
        run: u64,
        rows: impl IntoIterator<Item = impl serde::Serialize>,
        trailing_cells: &[String],
    ) -> Result<(), WriteError> {
        let (run_key, sweep_id) = (self.manifest.format_run_key(run), self.manifest.sweep_id());
        let write = || {
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
            rows.into_iter()
                .try_for_each(|row| writer.serialize((&run_key, row, &sweep_id, trailing_cells)))?;
            writer.flush()?;
            // Windows cannot truncate a file that was opened for appending.
            let mut file = File::options().write(true).open(path)?;
            let length = file.seek(SeekFrom::End(0))?;
            // A full disk must not leave a partial row.
            file.write_all(writer.get_ref()).inspect_err(|_| drop(file.set_len(length)))
        };
        write().map_err(|source| WriteError { path: path.into(), source })
    }
}
