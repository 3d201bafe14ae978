use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use super::error::CliError;

/// Prints a result to standard output. A closed pipe, as after `head`, is not an error.
pub fn print(text: &str) -> Result<(), CliError> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(CliError::other(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn print_diagnostic(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
