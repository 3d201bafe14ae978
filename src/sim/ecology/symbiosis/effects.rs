//! The effects of a bond: energy transfer from a host or to a partner, and shelter for the actor.

use bevy::app::App;
use bevy::ecs::prelude::*;

use super::bonds::Bond;
use crate::sim::components::{
    ActiveScenario, AnimalId, ExposureKind, Genome, OptionalSystems, RngStream, Seed, SpeciesId,
    SpeciesTable,
};
use crate::sim::ecology::energy::{
    Energy, EnergyLedger, compute_metabolic_rate, metabolize, photosynthesize, scale_fixed,
};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::schedule::{Clock, SlowStep, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

pub fn symbiosis_plugin(app: &mut App) {
    app.add_systems(
        Tick,
        drain_hosts
            .in_set(TickSet::Feed)
            .after(photosynthesize)
            .in_set(SlowStep)
            .in_set(OptionalSystems),
    )
    .add_systems(
        Tick,
        feed_partners
            .in_set(TickSet::Metabolize)
            .after(metabolize)
            .in_set(SlowStep)
            .in_set(OptionalSystems),
    )
    .add_systems(Tick, apply_shelter.in_set(TickSet::Protect).in_set(OptionalSystems));
}

/// Moves energy from hosts to their parasites.
fn drain_hosts(
    parasites: Query<(Entity, &AnimalId, &SpeciesId, &Bond)>,
    mut energies: Query<&mut Energy>,
    (species_table, mut ledger): (Res<SpeciesTable>, EnergyLedger),
    (seed, clock): (Res<Seed>, Res<Clock>),
) {
    energies.iter_mut().for_each(|mut energy| energy.is_drained = false);
    let drain_requests = parasites.iter().filter_map(|(entity, &id, &species, bond)| {
        let (host, relationship) = bond.attached_partner(species_table.entry(species))?;
        let rate = relationship.config.drain?;
        let priority = seed.draw_priority(RngStream::Draining, id, clock.0);
        Some((priority, [entity, host], [species, relationship.target], rate))
    });
    // The order decides which parasite gets the last of a host's reserve.
    let mut drain_requests: Vec<_> = drain_requests.collect();
    drain_requests.sort_unstable_by_key(|&(priority, ..)| priority);
    for (_, animals, species, rate) in drain_requests {
        if let Ok([mut parasite_energy, mut host_energy]) = energies.get_many_mut(animals) {
            let drained = host_energy.withdraw(parasite_energy.per_slow_step(rate));
            ledger.record_meal(species, drained, parasite_energy.deposit(drained));
            host_energy.is_drained = true;
        }
    }
}

/// Gives each mutual partner its share of what the actor has just burned.
fn feed_partners(
    actors: Query<(Entity, &SpeciesId, &Bond, Option<&Genome>)>,
    scenario: Res<ActiveScenario>,
    mut energies: Query<&mut Energy>,
    (species_table, mut ledger): (Res<SpeciesTable>, EnergyLedger),
) {
    let heat_factor = scenario.world.metabolism_factor();
    let transfers = actors.iter().filter_map(|(entity, &species, bond, genome)| {
        let entry = species_table.entry(species);
        let (partner, relationship) = bond.attached_partner(entry)?;
        let waste = relationship.config.waste?;
        // An actor with an empty reserve may have burned less than a whole step's energy.
        let energy = energies.get(entity).ok().filter(|energy| !energy.is_empty())?;
        let burned =
            energy.per_slow_step(compute_metabolic_rate(&entry.params, genome, heat_factor));
        Some((partner, [species, relationship.target], scale_fixed(burned, waste)))
    });
    // Two species may feed one partner, and the order decides which of them fills its reserve.
    let mut transfers: Vec<_> = transfers.collect();
    transfers.sort_unstable_by_key(|&(_, [actor, _], _)| actor.index());
    for (partner, species, transfer) in transfers {
        if let Ok(mut energy) = energies.get_mut(partner) {
            ledger.record_waste(species, energy.deposit(transfer));
        }
    }
}

pub fn apply_shelter(
    actors: Query<(Entity, &SpeciesId, &Bond)>,
    (index, species_table): (Res<SpatialIndex>, Res<SpeciesTable>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let sheltered = actors
        .iter()
        .filter(|&(_, &species, bond)| bond.is_sheltered(species_table.entry(species)));
    steering_buffers.clear_increments(
        &index,
        sheltered.map(|(entity, ..)| entity),
        ExposureKind::Predator,
    );
}
