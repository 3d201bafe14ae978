//! The conditions for breeding, and the search for a mate.

use bevy::app::App;
use bevy::ecs::prelude::*;
use rayon::prelude::*;

use crate::scenario::Habitat;
use crate::sim::components::{ExposureKind, Genome, OptionalSystems, SpeciesId, SpeciesTable};
use crate::sim::ecology::energy::Energy;
use crate::sim::ecology::life_history::{LifeTraits, MassFraction};
use crate::sim::ecology::symbiosis::{Bond, apply_shelter};
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, find_animal_id,
};
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{SlowStep, Tick, TickSet};
use crate::sim::spatial::{NeighbourQuery, SpatialIndex};

/// The state of an animal whose species has breeding conditions. An animal without this component
/// can always breed.
#[derive(Component, Clone, Copy, Default)]
pub struct Courtship {
    pub can_breed: bool,
    /// The animal that it is approaching.
    pub mate: Option<Entity>,
    needs_partner: bool,
}

impl SavedComponent for Courtship {
    const TAG: &'static str = "courtship";
    /// `can_breed`, and the mate's id, which is `Some(None)` if the mate has died.
    type Saved = (bool, Option<Option<u64>>);

    fn save(&self, world: &World) -> Option<Self::Saved> {
        let mate_id = self.mate.map(|mate| find_animal_id(world, mate));
        Some((self.can_breed, mate_id)).filter(|&saved| saved != (false, None))
    }

    fn restore(
        (can_breed, mate_id): Self::Saved,
        animal: &mut EntityWorldMut,
        animals: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        let find_mate = |id: Option<u64>| {
            id.and_then(|id| animals.find_entity(id)).unwrap_or(Entity::PLACEHOLDER)
        };
        if let Some(mut courtship) = animal.get_mut::<Self>() {
            (courtship.can_breed, courtship.mate) = (can_breed, mate_id.map(find_mate));
        }
        Ok(())
    }
}

pub fn courtship_plugin(app: &mut App) {
    app.save_component::<Courtship>()
        .add_animal_initializer(init_courtship)
        .add_systems(
            Tick,
            select_mates.in_set(TickSet::SelectTargets).in_set(SlowStep).in_set(OptionalSystems),
        )
        .add_systems(
            Tick,
            suspend_mate_timers
                .in_set(TickSet::Protect)
                .after(apply_shelter)
                .in_set(OptionalSystems),
        );
}

fn init_courtship(animal: &mut AnimalInit) {
    let params = animal.params;
    let courtship = params.mate_time.and_then(|_| {
        let nests = animal.entry.relationships.iter().any(|bond| bond.is_bond && bond.config.nests);
        let needs_partner = params.habitat == Habitat::Rider || nests;
        let conditions = [params.metabolism, params.maturity, params.territory, params.mate_sight];
        let previous = animal.entity.get::<Courtship>().copied().unwrap_or_default();
        (needs_partner || conditions.iter().any(Option::is_some))
            .then_some(Courtship { needs_partner, ..previous })
    });
    animal.set(courtship);
}

type BodyQuery<'a> =
    (Option<&'a Energy>, Option<&'a Bond>, Option<&'a MassFraction>, Option<&'a Genome>);

fn select_mates(
    mut candidates: Query<(Entity, &SpeciesId, &mut Courtship, BodyQuery)>,
    mass_fractions: Query<&MassFraction>,
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
) {
    let is_adult = |animal: Entity| MassFraction::is_adult(mass_fractions.get(animal).ok());
    let seekers = candidates.iter_mut().filter_map(
        |(entity, &species, mut courtship, (energy, bond, mass_fraction, genome))| {
            let entry = species_table.entry(species);
            let params = &entry.params;
            let has_nest = || {
                let attached = bond.and_then(|bond| bond.attached_partner(entry));
                attached.is_some_and(|(_, relationship)| {
                    relationship.config.nests || params.habitat == Habitat::Rider
                })
            };
            courtship.mate = None;
            courtship.can_breed = energy
                .is_none_or(|energy| energy.can_afford_offspring(LifeTraits::new(params, genome)))
                && MassFraction::is_adult(mass_fraction)
                && (!courtship.needs_partner || has_nest());
            let is_searching =
                courtship.can_breed && params.territory.or(params.mate_sight).is_some();
            is_searching.then_some((entity, species, courtship, params))
        },
    );
    collect_par_iter(seekers).for_each_init(
        || neighbours.searcher(),
        |searcher, (entity, species, mut courtship, params)| {
            // At most one other adult may be within `territory`.
            let has_territory =
                |range: f32| searcher.count_within(entity, species, range, is_adult) <= 1;
            courtship.can_breed = params.territory.is_none_or(has_territory);
            let range = params.mate_sight.filter(|_| courtship.can_breed);
            let mate = range.and_then(|range| {
                searcher.find_nearest(entity, species, range, |other, _| is_adult(other))
            });
            courtship.mate = mate.map(|(mate, _)| mate);
        },
    );
}

/// Suspends the mate timers of the animals that cannot breed.
pub fn suspend_mate_timers(
    candidates: Query<(Entity, &Courtship)>,
    index: Res<SpatialIndex>,
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    let non_breeders = candidates.iter().filter(|(_, courtship)| !courtship.can_breed);
    steering_buffers.clear_increments(
        &index,
        non_breeders.map(|(entity, _)| entity),
        ExposureKind::Mate,
    );
}
