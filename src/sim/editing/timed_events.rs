//! A scenario's `[[events]]`. Each is applied when the clock reaches its time, exactly as the same
//! command would be between those two ticks.

use bevy::app::App;
use bevy::ecs::prelude::*;

use super::command::Command;
use super::event_changes::EventChanges;
use crate::scenario::{Setting, TimedEvent};
use crate::sim::components::ActiveScenario;
use crate::sim::schedule::{Clock, TICKS_PER_SECOND, Tick, TickSet};

/// An event that has been applied, or rejected.
#[derive(Clone, Debug)]
pub struct EventRecord {
    pub tick: u64,
    pub command: String,
    /// Its changes to the scenario, or the message that says why it changed nothing.
    pub result: Result<Vec<Setting>, String>,
}

/// The records that no caller has taken yet. The tick never reads them.
#[derive(Resource, Default)]
pub struct EventLog(pub Vec<EventRecord>);

pub fn timed_events_plugin(app: &mut App) {
    let has_events = |scenario: Res<ActiveScenario>| !scenario.events.is_empty();
    let system = apply_due_events.in_set(TickSet::ApplyEvents);
    app.init_resource::<EventLog>().add_systems(Tick, system.run_if(has_events));
}

/// The first tick at or after the event's time.
fn compute_due_tick(event: &TimedEvent) -> u64 {
    // The margin removes the representation error of a decimal such as 0.1.
    (event.time * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u64
}

/// Applies the events of the present tick, in order of time and then of the file.
pub fn apply_due_events(world: &mut World) {
    let (scenario, tick) =
        (world.resource::<ActiveScenario>().0.clone(), world.resource::<Clock>().0);
    let mut events =
        Vec::from_iter(scenario.events.iter().filter(|event| compute_due_tick(event) == tick));
    events.sort_by(|first, second| first.time.total_cmp(&second.time));
    for event in events {
        let result = apply_event(world, event).map_err(|error| {
            format!("the event `{}` at {} s changed nothing: {error}", event.command, event.time)
        });
        world.resource_mut::<EventLog>().0.push(EventRecord {
            tick,
            command: event.command.clone(),
            result,
        });
    }
}

fn apply_event(
    world: &mut World,
    event: &TimedEvent,
) -> Result<Vec<Setting>, Box<dyn std::error::Error>> {
    let command = event.parse_command()?;
    let (settings, before) = (command.to_settings(), world.resource::<ActiveScenario>().0.clone());
    Command::from(command).apply(world)?;
    let after = world.resource::<ActiveScenario>().0.clone();
    world.resource_mut::<EventChanges>().record(&settings, &before, &after);
    Ok(settings)
}
