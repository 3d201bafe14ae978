use std::path::Path;

use shoal::terrain::Heightmap;

use super::gdal::translate;
use super::{
    CELLS, create_coast_grid, parse_grid, parse_numbers, read_heightmap_file, to_elevations,
};
use crate::support::{TestDirectory, TestRng};

const FOOT: f64 = 0.3048;
const US_FOOT: f64 = 1200.0 / 3937.0;

/// Each CRS with the metres in its unit.
const HORIZONTAL: [(&str, f64); 6] = [
    ("EPSG:32630", 1.0),
    ("EPSG:2249", US_FOOT),
    ("EPSG:2222", FOOT),
    ("EPSG:22300", 1000.0),
    ("EPSG:27291", 0.914_398_414_616),
    ("EPSG:29871", 20.116_765_121_553),
];
/// Each suffix of a compound CRS with the elevation in metres of the value 1.
const VERTICAL: [(&str, f64); 7] = [
    ("", 1.0),
    ("+5703", 1.0),
    ("+5715", -1.0),
    ("+6360", US_FOOT),
    ("+6358", -US_FOOT),
    ("+8228", FOOT),
    ("+8051", -FOOT),
];

fn read_fixture(name: &str) -> Heightmap {
    read_heightmap_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/surveys").join(name))
}

/// Allows for the half step of 16-bit quantization.
#[track_caller]
fn assert_elevations(map: &Heightmap, expected: &[f64], context: &str) {
    let (actual, tolerance) = (to_elevations(map), map.vertical_scale.unwrap().step / 2.0 + 1e-4);
    assert_eq!((actual.len(), map.filled_cell_count), (expected.len(), 0), "{context}");
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!(
            (actual - expected).abs() <= tolerance,
            "{context}: cell {index} is {actual}, not {expected}"
        );
    }
}

#[track_caller]
fn assert_extent(map: &Heightmap, expected: [f64; 2], tolerance: f64, context: &str) {
    let actual = map.extent().unwrap();
    let is_close = |axis: usize| (actual[axis] / expected[axis] - 1.0).abs() < tolerance;
    assert!(is_close(0) && is_close(1), "{context}: extent is {actual:?}, not {expected:?}");
}

#[test]
fn fixtures_load_with_true_values() {
    for (name, shape, range, extent) in [
        ("lzw-tiles.tif", [17, 16], [-32.0, -1.0], [160.0, 150.0]),
        ("depth-down.tif", [3, 3], [-40.0, 2.0], [200.0, 200.0]),
        ("heights-in-feet.tif", [2, 2], [-100.0 * US_FOOT, -10.0 * US_FOOT], [100.0 * US_FOOT; 2]),
    ] {
        let map = read_fixture(name);
        assert_eq!([map.field.column_count(), map.field.row_count()], shape, "{name}");
        let actual = map.field.min_max().map(|height| map.vertical_scale.unwrap().metres(height));
        assert!((0..2).all(|end| (actual[end] - range[end]).abs() < 1e-3), "{name}: {actual:?}");
        assert_extent(&map, extent, 1e-9, name);
    }
}

/// Runs of equal values make long LZW codes, and noise makes the code table overflow.
fn generate_values(rng: &mut TestRng, count: usize) -> Vec<f64> {
    let (change_probability, mut value) = (rng.choose(&[0.02, 0.3, 1.0]), -120.0);
    let next_value = |index| {
        if index > 0 && rng.next_bool(change_probability) {
            value = rng.next_below(241) as f64 - 120.0;
        }
        value
    };
    (0..count).map(next_value).collect()
}

