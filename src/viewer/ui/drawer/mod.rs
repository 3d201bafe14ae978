//! The panel on the right, which shows one tab at a time. Each tab is a system.

mod charts;
mod diamond_square; // the generator, one step at a time
mod food_web;
mod food_web_graph;
mod forces; // climate, fisheries, reserves and events
mod form; // a control for each key of a table
mod lessons;
mod tabs;
mod terrain;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use tabs::is_selected;

use crate::viewer::state::Tab;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        lessons::select_tab_for_new_lesson,
        terrain::disable_hidden_tools,
        charts::draw_charts_tab.run_if(is_selected(Tab::Charts)),
        food_web::draw_food_web_tab.run_if(is_selected(Tab::FoodWeb)),
        terrain::draw_terrain_tab.run_if(is_selected(Tab::Terrain)),
        lessons::draw_lessons_tab.run_if(is_selected(Tab::Lessons)),
    )
        .chain()
}
