use std::path::Path;

use shoal::terrain::{
    DecodeError, Detail, Direction, Heightmap, ImportError, ImportOptions, MissingCells, ShapeError,
};

use super::{CELLS, HEADER, create_coast_grid, decode, parse_grid, parse_numbers, to_elevations};
use crate::support::{TestDirectory, TestRng};

#[test]
fn ascii_grid_has_elevations_and_extent() {
    let map = parse_grid(&create_coast_grid());
    assert_eq!((map.field.column_count(), to_elevations(&map)), (4, parse_numbers(CELLS)));
    // At 60 degrees north, a degree is 111.2 km long and half as wide.
    assert_eq!(map.extent().unwrap().map(f64::round), [1668.0, 2224.0]);
    let projected = create_coast_grid().replace("59.985", "5400000").replace("0.01", "25");
    assert_eq!(parse_grid(&projected).extent(), Some([75.0, 50.0]));
}

#[test]
fn ascii_grid_syntax_variants_decode_equally() {
    let text = create_coast_grid();
    for variant in [
        format!("\u{feff}{}", text.replace('\n', " \r\n")),
        text.replace('\n', "\r") + "\x1a",
        text.to_uppercase().replace(' ', "\t"),
        HEADER.to_owned() + &CELLS.replace(' ', "\n"),
        text.trim_end().to_owned(),
        text.replace("xllcorner -2.5", "xllcenter -2.495").replace("ncols 4", "ncols 4.0"),
        text.replace("cellsize 0.01", "dx 0.01\ndy 0.01").replace("NODATA_value -32767\n", "\n"),
        text.replace("-40", "-4.0e+001").replace(" 10", " +10.000"),
        text.replace('.', ",").replace("-40", "-40,000"),
    ] {
        let map = parse_grid(&variant);
        assert_eq!(to_elevations(&map), parse_numbers(CELLS), "{variant}");
        assert_eq!(map.extent().unwrap().map(f64::round), [1668.0, 2224.0], "{variant}");
    }
}

#[test]
fn missing_cell_is_mean_of_neighbours() {
    let float = ("-3.4028234663852886e+38", "-3.402823e+38");
    let nodata_values = [
        ("-32767", "-32767.0"),
        ("7", "7"),
        ("nan", "NaN"),
        float,
        ("1", "-9999"),
        ("1", "-32768"),
        ("1", "32767"),
    ];
    for (declared, written) in nodata_values {
        let map =
            parse_grid(&(HEADER.replace("-32767", declared) + &CELLS.replace("-30", written)));
        assert_eq!((map.filled_cell_count, to_elevations(&map)[5]), (1, -240.0 / 8.0), "{written}");
    }
    let fill = ImportOptions { missing: Some(MissingCells::Fill), ..ImportOptions::default() };
    let hole = decode(format!("ncols 9 nrows 9 -7 {}", "nan ".repeat(80)), fill).unwrap();
    assert_eq!((hole.filled_cell_count, to_elevations(&hole)), (80, vec![-7.0; 81]));
}

#[test]
fn invalid_grid_error_has_line_and_cause() {
    let (text, directory) = (create_coast_grid(), TestDirectory::with_files(&[]));
    for (contents, cause) in [
        (text.replace(" -25 -5", ""), "truncated: it has 10 of the 4 x 3"),
        (text.replace("nrows 3", "nrows 4000"), "truncated"),
        (text.replace("nrows 3", "nrows 99999999999"), "the limit is 67125249"),
        (text.replace("nrows 3", "nrows 2"), "line 9: there are more numbers"),
        (text.replace("nrows 3", "nrows 1"), "at least 2 x 2"),
        (text.replace("nrows 3", "nrows -3"), "whole number"),
        (text.replace("nrows 3\n", ""), "no `nrows`"),
        (text.replace("-30", "deep"), "line 8: `deep` is not a number"),
        (text.replace("-30", "-1,300"), "line 8: a comma"),
        ("ncols 2 nrows 2 nan nan nan nan".to_owned(), "every cell is missing"),
        (HEADER.to_owned() + &CELLS.replace('0', "0000"), "cannot be metres"),
        (CELLS.to_owned(), "starts with `ncols`"),
        (String::new(), "empty"),
    ] {
        directory.write("bad.asc", contents);
        directory.assert_exits_with_error("terrain --from bad.asc", cause);
        directory.assert_exits_with_error("terrain --from bad.asc", "bad.asc");
    }
    directory.write("coast.asc", text);
    directory.assert_exits_with_error("terrain --from coast.asc --detail 12", "the limit");
    directory.assert_exits_with_error("terrain --from coast.asc --levels 3", "--detail");
    directory.assert_exits_with_error(
        "terrain --from coast.asc --out coast.asc",
        "would be overwritten",
    );
}

#[test]
fn prj_bytes_declare_the_vertical_unit() {
    let (grid, options) = (b"ncols 2 nrows 2 -100 -200 -300 -400", ImportOptions::default());
    let map = Heightmap::from_bytes_with_prj(grid, b"Zunits CM", Path::new("grid"), options);
    assert_eq!(to_elevations(&map.unwrap()), [-1.0, -2.0, -3.0, -4.0]);
}

