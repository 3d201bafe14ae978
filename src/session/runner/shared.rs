//! What a runner's handle and its runner exchange.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::clock::Instant;
use crate::session::action::Action;
use crate::session::error::SessionError;
use crate::session::lesson::LessonProgress;
use crate::session::lifecycle::CloseReason;
use crate::session::notice::Notice;
use crate::session::playback::Playback;
use crate::session::time_series::TimeSeries;
use crate::sim::RenderState;
use crate::terrain::GeneratedHeightfield;

#[derive(Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ActionError {
    /// Nothing was changed.
    #[error("{0}")]
    Rejected(String),
    #[error("the step was interrupted after {completed_ticks} of {requested_ticks} ticks")]
    Interrupted { completed_ticks: u64, requested_ticks: u64 },
}

/// The text to show for an action, which may be empty.
pub type Response = Result<String, ActionError>;
pub type ResponseCallback = Box<dyn FnOnce(Response) + Send + Sync>;

/// The state of a session, as a window draws it.
#[derive(Clone)]
pub struct SessionUpdate {
    /// How many times the sea has been replaced by a new one.
    pub run: u64,
    pub name: String,
    pub frame: Arc<RenderState>,
    pub history: Arc<TimeSeries>,
    pub checkpoint_ticks: Vec<u64>,
    /// The index in `checkpoint_ticks` that the sea is rewound to.
    pub rewind_index: Option<usize>,
    pub can_undo_and_redo: [bool; 2],
    pub lesson: Option<LessonProgress>,
    /// Why edits that are in no file could not be autosaved.
    pub autosave_error: Option<String>,
    /// Whether an [`Action::Step`] has ticks left to run.
    pub is_stepping: bool,
    /// The wall time of a tick, averaged over the last few.
    pub tick_time: Duration,
    /// The wall time that copying the frame took.
    pub frame_time: Duration,
    /// The span of wall time over which the frame's tick is shown.
    pub(super) shown_from: Instant,
    pub(super) shown_for: Duration,
}

impl SessionUpdate {
    /// How much of the frame's tick should have been shown by now, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let elapsed = self.shown_from.elapsed();
        if elapsed < self.shown_for { elapsed.div_duration_f32(self.shown_for) } else { 1.0 }
    }
}

pub enum Message {
    Act(Action, Option<ResponseCallback>),
    Offer(GeneratedHeightfield),
    CancelSteps,
    Close(CloseReason, Sender<Result<(), SessionError>>),
}

pub struct State {
    pub playback: Playback,
    pub update: Option<SessionUpdate>,
    pub notice: Option<Notice>,
    pub ticks_started_at: Option<Instant>,
    /// Whether the handle has changed anything since the runner last looked.
    pub has_input: bool,
    /// `None` once the runner has stopped.
    pub messages: Option<Vec<Message>>,
}

impl State {
    /// Drops `message`, and with it any callback, if the runner has stopped.
    pub fn enqueue(&mut self, message: Message) {
        if let Some(messages) = &mut self.messages {
            messages.push(message);
        }
    }
}

pub struct Shared {
    state: Mutex<State>,
    input_signal: Condvar,
}

impl Default for Shared {
    fn default() -> Self {
        let state = State {
            playback: Playback::PAUSED,
            update: None,
            notice: None,
            ticks_started_at: None,
            has_input: false,
            messages: Some(Vec::new()),
        };
        Self { state: Mutex::new(state), input_signal: Condvar::new() }
    }
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state and wakes the runner.
    pub fn notify(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        state.has_input = true;
        self.input_signal.notify_one();
    }

    pub fn wait_for_input(&self, timeout: Duration) {
        drop(self.input_signal.wait_timeout_while(self.lock(), timeout, |state| !state.has_input));
    }

    /// Takes the messages together with the playback, so that no tick overtakes a message that was
    /// sent before playback started.
    pub fn take_input(&self) -> (Vec<Message>, Playback) {
        let mut state = self.lock();
        state.has_input = false;
        (state.messages.as_mut().map(std::mem::take).unwrap_or_default(), state.playback)
    }
}
