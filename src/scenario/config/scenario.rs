use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::animal::PlacedAnimal;
use super::detritus::Detritus;
use super::event::TimedEvent;
use super::fishing::{Fishery, Reserve};
use super::gene::{Gene, HeritableTrait};
use super::limits::MAX_SEED;
use super::look::Look;
use super::numbers::deserialize_integer;
use super::plankton::Plankton;
use super::relationship::Relationship;
use super::sculpting::{BrushKind, Stroke};
use super::species::Species;
use super::terrain::{Import, Terrain};
use super::world::World;
use crate::scenario::error::ScenarioError;
use crate::scenario::schema::{FieldValue, KeySchema, Schema, TableSchema, define_schema};
use crate::scenario::suggestion::suggest_name;
use crate::terrain::DiamondSquareParams;

/// Every table of the file.
pub const TABLE_SCHEMAS: [TableSchema; 14] = [
    Scenario::SCHEMA,
    World::SCHEMA,
    Terrain::SCHEMA,
    Plankton::SCHEMA,
    Detritus::SCHEMA,
    Species::SCHEMA,
    Gene::SCHEMA,
    Look::SCHEMA,
    Relationship::SCHEMA,
    Fishery::SCHEMA,
    Reserve::SCHEMA,
    TimedEvent::SCHEMA,
    Stroke::SCHEMA,
    PlacedAnimal::SCHEMA,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a scenario")]
pub struct Scenario {
    pub about: String,
    pub watch: Option<String>,
    pub chart: Scale,
    #[serde(deserialize_with = "deserialize_integer")]
    pub seed: u64,
    pub world: World,
    pub terrain: Option<Terrain>,
    pub plankton: Option<Plankton>,
    pub detritus: Option<Detritus>,
    /// In file order, which is also the order of their indices in a running simulation.
    pub species: IndexMap<String, Species>,
    pub relationships: Vec<Relationship>,
    pub fisheries: Vec<Fishery>,
    pub reserves: Vec<Reserve>,
    pub events: Vec<TimedEvent>,
    pub animals: Vec<PlacedAnimal>,
    pub sculpting: Vec<Stroke>,
}

define_schema! {
    Scenario as "";
    in General {
        seed = 1 => KeySchema::new("Decides the seabed and every random choice")
            .integer_range(0, MAX_SEED);
        about = String::new() => KeySchema::new("A line for the panel");
        watch = None => KeySchema::new("The species that the camera starts with")
            .if_omitted("The commonest");
        chart = Scale::Counts => KeySchema::new("The chart's first scale")
            .choices(&["counts", "log", "relative"]);
    }
    subtables {
        world, terrain, plankton, detritus, species, relationships, fisheries, reserves, events,
        animals, sculpting
    }
}

impl Scenario {
    /// The index of the species called `name`.
    pub fn number_of(&self, name: &str) -> Result<usize, ScenarioError> {
        self.species.get_index_of(name).ok_or_else(|| ScenarioError::UnknownSpecies {
            name: name.to_owned(),
            suggestion: suggest_name(name, self.species.keys().map(String::as_str)),
        })
    }

    /// The initial number of animals.
    pub fn total(&self) -> u64 {
        let counts = self.species.values().map(|species| species.count);
        counts.fold(self.animals.len() as u64, u64::saturating_add)
    }

    /// The traits that are heritable in any species.
    pub fn list_heritable_traits(&self) -> Vec<HeritableTrait> {
        let is_heritable = |heritable: &HeritableTrait| {
            self.species.values().any(|species| species.genes.contains_key(heritable))
        };
        HeritableTrait::ALL.into_iter().filter(is_heritable).collect()
    }

    /// `None` for open water and for an imported seabed.
    pub fn generator_params(&self) -> Option<DiamondSquareParams> {
        self.terrain
            .as_ref()
            .filter(|terrain| terrain.from.is_none())
            .map(Terrain::generator_params)
    }

    pub fn import(&self) -> Option<&Import> {
        self.terrain.as_ref()?.from.as_ref()
    }

    pub fn import_mut(&mut self) -> Option<&mut Import> {
        self.terrain.as_mut()?.from.as_mut()
    }

    /// The brush, radius and position of each stamp of `sculpting`, in order.
    pub fn brush_stamps(&self) -> impl Iterator<Item = (BrushKind, f32, [f32; 2])> {
        self.sculpting.iter().flat_map(|stroke| {
            stroke.path.iter().map(|&position| (stroke.brush, stroke.radius, position))
        })
    }
}

/// The vertical scale of the population chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    Counts,
    Log,
    /// Each population as a share of its own peak.
    Relative,
}

impl FieldValue for Scale {}
