use std::sync::Arc;

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::ecs::system::ScheduleSystem;
use serde_json::Value;

use super::components::{ActiveScenario, Census};
use super::ecology::{
    EnergyBudget, SpeciesEnergy, compute_energy_budget, compute_species_energy, sum_plankton,
};
use super::editing::{
    Command, CommandError, EventLog, EventRecord, PendingHeightfield, apply_due_events,
    revert_event_changes,
};
use super::environment::Basin;
use super::extra_plugins::ExtraPlugins;
use super::inspection::{
    AnimalState, FoodShortage, GeneStatistics, HabitatWarning, RenderState, SpeciesStatistics,
    capture_render_state, check_carrying_capacity, check_habitats, compute_gene_statistics,
    compute_statistics, list_animals, select_animal, summarize_as_json,
};
use super::lifecycle::{clear_removal_log, spawn_initial_population};
use super::parallel::{Machine, ThreadPool};
use super::persistence::{
    DecodedSnapshot, RestoreError, Snapshot, compute_state_hash, take_snapshot,
};
use super::plugin::{add_simulation, check_can_start};
use super::schedule::{Clock, Tick};
use crate::scenario::{Scenario, ValidationError};
use crate::terrain::GeneratedHeightfield;

/// A running scenario: the simulation's plugins in a headless app.
///
/// It keeps that app's world and its [`Tick`] schedule, and not the `App`, which is not `Send`.
pub struct Sea {
    world: World,
    schedule: Schedule,
    thread_pool: ThreadPool,
    extra_plugins: ExtraPlugins,
    /// Whether another crate has added systems, which may read `RemovedComponents`.
    has_custom_systems: bool,
}

impl Sea {
    /// Starts a scenario on every core, with the widest vector instructions that they have.
    pub fn new(scenario: &Scenario) -> Result<Self, ValidationError> {
        Self::with_machine(Machine::default(), scenario)
    }

    /// Starts a scenario. `machine` changes only the speed, never the result.
    pub fn with_machine(machine: Machine, scenario: &Scenario) -> Result<Self, ValidationError> {
        Self::with_heightfield(None, machine, scenario)
    }

    /// Starts a scenario, and uses `heightfield` if it was generated from the scenario's keys.
    pub fn with_heightfield(
        heightfield: Option<GeneratedHeightfield>,
        machine: Machine,
        scenario: &Scenario,
    ) -> Result<Self, ValidationError> {
        let build_basin = || Basin::new(scenario, heightfield);
        Self::new_populated(machine, scenario, &ExtraPlugins::default(), build_basin)
    }

    /// Starts a scenario with further mechanisms.
    pub fn with_plugins(
        machine: Machine,
        scenario: &Scenario,
        plugins: &ExtraPlugins,
    ) -> Result<Self, ValidationError> {
        Self::new_populated(machine, scenario, plugins, || Basin::new(scenario, None))
    }

    /// Continues from a snapshot that has only the built-in mechanisms' state.
    pub fn resume(machine: Machine, snapshot: &Snapshot) -> Result<Self, RestoreError> {
        Self::resume_with_plugins(machine, snapshot, &ExtraPlugins::default())
    }

    /// Continues from a snapshot. Fails if it has a section that no plugin reads.
    pub fn resume_with_plugins(
        machine: Machine,
        snapshot: &Snapshot,
        plugins: &ExtraPlugins,
    ) -> Result<Self, RestoreError> {
        Self::restore(machine, snapshot, plugins, || Basin::new(&snapshot.scenario, None))
    }

    pub(super) fn new_populated(
        machine: Machine,
        scenario: &Scenario,
        plugins: &ExtraPlugins,
        build_basin: impl FnOnce() -> Basin,
    ) -> Result<Self, ValidationError> {
        scenario.validate()?;
        scenario.check_event_settings()?;
        let mut sea =
            Self::new_unpopulated(machine, Arc::new(scenario.clone()), plugins, build_basin(), 0);
        spawn_initial_population(&mut sea.world, scenario)?;
        apply_due_events(&mut sea.world);
        Ok(sea)
    }

    pub(super) fn restore(
        machine: Machine,
        snapshot: &Snapshot,
        plugins: &ExtraPlugins,
        build_basin: impl FnOnce() -> Basin,
    ) -> Result<Self, RestoreError> {
        snapshot.scenario.validate()?;
        let (decoded, scenario) = (DecodedSnapshot::new(snapshot)?, snapshot.scenario.clone());
        let mut sea =
            Self::new_unpopulated(machine, scenario, plugins, build_basin(), decoded.ticks());
        decoded.restore(&mut sea.world)?;
        Ok(sea)
    }

