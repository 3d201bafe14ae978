//! The record of the keys that events have changed. A restart, a link and a saved scenario leave
//! those changes out, since the same events will make them again.

use bevy::app::App;
use bevy::ecs::prelude::*;

use crate::scenario::{Edit, Scenario, Setting};
use crate::sim::components::ActiveScenario;
use crate::sim::lifecycle::{InvalidValue, MechanismAppExt, SavedResource, ScenarioChange};

/// The state of one key before and after an event.
struct KeyChange {
    before: Setting,
    after: Setting,
}

/// In the order in which they were made.
#[derive(Resource, Default)]
pub struct EventChanges(Vec<KeyChange>);

impl EventChanges {
    pub fn record(&mut self, settings: &[Setting], before: &Scenario, after: &Scenario) {
        for setting in settings {
            let before = before.capture_setting(&setting.key);
            let after = after.capture_setting(&before.key);
            self.0.extend((before != after).then_some(KeyChange { before, after }));
        }
    }
}

impl SavedResource for EventChanges {
    const TAG: &'static str = "event_changes";
    /// For each change, the key and the value as TOML, before and after.
    type Saved = Vec<[(String, Option<String>); 2]>;

    fn save(&self) -> Option<Self::Saved> {
        let save_setting = |setting: &Setting| {
            (setting.key.clone(), setting.value.as_ref().map(ToString::to_string))
        };
        let changes = self.0.iter().map(|change| [&change.before, &change.after].map(save_setting));
        (!self.0.is_empty()).then(|| changes.collect())
    }

    fn restore(&mut self, saved: Option<Self::Saved>) -> Result<(), InvalidValue> {
        for change in saved.unwrap_or_default() {
            let [before, after] = change.map(|(key, value)| Setting {
                key,
                value: value.as_deref().map(Setting::parse_value),
            });
            // No event names a file, so a world that does was not written by this program.
            if !before.names_file() {
                self.0.push(KeyChange { before, after });
            }
        }
        Ok(())
    }
}

pub fn event_changes_plugin(app: &mut App) {
    app.init_resource::<EventChanges>()
        .save_resource::<EventChanges>()
        .add_scenario_hook(rename_species);
}

fn rename_species(world: &mut World, change: &ScenarioChange) {
    let find_new_name = |name: &str| {
        let id = change.new_species_ids[change.before.species.get_index_of(name)?]?;
        Some(change.after.species.get_index(id.index())?.0.clone())
    };
    for KeyChange { before, after } in &mut world.resource_mut::<EventChanges>().0 {
        for setting in [before, after] {
            setting.map_species(|name| find_new_name(name).unwrap_or_else(|| name.to_owned()));
        }
    }
}

/// The active scenario without the changes that its events have made. A key that has been edited
/// since an event set it keeps that edit.
pub fn revert_event_changes(world: &World) -> Scenario {
    let mut scenario = Scenario::clone(world.resource::<ActiveScenario>());
    let mut pending = Vec::new();
    for KeyChange { before, after } in world.resource::<EventChanges>().0.iter().rev() {
        if scenario.capture_setting(&after.key) == *after {
            // The keys of one event may be valid only together.
            pending.push(before.clone());
            if let Ok(reverted) = scenario.apply_edit(&Edit::Set(pending.clone())) {
                (scenario, pending) = (reverted, Vec::new());
            }
        }
    }
    scenario
}
