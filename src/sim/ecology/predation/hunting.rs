//! A hunter selects one animal as its target, pursues it, and advances only that animal's predator
//! timer.

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use rayon::prelude::*;

use super::detection::Visibility;
use crate::scenario::Kind;
use crate::sim::components::{
    ActiveScenario, ExposureKind, Genome, OptionalSystems, Position, SpeciesId, SpeciesTable,
    Velocity,
};
use crate::sim::ecology::energy::Energy;
use crate::sim::ecology::life_history::{MassFraction, compute_body_mass};
use crate::sim::ecology::symbiosis::Bond;
use crate::sim::flocking::SteeringBuffers;
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InvalidValue, MechanismAppExt, SavedComponent, ScenarioChange,
    find_animal_id, is_in_depth_range, overwrite_component,
};
use crate::sim::parallel::collect_par_iter;
use crate::sim::schedule::{Clock, SLOW_STEP_SECONDS, SlowStep, Tick, TickSet};
use crate::sim::spatial::NeighbourQuery;

#[derive(Component, Clone, Copy, Default)]
pub struct Hunter {
    pub target: Option<(Entity, SpeciesId)>,
    /// The slow steps for which it is still handling its last kill.
    pub handling_steps: u32,
}

impl Hunter {
    pub fn start_handling(&mut self, handling: Option<f32>) {
        *self = Self {
            target: None,
            handling_steps: (handling.unwrap_or(0.0) / SLOW_STEP_SECONDS).round() as u32,
        };
    }
}

impl SavedComponent for Hunter {
    const TAG: &'static str = "hunter";
    /// The target's id, and the remaining handling steps.
    type Saved = (Option<u64>, u32);

    /// A dead target is equivalent to none, so both are saved alike.
    fn save(&self, world: &World) -> Option<Self::Saved> {
        let target_id = self.target.and_then(|(target, _)| find_animal_id(world, target));
        Some((target_id, self.handling_steps)).filter(|&saved| saved != (None, 0))
    }

    fn restore(
        (target_id, handling_steps): Self::Saved,
        animal: &mut EntityWorldMut,
        animals: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        let target = target_id.and_then(|id| animals.find_entity(id));
        let target = target.and_then(|target| Some((target, *animal.world().get(target)?)));
        overwrite_component(animal, Self { target, handling_steps });
        Ok(())
    }
}

pub fn hunting_plugin(app: &mut App) {
    app.save_component::<Hunter>()
        .add_animal_initializer(init_hunter)
        .add_scenario_hook(clear_stale_targets)
        .add_systems(
            Tick,
            select_prey.in_set(TickSet::SelectTargets).in_set(SlowStep).in_set(OptionalSystems),
        )
        .add_systems(Tick, expose_targets.in_set(TickSet::Expose).in_set(OptionalSystems));
}

fn init_hunter(animal: &mut AnimalInit) {
    animal.set(
        animal.params.hunts.then(|| animal.entity.get::<Hunter>().copied().unwrap_or_default()),
    );
}

/// A target includes a [`SpeciesId`], which reindexing invalidates.
fn clear_stale_targets(world: &mut World, change: &ScenarioChange) {
    if change.are_species_reindexed {
        world.query::<&mut Hunter>().iter_mut(world).for_each(|mut hunter| hunter.target = None);
    }
}

type BodyQuery<'a> = (Option<&'a Genome>, Option<&'a MassFraction>);
type HunterQuery<'a> = (Entity, &'a SpeciesId, &'a Position, &'a Velocity, BodyQuery<'a>);

/// Each hungry hunter selects a prey animal that it can see, within its `depth` and `gape`: the one
/// with the least distance, divided by its visibility and by the `preference`.
fn select_prey(
    mut hunters: Query<(HunterQuery, &mut Hunter, Option<&Energy>)>,
    prey: Query<(BodyQuery, Option<&Bond>)>,
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
    (scenario, clock): (Res<ActiveScenario>, Res<Clock>),
) {
    let hungry_hunters = hunters.iter_mut().filter_map(|(components, mut hunter, energy)| {
        let is_handling = hunter.handling_steps > 0;
        *hunter = Hunter { target: None, handling_steps: hunter.handling_steps.saturating_sub(1) };
        (!is_handling && !energy.is_some_and(Energy::is_fed)).then_some((components, hunter))
    });
    let (world, basin) = (&scenario.world, &*neighbours.basin);
    let visibility = Visibility { world, basin, daylight: world.daylight_at(clock.seconds()) };
    collect_par_iter(hungry_hunters).for_each_init(
        || neighbours.searcher(),
        |searcher, ((entity, &species, origin, velocity, (genome, mass_fraction)), mut hunter)| {
            let entry = species_table.entry(species);
            let params = &entry.params;
            let max_prey_mass = (params.gape).map_or(f32::INFINITY, |gape| {
                gape * compute_body_mass(params, genome, mass_fraction)
            });
            let is_in_view = |position: Vec3| {
                let displacement = basin.displacement(origin.0, position);
                entry.view_cone.is_none_or(|cone| cone.contains(velocity.0, displacement))
            };
            let mut min_rank = f32::INFINITY;
            for relationship in &entry.relationships {
                if relationship.config.kind != Kind::Predation {
                    continue;
                }
                let prey_entry = species_table.entry(relationship.target);
                let get_weight = |other: Entity, position: Vec3| {
                    if !is_in_depth_range(basin, params, position) || !is_in_view(position) {
                        return None;
                    }
                    let ((genome, mass_fraction), bond) = prey.get(other).ok()?;
                    let is_eligible = compute_body_mass(&prey_entry.params, genome, mass_fraction)
                        <= max_prey_mass
                        && !bond.is_some_and(|bond| bond.is_sheltered(prey_entry));
                    let shade = Genome::shade(genome, &prey_entry.params);
                    is_eligible
                        .then(|| visibility.compute_sight_fraction(params, position, shade).recip())
                };
                let preference = relationship.config.preference.unwrap_or(1.0);
                let range = params.sight.min(min_rank * preference);
                if let Some((other, distance)) =
                    searcher.find_nearest_weighted(entity, relationship.target, range, get_weight)
                {
                    (hunter.target, min_rank) =
                        (Some((other, relationship.target)), distance / preference);
                }
            }
        },
    );
}

/// Advances the predator timer of each target that is within its hunter's range.
fn expose_targets(
    hunters: Query<(Entity, &SpeciesId, &Hunter)>,
    (neighbours, species_table): (NeighbourQuery, Res<SpeciesTable>),
    mut steering_buffers: ResMut<SteeringBuffers>,
) {
    for (entity, &species, hunter) in &hunters {
        let Some((target, target_species)) = hunter.target else { continue };
        let Some(displacement) = neighbours.displacement(entity, target) else { continue };
        for relationship in species_table
            .entry(species)
            .lethal_relationships(target_species)
            .filter(|relationship| displacement.length() < relationship.range)
        {
            steering_buffers.raise_increment(
                neighbours.index.bucket_index(target),
                ExposureKind::Predator,
                relationship.increment,
            );
        }
    }
}
