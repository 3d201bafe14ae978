//! The parts of a coordinate reference system (CRS) that decide a grid's values and extent.

mod definition;
pub mod epsg;
pub mod prj;

pub use definition::{Crs, Unit, infer_unit, parse_length_unit};
