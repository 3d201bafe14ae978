//! The first band of a TIFF, with GeoTIFF's tags for its CRS and GDAL's for its scale and unit.

mod geo_keys;
mod pixels;
mod reader;

pub use reader::read;
