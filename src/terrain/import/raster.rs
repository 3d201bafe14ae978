//! From a file's numbers to a heightmap: units, direction, blank cells and sea level.

use std::path::Path;

use super::crs::{Crs, Unit, infer_unit};
use super::error::{Ambiguity, BlankCells, DecodeError, ImportError, ValueRange};
use super::nodata;
use super::options::{Direction, ImportOptions, MissingCells};
use crate::terrain::heightfield::Heightfield;
use crate::terrain::heightmap::{GeoTransform, Heightmap, VerticalScale};

/// Metres. No place on Earth is lower or higher.
pub const MIN_ELEVATION: f32 = -12_000.0;
pub const MAX_ELEVATION: f32 = 9000.0;
const WHITE: f32 = u16::MAX as f32;

/// The numbers in a file, row by row from the north-west. A blank cell is NaN.
pub struct Raster {
    pub column_count: usize,
    pub cells: Vec<f32>,
    /// Whether the cells are greys from 0 to 65,535, which have no unit and no sea level.
    pub is_picture: bool,
    pub placement: Option<Placement>,
    pub crs: Crs,
}

/// As in [`GeoTransform`], but in the horizontal unit of the CRS.
#[derive(Clone, Copy)]
pub struct Placement {
    pub corner: [f64; 2],
    pub cell_size: [f64; 2],
}

impl Raster {
    /// `path` is only for error messages.
    pub fn into_heightmap(
        mut self,
        path: &Path,
        options: ImportOptions,
    ) -> Result<Heightmap, ImportError> {
        let invalid = |cause| ImportError::Invalid { path: path.to_owned(), cause };
        let positive = options.positive.or(self.crs.positive);
        let sea_level = options.sea_level as f32;
        self.convert_to_elevations(positive == Some(Direction::Down), sea_level)
            .map_err(invalid)?;
        let geo_transform = self.compute_geo_transform().filter(GeoTransform::is_valid);
        let Self { column_count, mut cells, is_picture, .. } = self;

        let (cell_count, blank_count) =
            (cells.len(), cells.iter().filter(|cell| cell.is_nan()).count());
        if blank_count == cell_count {
            return Err(invalid(DecodeError::NoData));
        }
        let large_areas = (blank_count > 0 && options.missing != Some(MissingCells::Fill))
            .then(|| nodata::find_large_areas(&cells, column_count))
            .flatten();
        let range = find_range(&cells);
        let needs_positive =
            positive.is_none() && !is_picture && may_be_depths(cells.iter().copied(), sea_level);
        let needs_missing = options.missing.is_none() && large_areas.is_some();
        if needs_positive || needs_missing {
            let ambiguity = Ambiguity {
                positive: needs_positive.then_some(range),
                missing: needs_missing.then_some(BlankCells { blank_count, cell_count }),
            };
            return Err(ImportError::Ambiguous { path: path.to_owned(), ambiguity });
        }

        if options.missing == Some(MissingCells::Land) {
            let land = if is_picture { WHITE } else { compute_land_elevation(range, sea_level) };
            for (index, cell) in cells.iter_mut().enumerate() {
                // Small holes are gaps in the survey, unless the grid has no other blank cells.
                if large_areas.as_ref().map_or(cell.is_nan(), |is_in_area| is_in_area[index]) {
                    *cell = land;
                }
            }
        }
        let filled_cell_count = nodata::fill_blank_cells(&mut cells, column_count);
        let vertical_scale = (!is_picture).then(|| fit_vertical_scale(find_range(&cells)));
        let VerticalScale { base, step } =
            vertical_scale.unwrap_or(VerticalScale { base: 0.0, step: 1.0 });
        let quantize = |cell: f32| ((f64::from(cell) - base) / step).round() as u16;
        let field = Heightfield::new(column_count, cells.into_iter().map(quantize).collect());
        let vertical_scale = vertical_scale
            .map(|vertical_scale| shift_sea_level(vertical_scale, 0.0, options.sea_level));
        Ok(Heightmap { field, vertical_scale, geo_transform, filled_cell_count })
    }

    /// Makes the cells count upward and, except in a picture, converts them to metres. Blanks the
    /// no-data values that files often use without declaring them.
    fn convert_to_elevations(&mut self, is_down: bool, sea_level: f32) -> Result<(), DecodeError> {
        /// ESRI's default.
        const DEFAULT_NODATA: f32 = -9999.0;
        /// Impossible as elevations in metres, but not as depths or in a smaller unit.
        const NODATA_MAGNITUDES: [f32; 4] = [9999.0, 32_767.0, 32_768.0, 99_999.0];
        const MAX_NODATA_VALUES: usize = 3;

        if self.is_picture {
            self.cells.iter_mut().filter(|_| is_down).for_each(|cell| *cell = WHITE - *cell);
            return Ok(());
        }
        let factor = self.crs.vertical_unit.unwrap_or(1.0) * if is_down { -1.0 } else { 1.0 };
        let convert = |cell: f32| (f64::from(cell) * factor) as f32;
        let is_nodata = |cell: f32| {
            cell == DEFAULT_NODATA || factor != 1.0 && NODATA_MAGNITUDES.contains(&cell.abs())
        };
        let water = MIN_ELEVATION..sea_level.max(0.0);
        let has_water =
            self.cells.iter().any(|&cell| !is_nodata(cell) && water.contains(&convert(cell)));
        // Without water, the cells may be a picture's greys that were converted to a grid.
        let possible = MIN_ELEVATION..=if has_water { MAX_ELEVATION } else { WHITE };
        let mut nodata_values = Vec::new();
        for cell in self.cells.iter_mut().filter(|cell| !cell.is_nan()) {
            let value = std::mem::replace(cell, convert(*cell));
            if is_nodata(value) {
                *cell = f32::NAN;
            } else if !possible.contains(cell) {
                *cell = f32::NAN;
                if !nodata_values.contains(&value) {
                    nodata_values.push(value);
                }
                if nodata_values.len() > MAX_NODATA_VALUES {
                    return Err(DecodeError::ImpossibleElevations { values: nodata_values });
                }
            }
        }
        Ok(())
    }

