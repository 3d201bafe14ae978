//! An imported [`Heightmap`] as formats 2 and 3 store it.

use serde::{Deserialize, Serialize};

use super::error::WorldFileErrorKind;
use crate::terrain::{GeoTransform, Heightfield, Heightmap, VerticalScale};

#[derive(Serialize, Deserialize)]
pub struct HeightmapRecord {
    column_count: usize,
    heights: Vec<u16>,
    /// The metres of height 0, and of one step.
    vertical_scale: Option<(f64, f64)>,
    /// The south-western corner, the cell size, and their unit in metres.
    geo_transform: Option<([f64; 2], [f64; 2], Option<f64>)>,
    filled_cell_count: usize,
}

impl HeightmapRecord {
    pub fn new(heightmap: &Heightmap) -> Self {
        let Heightmap { field, vertical_scale, geo_transform, filled_cell_count } = heightmap;
        Self {
            column_count: field.column_count(),
            heights: field.heights().to_vec(),
            vertical_scale: vertical_scale.map(|VerticalScale { base, step }| (base, step)),
            geo_transform: geo_transform
                .map(|GeoTransform { corner, cell, unit }| (corner, cell, unit)),
            filled_cell_count: *filled_cell_count,
        }
    }

    pub fn into_heightmap(self) -> Result<Heightmap, WorldFileErrorKind> {
        let field = Heightfield::try_from((self.column_count, self.heights));
        Ok(Heightmap {
            field: field.map_err(WorldFileErrorKind::corrupt)?,
            vertical_scale: self.vertical_scale.map(|(base, step)| VerticalScale { base, step }),
            geo_transform: self.geo_transform.map(|(corner, cell, unit)| GeoTransform {
                corner,
                cell,
                unit,
            }),
            filled_cell_count: self.filled_cell_count,
        })
    }
}
