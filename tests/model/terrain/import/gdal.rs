use shoal::terrain::ImportOptions;

use super::{create_coast_grid, decode, parse_numbers, read_heightmap_file, to_elevations};
use crate::support::{TestDirectory, TestRng};

#[track_caller]
pub fn translate(directory: &TestDirectory, arguments: &str) {
    let output =
        directory.create_command("gdal_translate", arguments).output().expect("GDAL is installed");
    assert!(output.status.success(), "{arguments}: {output:?}");
}

/// Large enough for several tiles, with one missing cell among equal ones.
fn create_survey() -> (TestDirectory, Vec<f64>) {
    let mut rng = TestRng::new(1);
    let mut cells: Vec<f64> = (0..37 * 21).map(|_| rng.next_below(200) as f64 - 150.0).collect();
    [0, 1, 37, 38].into_iter().for_each(|index| cells[index] = -9.0);
    let rest: Vec<_> = cells[1..].iter().map(f64::to_string).collect();
    let header =
        "ncols 37\nnrows 21\nxllcorner 500000\nyllcorner 5400000\ncellsize 50\nNODATA_value 99";
    (TestDirectory::with_files(&[("in.asc", &format!("{header}\n99 {}\n", rest.join(" ")))]), cells)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn gdal_files_load() {
    let (directory, cells) = create_survey();
    for options in [
        "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG -co BLOCKYSIZE=5",
        "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co BIGTIFF=YES",
        "-ot Float64 -co COMPRESS=ZSTD -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
        "-ot Int32 -co COMPRESS=PACKBITS -mo AREA_OR_POINT=Point -a_srs EPSG:32630",
        "-ot Float32 -b 1 -b mask",
        "-ot Float32 -b 1 -b mask -co INTERLEAVE=BAND",
        "-ot UInt16 -scale -200 100 0 3000 -a_scale 0.1 -a_offset -200 -a_nodata 2990",
        "-of COG -ot Float32",
        "-of AAIGrid -ot Float32",
    ] {
        translate(&directory, &format!("{options} in.asc out.tif"));
        let map = read_heightmap_file(&directory.path("out.tif"));
        assert_eq!((to_elevations(&map), map.filled_cell_count), (cells.clone(), 1), "{options}");
        let corner = map.geo_transform.unwrap().corner;
        assert_eq!((map.extent(), corner), (Some([1800.0, 1000.0]), [5e5, 5.4e6]), "{options}");
    }
    translate(&directory, "-a_ullr 0 0 1850 1050 in.asc south-up.tif");
    let flipped = to_elevations(&read_heightmap_file(&directory.path("south-up.tif")));
    assert!(flipped.chunks(37).eq(cells.chunks(37).rev()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn grey_levels_are_heights_and_transparent_pixels_are_blank() {
    let directory = TestDirectory::with_files(&[(
        "in.asc",
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 51\n255 0\n",
    )]);
    for (options, heights) in [
        ("-of PNG", [0, 13_107, 65_535, 0]),
        ("-of PNG -b 1 -b 1 -b 1", [0, 13_107, 65_535, 0]),
        ("-of PNG -a_nodata 51", [0, 21_845, 65_535, 0]),
        ("-of GTiff -co PROFILE=BASELINE", [0, 13_107, 65_535, 0]),
    ] {
        translate(&directory, &format!("-ot Byte {options} in.asc out"));
        let map = read_heightmap_file(&directory.path("out"));
        assert_eq!((map.field.heights(), map.vertical_scale), (&heights[..], None), "{options}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn truncated_oversized_and_colour_files_are_rejected() {
    let (directory, _) = create_survey();
    for name in ["a.tif", "a.png"] {
        translate(&directory, &format!("-ot Byte -scale in.asc {name}"));
        let bytes = std::fs::read(directory.path(name)).unwrap();
        for length in (0..bytes.len() - 16).step_by(13) {
            assert!(
                decode(&bytes[..length], ImportOptions::default()).is_err(),
                "{name} cut to {length}"
            );
        }
        translate(&directory, &format!("-ot Byte -b 1 -b mask -b 1 in.asc {name}"));
        directory.assert_exits_with_error(&format!("terrain --from {name}"), "in colour");
    }
    translate(
        &directory,
        "-mask mask -a_nodata none --config GDAL_TIFF_INTERNAL_MASK YES in.asc mask.tif",
    );
    directory.assert_exits_with_error("terrain --from mask.tif", "in a mask");
    let huge = "-outsize 9000 9000 -co SPARSE_OK=YES huge.tif";
    assert!(directory.create_command("gdal_create", huge).status().unwrap().success());
    directory.assert_exits_with_error("terrain --from huge.tif", "declares 9000 x 9000");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn gdal_reads_exported_points_at_their_coordinates() {
    let directory = TestDirectory::with_files(&[("in.asc", &create_coast_grid())]);
    let read_points = |name: &str| {
        translate(&directory, &format!("-of XYZ {name} out.xyz"));
        parse_numbers(&directory.read("out.xyz"))
    };
    for format in ["asc", "png", "txt"] {
        directory.run_for_stdout(&format!("terrain --from in.asc --detail 1 --out fine.{format}"));
    }
    translate(&directory, "in.asc unnamed-degrees.tif");
    assert!(directory.run_for_stdout("terrain --from unnamed-degrees.tif").contains("over 1668 m"));
    let fine = read_points("fine.asc");
    let surveyed = fine.chunks(3 * 7).step_by(2).flat_map(|row| row.chunks(3).step_by(2)).flatten();
    assert!(
        surveyed
            .zip(read_points("in.asc"))
            .all(|(actual, expected)| (actual - expected).abs() < 1e-9)
    );
    assert!(
        read_points("fine.png")
            .into_iter()
            .skip(2)
            .step_by(3)
            .eq(parse_numbers(&directory.read("fine.txt")))
    );
}
