use serde::{Deserialize, Serialize};

use crate::scenario::schema::{KeySchema, define_schema};

/// A key of a species whose value can differ between its animals. Saved worlds store this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeritableTrait {
    Speed,
    Mass,
    Maturity,
    Cohesion,
    Flee,
    Shade,
}

impl HeritableTrait {
    pub const ALL: [Self; 6] =
        [Self::Speed, Self::Mass, Self::Maturity, Self::Cohesion, Self::Flee, Self::Shade];

    pub fn name(self) -> &'static str {
        ["speed", "mass", "maturity", "cohesion", "flee", "shade"][self as usize]
    }

    pub fn unit(self) -> &'static str {
        ["m/s", "energy", "s", "1/s²", "1/s²", "0 is black, 1 is white"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [species.NAME.genes.TRAIT] table")]
pub struct Gene {
    pub variation: f32,
    pub mutation: f32,
}

define_schema! {
    Gene as "[species.NAME.genes.TRAIT]";
    in General {
        variation = 0.0 => KeySchema::new("The standard deviation of the founders' values")
            .unit("Times the species' value").range(0.0, 2.0).slider(0.0, 0.5);
        mutation = 0.0 => KeySchema::new("The standard deviation of the change at each birth")
            .unit("Times the species' value").range(0.0, 2.0).slider(0.0, 0.2);
    }
}