#[test]
fn decode_errors_carry_their_values() {
    let get_cause = |text: &str| match decode(text, ImportOptions::default()) {
        Err(ImportError::Invalid { cause, .. }) => cause,
        other => panic!("{other:?}"),
    };
    std::assert_matches!(get_cause("PK"), DecodeError::ZipArchive);
    std::assert_matches!(
        get_cause("ncols 1 nrows 5"),
        DecodeError::Shape(ShapeError::TooSmall { shape: [1, 5] })
    );
    std::assert_matches!(
        get_cause("ncols 2 nrows 2\n-1 -2\n-3 x -4"),
        DecodeError::GridSyntax { line: 3, .. }
    );
}

#[test]
fn subdivision_preserves_points_and_coastline() {
    for seed in 0..40 {
        let mut rng = TestRng::new(seed);
        let (columns, rows, levels) =
            (2 + rng.next_below(7), 2 + rng.next_below(7), 1 + rng.next_below(3));
        let cell =
            |index: usize| format!("{} ", rng.next_below(9) as i32 - 2 - 9 * i32::from(index == 0));
        let cells: String = (0..columns * rows).map(cell).collect();
        let (coarse, step) = (parse_numbers(&cells), 1 << levels);
        let options = ImportOptions { positive: Some(Direction::Up), ..ImportOptions::default() };
        let survey = decode(format!("ncols {columns} nrows {rows} {cells}"), options).unwrap();
        let subdivide = |amplitude| {
            survey.subdivide(Detail { levels: levels as u32, roughness: 0.9, amplitude }, seed)
        };
        let (fine, width) = (to_elevations(&subdivide(1.0)), (columns - 1) * step + 1);
        assert_eq!(fine.len(), width * ((rows - 1) * step + 1));
        assert_ne!(fine, to_elevations(&subdivide(0.0)));
        for (index, &height) in fine.iter().enumerate() {
            let [xs, zs] =
                [index % width, index / width].map(|value| [value / step, value.div_ceil(step)]);
            let corners = zs.map(|z| xs.map(|x| coarse[z * columns + x])).concat();
            assert!(xs[0] != xs[1] || zs[0] != zs[1] || height == corners[0]);
            assert!(corners.iter().any(|&value| (value < 0.0) == (height < 0.0)), "seed {seed}");
        }
    }
}

#[test]
fn exported_formats_hold_equal_heights() {
    let directory = TestDirectory::with_files(&[("coast.asc", &create_coast_grid())]);
    for format in ["txt", "png", "r16", "asc"] {
        directory.run_for_stdout(&format!("terrain --levels 3 --out a.{format}"));
    }
    let (heights, bytes) = (parse_numbers(&directory.read("a.txt")), |name| {
        std::fs::read(directory.path(name)).unwrap()
    });
    let raw = bytes("a.r16");
    assert!(
        raw.as_chunks()
            .0
            .iter()
            .map(|&value| f64::from(u16::from_le_bytes(value)))
            .eq(heights.clone())
    );
    directory.run_for_stdout("terrain --from a.png --out b.txt");
    assert_eq!(directory.read("a.txt"), directory.read("b.txt"));
    // A default scenario has 18 m of relief under 40 m of water.
    for (elevation, height) in
        to_elevations(&parse_grid(&directory.read("a.asc"))).iter().zip(heights)
    {
        assert!((elevation - (height / 65_535.0 * 18.0 - 40.0)).abs() < 3e-4);
    }
    directory.run_for_stdout("terrain --from coast.asc --out again.asc");
    assert_eq!(parse_grid(&directory.read("again.asc")), parse_grid(&create_coast_grid()));
}

#[test]
fn mesh_is_in_metres_and_faces_up() {
    let directory = TestDirectory::with_files(&[(
        "a.asc",
        "ncols 3 nrows 2 xllcorner 0 yllcorner 0 cellsize 5 -1 -2 -3 -4 -5 -6",
    )]);
    directory.run_for_stdout("terrain --from a.asc --out a.glb");
    let bytes = std::fs::read(directory.path("a.glb")).unwrap();
    let words: Vec<u32> =
        bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value)).collect();
    assert_eq!((&bytes[..4], words[2] as usize), (&b"glTF"[..], bytes.len()));
    let (vertices, indices) = words[7 + words[3] as usize / 4..].split_at(6 * 6);
    let point = |index: u32| {
        shoal::sim::Vec3::from(
            [0, 1, 2].map(|value| f32::from_bits(vertices[6 * index as usize + value])),
        )
    };
    assert_eq!(
        [point(0), point(5)].map(|value| value.to_array()),
        [[0.0, -1.0, 0.0], [10.0, -6.0, 5.0]]
    );
    let areas = indices
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c]| (point(b) - point(a)).cross(point(c) - point(a)).y);
    assert!(areas.eq([25.0; 4]));
}

#[cfg(unix)]
#[test]
fn interrupted_export_keeps_the_old_file_and_leaves_no_other() {
    let directory = TestDirectory::with_files(&[("sea.asc", "old")]);
    let mut command =
        directory.create_command(crate::support::SHOAL, "terrain --levels 13 --out sea.asc");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let list_files = || std::fs::read_dir(directory.path("")).unwrap().flatten();
    while !list_files().any(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 100)) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    directory.create_command("sh", "-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"), "{output:?}");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!((directory.read("sea.asc").as_str(), list_files().count()), ("old", 1));
}
