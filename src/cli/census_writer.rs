//! The file of `shoal run --census`.

use std::fs::File;
use std::io;

use super::error::CliError;
use crate::analysis::sweep::CensusRow;
use crate::platform::atomic_file::AtomicFile;
use crate::scenario::Scenario;

const TIME_HEADERS: [&str; 2] = ["tick", "seconds"];

/// Writes rows as the run produces them. A write error is held until [`Self::finish`], so that the
/// run can go on for its other outputs.
pub struct CensusWriter {
    output: AtomicFile,
    writer: io::Result<csv::Writer<File>>,
}

impl CensusWriter {
    pub fn new(output: AtomicFile, scenario: &Scenario) -> Self {
        // No species' name contains a `.`, so the suffix cannot collide with another header.
        let species_headers = scenario.species.keys().map(|name| {
            if TIME_HEADERS.contains(&name.as_str()) {
                format!("{name}.alive")
            } else {
                name.clone()
            }
        });
        let writer = output.open_spool().and_then(|spool| {
            let mut writer = csv::Writer::from_writer(spool);
            writer
                .write_record(TIME_HEADERS.map(String::from).into_iter().chain(species_headers))?;
            Ok(writer)
        });
        Self { output, writer }
    }

    pub fn write_rows(&mut self, rows: &[CensusRow]) {
        if let Ok(writer) = &mut self.writer
            && let Err(error) = rows.iter().try_for_each(|row| writer.write_record(row.to_cells()))
        {
            self.writer = Err(error.into());
        }
    }

    /// Sends the buffered rows on, so that the reader of a stream has them without waiting for
    /// [`Self::finish`].
    pub fn flush(&mut self) {
        if let Ok(writer) = &mut self.writer
            && let Err(error) = writer.flush()
        {
            self.writer = Err(error);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.writer.is_err()
    }

    pub fn finish(self) -> Result<(), CliError> {
        let spool =
            self.writer.and_then(|writer| writer.into_inner().map_err(|error| error.into_error()));
        Ok(self.output.commit_spool(spool.map_err(|error| self.output.wrap_error(error))?)?)
    }
}
