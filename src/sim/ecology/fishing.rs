//! Fisheries, and the reserves that they keep out of.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::life_history::{MassFraction, compute_body_mass, kill_expired};
use crate::scenario::{Fishery, Reserve};
use crate::sim::components::{
    ActiveScenario, AnimalId, Cause, Genome, Position, RngStream, Seed, SpeciesId,
};
use crate::sim::environment::Basin;
use crate::sim::lifecycle::Dying;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, SLOW_STEP_SECONDS, SlowStep, Tick, TickSet};

pub fn fishing_plugin(app: &mut App) {
    let has_fisheries = |scenario: Res<ActiveScenario>| !scenario.fisheries.is_empty();
    let system = catch_animals.in_set(TickSet::Expire).after(kill_expired).in_set(SlowStep);
    app.add_systems(Tick, system.run_if(has_fisheries));
}

type BodyQuery<'a> = (Option<&'a Genome>, Option<&'a MassFraction>);

/// The rates of all the fisheries that accept an animal add up.
fn catch_animals(
    animals: Query<(Entity, &AnimalId, &SpeciesId, &Position, BodyQuery)>,
    (scenario, basin): (Res<ActiveScenario>, Res<Basin>),
    (seed, clock): (Res<Seed>, Res<Clock>),
    mut dying: ResMut<Dying>,
) {
    let mut fisheries: Vec<Vec<&Fishery>> = vec![Vec::new(); scenario.species.len()];
    for fishery in &scenario.fisheries {
        if let Some(index) = scenario.species.get_index_of(&fishery.species) {
            fisheries[index].push(fishery);
        }
    }
    let is_protected = |position: Vec3| {
        scenario.reserves.iter().any(|&Reserve { centre: [x, z], radius }| {
            basin.displacement(position, Vec3::new(x, position.y, z)).length() <= radius
        })
    };
    let targets =
        animals.iter().filter(|(_, _, species, ..)| !fisheries[species.index()].is_empty());
    let caught = collect_par_iter(targets).filter_map(
        |(entity, &id, species, position, (genome, mass_fraction))| {
            let mass = compute_body_mass(&scenario.species[species.index()], genome, mass_fraction);
            let accepting =
                fisheries[species.index()].iter().filter(|fishery| fishery.accepts_mass(mass));
            let rate: f32 = accepting.map(|fishery| fishery.rate).sum();
            let probability = -libm::expm1(f64::from(-rate * SLOW_STEP_SECONDS));
            let draw =
                (seed.hash(RngStream::Fishing, id, clock.0) >> 11) as f64 / (1u64 << 53) as f64;
            (draw < probability && !is_protected(position.0)).then_some(entity)
        },
    );
    for entity in caught.collect::<Vec<_>>() {
        dying.add(entity, Cause::Fishing);
    }
}