fn generate_layout_options(rng: &mut TestRng, compression: &str) -> String {
    let sample_type = rng.choose(&["Int16", "Int32", "Float32", "Float64"]);
    let mut options = format!("-ot {sample_type} -co COMPRESS={compression}");
    let endianness = rng.choose(&["LITTLE", "BIG"]);
    if !["NONE", "PACKBITS"].contains(&compression) {
        // GDAL 3.6 cannot read back its own big-endian files with the floating-point predictor.
        let allows_float = sample_type.starts_with("Float") && endianness == "LITTLE";
        options += &format!(" -co PREDICTOR={}", 1 + rng.next_below(2 + usize::from(allows_float)));
    }
    let [width, height] = [(); 2].map(|()| rng.choose(&[16, 32, 48, 256]));
    options += &if rng.next_bool(0.75) {
        format!(" -co TILED=YES -co BLOCKXSIZE={width} -co BLOCKYSIZE={height}")
    } else {
        format!(" -co BLOCKYSIZE={}", height - rng.next_below(16))
    };
    let bands = rng.choose(&["", "", "-b 1 -b 1", "-b 1 -b 1 -co INTERLEAVE=BAND"]);
    let big_tiff = rng.choose(&["NO", "YES"]);
    format!("{options} {bands} -co ENDIANNESS={endianness} -co BIGTIFF={big_tiff}")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn random_gdal_files_load_with_true_values() {
    const COMPRESSIONS: [&str; 8] =
        ["LZW", "NONE", "LZW", "DEFLATE", "LZW", "ZSTD", "LZW", "PACKBITS"];
    let directory = TestDirectory::with_files(&[]);
    for (seed, compression) in (0..64).zip(COMPRESSIONS.iter().cycle()) {
        let mut rng = TestRng::new(seed);
        let max_side = rng.choose(&[20, 70, 300]);
        let [column_count, row_count] = [(); 2].map(|()| 2 + rng.next_below(max_side));
        let values = generate_values(&mut rng, column_count * row_count);
        let cells: String = values.iter().map(|value| format!("{value} ")).collect();
        let placement = "xllcorner 500000\nyllcorner 400000\ncellsize 10";
        directory.write(
            "in.asc",
            format!("ncols {column_count}\nnrows {row_count}\n{placement}\n{cells}"),
        );

        let ((horizontal, unit), (vertical, factor)) =
            (rng.choose(&HORIZONTAL), rng.choose(&VERTICAL));
        let (scale, offset) = rng.choose(&[(1.0, 0.0), (1.0, 0.0), (0.25, -3.0)]);
        let options = format!(
            "{} -a_srs {horizontal}{vertical} -co GEOTIFF_VERSION={} -a_scale {scale} -a_offset {offset}",
            generate_layout_options(&mut rng, compression),
            rng.choose(&["1.0", "1.1"]),
        );
        translate(&directory, &format!("{options} in.asc out.tif"));
        let (map, context) =
            (read_heightmap_file(&directory.path("out.tif")), format!("seed {seed}: {options}"));
        let expected = Vec::from_iter(values.iter().map(|value| (value * scale + offset) * factor));
        assert_elevations(&map, &expected, &context);
        let extent = [column_count, row_count].map(|count| (count - 1) as f64 * 10.0 * unit);
        assert_extent(&map, extent, 1e-9, &context);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn prj_file_declares_units_of_ascii_grid() {
    // Without a `.prj` file, this header is taken for degrees.
    let directory = TestDirectory::with_files(&[("in.asc", &create_coast_grid())]);
    let check = |unit: f64, factor: f64, context: &str| {
        let map = read_heightmap_file(&directory.path("out.asc"));
        let expected = Vec::from_iter(parse_numbers(CELLS).iter().map(|value| value * factor));
        assert_elevations(&map, &expected, context);
        assert_extent(&map, [0.03 * unit, 0.02 * unit], 1e-9, context);
    };
    for (&(horizontal, unit), (vertical, factor)) in HORIZONTAL.iter().cycle().zip(VERTICAL) {
        let crs = format!("{horizontal}{vertical}");
        translate(&directory, &format!("-of AAIGrid -a_srs {crs} in.asc out.asc"));
        check(unit, factor, &crs);
        for dialect in ["wkt1", "wkt2"] {
            let wkt =
                directory.create_command("gdalsrsinfo", &format!("-o {dialect} {crs}")).output();
            directory.write("out.prj", wkt.unwrap().stdout);
            check(unit, factor, &format!("{crs} as {dialect}"));
        }
    }
    directory.write("out.prj", "Projection STATEPLANE\r\nZunits FEET\r\nUnits METERS\r\n");
    check(1.0, US_FOOT, "ArcInfo");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn units_without_crs_code_are_applied() {
    let directory = TestDirectory::with_files(&[("in.asc", &create_coast_grid())]);
    let write_tiff = |crs: &str, band: &str| {
        directory.write(
            "in.vrt",
            format!(
                "<VRTDataset rasterXSize='4' rasterYSize='3'><SRS>{crs}</SRS>\
                 <GeoTransform>0, 2, 0, 3, 0, -2</GeoTransform>\
                 <VRTRasterBand dataType='Float32' band='1'>{band}<SimpleSource>\
                 <SourceFilename>in.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"
            ),
        );
        translate(&directory, "-co GEOTIFF_VERSION=1.1 in.vrt out.tif");
        read_heightmap_file(&directory.path("out.tif"))
    };
    let down = "<Metadata><MDI key='positive'>down</MDI></Metadata>";
    for (crs, band, unit, factor) in [
        ("+proj=utm +zone=3 +datum=WGS84 +to_meter=2.5", "<UnitType>ft</UnitType>", 2.5, FOOT),
        ("+proj=utm +zone=3 +datum=WGS84 +units=km", "<UnitType>Fathoms</UnitType>", 1e3, 1.8288),
        ("LOCAL_CS[\"site\",UNIT[\"foot\",0.3048]]", "<UnitType>cm</UnitType>", FOOT, 0.01),
        ("ESRI:102686", down, US_FOOT, -1.0),
        // A degree of a sphere with the Earth's mean radius is 111,195 m, and a grad is 0.9 of that.
        ("EPSG:4326", "<UnitType>meters</UnitType>", 111_195.0, 1.0),
        ("EPSG:4807", "", 0.9 * 111_195.0, 1.0),
    ] {
        let map = write_tiff(crs, band);
        let expected = Vec::from_iter(parse_numbers(CELLS).iter().map(|value| value * factor));
        assert_elevations(&map, &expected, crs);
        assert_extent(&map, [6.0 * unit, 4.0 * unit], 1e-9, crs);
    }
}

#[test]
fn grid_without_crs_is_in_degrees_if_it_fits_the_globe() {
    let read_grid = |corner: [i32; 2], cell_size: f64| {
        let [x, y] = corner;
        parse_grid(&format!(
            "ncols 4 nrows 3 xllcorner {x} yllcorner {y} cellsize {cell_size} {CELLS}"
        ))
    };
    // A degree of longitude is 83.3 km at 41.5 degrees north.
    assert_extent(&read_grid([-30, 40], 1.0), [249_840.0, 222_390.0], 1e-4, "1 degree");
    assert_extent(&read_grid([200, -3], 2.0), [667_170.0, 444_780.0], 1e-4, "2 degrees");
    for (corner, cell_size) in [([0, 0], 1.0), ([1000, 1000], 1.0), ([10, 10], 20.0)] {
        let expected = [3.0 * cell_size, 2.0 * cell_size];
        assert_extent(&read_grid(corner, cell_size), expected, 1e-9, "local grid");
    }
}
