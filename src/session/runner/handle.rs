//! The front end's side of a running session. No call here waits for a tick.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::shared::{Message, ResponseCallback, SessionUpdate, Shared};
use crate::session::action::Action;
use crate::session::error::SessionError;
use crate::session::executor::Executor;
use crate::session::lifecycle::CloseReason;
use crate::session::notice::Notice;
use crate::session::playback::Playback;
use crate::terrain::GeneratedHeightfield;

/// The handle of a running session. Clones refer to the same session.
#[derive(Clone)]
pub struct RunnerHandle {
    pub(super) shared: Arc<Shared>,
    pub(super) executor: Executor,
}

impl RunnerHandle {
    pub fn playback(&self) -> Playback {
        self.shared.lock().playback
    }

    pub fn update_playback(&self, update: impl FnOnce(&mut Playback)) {
        self.shared.notify(|state| update(&mut state.playback));
    }

    /// Also ends every [`Action::Step`] that was sent earlier.
    pub fn pause(&self) {
        self.shared.notify(|state| {
            state.playback.is_playing = false;
            state.enqueue(Message::CancelSteps);
        });
    }

    /// Heights that were made elsewhere, for the next action that needs them.
    pub fn offer(&self, pending_heightfield: GeneratedHeightfield) {
        self.shared.notify(|state| state.enqueue(Message::Offer(pending_heightfield)));
    }

    /// `callback` runs after the update that shows the result is published. Without one, the
    /// response becomes a notice. Later actions run between the ticks of a long [`Action::Step`].
    pub fn send_action(&self, action: Action, callback: Option<ResponseCallback>) {
        self.shared.notify(|state| {
            state.playback.is_playing &= !action.pauses_playback();
            state.enqueue(Message::Act(action, callback));
        });
    }

    /// Autosaves the world and stops the runner, without waiting for a step to finish or a sea to be
    /// built. If the result is an error the session goes on. The channel disconnects without a
    /// result if the runner has already stopped.
    pub fn close(&self, reason: CloseReason) -> Receiver<Result<(), SessionError>> {
        let (sender, receiver) = mpsc::channel();
        self.executor.set_cancelled(true);
        self.shared.notify(|state| state.enqueue(Message::Close(reason, sender)));
        receiver
    }

    /// The newest update and notice, each unless it was already taken.
    pub fn take_update(&self) -> (Option<SessionUpdate>, Option<Notice>) {
        let mut state = self.shared.lock();
        (state.update.take(), state.notice.take())
    }

    /// The duration so far of the ticks that are running, or zero.
    pub fn current_tick_elapsed(&self) -> Duration {
        self.shared.lock().ticks_started_at.map(|start| start.elapsed()).unwrap_or_default()
    }
}
