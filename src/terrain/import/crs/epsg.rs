//! Units and directions by EPSG code. GeoTIFF 1.1 gives only the code of a CRS, without its unit.

use serde::de::DeserializeOwned;

use super::definition::Unit;
use crate::terrain::import::options::Direction;

/// The unit of a CRS that is not in metres or degrees, or is vertical and points down.
pub fn find_crs(code: u16) -> Option<(Unit, Direction)> {
    let (.., unit_code, positive) = parse_table(include_str!("../../../../assets/epsg/crs.csv"))
        .find(|&(first, last, ..): &(u16, u16, u16, Direction)| (first..=last).contains(&code))?;
    Some((find_unit(unit_code)?, positive))
}

pub fn find_unit(code: u16) -> Option<Unit> {
    let (_, quantity, size) = parse_table(include_str!("../../../../assets/epsg/units.csv"))
        .find(|row: &(u16, String, f64)| row.0 == code)?;
    Some(if quantity == "angle" { Unit::from_radians(size) } else { Unit::Length(size) })
}

fn parse_table<Row: DeserializeOwned>(text: &'static str) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(text.as_bytes());
    reader.into_deserialize().map(|row| row.expect("a row of an embedded table"))
}
