use clap::{Args, Subcommand};

use super::hooks::{TerrainResult, TickObserver};
use crate::cli::error::CliError;
use crate::cli::input::LoadedInput;
use crate::cli::path_guard::PathGuard;
use crate::scenario::Terrain;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn execute(&self) -> Result<(), CliError> {
        match *self {}
    }
}

#[derive(Args)]
pub struct RunOptions {}

impl RunOptions {
    pub fn create_observer(
        &self,
        _: &mut LoadedInput,
        _: &mut PathGuard,
    ) -> Result<Option<Box<dyn TickObserver>>, CliError> {
        Ok(None)
    }
}

#[derive(Args)]
pub struct TerrainOptions {}

impl TerrainOptions {
    pub fn generate(&self, _: &Terrain, _: u64) -> Result<Option<TerrainResult>, CliError> {
        Ok(None)
    }
}
