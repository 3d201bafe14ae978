use clap::Args;

use super::error::CliError;
use super::output::print;
use crate::scenario::presets;

#[derive(Args)]
#[command(after_help = "Example:\n  shoal presets reef > mine.toml")]
pub struct Options {
    /// Print this preset's scenario file
    name: Option<String>,
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    if let Some(name) = &options.name {
        return print(&presets::try_load(name).map_err(CliError::input)?.text);
    }
    for source in presets::names().filter_map(presets::source) {
        print(&format!("{:<14}{}", source.name, source.parse().map_err(CliError::other)?.about))?;
    }
    Ok(())
}