    fn new_unpopulated(
        machine: Machine,
        scenario: Arc<Scenario>,
        plugins: &ExtraPlugins,
        basin: Basin,
        ticks: u64,
    ) -> Self {
        let mut app = App::new();
        app.insert_resource(machine.simd_level);
        add_simulation(&mut app, scenario, basin, ticks);
        plugins.add_to(&mut app);
        app.finish();
        app.cleanup();
        let mut world = std::mem::take(app.world_mut());
        let mut schedule =
            world.resource_mut::<Schedules>().remove(Tick).expect("`schedule_plugin` adds it");
        if let Err(error) = schedule.initialize(&mut world) {
            panic!(
                "the tick's systems need one order: {}",
                error.to_string(schedule.graph(), &world)
            );
        }
        Self {
            world,
            schedule,
            thread_pool: machine.build_thread_pool(),
            extra_plugins: plugins.clone(),
            has_custom_systems: !plugins.is_empty(),
        }
    }

    /// Checks that `scenario` can start, without placing its animals.
    pub fn validate_scenario(scenario: &Scenario) -> Result<(), ValidationError> {
        check_can_start(scenario)
    }

    /// Adds systems that are each in a `Step`. Unlike [`ExtraPlugins`], a rewind does not keep
    /// them.
    pub fn add_systems<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.schedule.add_systems(systems);
        self.has_custom_systems = true;
    }

    pub fn run(&mut self, ticks: u64) {
        let end = self.ticks().saturating_add(ticks);
        self.run_while(|tick, _| tick < end);
    }

    /// Runs ticks while `should_continue`, given the clock and the census, returns `true`.
    pub fn run_while(&mut self, mut should_continue: impl FnMut(u64, &Census) -> bool + Send) {
        self.thread_pool.install(|| {
            while should_continue(self.world.resource::<Clock>().0, self.world.resource()) {
                self.schedule.run(&mut self.world);
                // Bevy's change ticks are 32 bits, and there is no `App` to clamp them before they
                // wrap.
                if let Some(check) = self.world.check_change_ticks() {
                    self.schedule.check_change_ticks(check);
                }
            }
        });
    }

    /// Applies a command between ticks. A rejected command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), CommandError> {
        command.apply(&mut self.world)?;
        // A paused sea runs no tick to clear the log.
        if !self.has_custom_systems {
            clear_removal_log(&mut self.world);
        }
        Ok(())
    }

    /// The next change of seabed uses `heightfield`, if it was generated from the same keys.
    pub fn set_pending_heightfield(&mut self, heightfield: GeneratedHeightfield) {
        self.world.insert_resource(PendingHeightfield(Some(heightfield)));
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn extra_plugins(&self) -> &ExtraPlugins {
        &self.extra_plugins
    }

    pub fn ticks(&self) -> u64 {
        self.world.resource::<Clock>().0
    }

    pub fn census(&self) -> &Census {
        self.world.resource()
    }

    pub fn basin(&self) -> &Basin {
        self.world.resource()
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.world.resource::<ActiveScenario>().0
    }

    /// See [`revert_event_changes`].
    pub fn to_authored_scenario(&self) -> Scenario {
        revert_event_changes(&self.world)
    }

    /// The scenario's events that have fallen due since the last call.
    pub fn take_event_log(&mut self) -> Vec<EventRecord> {
        std::mem::take(&mut self.world.resource_mut::<EventLog>().0)
    }

    /// See [`list_animals`].
    pub fn animals(&self) -> Vec<AnimalState> {
        self.thread_pool.install(|| list_animals(&self.world))
    }

    /// See [`take_snapshot`].
    pub fn snapshot(&self) -> Snapshot {
        self.thread_pool.install(|| take_snapshot(&self.world))
    }

    /// See [`compute_state_hash`].
    pub fn state_hash(&self) -> u64 {
        self.thread_pool.install(|| compute_state_hash(&self.world))
    }

    /// See [`summarize_as_json`].
    pub fn to_summary_json(&self) -> Value {
        self.thread_pool.install(|| summarize_as_json(&self.world))
    }

    /// See [`compute_energy_budget`].
    pub fn energy(&self) -> EnergyBudget {
        compute_energy_budget(&self.world)
    }

    /// See [`compute_species_energy`].
    pub fn species_energy(&self) -> Vec<SpeciesEnergy> {
        compute_species_energy(&self.world)
    }

    /// See [`compute_gene_statistics`].
    pub fn gene_statistics(&self) -> Vec<GeneStatistics> {
        self.thread_pool.install(|| compute_gene_statistics(&self.world))
    }

    /// See [`sum_plankton`].
    pub fn plankton(&self) -> Option<f64> {
        sum_plankton(&self.world)
    }

    /// See [`check_habitats`].
    pub fn check_habitats(&self) -> Vec<HabitatWarning> {
        check_habitats(&self.world)
    }

    /// See [`check_carrying_capacity`].
    pub fn check_carrying_capacity(&self) -> Option<FoodShortage> {
        check_carrying_capacity(&self.world)
    }

    /// See [`compute_statistics`].
    pub fn compute_statistics(&mut self) -> Vec<SpeciesStatistics> {
        compute_statistics(&mut self.world)
    }

    /// See [`capture_render_state`].
    pub fn render_state(&mut self) -> RenderState {
        capture_render_state(&mut self.world)
    }

    /// See [`select_animal`].
    pub fn select_animal(&mut self, short_id: Option<u32>) {
        select_animal(&mut self.world, short_id);
    }
}
