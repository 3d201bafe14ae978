//! Exchanges terrain and display lists with the board, once a frame.

use std::mem;

use bevy::prelude::*;

use super::state::{FpgaState, capture_after_swap, capture_vga_frame};
use crate::fpga::client::{DisplayList, JobHandle, validate_levels};
use crate::viewer::{
    HeldActions, Notifications, Preferences, SessionRunner, SessionView, TitleSuffix,
};

/// Releases each held action once the FPGA has generated the terrain that it requires.
pub fn supply_terrain(
    mut fpga: ResMut<FpgaState>,
    mut held_actions: ResMut<HeldActions>,
    mut notifications: ResMut<Notifications>,
    runner: Res<SessionRunner>,
    session: SessionView,
) {
    if let Some(comparison) = fpga.terrain_job.as_mut().and_then(JobHandle::try_take) {
        (fpga.comparison, fpga.terrain_job) = (Some(comparison), None);
    }
    // A file or a lesson changes the terrain inside the session, so the FPGA generates it afterwards.
    let scenario = session.scenario();
    if (session.is_new_run() || session.update().lesson.is_some())
        && let Some(params) = scenario.generator_params()
        && held_actions.oldest().is_none()
        && fpga.terrain_job.is_none()
        && !fpga.has_failed()
        && validate_levels(params.levels).is_ok()
        && !fpga.comparison.as_ref().is_some_and(|last| last.fpga.matches(params, scenario.seed))
    {
        fpga.request_terrain(params, scenario.seed);
    }
    while let Some(action) = held_actions.oldest() {
        let required_terrain = action.required_terrain(scenario).filter(|_| !fpga.has_failed());
        let terrain = match (required_terrain, &fpga.comparison) {
            (None, _) => None,
            (Some((params, seed)), Some(last)) if last.fpga.matches(params, seed) => {
                Some(last.fpga.clone())
            }
            (Some((params, _)), _) if let Err(error) = validate_levels(params.levels) => {
                notifications.show_text(format!("The CPU makes this seabed: {error}"));
                None
            }
            (Some((params, seed)), _) => {
                if fpga.terrain_job.is_none() {
                    fpga.request_terrain(params, seed);
                }
                return;
            }
        };
        held_actions.release_oldest(&runner, terrain);
    }
}

/// Sends the newest display list whenever the link is idle, and drops those in between.
pub fn stream_display(
    mut fpga: ResMut<FpgaState>,
    session: SessionView,
    preferences: Res<Preferences>,
) {
    let is_idle = fpga.link.is_idle();
    if let Some(vga_frame) = fpga.capture_job.as_mut().and_then(JobHandle::try_take) {
        fpga.vga_frame = vga_frame;
    }
    if !is_idle {
        return;
    }
    let volume = if session.is_playing() { preferences.effective_volume() } else { 0.0 };
    let display_list =
        DisplayList::new(session.update().frame.clone(), session.tick_time(), volume);
    if fpga.last_sent.as_ref() != Some(&display_list) {
        (fpga.last_sent, fpga.is_last_sent_captured) = (Some(display_list.clone()), false);
        fpga.sent_count += 1;
        // This captures the previous display list. Waiting for the swap would halve the rate.
        fpga.capture_job = Some(fpga.link.submit(move |board| {
            board.draw(&display_list)?;
            capture_vga_frame(board)
        }));
    } else if !mem::replace(&mut fpga.is_last_sent_captured, true) {
        fpga.capture_job = Some(fpga.link.submit(capture_after_swap));
    }
}

pub fn report_link_error(
    mut fpga: ResMut<FpgaState>,
    mut notifications: ResMut<Notifications>,
    mut title_suffix: ResMut<TitleSuffix>,
) {
    if let Some(error) = fpga.link.error().filter(|_| !fpga.has_reported_error) {
        notifications.show_text(format!("Shoal {error}. The sea goes on without it."));
        fpga.has_reported_error = true;
    }
    if fpga.has_reported_error { ", FPGA lost" } else { "" }.clone_into(&mut title_suffix.0);
}
