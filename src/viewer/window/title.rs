//! The window's title, which summarizes the session for the task bar and for screen readers.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use crate::viewer::schedule::ViewerSystems;
use crate::viewer::state::SessionView;

const UPDATE_INTERVAL: Duration = Duration::from_millis(250);

/// Text that another plugin appends to the title.
#[derive(Resource, Default)]
pub struct TitleSuffix(pub String);

pub fn plugin(app: &mut App) {
    app.init_resource::<TitleSuffix>().add_systems(
        PreUpdate,
        update_title.run_if(on_real_timer(UPDATE_INTERVAL)).after(ViewerSystems::ReceiveUpdates),
    );
}

fn update_title(mut window: Single<&mut Window>, session: SessionView, suffix: Res<TitleSuffix>) {
    let playback = if session.is_playing() { "" } else { " (paused)" };
    let alive_count = session.frame().census.alive();
    let title = format!("Shoal: {}, {alive_count} alive{playback}{}", session.name(), suffix.0);
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(title);
}
