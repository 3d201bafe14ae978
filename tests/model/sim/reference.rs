//! Reference implementation of one tick in open water: all pairs, in `f64`, with no spatial index.
//! It shares only the scenario types with the simulation.

use bevy::math::DVec3;
use shoal::scenario::{Boundary, Kind, Scenario};
use shoal::sim::{AnimalState, Cause};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const DT: f64 = 1.0 / 30.0;
/// A timer at or above this has expired. The margin exceeds rounding error and is below one tick.
const TIMER_THRESHOLD: f64 = 1.0 - 1e-9;

/// The expected state of one animal after one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedState {
    /// `None` if unspecified: in the `turn` margin, or at near-zero velocity.
    pub motion: Option<Motion>,
    /// Predator, parasite and mate.
    pub timers: [f64; 3],
    pub death: Option<Cause>,
    /// The index of the selected mate.
    pub mate: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub position: DVec3,
    pub velocity: DVec3,
    /// The factor by which the speed clamp scaled the velocity and its rounding error.
    pub speed_scale: f64,
}

/// One row of the relationship table, and the harm that comes with it.
#[derive(Clone, Default)]
struct Interaction {
    attracts: bool,
    threatens: bool,
    separates: bool,
    /// The timer index, the range and the lethal exposure time in seconds.
    harms: Vec<(usize, f64, f64)>,
}

pub struct Reference<'acceleration> {
    scenario: &'acceleration Scenario,
    size: DVec3,
    /// Added to every range. Runs with opposite signs bracket the rounding error.
    tolerance: f64,
}

impl<'acceleration> Reference<'acceleration> {
    pub fn new(scenario: &'acceleration Scenario, tolerance: f64) -> Self {
        assert!(scenario.terrain.is_none());
        Self { scenario, size: scenario.world.size.map(f64::from).into(), tolerance }
    }

    /// The indices of `animals` in the order in which they choose mates, as `docs/model.md` gives it.
    pub fn draw_mating_order(&self, animals: &[AnimalState], tick: u64) -> Vec<usize> {
        let mut order = Vec::from_iter(0..animals.len());
        order.sort_by_cached_key(|&index| {
            let key = [6, animals[index].id, tick].map(u64::to_le_bytes);
            xxh3_64_with_seed(key.as_flattened(), self.scenario.seed)
        });
        order
    }

    /// The expected state of each of `animals` after the tick that starts at `tick`.
    pub fn tick(&self, animals: &[AnimalState], tick: u64) -> Vec<ExpectedState> {
        let mut states: Vec<ExpectedState> =
            animals.iter().map(|animal| self.compute_state(animal, animals)).collect();
        let mut has_bred = vec![false; animals.len()];
        for i in self.draw_mating_order(animals, tick) {
            let animal = &animals[i];
            if states[i].timers[2] < TIMER_THRESHOLD || states[i].death.is_some() || has_bred[i] {
                continue;
            }
            let mut nearest: Option<(usize, f64)> = None;
            for (j, other) in animals.iter().enumerate() {
                if i == j
                    || other.species != animal.species
                    || has_bred[j]
                    || states[j].death.is_some()
                {
                    continue;
                }
                let distance = self
                    .compute_displacement(animal.position.into(), other.position.into())
                    .length();
                if distance < self.mate_range(animal.species) + self.tolerance
                    && nearest.is_none_or(|(_, best)| distance < best + self.tolerance)
                {
                    nearest = Some((j, distance));
                }
            }
            if let Some((j, _)) = nearest {
                states[i].mate = Some(j);
                for parent in [i, j] {
                    has_bred[parent] = true;
                    states[parent].timers[2] = 0.0;
                }
            }
        }
        states
    }

    pub fn compute_displacement(&self, from: DVec3, to: DVec3) -> DVec3 {
        let mut displacement = to - from;
        if self.scenario.world.boundary == Boundary::Wrap {
            for axis in 0..3 {
                if displacement[axis] > self.size[axis] / 2.0 + self.tolerance {
                    displacement[axis] -= self.size[axis];
                } else if displacement[axis] < -self.size[axis] / 2.0 + self.tolerance {
                    displacement[axis] += self.size[axis];
                }
            }
        }
        if self.is_flat() { displacement.with_y(0.0) } else { displacement }
    }

    pub fn mate_range(&self, species: usize) -> f64 {
        let species = &self.scenario.species[species];
        species.mate_range.unwrap_or(species.sight).into()
    }

    fn is_flat(&self) -> bool {
        self.scenario.world.size[1] < 0.1
    }

