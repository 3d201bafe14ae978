//! Takes the session's latest update at the start of each frame.

use bevy::prelude::*;

use super::notifications::Notifications;
use super::quit::QuitState;
use super::session::{FrameClock, LatestUpdate, SessionRunner};

pub fn receive_updates(
    runner: Res<SessionRunner>,
    mut latest: ResMut<LatestUpdate>,
    mut clock: ResMut<FrameClock>,
    mut notifications: ResMut<Notifications>,
    mut quit_state: ResMut<QuitState>,
) {
    let (update, notice) = runner.take_update();
    if let Some(update) = update {
        notifications
            .take_if(|notice| update.run != latest.run || !notice.applies_to(&update.frame));
        let is_error_resolved = update.autosave_error.is_none() && latest.autosave_error.is_some();
        if is_error_resolved && quit_state.is_blocked() {
            *quit_state = QuitState::NotRequested;
        }
        latest.0 = update;
    }
    if let Some(notice) = notice.filter(|notice| notice.applies_to(&latest.frame)) {
        notifications.show_notice(notice);
    }
    clock.advance_to(&latest);
}
