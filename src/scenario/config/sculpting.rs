//! Brush strokes on the seabed. They are part of the scenario, so they are shared, saved and undone
//! with it.

use serde::{Deserialize, Serialize};

use super::limits::MAX_SIDE;
use crate::scenario::schema::{FieldValue, KeySchema, define_schema};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BrushKind {
    Raise,
    Lower,
    Smooth,
}

impl FieldValue for BrushKind {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[sculpting]] table")]
pub struct Stroke {
    pub brush: BrushKind,
    pub radius: f32,
    pub path: Vec<[f32; 2]>,
}

define_schema! {
    Stroke as "[[sculpting]]";
    in General {
        brush = BrushKind::Raise => KeySchema::new("The effect of each stamp")
            .choices(&["raise", "lower", "smooth"]).required();
        radius = 1.0 => KeySchema::new(
            "Each stamp moves the ground by 8% of this at its centre, within 0 and `relief`")
            .unit("m").range(0.01, MAX_SIDE as f64).required();
        path = Vec::new() => KeySchema::new("The `[x, z]` of each stamp")
            .unit("m").range(0.0, MAX_SIDE as f64).required();
    }
}

impl Stroke {
    /// A stamp's displacement at its centre, as a fraction of its radius.
    pub const STAMP_HEIGHT_RATIO: f32 = 0.08;
}
