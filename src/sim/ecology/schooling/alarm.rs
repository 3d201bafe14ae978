//! A species' `alarm_range`. The first animal to see a predator bolts and alarms its neighbours,
//! which alarm theirs. An alarmed animal cannot be alarmed again at once, so the alarm travels
//! through a school as a wave, and fades with each relay.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use crate::scenario::HeritableTrait;
use crate::sim::components::{
    ActiveScenario, AnimalId, Genome, MAX_COUNTER, OptionalSystems, Position, RngStream, Seed,
    SpeciesEntry, SpeciesId, SpeciesTable,
};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, check_range,
    overwrite_component,
};
use crate::sim::movement::steer_to_light;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, Tick, TickSet};
use crate::sim::spatial::{NeighbourQuery, SpatialIndex};

/// The reaction time from one animal to the next.
const RELAY_TICKS: u64 = 3;
/// What each relay multiplies the level by. An alarm below `MIN_LEVEL` is not raised.
const RELAY_ATTENUATION: f32 = 0.85;
const MIN_LEVEL: f32 = 0.3;
const BOLT_TICKS: u64 = 12;
const REFRACTORY_TICKS: u64 = 45;
/// The time in which fear falls linearly to zero.
const FEAR_TICKS: u64 = 150;
/// A full alarm accelerates an animal as a threat at this distance in metres does.
const BOLT_DISTANCE: f32 = 1.5;

/// An animal's latest alarm. `level` is 0 if it has had none.
#[derive(Component, Clone, Copy, Default)]
pub struct Alarm {
    tick: u64,
    /// 1 for an animal that saw the predator itself.
    level: f32,
    /// The unit vector away from the predator.
    direction: Vec3,
}

impl Alarm {
    /// The level, if the alarm is less than `duration` ticks old.
    #[inline]
    fn level_within(&self, duration: u64, tick: u64) -> Option<f32> {
        (self.level > 0.0 && tick.wrapping_sub(self.tick) < duration).then_some(self.level)
    }

    /// From 0 to 1.
    #[inline]
    pub fn fear(&self, tick: u64) -> f32 {
        let level = self.level_within(FEAR_TICKS, tick);
        level.map_or(0.0, |level| level * (1.0 - (tick - self.tick) as f32 / FEAR_TICKS as f32))
    }

    /// The level while the animal bolts.
    #[inline]
    pub fn bolt_level(&self, tick: u64) -> Option<f32> {
        self.level_within(BOLT_TICKS, tick)
    }
}

impl SavedComponent for Alarm {
    const TAG: &'static str = "alarm";
    /// The tick, the level and the direction.
    type Saved = (u64, f32, [f32; 3]);

    fn save(&self, world: &World) -> Option<Self::Saved> {
        let level = self.level_within(FEAR_TICKS, world.resource::<Clock>().0)?;
        Some((self.tick, level, self.direction.into()))
    }

    fn restore(
        (tick, level, direction): Self::Saved,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        check_range("tick", tick, ..MAX_COUNTER)?;
        check_range("level", level, 0.0..=1.0)?;
        direction.iter().try_for_each(|&value| check_range("direction", value, -1.01..=1.01))?;
        overwrite_component(animal, Self { tick, level, direction: direction.into() });
        Ok(())
    }
}

pub fn alarm_plugin(app: &mut App) {
    let is_relay_tick = |clock: Res<Clock>| clock.0.is_multiple_of(RELAY_TICKS);
    let systems = (
        raise_alarms.in_set(TickSet::SelectTargets).run_if(is_relay_tick),
        steer_alarmed.in_set(TickSet::Pursue).after(steer_to_light),
    );
    app.save_component::<Alarm>()
        .add_animal_initializer(init_alarm)
        .add_systems(Tick, systems.in_set(OptionalSystems));
}

fn init_alarm(animal: &mut AnimalInit) {
    let get_previous = |_| animal.entity.get::<Alarm>().copied().unwrap_or_default();
    animal.set(animal.params.alarm_range.map(get_previous));
}

/// An alarm that `source` raises in `receiver`.
struct Signal {
    receiver: Entity,
    source: Entity,
    level: f32,
    direction: Vec3,
}