    fn compute_interaction(&self, own_species: usize, other_species: usize) -> Interaction {
        let names: Vec<&String> = self.scenario.species.keys().collect();
        let species = &self.scenario.species[own_species];
        let mut interaction = Interaction::default();
        let mut is_unrelated = true;
        if own_species == other_species {
            is_unrelated = false;
            interaction.attracts = species.flocks;
            interaction.separates = true;
        }
        for relationship in &self.scenario.relationships {
            let pair = (&relationship.actor, &relationship.target);
            if pair == (names[own_species], names[other_species]) {
                is_unrelated = false;
                interaction.attracts = true;
            }
            if pair == (names[other_species], names[own_species]) {
                is_unrelated = false;
                match relationship.kind {
                    Kind::Mutualism => interaction.attracts = true,
                    Kind::Commensalism => {}
                    Kind::Predation | Kind::Parasitism => {
                        interaction.threatens = true;
                        interaction.separates = true;
                        let timer = usize::from(relationship.kind == Kind::Parasitism);
                        let range = relationship.range.unwrap_or(species.sight).into();
                        interaction
                            .harms
                            .extend(relationship.time.map(|time| (timer, range, time)));
                    }
                }
            }
        }
        interaction.separates |= is_unrelated;
        interaction
    }

    fn compute_state(&self, animal: &AnimalState, animals: &[AnimalState]) -> ExpectedState {
        let species = &self.scenario.species[animal.species];
        let interactions: Vec<Interaction> = (0..self.scenario.species.len())
            .map(|other_species| self.compute_interaction(animal.species, other_species))
            .collect();
        let space = species.space.unwrap_or(species.sight.min(1.0));
        let (position, velocity) = (animal.position.as_dvec3(), animal.velocity.as_dvec3());

        let [mut displacement_sum, mut velocity_sum, mut crowding, mut threat] = [DVec3::ZERO; 4];
        let mut attractor_count = 0.0;
        let mut timer_increments = [0.0_f64; 3];
        for other in animals.iter().filter(|other| other.id != animal.id) {
            let displacement = self.compute_displacement(position, other.position.into());
            let distance = displacement.length();
            let is_within = |range: f64| distance < range + self.tolerance;
            if !is_within(species.sight.into()) {
                continue;
            }
            let interaction = &interactions[other.species];
            if interaction.attracts {
                displacement_sum += displacement;
                velocity_sum += other.velocity.as_dvec3();
                attractor_count += 1.0;
            }
            if interaction.separates && is_within(space.into()) {
                crowding -= displacement;
            }
            if interaction.threatens {
                threat -= displacement;
            }
            for &(timer, range, time) in &interaction.harms {
                if is_within(range) {
                    timer_increments[timer] = timer_increments[timer].max(DT / time);
                }
            }
            if other.species == animal.species && is_within(self.mate_range(animal.species)) {
                timer_increments[2] = species.mate_time.map_or(0.0, |time| DT / time);
            }
        }

        let mut acceleration =
            f64::from(species.separation) * crowding + f64::from(species.flee) * threat;
        if attractor_count > 0.0 {
            acceleration += f64::from(species.cohesion) * displacement_sum / attractor_count;
            acceleration +=
                f64::from(species.alignment) * (velocity_sum / attractor_count - velocity);
        }
        let timers =
            [0, 1, 2].map(|timer| (animal.timers()[timer] + timer_increments[timer]).min(1.0));
        let death = match timers.map(|timer| timer >= TIMER_THRESHOLD) {
            [true, _, _] => Some(Cause::Predation),
            [_, true, _] => Some(Cause::Parasitism),
            _ => None,
        };
        ExpectedState {
            motion: self.compute_motion(
                position,
                velocity + acceleration * DT,
                species.speed.into(),
            ),
            timers,
            death,
            mate: None,
        }
    }

    fn compute_motion(&self, from: DVec3, desired_velocity: DVec3, speed: f64) -> Option<Motion> {
        if speed == 0.0 {
            return Some(Motion { position: from, velocity: DVec3::ZERO, speed_scale: 0.0 });
        }
        if desired_velocity.length() < 1e-3 * speed {
            return None;
        }
        let speed_scale =
            desired_velocity.length().clamp(speed, 2.0 * speed) / desired_velocity.length();
        let mut velocity = desired_velocity * speed_scale;
        let mut position = from + velocity * DT;
        for axis in if self.is_flat() { &[0, 2][..] } else { &[0, 1, 2] }.iter().copied() {
            let side = self.size[axis];
            let margin = (side / 4.0).min(1.0 + 2.0 * speed) + self.tolerance;
            match self.scenario.world.boundary {
                Boundary::Wrap => position[axis] = position[axis].rem_euclid(side),
                Boundary::Turn if from[axis] < margin || from[axis] > side - margin => return None,
                _ if position[axis] < self.tolerance => {
                    position[axis] = -position[axis];
                    velocity[axis] = -velocity[axis];
                }
                _ if position[axis] > side - self.tolerance => {
                    position[axis] = 2.0 * side - position[axis];
                    velocity[axis] = -velocity[axis];
                }
                _ => {}
            }
        }
        Some(Motion { position, velocity, speed_scale })
    }
}
