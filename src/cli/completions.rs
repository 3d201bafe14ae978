use clap::{Args, Command};
use clap_complete::Shell;

use super::error::CliError;
use super::output::print;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(shoal completions bash)")]
pub struct Options {
    shell: Shell,
}

pub fn execute(options: &Options, mut command: Command) -> Result<(), CliError> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "shoal", &mut script);
    print(&String::from_utf8_lossy(&script))
}
