use serde::{Deserialize, Serialize};

use super::world::World;
use crate::scenario::schema::{KeySchema, define_schema};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [plankton] table")]
pub struct Plankton {
    pub richness: f32,
    pub growth: f32,
    pub diffusion: f32,
    pub current: f32,
    pub patchiness: f32,
    pub patch: f32,
    pub cell: f32,
}

define_schema! {
    Plankton as "[plankton]";
    in General {
        richness = 5.0 => KeySchema::new("What the water holds in full light")
            .unit("energy/1,000 m³").range(0.0, 1000.0).slider(0.5, 100.0);
        growth = 0.08 => KeySchema::new("The rate of logistic regrowth")
            .unit("1/s").range(0.0, 1.0).slider(0.01, 1.0);
        diffusion = 0.015 => KeySchema::new("How fast neighbouring cells even out")
            .unit("1/s").range(0.0, 0.1).slider(0.0, 0.1);
        current = 0.2 => KeySchema::new(
            "The speed of the currents; at most a tenth of `cell`, or 0.2 if that is more")
            .unit("m/s").slider(0.0, 1.0);
        patchiness = 0.5 => KeySchema::new("How much fertility differs from place to place")
            .unit("fraction").range(0.0, 1.0).slider(0.0, 1.0);
        patch = 40.0 => KeySchema::new("The size of a patch, and of an eddy")
            .unit("m").range(1.0, 10_000.0).slider(5.0, 200.0);
        cell = 10.0 => KeySchema::new("The side of a cell of the grid")
            .unit("m").range(1.0, 200.0);
    }
}

impl Plankton {
    /// The cell count along each axis.
    pub fn grid_shape(&self, world: &World) -> [u32; 3] {
        world.size.map(|side| (side / self.cell).round().max(1.0) as u32)
    }
}
