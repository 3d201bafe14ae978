use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::field::DetritusField;
use crate::sim::components::{Genome, Position, SpeciesId, SpeciesTable, Velocity};
use crate::sim::ecology::energy::{Energy, EnergyLedger, Forage, ForagingRequests, fixed_to_f64};
use crate::sim::ecology::plankton::graze;
use crate::sim::ecology::schooling::steer_alarmed;
use crate::sim::environment::Basin;
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::MechanismAppExt;
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{SlowStep, Tick, TickSet};
use crate::sim::spatial::SpatialIndex;

/// The density of detritus, in energy/m², at which a scavenger feeds at half its rate.
const HALF_SATURATION: f32 = 0.02;
/// The greatest height above the seabed, in metres, at which it feeds.
const FEEDING_HEIGHT: f32 = 2.0;
/// It makes for a neighbouring cell that holds this many times as much as its own.
const MIN_STOCK_RATIO: f64 = 1.5;

/// The rate in full reserves a second, where detritus is plentiful.
#[derive(Component, Clone, Copy)]
struct Scavenger(f32);

pub fn scavenging_plugin(app: &mut App) {
    let systems = (
        scavenge.in_set(TickSet::Feed).before(graze).in_set(SlowStep),
        steer_to_detritus.in_set(TickSet::Pursue).after(steer_alarmed),
    );
    app.add_animal_initializer(|animal| animal.set(animal.params.scavenge.map(Scavenger)))
        .add_systems(Tick, systems.run_if(resource_exists::<DetritusField>));
}

fn scavenge(
    mut scavengers: Query<(&SpeciesId, &mut Energy, &Position, &Scavenger, Option<&Genome>)>,
    (mut field, basin, species_table): (ResMut<DetritusField>, Res<Basin>, Res<SpeciesTable>),
    (mut ledger, mut requests): (EnergyLedger, Local<ForagingRequests>),
) {
    let half_stock = HALF_SATURATION * field.cell_size.element_product();
    for (&species, energy, position, scavenger, genome) in &scavengers {
        let cell = field.cell_at(position.0);
        let stock = fixed_to_f64(field.stock[cell].into()) as f32;
        let is_in_reach = position.y - basin.floor(position.0) <= FEEDING_HEIGHT;
        let rate = scavenger.0 * Genome::intake_factor(genome) * stock / (stock + half_stock);
        requests.add(
            &field.stock,
            cell,
            (energy, species_table.params(species)),
            if is_in_reach { rate } else { 0.0 },
        );
    }
    let animals =
        scavengers.iter_mut().map(|(&species, energy, ..)| (species, energy.into_inner()));
    requests.grant((Forage::Detritus, &mut field.stock), animals, &mut ledger);
}

/// A hungry scavenger descends to the seabed, and follows the scent to a richer cell.
fn steer_to_detritus(
    scavengers: Query<(Entity, &SpeciesId, &Energy, &Position, &Velocity), With<Scavenger>>,
    (field, basin, species_table): (Res<DetritusField>, Res<Basin>, Res<SpeciesTable>),
    (index, mut steering_buffers): (Res<SpatialIndex>, ResMut<SteeringBuffers>),
) {
    let hungry = scavengers.iter().filter(|(_, _, energy, ..)| !energy.is_fed());
    steering_buffers.add_accelerations(collect_par_iter(hungry).map(
        |(entity, &species, _, position, velocity)| {
            let get_stock = |direction: Vec3| {
                let offset = direction * Vec3::new(field.cell_size.x, 0.0, field.cell_size.y);
                field.stock[field.cell_at(position.0 + offset)] as f64
            };
            let gradient = Vec3::new(
                (get_stock(Vec3::X) - get_stock(Vec3::NEG_X)) as f32,
                0.0,
                (get_stock(Vec3::Z) - get_stock(Vec3::NEG_Z)) as f32,
            );
            let uphill = gradient.normalize_or_zero();
            let is_richer = get_stock(uphill) > MIN_STOCK_RATIO * get_stock(Vec3::ZERO);
            let is_high = position.y - basin.floor(position.0) > FEEDING_HEIGHT / 2.0;
            let heading =
                if is_richer { uphill } else { Vec3::ZERO } - Vec3::Y * f32::from(is_high);
            let params = species_table.params(species);
            let target_velocity = heading.try_normalize()? * (1.5 * params.speed);
            Some((index.bucket_index(entity), (target_velocity - velocity.0) * params.chase))
        },
    ));
}
