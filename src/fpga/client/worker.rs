use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use super::board::Board;
use super::target::Target;
use crate::fpga::protocol::messages::KEEPALIVE_INTERVAL;

type Job = Box<dyn FnOnce(&mut Board) -> io::Result<()> + Send>;

/// Why a [`BoardWorker`] stopped. Every job that was waiting gets a clone.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error("cannot reach {target}: {source}")]
    Connect { target: Target, source: Arc<io::Error> },
    #[error("lost the link to {target}: {source}")]
    Lost { target: Target, source: Arc<io::Error> },
}

#[derive(Default)]
struct SharedState {
    unfinished_job_count: AtomicUsize,
    error: OnceLock<LinkError>,
}

/// A board on its own thread, so that no caller blocks on it. It stops at the first error.
pub struct BoardWorker {
    jobs: Sender<Job>,
    state: Arc<SharedState>,
}

impl BoardWorker {
    /// Starts to connect. Jobs are queued until that is done.
    pub fn open(target: Target) -> Self {
        let (jobs, queue) = mpsc::channel();
        let state = Arc::<SharedState>::default();
        let worker = Self { jobs, state: state.clone() };
        thread::spawn(move || {
            let error = match Board::connect(&target) {
                Err(error) => LinkError::Connect { target, source: error.into() },
                Ok(mut board) => match run_jobs(&mut board, &queue, &state) {
                    Err(error) => LinkError::Lost { target, source: error.into() },
                    Ok(()) => return,
                },
            };
            let _ = state.error.set(error);
        });
        worker
    }

    /// Appends `job` to the queue.
    pub fn submit<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Board) -> io::Result<T> + Send + 'static,
    ) -> JobHandle<T> {
        let (sender, receiver) = mpsc::channel();
        self.state.unfinished_job_count.fetch_add(1, Ordering::Relaxed);
        // A job that fails, or never runs, drops `sender`, which wakes its `JobHandle`.
        let job: Job = Box::new(move |board| job(board).map(|output| drop(sender.send(output))));
        let _ = self.jobs.send(job);
        JobHandle { receiver: Mutex::new(receiver), state: self.state.clone() }
    }

    /// Whether a job would start at once.
    pub fn is_idle(&self) -> bool {
        self.error().is_none() && self.state.unfinished_job_count.load(Ordering::Relaxed) == 0
    }

    pub fn error(&self) -> Option<&LinkError> {
        self.state.error.get()
    }
}

fn run_jobs(board: &mut Board, queue: &Receiver<Job>, state: &SharedState) -> io::Result<()> {
    loop {
        match queue.recv_timeout(KEEPALIVE_INTERVAL) {
            Ok(job) => {
                job(board)?;
                state.unfinished_job_count.fetch_sub(1, Ordering::Relaxed);
            }
            Err(RecvTimeoutError::Timeout) => board.ping()?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// The future output of a job.
pub struct JobHandle<T> {
    /// The mutex makes this `Sync`, for a Bevy resource. It is never locked.
    receiver: Mutex<Receiver<T>>,
    state: Arc<SharedState>,
}

impl<T> JobHandle<T> {
    /// `None` until the job has finished, and forever if the worker stopped first.
    pub fn try_take(&mut self) -> Option<T> {
        self.receiver.get_mut().unwrap_or_else(PoisonError::into_inner).try_recv().ok()
    }

    /// Blocks until the job has finished, or the worker has stopped.
    pub fn wait(self) -> Result<T, LinkError> {
        let receiver = self.receiver.into_inner().unwrap_or_else(PoisonError::into_inner);
        receiver.recv().map_err(|_| self.state.error.wait().clone())
    }
}
