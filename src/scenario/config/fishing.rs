use serde::{Deserialize, Serialize};

use super::limits::MAX_SIDE;
use super::numbers::deserialize_array;
use crate::scenario::schema::{KeySchema, define_schema};

const MAX_MASS: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[fisheries]] table")]
pub struct Fishery {
    pub species: String,
    pub rate: f32,
    pub min_mass: Option<f32>,
    pub max_mass: Option<f32>,
}

define_schema! {
    Fishery as "[[fisheries]]";
    in General {
        species = String::new() => KeySchema::new("The species that it catches").required();
        rate = 0.005 => KeySchema::new("The rate at which each animal outside a reserve is caught")
            .unit("1/s").range(0.0, 1000.0).slider(0.0005, 0.1).required();
        min_mass = None => KeySchema::new("A lighter animal is released")
            .unit("energy").range(0.0, MAX_MASS).slider(0.05, 50.0).if_omitted("No limit");
        max_mass = None => KeySchema::new("A heavier animal is released")
            .unit("energy").range(0.0, MAX_MASS).slider(0.05, 100.0).if_omitted("No limit");
    }
}

impl Fishery {
    /// Whether `mass` is within the size limits, both of which are inclusive.
    pub fn accepts_mass(&self, mass: f32) -> bool {
        self.min_mass.is_none_or(|min| mass >= min) && self.max_mass.is_none_or(|max| mass <= max)
    }
}

/// A marine reserve: a vertical cylinder in which nothing is fished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[reserves]] table")]
pub struct Reserve {
    #[serde(deserialize_with = "deserialize_array")]
    pub centre: [f32; 2],
    pub radius: f32,
}

define_schema! {
    Reserve as "[[reserves]]";
    in General {
        centre = [0.0; 2] => KeySchema::new("`[x, z]`")
            .unit("m").range(0.0, MAX_SIDE as f64).sliders(2, 0.0, 120.0).required();
        radius = 20.0 => KeySchema::new("There is no fishing within this, at any depth")
            .unit("m").range(0.0, 100_000.0).slider(0.0, 80.0).required();
    }
}
