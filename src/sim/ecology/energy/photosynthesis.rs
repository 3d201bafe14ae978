use bevy::app::App;
use bevy::ecs::prelude::*;

use super::bleaching::Bleaching;
use super::ledger::EnergyLedger;
use super::reserve::Energy;
use crate::sim::components::{
    ActiveScenario, Genome, OptionalSystems, Position, SpeciesId, SpeciesTable,
};
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::schedule::{Clock, SlowStep, Tick, TickSet};

/// In full reserves a second, in the light at the surface.
#[derive(Component, Clone, Copy)]
pub struct PhotosynthesisRate(f32);

pub fn photosynthesis_plugin(app: &mut App) {
    app.add_animal_initializer(|animal| {
        animal.set(animal.params.photosynthesis.map(PhotosynthesisRate))
    })
    .add_systems(
        Tick,
        photosynthesize.in_set(TickSet::Feed).in_set(SlowStep).in_set(OptionalSystems),
    );
}

type RateQuery<'a> = (&'a PhotosynthesisRate, Option<&'a Genome>, Option<&'a Bleaching>);

pub fn photosynthesize(
    mut producers: Query<(&SpeciesId, &Position, RateQuery, &mut Energy)>,
    (scenario, species_table, clock): (Res<ActiveScenario>, Res<SpeciesTable>, Res<Clock>),
    mut ledger: EnergyLedger,
) {
    let world = &scenario.world;
    // A day's mean is the same with a night as without.
    let daylight_factor = world.daylight_at(clock.seconds()).map_or(1.0, |daylight| 2.0 * daylight);
    for (&species, position, (rate, genome, bleaching), mut energy) in &mut producers {
        // Monod's equation, scaled to 1 at normal nutrients.
        let nutrient_factor = (species_table.params(species).nutrient_need)
            .map_or(1.0, |need| world.nutrients * (1.0 + need) / (world.nutrients + need));
        let rate = rate.0
            * Genome::intake_factor(genome)
            * (1.0 - bleaching.map_or(0.0, |bleaching| bleaching.0));
        let produced = energy
            .per_slow_step(rate * world.light_at(position.y) * daylight_factor * nutrient_factor);
        ledger.record_photosynthesis(species, energy.deposit(produced));
    }
}
