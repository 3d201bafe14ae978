use std::io::{self, BufRead};

use clap::Args;

use super::error::CliError;
use super::output::print;
use crate::scenario::presets;
use crate::session::remote::Client;
use crate::session::{ActionError, TextCommand};

#[derive(Args)]
#[command(
    after_help = "With no command, it reads them from standard input, one a line.\n\nExample:\n  shoal send spawn sardine 100"
)]
pub struct Options {
    /// The process id of the window [default: the one that was opened last]
    #[arg(long, value_name = "PID")]
    window: Option<u32>,
    #[command(subcommand)]
    request: Option<TextCommand>,
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    let mut client = Client::connect(options.window)
        .ok_or(CliError::other("no Shoal window is open: start one with `shoal`"))?;
    let mut send = |request: TextCommand, location: &str| match client.ask(resolve_preset(request))
    {
        Ok(Ok(response)) if response.is_empty() => Ok(()),
        Ok(Ok(response)) => print(&response),
        Ok(Err(ActionError::Rejected(error))) => Err(CliError::input(format!("{location}{error}"))),
        Ok(Err(error)) => Err(CliError::other(format!("{location}{error}"))),
        Err(error) => Err(CliError::other(format!("{location}cannot reach the window: {error}"))),
    };
    if let Some(request) = &options.request {
        return send(request.clone(), "");
    }
    for (line_number, line) in (1..).zip(io::stdin().lock().lines()) {
        let location = format!("line {line_number}: ");
        let line = line.map_err(|error| CliError::input(format!("{location}{error}")))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() && !line.starts_with('#') {
            send(
                line.parse().map_err(|error| CliError::input(format!("{location}{error}")))?,
                &location,
            )?;
        }
    }
    Ok(())
}

/// Resolves `open NAME` against this process's directory, which the window does not know.
fn resolve_preset(request: TextCommand) -> TextCommand {
    match &request {
        TextCommand::Open { file } if let Some(preset) = presets::resolve_path(file) => {
            TextCommand::Preset { name: preset.name, total: None, named_total: None }
        }
        _ => request,
    }
}
