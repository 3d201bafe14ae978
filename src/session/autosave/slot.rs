//! The files in the store that one open world overwrites.

use std::path::PathBuf;
use std::sync::Arc;

use super::store::{AutosaveStore, Summary};
use crate::platform::atomic_file::WriteError;
use crate::platform::clock::SystemTime;
use crate::platform::storage::LockGuard;
use crate::session::checkpoints::Checkpoint;
use crate::session::lesson::LessonRun;
use crate::session::time_series::TimeSeries;
use crate::session::world_file;

/// A copy of a session's world, which another thread can write.
pub struct WorldCopy {
    pub name: String,
    pub is_edited: bool,
    pub history: Arc<TimeSeries>,
    pub lesson_run: Option<LessonRun>,
    pub present: Checkpoint,
    /// The latest state, if `present` is a rewound one.
    pub future: Option<Checkpoint>,
}

pub struct Slot {
    store: AutosaveStore,
    id: u64,
    lock: Option<LockGuard>,
    world_paths: Vec<PathBuf>,
}

impl Slot {
    /// Creates no file until the first `write`.
    pub fn new(store: AutosaveStore) -> Self {
        let id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self { store, id, lock: None, world_paths: Vec::new() }
    }

    /// Replaces the slot's contents. Each earlier file stays until its successor is complete.
    pub fn write(&mut self, world: &WorldCopy) -> Result<(), WriteError> {
        if self.lock.is_none() {
            let lock = self.store.storage.acquire_lock(&self.store.lock_path(self.id));
            self.lock = Some(lock?);
        }
        let mut written_paths = Vec::new();
        if let Some(future) = &world.future {
            written_paths.push(self.write_checkpoint(world, future, false)?);
        }
        written_paths.push(self.write_checkpoint(world, &world.present, world.future.is_some())?);
        self.retain_files(written_paths);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.retain_files(Vec::new());
    }

    /// Marks the slot as closed normally, so that the next start does not offer it.
    pub fn release(&mut self) {
        if self.lock.take().is_some() {
            let _ = self.store.storage.remove(&self.store.lock_path(self.id));
            self.store.prune_watched();
        }
    }

    fn write_checkpoint(
        &mut self,
        world: &WorldCopy,
        checkpoint: &Checkpoint,
        is_rewound: bool,
    ) -> Result<PathBuf, WriteError> {
        let mut history = TimeSeries::clone(&world.history);
        history.truncate_to(&checkpoint.cursor);
        let summary = Summary {
            name: world.name.clone(),
            tick: checkpoint.cursor.tick,
            alive_count: checkpoint.alive_count,
            last_change: history.annotations().last().map(|mark| mark.caption.clone()),
            is_rewound,
        };
        let path = self.store.world_path(self.id, world.is_edited, &summary);
        let bytes = world_file::encode(
            &world.name,
            &checkpoint.snapshot,
            &history,
            world.lesson_run.as_ref(),
        );
        self.store.storage.write(&path, &bytes)?;
        self.world_paths.push(path.clone());
        // The world opens without its summary.
        let json = serde_json::to_vec(&summary).unwrap_or_default();
        let _ = self.store.storage.write(&self.store.summary_path(&path), &json);
        Ok(path)
    }

    fn retain_files(&mut self, retained_paths: Vec<PathBuf>) {
        for path in std::mem::replace(&mut self.world_paths, retained_paths) {
            if !self.world_paths.contains(&path) {
                let _ = self.store.remove_world(&path);
            }
        }
    }
}
