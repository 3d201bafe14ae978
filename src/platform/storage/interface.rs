//! What autosave and the preferences need from a target: a file system, or a browser's storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use crate::platform::atomic_file::WriteError;
use crate::platform::clock::SystemTime;

pub struct StoredFile {
    pub path: PathBuf,
    pub modified_at: SystemTime,
}

/// Dropping it, or the end of the process, turns its lock from `Held` to `Abandoned`.
pub type LockGuard = Box<dyn Any + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockState {
    Held,
    /// Nobody holds it, and it has not been removed.
    Abandoned,
    Absent,
}

/// Paths are keys, and a directory exists as soon as a file in it does.
pub trait Storage: Send + Sync {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// Replaces the file whole, or leaves it as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), WriteError>;

    /// Removes a file or a lock.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// In any order. Empty if `directory` cannot be read.
    fn list_files(&self, directory: &Path) -> Vec<StoredFile>;

    fn acquire_lock(&self, path: &Path) -> Result<LockGuard, WriteError>;

    fn get_lock_state(&self, path: &Path) -> LockState;
}
