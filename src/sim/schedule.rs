//! The tick: its length, and the order of its system sets.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};

pub const TICKS_PER_SECOND: u32 = 30;
/// A second, in ticks.
pub const SECOND: u64 = TICKS_PER_SECOND as u64;
/// The length of a tick, in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub const TICKS_PER_SLOW_STEP: u64 = 6;
/// The period of the systems in [`SlowStep`], in seconds.
pub const SLOW_STEP_SECONDS: f32 = TICKS_PER_SLOW_STEP as f32 * DT;

/// The schedule that is one thirtieth of a second.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The sets that are left empty for other crates' mechanisms. Two systems in one set that access
/// the same data need an explicit order, or Bevy rejects the schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Before the animals move: for `Steering`.
    Steer,
    /// After they have moved, and before births and despawns: for `Dying`.
    Settle,
}

/// The sets of the built-in systems, in the order in which they run. [`Step::Steer`] precedes
/// `Move`, and [`Step::Settle`] precedes `Consume`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSet {
    /// Applies the changes made to species components since the last tick.
    ApplyEdits,
    /// Rebuilds the spatial index. `NeighbourQuery` is valid in every later set.
    BuildIndex,
    /// Computes cohesion, alignment, separation and flight, and the exposure increments.
    Flock,
    /// Grows the plankton, sinks carcasses and bleaches coral.
    Produce,
    /// Adds energy to reserves.
    Feed,
    /// Grows juveniles.
    Grow,
    /// Spends energy, and adds animals with an empty reserve to `Dying`.
    Metabolize,
    /// Queues the animals whose lifespan has elapsed, and those that are fished, for death.
    Expire,
    /// Assigns hosts and mutual partners.
    AssignBonds,
    /// Selects prey and mates.
    SelectTargets,
    /// Steers towards targets and depth ranges.
    Pursue,
    /// Raises this tick's exposure increments.
    Expose,
    /// Clears this tick's exposure increments.
    Protect,
    /// Integrates velocities and positions.
    Move,
    /// Moves riders to their hosts.
    Carry,
    /// Advances the exposure timers.
    AdvanceTimers,
    /// Transfers the energy of killed prey.
    Consume,
    /// Spawns offspring.
    Reproduce,
    /// Despawns the animals in `Dying`.
    Despawn,
    /// Advances the [`Clock`].
    Finish,
    /// Applies the changes made to species components in this tick, so that a snapshot has them.
    CommitEdits,
    /// Applies the scenario's events that are due.
    ApplyEvents,
}

/// A system that is also in this set runs only once every [`SLOW_STEP_SECONDS`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlowStep;

/// The number of ticks that have run.
#[derive(Resource, Default)]
pub struct Clock(pub(crate) u64);

impl Clock {
    pub fn ticks(&self) -> u64 {
        self.0
    }

    pub fn seconds(&self) -> f64 {
        self.0 as f64 / f64::from(TICKS_PER_SECOND)
    }
}

pub fn schedule_plugin(app: &mut App) {
    use TickSet::*;
    // Another plugin may have added its systems already.
    app.edit_schedule(Tick, |schedule| {
        // Each system depends on the one before, so the parallelism is inside the systems.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        });
        let sensing = (ApplyEdits, BuildIndex, Flock).chain();
        let physiology = (Produce, Feed, Grow, Metabolize, Expire).chain();
        let decisions = (AssignBonds, SelectTargets, Pursue, Expose, Protect, Step::Steer).chain();
        let movement = (Move, Carry, AdvanceTimers, Step::Settle).chain();
        let lifecycle = (Consume, Reproduce, Despawn, Finish, CommitEdits, ApplyEvents).chain();
        schedule.configure_sets((sensing, physiology, decisions, movement, lifecycle).chain());
        schedule.configure_sets(SlowStep.run_if(is_slow_step));
    });
}

fn is_slow_step(clock: Res<Clock>) -> bool {
    clock.0.is_multiple_of(TICKS_PER_SLOW_STEP)
}
