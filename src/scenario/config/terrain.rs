//! The `[terrain]` table: a seabed that is generated, or read from a file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::limits::MAX_SIDE;
use super::numbers::{deserialize_array, deserialize_integer};
use super::world::World;
use crate::scenario::schema::{FieldValue, KeySchema, define_schema};
use crate::terrain::{
    Detail, DiamondSquareParams, Direction, Heightmap, ImportOptions, MAX_ELEVATION, MAX_LEVELS,
    MIN_ELEVATION, MissingCells,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [terrain] table")]
pub struct Terrain {
    pub from: Option<Import>,
    #[serde(deserialize_with = "deserialize_integer")]
    pub detail: u64,
    pub positive: Option<Direction>,
    pub missing: Option<MissingCells>,
    pub sea_level: f64,
    #[serde(deserialize_with = "deserialize_integer")]
    pub levels: u64,
    pub roughness: f64,
    pub amplitude: f64,
    #[serde(deserialize_with = "deserialize_array")]
    pub corners: [f64; 4],
    pub relief: f32,
}

define_schema! {
    Terrain as "[terrain]";
    in General {
        levels = 8 => KeySchema::new("The grid has 2^levels + 1 heights a side")
            .integer_range(1, MAX_LEVELS as u64).slider(1.0, 10.0);
        roughness = 0.5 => KeySchema::new("What the amplitude is multiplied by at each level")
            .unit("fraction").range(0.0, 1.0).slider(0.0, 1.0);
        amplitude = 0.3 => KeySchema::new(
            "The first level's largest offset, as a part of the range of heights")
            .unit("fraction").range(0.0, 1.0).slider(0.0, 1.0);
        corners = [0.5; 4] => KeySchema::new(
            "The first row's left and right heights, then the last row's")
            .unit("fraction").range(0.0, 1.0).sliders(4, 0.0, 1.0);
        relief = 18.0 => KeySchema::new(
            "The y of the greatest height. Ground above the surface is land")
            .unit("m").range(0.0, 4.0 * MAX_SIDE as f64).slider(0.0, 60.0);
        from = None => KeySchema::new(
            "A [real seabed's](seabeds.md) file, relative to this file's directory. It replaces \
             `levels` and `corners` and, if it is in metres, `relief`");
        detail = 0 => KeySchema::new(
            "The levels of diamond-square that go between the file's heights")
            .integer_range(0, MAX_LEVELS as u64).slider(0.0, 5.0);
        positive = None => KeySchema::new(
            "The file's values are elevations (`\"up\"`) or depths (`\"down\"`)")
            .choices(&["up", "down"]).if_omitted("As the file declares");
        missing = None => KeySchema::new(
            "The file's blank areas are `\"land\"`, or are interpolated (`\"fill\"`)")
            .choices(&["land", "fill"]).if_omitted("Small holes are filled");
        sea_level = 0.0 => KeySchema::new(
            "The elevation of the surface above the file's zero, for a tide or a lake")
            .unit("m").range(MIN_ELEVATION as f64, MAX_ELEVATION as f64).slider(-50.0, 50.0);
    }
}

impl FieldValue for Direction {}
impl FieldValue for Import {}
impl FieldValue for MissingCells {}

/// A heightmap's file. It is read once, and the scenario then holds its heights.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Import {
    pub path: String,
    #[serde(skip)]
    pub map: Option<Arc<Heightmap>>,
}

impl PartialEq for Import {
    fn eq(&self, other: &Self) -> bool {
        let address = |import: &Self| import.map.as_ref().map(Arc::as_ptr);
        self.path == other.path && (address(self) == address(other) || self.map == other.map)
    }
}

impl Import {
    pub fn file_name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

impl Terrain {
    pub fn generator_params(&self) -> DiamondSquareParams {
        let Self { levels, roughness, amplitude, corners, .. } = *self;
        DiamondSquareParams { levels: levels as u32, roughness, amplitude, corners }
    }

    pub fn import_options(&self) -> ImportOptions {
        let Self { positive, missing, sea_level, .. } = *self;
        ImportOptions { positive, missing, sea_level }
    }

    /// The heights that `from` names, with the import options applied and without `detail`.
    pub fn imported_heightmap(&self) -> Option<&Heightmap> {
        self.from.as_ref()?.map.as_deref()
    }

    pub fn heightmap(&self, seed: u64) -> Heightmap {
        let Self { roughness, amplitude, .. } = *self;
        match self.imported_heightmap() {
            Some(map) => {
                map.subdivide(Detail { levels: self.detail as u32, roughness, amplitude }, seed)
            }
            None => Heightmap::unscaled(self.generator_params().generate(seed)),
        }
    }

    /// The column count and the row count.
    pub fn shape(&self) -> [u64; 2] {
        self.imported_heightmap()
            .map_or([(1 << self.levels) + 1; 2], |map| map.shape_with(self.detail as u32))
    }

    /// The y of the greatest height. A survey in metres has its sea level at the surface.
    pub fn relief_in(&self, world: &World) -> f32 {
        let scale = self.imported_heightmap().and_then(|map| map.vertical_scale);
        scale.map_or(self.relief, |scale| {
            world.size[1] * (f64::from(u16::MAX) / scale.sea_level()) as f32
        })
    }

    /// Whether a key has any effect on this seabed.
    pub fn uses(&self, key: &str) -> bool {
        match key {
            "detail" | "positive" | "missing" => self.from.is_some(),
            "sea_level" => {
                self.imported_heightmap().is_some_and(|map| map.vertical_scale.is_some())
            }
            "levels" | "corners" => self.from.is_none(),
            "relief" => self.imported_heightmap().is_none_or(|map| map.vertical_scale.is_none()),
            _ => true,
        }
    }

    /// Resets each key that has no effect to its default, unless `is_exempt` accepts its name.
    pub(in crate::scenario) fn reset_unused_keys(&mut self, is_exempt: impl Fn(&str) -> bool) {
        let default = Self::default();
        macro_rules! reset {
            ($($key:ident),+) => {$(
                if !self.uses(stringify!($key)) && !is_exempt(stringify!($key)) {
                    self.$key = default.$key;
                }
            )+};
        }
        reset!(detail, positive, missing, sea_level, levels, corners, relief);
    }
}
