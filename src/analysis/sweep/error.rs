use std::error::Error;
use std::io;
use std::path::PathBuf;

use super::manifest::ManifestError;
use super::shard::Shard;
use crate::platform::atomic_file::WriteError;

const CHOOSE_ANOTHER_OUTPUT: &str = "choose another --out, or remove it";

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("cannot read {path}: {source}")]
    Read { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Write(#[from] WriteError),

    #[error(transparent)]
    InvalidManifest(#[from] ManifestError),
    /// `settings` holds the run's `KEY=VALUE` pairs.
    #[error("{}{source}", format_settings(settings))]
    InvalidRun { settings: Vec<String>, source: Box<dyn Error + Send + Sync> },

    #[error("another sweep is writing {0}")]
    Locked(PathBuf),
    #[error("{0} is not a regular file, which a sweep's --out must be")]
    NotRegularFile(PathBuf),
    #[error("{0} already exists, and does not belong to this sweep: {CHOOSE_ANOTHER_OUTPUT}")]
    ForeignFile(PathBuf),
    #[error("{path} holds a sweep with a different {field}: {CHOOSE_ANOTHER_OUTPUT}")]
    ManifestMismatch { path: PathBuf, field: &'static str },
    #[error(
        "{0} holds a sweep from a different version of Shoal, whose runs can give other results. \
         It is unchanged: finish it with that version, or choose another --out. `shoal join` still \
         joins and plots it once it is finished"
    )]
    VersionMismatch(PathBuf),
    #[error("{path} is not valid CSV: {source}")]
    MalformedCsv { path: PathBuf, source: csv::Error },
    #[error(
        "{path}: line {line} is not as this sweep wrote it. Was it edited, or copied from another sweep?"
    )]
    UnexpectedRow { path: PathBuf, line: u64 },

    #[error("{path} is not a sweep's results: {manifest_path}: {source}")]
    NotSweepResults { path: PathBuf, manifest_path: PathBuf, source: ManifestError },
    #[error("cannot read {path}: {source}")]
    MissingScenario { path: PathBuf, source: io::Error },
    #[error("no SHARD.csv is given")]
    NoShards,
    #[error("{} and {} are of different sweeps: the {field} differs", paths[0].display(), paths[1].display())]
    ShardMismatch { paths: [PathBuf; 2], field: &'static str },
    #[error("{} and {} are both shard {shard}", paths[0].display(), paths[1].display())]
    DuplicateShard { paths: [PathBuf; 2], shard: Shard },
    #[error(
        "only {found_count} of the {shard_count} shards are given; missing: {}",
        join(missing, ", ")
    )]
    MissingShards { found_count: usize, shard_count: u64, missing: Vec<u64> },
    #[error(
        "{}: run its command again{}",
        join(shards, "; "),
        if *is_current_version { "" } else { ", with the version of Shoal that began it" }
    )]
    IncompleteShards { shards: Vec<IncompleteShard>, is_current_version: bool },
}

impl SweepError {
    /// Whether reading or writing failed. Every other error is invalid input.
    pub fn is_io(&self) -> bool {
        matches!(self, Self::Read { .. } | Self::Write(_))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("shard {shard} ({path}) lacks {missing_count} of its {run_count} runs")]
pub struct IncompleteShard {
    pub shard: Shard,
    pub path: PathBuf,
    pub missing_count: usize,
    pub run_count: usize,
}

fn format_settings(settings: &[String]) -> String {
    if settings.is_empty() { String::new() } else { format!("with {}: ", settings.join(" and ")) }
}

fn join(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
