//! ESRI ASCII grids, GeoTIFFs and PNGs.

#![no_main]

use shoal::terrain::{Direction, Format, Heightmap, ImportOptions, MissingCells};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_heightmap(bytes));

/// Every heightmap that parses can be exported.
fn check_heightmap(bytes: &[u8]) {
    let positive = [None, Some(Direction::Up), Some(Direction::Down)][bytes.len() % 3];
    let missing = Some([MissingCells::Land, MissingCells::Fill][bytes.len() % 2]);
    let options = ImportOptions { positive, missing, sea_level: 0.0 };
    let Ok(map) = Heightmap::from_bytes(bytes, "input".as_ref(), options) else { return };
    assert!(map.aspect().is_finite() && !map.to_string().contains("NaN"));
    if map.field.heights().len() < 10_000 {
        Format::AsciiGrid.write(&map, std::io::sink()).unwrap();
    }
}
