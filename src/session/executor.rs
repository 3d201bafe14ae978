//! Where a session's long jobs run, such as building a sea of millions or writing an autosave.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("the action was cancelled by a request to quit")]
    Cancelled,
    #[error("a job's thread panicked or could not be started")]
    Failed,
}

/// By default, jobs run on the calling thread. Clones share one cancellation flag.
#[derive(Clone, Default)]
pub struct Executor {
    uses_threads: bool,
    is_cancelled: Arc<AtomicBool>,
}

impl Executor {
    pub fn threaded() -> Self {
        Self { uses_threads: true, ..Self::default() }
    }

    pub fn set_cancelled(&self, is_cancelled: bool) {
        self.is_cancelled.store(is_cancelled, Ordering::Relaxed);
    }

    /// Starts `job`. The channel disconnects without a result if its thread fails.
    pub fn spawn_job<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        let run = move || drop(sender.send(job()));
        if self.uses_threads {
            let _ = thread::Builder::new().spawn(run);
        } else {
            run();
        }
        receiver
    }

    /// Waits for `job`. If it is cancelled first it is abandoned, so it must have no side effects.
    pub fn run_job<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        if !self.uses_threads {
            return Ok(job());
        }
        let receiver = self.spawn_job(job);
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => return Err(JobError::Failed),
                Err(RecvTimeoutError::Timeout) if self.is_cancelled.load(Ordering::Relaxed) => {
                    return Err(JobError::Cancelled);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}
