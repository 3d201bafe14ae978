//! The files beside a sweep's results. A running sweep holds an exclusive lock on its manifest.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::SweepError;
use super::manifest::{ManifestError, SweepManifest};
use crate::platform::atomic_file::{WriteError, sync_file};

// Each replaces the `.csv` of the results' path.
pub const SERIES_SUFFIX: &str = ".series.csv";
pub const MANIFEST_SUFFIX: &str = ".sweep.json";
pub const SCENARIO_SUFFIX: &str = ".sweep.toml";

const MAX_MANIFEST_BYTES: u64 = 64 << 20;

pub fn sidecar_path(results_path: &Path, suffix: &str) -> PathBuf {
    // Other extensions are kept, so that `a`, `a.CSV` and `a.csv` do not share a manifest.
    let mut path = if results_path.extension().is_some_and(|extension| extension == "csv") {
        results_path.with_extension("")
    } else {
        results_path.with_added_extension("out")
    };
    path.as_mut_os_string().push(suffix);
    path
}

pub fn is_sidecar(path: &Path) -> bool {
    let suffixes = [MANIFEST_SUFFIX, SCENARIO_SUFFIX, SERIES_SUFFIX];
    suffixes.iter().any(|suffix| path.to_string_lossy().ends_with(suffix))
}

/// The manifest of the sweep or shard that wrote `results_path`.
pub fn load_manifest(results_path: &Path) -> Result<SweepManifest, SweepError> {
    let bytes = read_unlocked_manifest(results_path)?.ok_or(ManifestError::NotFound);
    bytes.and_then(|bytes| SweepManifest::from_json(&bytes)).map_err(|source| {
        let manifest_path = sidecar_path(results_path, MANIFEST_SUFFIX);
        SweepError::NotSweepResults { path: results_path.into(), manifest_path, source }
    })
}

/// Fails if [`lock_manifest`] would reject the existing files. Writes nothing.
pub fn check_existing_files(
    results_path: &Path,
    manifest: &SweepManifest,
) -> Result<(), SweepError> {
    let stored_manifest = read_unlocked_manifest(results_path)?.unwrap_or_default();
    is_resumable(results_path, manifest, &stored_manifest).map(drop)
}

/// Locks the manifest, and writes it unless the sweep is being resumed.
pub fn lock_manifest(results_path: &Path, manifest: &SweepManifest) -> Result<File, SweepError> {
    check_existing_files(results_path, manifest)?;
    let path = sidecar_path(results_path, MANIFEST_SUFFIX);
    let wrap_error = |source| WriteError { path: path.clone(), source };
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let mut file = file.map_err(wrap_error)?;
    require_lock(file.try_lock(), results_path)?;
    // Checked again, since another process may have held the lock until just now.
    if !is_resumable(results_path, manifest, &read_manifest(&file, &path)?)? {
        let text = serde_json::to_string_pretty(manifest).expect("plain data") + "\n";
        let mut write_manifest = || {
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(text.as_bytes())?;
            sync_file(&file)
        };
        write_manifest().inspect_err(|_| drop(file.set_len(0))).map_err(wrap_error)?;
    }
    Ok(file)
}

/// `None` if `results_path` has no manifest. An error while a sweep has it locked.
fn read_unlocked_manifest(results_path: &Path) -> Result<Option<Vec<u8>>, SweepError> {
    let path = sidecar_path(results_path, MANIFEST_SUFFIX);
    if !path.exists() {
        return Ok(None);
    }
    let file =
        File::open(&path).map_err(|source| SweepError::Read { path: path.clone(), source })?;
    require_lock(file.try_lock_shared(), results_path)?;
    read_manifest(&file, &path).map(Some)
}

/// `file` must be the handle that holds the lock: where locks are mandatory, as on Windows and
/// SMB, no other handle can read a locked file, even in the same process.
fn read_manifest(file: &File, path: &Path) -> Result<Vec<u8>, SweepError> {
    let mut bytes = Vec::new();
    let result = file.take(MAX_MANIFEST_BYTES).read_to_end(&mut bytes);
    result.map(|_| bytes).map_err(|source| SweepError::Read { path: path.into(), source })
}

/// Accepts a file system that has no locks, as on some clusters.
fn require_lock(attempt: Result<(), TryLockError>, results_path: &Path) -> Result<(), SweepError> {
    match attempt {
        Err(TryLockError::WouldBlock) => Err(SweepError::Locked(results_path.into())),
        _ => Ok(()),
    }
}

/// Whether `results_path` holds rows of `manifest`. An error if writing there would overwrite
/// other data, or mix two sweeps. `stored_manifest` is empty if there is no manifest file.
fn is_resumable(
    results_path: &Path,
    manifest: &SweepManifest,
    stored_manifest: &[u8],
) -> Result<bool, SweepError> {
    if results_path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(SweepError::NotRegularFile(results_path.into()));
    }
    let has_contents = |path: &PathBuf| fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0);
    let csv_paths = [results_path.to_owned(), sidecar_path(results_path, SERIES_SUFFIX)];
    match (SweepManifest::from_json(stored_manifest), csv_paths.into_iter().find(has_contents)) {
        (Ok(stored), Some(_)) if !stored.is_current_version() && manifest.is_current_version() => {
            Err(SweepError::VersionMismatch(results_path.into()))
        }
        (Ok(stored), Some(path)) => match stored.first_mismatch(manifest) {
            Some(field) => Err(SweepError::ManifestMismatch { path, field }),
            None => Ok(true),
        },
        (Ok(_), None) => Ok(false),
        (Err(_), csv_path) => {
            let sidecars =
                [SCENARIO_SUFFIX, MANIFEST_SUFFIX].map(|suffix| sidecar_path(results_path, suffix));
            let foreign_path = csv_path.or_else(|| sidecars.into_iter().find(has_contents));
            foreign_path.map_or(Ok(false), |path| Err(SweepError::ForeignFile(path)))
        }
    }
}