    fn compute_geo_transform(&self) -> Option<GeoTransform> {
        let Placement { corner, cell_size } = self.placement?;
        let shape =
            [self.column_count, self.cells.len() / self.column_count].map(|count| count as f64);
        let unit = self.crs.horizontal_unit.unwrap_or_else(|| infer_unit(corner, cell_size, shape));
        Some(match unit {
            Unit::Length(metres) => GeoTransform { corner, cell: cell_size, unit: Some(metres) },
            Unit::Angle(degrees) => {
                let [corner, cell] = [corner, cell_size].map(|pair| pair.map(|x| x * degrees));
                GeoTransform { corner, cell, unit: None }
            }
        })
    }
}

impl Heightmap {
    /// The heightmap that its file gives with the options `after`, if that follows from this one,
    /// which it gave with `before`. That holds for most changes of `sea_level` alone.
    pub fn convert_options(&self, before: ImportOptions, after: ImportOptions) -> Option<Self> {
        let is_shift = after == ImportOptions { sea_level: after.sea_level, ..before }
            && after.missing != Some(MissingCells::Land);
        let vertical_scale = self.vertical_scale.filter(|_| is_shift)?;
        let unshifted = shift_sea_level(vertical_scale, before.sea_level, 0.0);
        let elevations = self.field.heights().iter().map(|&height| unshifted.metres(height) as f32);
        // Only the file can tell whether it declares its direction.
        if after.positive.is_none() && may_be_depths(elevations, after.sea_level as f32) {
            return None;
        }
        let vertical_scale = Some(shift_sea_level(unshifted, 0.0, after.sea_level));
        Some(Self { vertical_scale, ..self.clone() })
    }
}

/// Ignores NaN.
fn find_range(cells: &[f32]) -> ValueRange {
    let values = || cells.iter().copied();
    ValueRange { min: values().fold(f32::MAX, f32::min), max: values().fold(f32::MIN, f32::max) }
}

/// Whether values of undeclared direction, read as elevations, give hardly any water. A survey of
/// depths does, because its only negative values are on banks that dry at low tide.
fn may_be_depths(values: impl Iterator<Item = f32>, sea_level: f32) -> bool {
    const MAX_DRYING_HEIGHT: f32 = 10.0;
    const MAX_DRYING_FRACTION: f64 = 0.25;
    let (surface, mut known_count, mut submerged_count) = (sea_level.max(0.0), 0.0, 0.0);
    for value in values.filter(|value| !value.is_nan()) {
        if value < surface - MAX_DRYING_HEIGHT {
            return false;
        }
        known_count += 1.0;
        submerged_count += f64::from(value < surface);
    }
    submerged_count <= MAX_DRYING_FRACTION * known_count
}

/// A twentieth of the water's depth above sea level, which looks the same in a world of any depth.
fn compute_land_elevation(range: ValueRange, sea_level: f32) -> f32 {
    sea_level + ((sea_level - range.min) / 20.0).max(0.01)
}

/// The finest round step that spans `range`, so that zero and round depths stay exact.
fn fit_vertical_scale(range: ValueRange) -> VerticalScale {
    let create_scale = |steps_per_metre: f64| VerticalScale {
        base: (f64::from(range.min) * steps_per_metre).round() / steps_per_metre,
        step: steps_per_metre.recip(),
    };
    let finer = [1e4, 5e3, 2e3, 1e3, 500.0, 200.0, 100.0, 50.0, 20.0, 10.0, 5.0, 2.0, 1.0];
    let spans_range =
        |vertical_scale: &VerticalScale| vertical_scale.metres(u16::MAX) >= f64::from(range.max);
    finer.into_iter().map(create_scale).find(spans_range).unwrap_or(create_scale(0.5))
}

/// Works in whole tenths of a millimetre, so that successive shifts accumulate no rounding error.
fn shift_sea_level(vertical_scale: VerticalScale, from: f64, to: f64) -> VerticalScale {
    let [base, from, to] = [vertical_scale.base, from, to].map(|metres| (metres * 1e4).round());
    VerticalScale { base: (base + from - to) / 1e4, ..vertical_scale }
}