fn raise_alarms(
    mut animals: Query<(Entity, &SpeciesId, &Position, &mut Alarm)>,
    (neighbours, species_table, ids): (NeighbourQuery, Res<SpeciesTable>, Query<&AnimalId>),
    (scenario, seed, clock): (Res<ActiveScenario>, Res<Seed>, Res<Clock>),
) {
    if animals.is_empty() {
        return;
    }
    let tick = clock.0;
    let is_receptive = |animal: Entity| {
        animals
            .get(animal)
            .is_ok_and(|(.., alarm)| alarm.level_within(REFRACTORY_TICKS, tick).is_none())
    };
    let relays = animals.iter().filter(|(.., alarm)| {
        alarm.tick + RELAY_TICKS == tick && alarm.level * RELAY_ATTENUATION >= MIN_LEVEL
    });
    let relayed = collect_par_iter(relays).map_init(
        || neighbours.searcher(),
        |searcher, (source, &species, position, alarm)| {
            let (level, direction) = (alarm.level * RELAY_ATTENUATION, alarm.direction);
            let range = species_table.params(species).alarm_range.unwrap_or(0.0);
            let mut signals = Vec::new();
            searcher.for_each_within(position.0, species, range, |receiver, _, _| {
                signals.extend(is_receptive(receiver).then_some(Signal {
                    receiver,
                    source,
                    level,
                    direction,
                }));
            });
            signals
        },
    );
    let mut signals: Vec<Signal> = relayed.flatten_iter().collect();
    let daylight = scenario.world.daylight_at(clock.seconds()).unwrap_or(1.0);
    for prey in (0..).map(SpeciesId).zip(species_table.entries()) {
        if prey.1.params.alarm_range.is_some() {
            signals.extend(find_sightings(&neighbours, prey, daylight, &is_receptive));
        }
    }
    // The strongest signal is applied last. A tie is broken at random.
    signals.sort_by_cached_key(|signal| {
        let id = ids.get(signal.source).ok();
        (signal.level.to_bits(), id.map(|&id| seed.draw_priority(RngStream::TieBreak, id, tick)))
    });
    for Signal { receiver, level, direction, .. } in signals {
        if let Ok((.., mut alarm)) = animals.get_mut(receiver) {
            *alarm = Alarm { tick, level, direction };
        }
    }
}

/// For each predator of a species, the signal to the nearest receptive animal that can see it.
fn find_sightings(
    neighbours: &NeighbourQuery,
    (species, entry): (SpeciesId, &SpeciesEntry),
    daylight: f32,
    is_receptive: &(impl Fn(Entity) -> bool + Sync),
) -> Vec<Signal> {
    let (index, basin) = (&*neighbours.index, &*neighbours.basin);
    let sight = entry.params.sight * entry.params.sight_factor(daylight);
    let predators = entry.predators.iter().flat_map(|id| index.animals.entries_in_grid(id.index()));
    let sightings = collect_par_iter(predators).map_init(
        || neighbours.searcher(),
        |searcher, predator| {
            let can_see = |prey: Entity, position: Vec3| {
                let view = entry.view_cone.zip(index.find_entry(prey));
                let displacement = basin.displacement(position, predator.position);
                is_receptive(prey)
                    && view.is_none_or(|(cone, prey)| cone.contains(prey.velocity, displacement))
            };
            let (receiver, _) = searcher.find_nearest(predator.entity, species, sight, can_see)?;
            let direction = neighbours.displacement(predator.entity, receiver)?.normalize_or_zero();
            Some(Signal { receiver, source: predator.entity, level: 1.0, direction })
        },
    );
    sightings.flatten_iter().collect()
}

pub fn steer_alarmed(
    animals: Query<(Entity, &SpeciesId, &Alarm, Option<&Genome>)>,
    (index, species_table, clock): (Res<SpatialIndex>, Res<SpeciesTable>, Res<Clock>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let bolting = animals.iter().filter(|(_, _, alarm, _)| alarm.bolt_level(clock.0).is_some());
    steering_buffers.add_accelerations(collect_par_iter(bolting).map(
        |(entity, &species, alarm, genome)| {
            let flee =
                species_table.params(species).flee * Genome::factor(genome, HeritableTrait::Flee);
            Some((
                index.bucket_index(entity),
                alarm.direction * (flee * alarm.level * BOLT_DISTANCE),
            ))
        },
    ));
}
