use bevy::app::App;
use bevy::ecs::prelude::*;

use super::field::PlanktonField;
use crate::sim::components::{Genome, Position, SpeciesId, SpeciesTable};
use crate::sim::ecology::energy::{
    Energy, EnergyLedger, Forage, ForagingRequests, photosynthesize,
};
use crate::sim::ecology::symbiosis::Bond;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::schedule::{SlowStep, Tick, TickSet};

/// The grazing rate in full reserves a second, where the plankton is at its `richness`.
#[derive(Component, Clone, Copy)]
pub struct Grazer(f32);

pub fn grazing_plugin(app: &mut App) {
    let system = graze.in_set(TickSet::Feed).before(photosynthesize).in_set(SlowStep);
    app.add_animal_initializer(|animal| animal.set(animal.params.graze.map(Grazer)))
        .add_systems(Tick, system.run_if(resource_exists::<PlanktonField>));
}

type RateQuery<'a> = (&'a Grazer, Option<&'a Genome>, Option<&'a Bond>);

pub fn graze(
    mut grazers: Query<(&SpeciesId, &mut Energy, &Position, RateQuery)>,
    (mut plankton, species_table): (ResMut<PlanktonField>, Res<SpeciesTable>),
    (mut ledger, mut requests): (EnergyLedger, Local<ForagingRequests>),
) {
    for (&species, energy, position, (grazer, genome, bond)) in &grazers {
        let (entry, cell) = (species_table.entry(species), plankton.cell_at(position.0));
        let relationship = bond.and_then(|bond| bond.attached_partner(entry));
        let boost =
            relationship.and_then(|(_, relationship)| relationship.config.boost).unwrap_or(1.0);
        let availability = match entry.params.half_saturation {
            Some(half_saturation) => {
                let concentration = plankton.concentration(cell);
                concentration / (concentration + half_saturation)
            }
            None => plankton.density(cell),
        };
        let rate = grazer.0 * boost * availability * Genome::intake_factor(genome);
        requests.add(plankton.stock(), cell, (energy, &entry.params), rate);
    }
    let animals = grazers.iter_mut().map(|(&species, energy, ..)| (species, energy.into_inner()));
    requests.grant((Forage::Plankton, plankton.stock_mut()), animals, &mut ledger);
}
