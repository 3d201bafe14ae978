use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Writer};

use super::error::SweepError;
use super::manifest::SweepManifest;
use super::shard::Shard;
use crate::platform::atomic_file::{AtomicFile, WriteError};

/// A merge reads from each shard in turn, and there may be more shards than file descriptors.
const MAX_OPEN_FILES: usize = 200;

/// The expected structure of one of a sweep's CSV files.
pub struct CsvSchema {
    pub path: PathBuf,
    pub headers: Vec<String>,
    pub rows_per_run: u64,
}

/// The byte offset of each run's first row in one shard's CSV file.
pub struct CsvRunIndex {
    path: PathBuf,
    /// By the run's index in the shard. 0, the header's offset, marks a missing run.
    offsets: Vec<u64>,
    shard: Shard,
    /// Whether the file has its header, and ends with the last row of a run.
    ends_at_run_boundary: bool,
}

impl CsvRunIndex {
    /// A missing file has no runs. A run with truncated rows is not indexed.
    pub fn scan(schema: &CsvSchema, manifest: &SweepManifest) -> Result<Self, SweepError> {
        let CsvSchema { path, headers, rows_per_run } = schema;
        let mut index = Self {
            path: path.clone(),
            offsets: vec![0; manifest.shard_runs().count()],
            shard: manifest.shard,
            ends_at_run_boundary: false,
        };
        let length = path.metadata().map_or(0, |metadata| metadata.len());
        if length == 0 {
            return Ok(index);
        }
        let wrap_error = |source: csv::Error| match source.is_io_error() {
            true => SweepError::Read { path: path.clone(), source: source.into() },
            false => SweepError::MalformedCsv { path: path.clone(), source },
        };
        let create_row_error = |line| SweepError::UnexpectedRow { path: path.clone(), line };
        let is_truncated = read_last_byte(path).map_err(|error| wrap_error(error.into()))? != b'\n';
        let (mut reader, mut row) = (open_reader(path).map_err(wrap_error)?, StringRecord::new());
        if *reader.headers().map_err(wrap_error)? != *headers {
            return Err(create_row_error(1));
        }
        let (sweep_id, id_column) =
            (manifest.sweep_id(), headers.iter().rposition(|header| header == "sweep"));
        let (mut previous_run, mut run_offset, mut rows_in_run) = (None, 0, 0);
        loop {
            let (position, has_row) = (reader.position().clone(), reader.read_record(&mut row));
            if is_truncated && reader.position().byte() == length || !has_row.map_err(wrap_error)? {
                index.ends_at_run_boundary = !is_truncated && rows_in_run == 0;
                return Ok(index);
            }
            let matches_sweep = row.len() == headers.len()
                && id_column.is_some_and(|column| row[column] == sweep_id);
            let run = manifest
                .parse_run_key(&row)
                .filter(|&run| matches_sweep && !index.contains(run))
                .ok_or_else(|| create_row_error(position.line()))?;
            if previous_run.replace(run) != Some(run) {
                // Only the last run in the file can be truncated.
                if rows_in_run > 0 {
                    return Err(create_row_error(position.line()));
                }
                run_offset = position.byte();
            }
            rows_in_run = (rows_in_run + 1) % rows_per_run;
            if rows_in_run == 0 {
                index.offsets[index.shard.local_index(run)] = run_offset;
            }
        }
    }

    pub fn contains(&self, run: u64) -> bool {
        self.offsets[self.shard.local_index(run)] > 0
    }

    /// Whether the file holds exactly `run_count` runs, in order.
    pub fn is_sorted_with(&self, run_count: usize) -> bool {
        let offsets = self.offsets.iter().filter(|&&offset| offset > 0);
        self.ends_at_run_boundary && offsets.clone().count() == run_count && offsets.is_sorted()
    }

    /// Writes the rows of `runs` to `output`. `indexes` has one entry for each shard, in order.
    pub fn merge(
        indexes: &[Self],
        runs: impl Iterator<Item = u64>,
        output: &CsvSchema,
    ) -> Result<(), WriteError> {
        AtomicFile::open_checked(&output.path)?.write(|file: &mut dyn Write| {
            let (mut writer, mut row) = (Writer::from_writer(file), StringRecord::new());
            writer.write_record(&output.headers)?;
            let mut readers: Vec<Option<Reader<File>>> = indexes.iter().map(|_| None).collect();
            for run in runs {
                let shard_index = run as usize % indexes.len();
                let Self { path, offsets, shard, .. } = &indexes[shard_index];
                let mut reader =
                    readers[shard_index].take().map_or_else(|| open_reader(path), Ok)?;
                let mut position = Position::new();
                position.set_byte(offsets[shard.local_index(run)]);
                reader.seek(position)?;
                for _ in 0..output.rows_per_run {
                    reader.read_record(&mut row)?;
                    writer.write_record(&row)?;
                }
                readers[shard_index] = (shard_index < MAX_OPEN_FILES).then_some(reader);
            }
            writer.flush()
        })
    }
}

fn open_reader(path: &Path) -> csv::Result<Reader<File>> {
    ReaderBuilder::new().flexible(true).from_path(path)
}

fn read_last_byte(path: &Path) -> io::Result<u8> {
    let (mut file, mut byte) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte).map(|()| byte[0])
}
