use std::error::Error;
use std::process::ExitCode;

use crate::analysis::sweep::SweepError;
use crate::platform::atomic_file::WriteError;

/// An error from any layer, classified by the exit status that it causes.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    /// Bad input or usage: exit status 2.
    #[error(transparent)]
    Input(Box<dyn Error>),
    /// Any other failure: exit status 1.
    #[error(transparent)]
    Other(Box<dyn Error>),
    /// Failures of independent outputs: exit status 1.
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\nerror: "))]
    Multiple(Vec<Self>),
}

impl CliError {
    pub fn input(error: impl Into<Box<dyn Error>>) -> Self {
        Self::Input(error.into())
    }

    pub fn other(error: impl Into<Box<dyn Error>>) -> Self {
        Self::Other(error.into())
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<SweepError> for CliError {
    fn from(error: SweepError) -> Self {
        if error.is_io() { Self::other(error) } else { Self::input(error) }
    }
}

impl From<WriteError> for CliError {
    fn from(error: WriteError) -> Self {
        Self::other(error)
    }
}

/// Consumes all of `results`, and fails with every error among them.
pub fn combine_results(
    results: impl IntoIterator<Item = Result<(), CliError>>,
) -> Result<(), CliError> {
    let errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    if errors.is_empty() { Ok(()) } else { Err(CliError::Multiple(errors)) }
}
