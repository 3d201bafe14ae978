//! Quitting waits for the autosave, and is blocked if edits would be lost.

use std::sync::mpsc::{Receiver, TryRecvError};

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::actions::Actions;
use crate::session::{CloseReason, RunnerHandle, SessionError};

#[derive(Resource, Default)]
pub enum QuitState {
    #[default]
    NotRequested,
    Saving(SyncCell<Receiver<Result<(), SessionError>>>),
    /// The autosave failed, for the reason in the update's `autosave_error`.
    Blocked,
}

impl QuitState {
    pub fn is_blocked(&self) -> bool {
        matches!(self, Self::Blocked)
    }

    /// Does nothing if the session is already closing.
    pub(super) fn close_session(&mut self, runner: &RunnerHandle) {
        if !matches!(self, Self::Saving(_)) {
            *self = Self::Saving(SyncCell::new(runner.close(CloseReason::Requested)));
        }
    }
}

pub fn request_quit_on_close(
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut actions: Actions,
) {
    if close_requests.read().count() > 0 {
        actions.request_quit();
    }
}

pub fn exit_when_saved(mut quit_state: ResMut<QuitState>, mut exit: MessageWriter<AppExit>) {
    let QuitState::Saving(receiver) = &mut *quit_state else { return };
    match receiver.get().try_recv() {
        Err(TryRecvError::Empty) => {}
        Ok(Err(_)) => *quit_state = QuitState::Blocked,
        Ok(Ok(())) | Err(TryRecvError::Disconnected) => drop(exit.write(AppExit::Success)),
    }
}
