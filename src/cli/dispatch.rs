use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::output::print_diagnostic;
use super::{backend, check, completions, join, play, presets, run, send, sweep, terrain};
use crate::platform::{console, signals};

/// A living ocean. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "shoal", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

const EXAMPLES: &str = "\
Examples:
  shoal                                    open the reef
  shoal predation --total 20000            a bigger hunt
  shoal run reef --chart reef.png          a minute without a window
  shoal sweep reef --seeds 9 --out r.csv   the same for nine seeds
  shoal presets reef > mine.toml           a scenario file to edit
  shoal terrain --levels 9 --out sea.png   a seabed as a 16-bit image";

#[derive(Subcommand)]
enum Command {
    /// Run a scenario without a window
    Run(run::Options),
    /// Run every combination of some keys' values, for each of several seeds
    Sweep(sweep::Options),
    /// Join the shards of a sweep, and notice any that is missing
    Join(join::Options),
    /// Generate a seabed, or read a real one
    Terrain(terrain::Options),
    /// Validate a scenario, a lesson or another file, and say what is wrong and where
    Check(check::Options),
    /// List the built-in scenarios, or print one as a file
    Presets(presets::Options),
    /// Drive a window that is open
    Send(send::Options),
    /// Print the script that completes Shoal's options in a shell
    Completions(completions::Options),
    #[command(flatten)]
    Backend(backend::Command),
}

pub fn main() -> ExitCode {
    signals::catch_file_size_signal();
    // Windows' shells leave wildcards to the program.
    let cli = Cli::parse_from(wild::args_os());
    if cli.command.is_none() {
        console::close_own_console();
    }
    let result = match cli.command {
        None => play::execute(&cli.play),
        Some(Command::Run(options)) => run::execute(&options),
        Some(Command::Sweep(options)) => sweep::execute(&options),
        Some(Command::Join(options)) => join::execute(&options),
        Some(Command::Terrain(options)) => terrain::execute(&options),
        Some(Command::Check(options)) => check::execute(&options),
        Some(Command::Send(options)) => send::execute(&options),
        Some(Command::Completions(options)) => completions::execute(&options, Cli::command()),
        Some(Command::Presets(options)) => presets::execute(&options),
        Some(Command::Backend(command)) => command.execute(),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    print_diagnostic(format!("error: {error}"));
    error.exit_code()
}
