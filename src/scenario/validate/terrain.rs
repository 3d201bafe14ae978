use super::table::{TableValidator, ValidationResult};
use crate::scenario::config::{Scenario, Terrain, World};
use crate::scenario::error::ValidationError;
use crate::scenario::schema::Schema;
use crate::terrain::{Heightmap, check_shape};

/// The sum over all stamps of the heights that each covers. Replaying them then takes seconds.
const MAX_SCULPTED_HEIGHTS: f64 = 1e9;

/// Validates `terrain`, and that it fits `world`.
pub fn validate_seabed(terrain: &Terrain, world: &World) -> ValidationResult {
    let cause = "cannot apply to a flat world (one less than 0.1 m high)";
    TableValidator::new(&[]).require("terrain", !world.is_flat(), cause)?;
    terrain.validate()?;
    let Some(scale) = terrain.imported_heightmap().and_then(|map| map.vertical_scale) else {
        return Ok(());
    };
    let cause = format_args!(
        "has nothing below sea level: set `terrain.sea_level` above its lowest point, \
         {:.1} m, or reverse its direction with `terrain.positive`",
        scale.base + terrain.sea_level
    );
    TableValidator::new(&["terrain"]).require("from", scale.base < 0.0, cause)
}

pub fn validate_sculpting(scenario: &Scenario) -> ValidationResult {
    let [width, _, length] = scenario.world.size;
    let shape = scenario.terrain.as_ref().map_or([2; 2], Terrain::shape);
    let cell_count = ((shape[0] - 1) * (shape[1] - 1)) as f64;
    let has_terrain = (scenario.terrain.is_some(), "a [terrain] table");
    let mut height_count = 0.0;
    for (index, stroke) in scenario.sculpting.iter().enumerate() {
        let path = ["sculpting", &index.to_string()];
        let table = TableValidator::new(&path);
        table.check_dependencies("brush", true, &[has_terrain])?;
        table.check_ranges(stroke)?;
        let coverage = |side: f32| f64::from(2.0 * stroke.radius / side).min(1.0);
        let heights_per_stamp = (cell_count * coverage(width) * coverage(length)).max(1e4);
        height_count += stroke.path.len() as f64 * heights_per_stamp;
        let cause = format_args!(
            "is more sculpting than a seabed with this many levels can hold: the stamps cover \
             {height_count:.0} heights, and the limit is {MAX_SCULPTED_HEIGHTS}"
        );
        table.require("path", height_count <= MAX_SCULPTED_HEIGHTS, cause)?;
    }
    Ok(())
}

impl Terrain {
    /// Separate from [`Self::validate`], because reading the heightmap uses the value.
    pub fn validate_sea_level(&self) -> Result<(), ValidationError> {
        let table = TableValidator::new(&["terrain"]);
        self.try_for_each_number(|key, index, value| match key.name {
            "sea_level" => table.check_number(key, index, value),
            _ => Ok(()),
        })
    }

    pub fn validate(&self) -> Result<(), ValidationError> {
        let (table, map) = (TableValidator::new(&["terrain"]), self.imported_heightmap());
        table.check_ranges(self)?;
        table.require("from", self.from.is_none() || map.is_some(), "has not been read")?;
        let cause = "has an invalid vertical scale or georeferencing";
        table.require("from", map.is_none_or(Heightmap::is_valid), cause)?;
        let default = Self::default();
        for (key, is_set, cause) in [
            ("detail", self.detail != default.detail, "applies only to a seabed from a file"),
            ("positive", self.positive.is_some(), "applies only to a seabed from a file"),
            ("missing", self.missing.is_some(), "applies only to a seabed from a file"),
            (
                "sea_level",
                self.sea_level != default.sea_level,
                "applies only to a seabed from a file that is not a picture",
            ),
            (
                "levels",
                self.levels != default.levels,
                "cannot apply to a seabed from a file; `detail` refines one",
            ),
            ("corners", self.corners != default.corners, "cannot apply to a seabed from a file"),
            ("relief", self.relief != default.relief, "cannot apply to a survey in metres"),
        ] {
            table.require(key, self.uses(key) || !is_set, cause)?;
        }
        check_shape(self.shape())
            .map(drop)
            .or_else(|error| table.require("detail", false, format_args!("makes {error}")))
    }
}
