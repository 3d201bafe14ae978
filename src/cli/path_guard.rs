use std::fs;
use std::path::{Path, PathBuf};

use super::error::{CliError, combine_results};
use super::input::LoadedInput;
use super::output::print_diagnostic;
use crate::analysis::chart::Figure;
use crate::analysis::image::ImageFormat;
use crate::platform::atomic_file::{AtomicFile, WriteError};

/// The files that one command reads or writes, so that no output replaces another of them.
pub struct PathGuard {
    paths: Vec<PathBuf>,
    output_count: usize,
    /// One for each output whose disk was full when it was reserved.
    disk_full_errors: Vec<WriteError>,
}

impl PathGuard {
    pub fn with_inputs(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let paths = inputs.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        Self { paths, output_count: 0, disk_full_errors: Vec::new() }
    }

    /// Protects `path`, from which `input` was loaded, and any heightmap that it imports.
    pub fn with_loaded_input(path: &Path, input: &LoadedInput) -> Self {
        let heightmap_path = input.scenario.import().map(|import| Path::new(&import.path));
        Self::with_inputs(heightmap_path.into_iter().chain([path]))
    }

    pub fn allow_overwrite(&mut self, input_path: &Path) {
        self.paths.retain(|path| fs::canonicalize(input_path).ok().as_ref() != Some(path));
    }

    /// Checks an output file, before the work whose result goes there.
    pub fn reserve_output(&mut self, path: Option<&Path>) -> Result<Option<AtomicFile>, CliError> {
        let Some(path) = path else { return Ok(None) };
        let (output, disk_full_error) = AtomicFile::open_allowing_full_disk(path)?;
        self.output_count += 1;
        self.disk_full_errors.extend(disk_full_error);
        if let Some(target_path) = output.target_path() {
            if self.paths.contains(&target_path) {
                return Err(CliError::input(format!(
                    "{} is named twice, and would be overwritten",
                    target_path.display()
                )));
            }
            self.paths.push(target_path);
        }
        Ok(Some(output))
    }

    pub fn reserve_chart(&mut self, path: Option<&Path>) -> Result<Option<ChartFile>, CliError> {
        let format = path.map(ImageFormat::from_path).transpose().map_err(CliError::input)?;
        let output = self.reserve_output(path)?;
        Ok(format.zip(output).map(|(format, output)| ChartFile { format, output }))
    }

    /// Fails if every reserved output is on a full disk. If only some are, it warns of each.
    pub fn require_free_space(self) -> Result<(), CliError> {
        if self.disk_full_errors.len() == self.output_count {
            return combine_results(
                self.disk_full_errors.into_iter().map(|error| Err(error.into())),
            );
        }
        for error in &self.disk_full_errors {
            print_diagnostic(format!("warning: {error}; continuing for the other outputs"));
        }
        Ok(())
    }
}

pub struct ChartFile {
    format: ImageFormat,
    output: AtomicFile,
}

impl ChartFile {
    pub fn draw(&self, figure: &Figure, title: &str) -> Result<(), CliError> {
        Ok(self.output.write(|file| figure.write(self.format, title, file))?)
    }
}
