use serde::{Deserialize, Serialize};

use super::limits::{MAX_DURATION, MAX_SPEED};
use super::numbers::{deserialize_array, deserialize_optional_array};
use crate::scenario::schema::{KeySchema, define_schema};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [[animals]] table")]
pub struct PlacedAnimal {
    pub species: String,
    #[serde(deserialize_with = "deserialize_array")]
    pub position: [f32; 3],
    #[serde(default, deserialize_with = "deserialize_optional_array")]
    pub velocity: Option<[f32; 3]>,
    pub age: Option<f32>,
    pub energy: Option<f32>,
}

impl PlacedAnimal {
    /// As a fraction of a full reserve.
    pub const DEFAULT_ENERGY: f32 = 0.75;
}

define_schema! {
    PlacedAnimal as "[[animals]]";
    in General {
        species = String::new() => KeySchema::new("The name of its species").required();
        position = [0.0; 3] => KeySchema::new("`[x, y, z]`, inside the world").unit("m").required();
        velocity = None => KeySchema::new("`[x, y, z]`")
            .unit("m/s").range(-2.0 * MAX_SPEED as f64, 2.0 * MAX_SPEED as f64)
            .if_omitted("A random level heading");
        age = None => KeySchema::new("Its species needs `lifespan` or `maturity`")
            .unit("s").range(0.0, MAX_DURATION).if_omitted("Just grown");
        energy = None => KeySchema::new("Its species needs `metabolism`")
            .unit("reserves").range(0.0, 1.0).fallback(Self::DEFAULT_ENERGY);
    }
}
