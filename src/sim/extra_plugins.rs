use std::sync::Arc;

use bevy::app::{App, Plugin};

type AddPlugin = dyn Fn(&mut App) + Send + Sync;

/// Other crates' plugins for a `Sea`. They can be added repeatedly, because a rewind builds a new
/// sea.
#[derive(Clone, Default)]
pub struct ExtraPlugins(Vec<Arc<AddPlugin>>);

impl ExtraPlugins {
    /// Appends `plugin`. Of the schedules that it uses, a sea runs only `Tick`.
    pub fn with(mut self, plugin: impl Plugin + Clone) -> Self {
        self.0.push(Arc::new(move |app| {
            app.add_plugins(plugin.clone());
        }));
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add_to(&self, app: &mut App) {
        self.0.iter().for_each(|add_plugin| add_plugin(app));
    }
}
