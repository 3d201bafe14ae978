mod gdal; // files that GDAL writes, and GDAL reading ours
mod grids; // ASCII grids as people save them, and the other formats that we write
mod options; // direction, blank areas and sea level
mod simulation; // animals over a survey
mod units; // declared units and directions, and a seeded sweep against GDAL

use std::path::Path;

use shoal::terrain::{Heightmap, ImportError, ImportOptions};

const HEADER: &str =
    "ncols 4\nnrows 3\nxllcorner -2.5\nyllcorner 59.985\ncellsize 0.01\nNODATA_value -32767\n";
/// Land in the north-east.
const CELLS: &str = "-40 -20 10 30\n-50 -30 -10 20\n-60 -45 -25 -5\n";

fn create_coast_grid() -> String {
    [HEADER, CELLS].concat()
}

fn parse_numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn to_elevations(map: &Heightmap) -> Vec<f64> {
    let to_metres =
        |&height: &u16| (map.vertical_scale.unwrap().metres(height) * 1e6).round() / 1e6;
    map.field.heights().iter().map(to_metres).collect()
}

#[track_caller]
fn parse_grid(text: &str) -> Heightmap {
    decode(text, ImportOptions::default()).unwrap()
}

fn decode(contents: impl AsRef<[u8]>, options: ImportOptions) -> Result<Heightmap, ImportError> {
    Heightmap::from_bytes(contents.as_ref(), Path::new("grid"), options)
}

#[track_caller]
fn read_heightmap_file(path: &Path) -> Heightmap {
    Heightmap::read(path, ImportOptions::default()).unwrap()
}
