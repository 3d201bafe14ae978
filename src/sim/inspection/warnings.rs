//! Checks for scenarios that are valid, but unlikely to do what their author expects.

use bevy::ecs::prelude::*;

use crate::scenario::Species;
use crate::sim::components::{ActiveScenario, Census, Tally};
use crate::sim::ecology::PlanktonField;
use crate::sim::environment::Basin;

/// A species whose `depth` contains none of the ground or water that it needs.
#[derive(Clone, Debug, PartialEq)]
pub struct HabitatWarning {
    pub species: String,
    pub depth: [f32; 2],
    pub missing: MissingHabitat,
}

/// What the `depth` lacks, with the depths in metres at which the basin has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingHabitat {
    Ground { min_depth: f32, max_depth: f32 },
    Water { max_depth: f32 },
}

pub fn check_habitats(world: &World) -> Vec<HabitatWarning> {
    let (basin, species) = (world.resource::<Basin>(), &world.resource::<ActiveScenario>().species);
    if species.values().all(|params| params.depth.is_none()) {
        return Vec::new();
    }
    let [max_depth, min_depth] = basin.seabed.as_ref().map_or([basin.surface(); 2], |seabed| {
        let extremes = seabed.field().min_max();
        extremes.map(|height| {
            (basin.surface() - seabed.metres(height) - Basin::MIN_GROUND_CLEARANCE).max(0.0)
        })
    });
    let warnings = species.iter().filter_map(|(name, params)| {
        let depth @ [min, max] = params.depth?;
        let missing = if params.is_benthic() && (min > max_depth || max < min_depth) {
            MissingHabitat::Ground { min_depth, max_depth }
        } else if min > max_depth {
            MissingHabitat::Water { max_depth }
        } else {
            return None;
        };
        Some(HabitatWarning { species: name.clone(), depth, missing })
    });
    warnings.collect()
}

/// The grazers need more than the plankton's maximum sustainable yield.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoodShortage {
    pub alive_count: u64,
    /// The total population that the yield supports, at the present ratio of species.
    pub carrying_capacity: f64,
}

pub fn check_carrying_capacity(world: &World) -> Option<FoodShortage> {
    let supply = world.get_resource::<PlanktonField>()?.max_sustainable_yield();
    let (scenario, census) = (world.resource::<ActiveScenario>(), world.resource::<Census>());
    let compute_demand = |(params, tally): (&Species, &Tally)| {
        let rate = params.metabolism.unwrap_or(0.0) * scenario.world.metabolism_factor();
        f64::from(params.mass * rate / params.assimilation.unwrap_or(1.0)) * tally.alive() as f64
    };
    let species = scenario.species.values().zip(&census.species);
    let grazers =
        species.filter(|(params, _)| params.graze.is_some() && params.photosynthesis.is_none());
    let (demand, alive_count) = (grazers.map(compute_demand).sum::<f64>(), census.alive());
    let carrying_capacity = alive_count as f64 * supply / demand;
    (demand > supply).then_some(FoodShortage { alive_count, carrying_capacity })
}
