use serde::{Deserialize, Serialize};

use crate::scenario::schema::{KeySchema, define_schema};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [detritus] table")]
pub struct Detritus {
    pub sinking: f32,
    pub decay: f32,
}

define_schema! {
    Detritus as "[detritus]";
    in General {
        sinking = 0.6 => KeySchema::new("The speed at which a carcass sinks")
            .unit("m/s").range(0.01, 100.0).slider(0.1, 3.0);
        decay = 0.01 => KeySchema::new("The rate at which detritus on the seabed rots away")
            .unit("1/s").range(0.0, 1.0).slider(0.001, 0.2);
    }
}
