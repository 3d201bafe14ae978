//! The group of all built-in plugins, and the plugin that puts it into another app.

use std::sync::Arc;

use bevy::app::{App, First, FixedUpdate, Plugin, PluginGroup, PluginGroupBuilder};
use bevy::ecs::prelude::*;
use bevy::time::{Fixed, Time};

use super::components::ActiveScenario;
use super::ecology::{
    ageing_plugin, alarm_plugin, bleaching_plugin, bond_plugin, courtship_plugin, detritus_plugin,
    dispersal_plugin, energy_plugin, fecundity_plugin, fishing_plugin, grazing_plugin,
    growth_plugin, hunting_plugin, inheritance_plugin, lineage_plugin, mating_plugin,
    metabolism_plugin, photosynthesis_plugin, plankton_plugin, predation_plugin, pursuit_plugin,
    riding_plugin, scavenging_plugin, steering_weights_plugin, symbiosis_plugin, timers_plugin,
};
use super::editing::{apply_due_events, editing_plugin, event_changes_plugin, timed_events_plugin};
use super::environment::Basin;
use super::flocking::flocking_plugin;
use super::inspection::{events_plugin, selection_plugin};
use super::lifecycle::{
    lifecycle_plugin, mark_updated_by_app, resolve_start_positions, spawn_initial_population,
};
use super::movement::{
    crawling_plugin, depth_range_plugin, light_seeking_plugin, swimming_plugin, turning_plugin,
};
use super::parallel::SimdLevel;
use super::schedule::{Clock, TICKS_PER_SECOND, Tick, schedule_plugin};
use super::spatial::spatial_plugin;
use crate::scenario::{Scenario, Terrain, ValidationError};

/// Initializers run in this order, so a plugin follows those whose components its own reads.
struct SimulationPlugins;

impl PluginGroup for SimulationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(schedule_plugin)
            .add(lifecycle_plugin)
            .add(spatial_plugin)
            .add(flocking_plugin)
            .add(swimming_plugin)
            .add(crawling_plugin)
            .add(depth_range_plugin)
            .add(turning_plugin)
            .add(light_seeking_plugin)
            .add(inheritance_plugin)
            .add(lineage_plugin)
            .add(ageing_plugin)
            .add(growth_plugin)
            .add(energy_plugin)
            .add(metabolism_plugin)
            .add(bleaching_plugin)
            .add(photosynthesis_plugin)
            .add(bond_plugin)
            .add(symbiosis_plugin)
            .add(riding_plugin)
            .add(plankton_plugin)
            .add(grazing_plugin)
            .add(detritus_plugin)
            .add(scavenging_plugin)
            .add(hunting_plugin)
            .add(predation_plugin)
            .add(courtship_plugin)
            .add(mating_plugin)
            .add(fecundity_plugin)
            .add(dispersal_plugin)
            .add(timers_plugin)
            .add(pursuit_plugin)
            .add(alarm_plugin)
            .add(steering_weights_plugin)
            .add(fishing_plugin)
            .add(editing_plugin)
            .add(timed_events_plugin)
            .add(event_changes_plugin)
            .add(events_plugin)
            .add(selection_plugin)
    }
}

/// Adds the simulation of a valid `scenario` to `app`, with no animals.
pub fn add_simulation(app: &mut App, scenario: Arc<Scenario>, basin: Basin, ticks: u64) {
    app.insert_resource(ActiveScenario(scenario))
        .insert_resource(basin)
        .insert_resource(Clock(ticks))
        .init_resource::<SimdLevel>()
        .add_plugins(SimulationPlugins);
}

/// Checks that `scenario` is valid and has water for its animals, without placing them.
pub fn check_can_start(scenario: &Scenario) -> Result<(), ValidationError> {
    scenario.validate()?;
    scenario.check_event_settings()?;
    let reaches_surface = |terrain: &Terrain| {
        terrain.relief_in(&scenario.world) + 2.0 * Basin::MIN_GROUND_CLEARANCE
            >= 0.999 * scenario.world.size[1]
    };
    if scenario.terrain.as_ref().is_some_and(reaches_surface) {
        resolve_start_positions(&Basin::new(scenario, None), scenario)?;
    }
    Ok(())
}

/// Puts a scenario's animals into an app's own world, and runs a [`Tick`] in each `FixedUpdate`,
/// which it sets to 30 a second. An app with no clock calls `run_schedule(Tick)` itself.
///
/// ```
/// use bevy::prelude::*;
/// use shoal::scenario::presets;
/// use shoal::sim::{Census, Position, SeaPlugin, Tick};
///
/// let scenario = presets::source("predation").unwrap().parse().unwrap();
/// let mut app = App::new();
/// let world = app.add_plugins(SeaPlugin::new(scenario).unwrap()).world_mut();
/// world.run_schedule(Tick);
/// let animals = world.query::<&Position>().iter(world).count();
/// assert_eq!(animals as u64, world.resource::<Census>().alive());
/// ```
pub struct SeaPlugin(Arc<Scenario>);

impl SeaPlugin {
    pub fn new(scenario: Scenario) -> Result<Self, ValidationError> {
        check_can_start(&scenario).map(|()| Self(Arc::new(scenario)))
    }
}

impl Plugin for SeaPlugin {
    fn build(&self, app: &mut App) {
        add_simulation(app, self.0.clone(), Basin::new(&self.0, None), 0);
        spawn_initial_population(app.world_mut(), &self.0).expect("`new` has checked the scenario");
        apply_due_events(app.world_mut());
        app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
            .add_systems(First, mark_updated_by_app.run_if(run_once))
            .add_systems(FixedUpdate, |world: &mut World| world.run_schedule(Tick));
    }
}
