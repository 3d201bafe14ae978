//! Bevy logs every removed component until `World::clear_trackers` is called, which an `App` does
//! once per update. A world that no `App` updates would keep about 100 bytes for each death.

use bevy::ecs::prelude::*;

/// Present once an `App` has updated this world, and so clears the log itself.
#[derive(Resource, Default)]
struct UpdatedByApp;

pub fn mark_updated_by_app(world: &mut World) {
    world.init_resource::<UpdatedByApp>();
}

/// Each entry survives one call, so a system in the next tick can still read it.
pub fn clear_removal_log(world: &mut World) {
    if !world.contains_resource::<UpdatedByApp>() {
        world.clear_trackers();
    }
}
