use std::fs;

use serde_json::json;
use shoal::scenario::{Edit, Setting, Source};
use shoal::session::{Action, Session};
use shoal::sim::Command;
use shoal::terrain::Direction::{Down, Up};
use shoal::terrain::MissingCells::{Fill, Land};
use shoal::terrain::{Ambiguity, BlankCells, ImportError, ImportOptions, ValueRange};

use super::gdal::translate;
use super::{create_coast_grid, decode, parse_numbers, to_elevations};
use crate::support::{TestDirectory, assert_in_water, create_simulation};

/// Depths that count downward, with the land in the south-west left blank.
const SOUNDINGS: &str = "ncols 4 nrows 3 xllcorner 500000 yllcorner 5000000 cellsize 100
-9999 4 12 20
-9999 -9999 10 18
-9999 -9999 -9999 15";
/// Land is a twentieth of the depth of 20 m above sea level.
const SOUNDINGS_AS_ELEVATIONS: &str = "1 -4 -12 -20  1 1 -10 -18  1 1 1 -15";
const DOWN_AND_LAND: ImportOptions =
    ImportOptions { positive: Some(Down), missing: Some(Land), sea_level: 0.0 };
const BAY: &str = "terrain.from = 'soundings.asc'\nspecies.fish.count = 50";

fn find_ambiguity(text: &str, options: ImportOptions) -> Option<Ambiguity> {
    match decode(text, options) {
        Ok(_) => None,
        Err(ImportError::Ambiguous { ambiguity, .. }) => Some(ambiguity),
        Err(error) => panic!("{error}"),
    }
}

/// A grid of 20 x 20 at -30 m, which is blank where `is_blank` accepts the column and row.
fn make_grid(is_blank: impl Fn(usize, usize) -> bool) -> String {
    let cell = |index: usize| if is_blank(index % 20, index / 20) { " nan" } else { " -30" };
    format!("ncols 20 nrows 20 {}", String::from_iter((0..400).map(cell)))
}

fn apply_settings(
    session: &mut Session,
    settings: &str,
) -> Result<String, shoal::session::SessionError> {
    let settings = settings.split(' ').map(|setting| setting.parse().unwrap()).collect();
    session.execute(&Action::Apply(Command::Edit(Edit::Set(settings))))
}

fn get_elevations(session: &Session) -> Vec<f64> {
    to_elevations(session.sea().scenario().terrain.as_ref().unwrap().imported_heightmap().unwrap())
}

#[test]
fn ambiguity_lists_the_options_that_are_not_set() {
    let positive = Some(ValueRange { min: 4.0, max: 20.0 });
    let missing = Some(BlankCells { blank_count: 6, cell_count: 12 });
    for (options, positive, missing) in [
        (ImportOptions::default(), positive, missing),
        (ImportOptions { positive: None, ..DOWN_AND_LAND }, positive, None),
        (ImportOptions { missing: None, ..DOWN_AND_LAND }, None, missing),
    ] {
        assert_eq!(find_ambiguity(SOUNDINGS, options), Some(Ambiguity { positive, missing }));
    }
    assert_eq!(
        to_elevations(&decode(SOUNDINGS, DOWN_AND_LAND).unwrap()),
        parse_numbers(SOUNDINGS_AS_ELEVATIONS)
    );
}

#[test]
fn direction_is_ambiguous_only_if_elevations_would_give_little_water() {
    for (cells, sea_level, expected) in [
        ("5 10 20 40", 0.0, true),
        ("0 10 20 10900", 0.0, true),
        ("-2 10 20 40", 0.0, true),
        ("5 10 20 40", 6.0, true),
        ("-2 -1 20 40", 0.0, false),
        ("-15 10 20 900", 0.0, false),
        ("-1 -2 -3 -4", -3.5, false),
        ("300 350 380 400", 372.0, false),
    ] {
        let options = ImportOptions { sea_level, ..ImportOptions::default() };
        let ambiguity = find_ambiguity(&format!("ncols 2 nrows 2 {cells}"), options);
        assert_eq!(ambiguity.is_some(), expected, "{cells} with sea level {sea_level}");
    }
}

#[test]
fn sea_level_is_an_elevation_in_either_direction() {
    for (cells, positive, sea_level, expected) in [
        ("300 350 380 400", Up, 372.5, "-72.5 -22.5 7.5 27.5"),
        ("-2 10 20 10900", Down, 1.5, "0.5 -11.5 -21.5 -10901.5"),
        // 9999 is a no-data value, and is filled with the mean of the others.
        ("10 20 30 9999", Down, -4.0, "-6 -16 -26 -16"),
    ] {
        let options = ImportOptions { positive: Some(positive), missing: None, sea_level };
        let map = decode(format!("ncols 2 nrows 2 {cells}"), options).unwrap();
        assert_eq!(to_elevations(&map), parse_numbers(expected), "{cells}");
    }
}

#[test]
fn blank_area_is_large_past_the_square_root_of_the_cell_count() {
    let default = ImportOptions::default();
    assert_eq!(decode(make_grid(|x, z| x < 5 && z < 4), default).unwrap().filled_cell_count, 20);
    assert_eq!(
        decode(make_grid(|x, z| x % 2 + z % 2 == 0), default).unwrap().filled_cell_count,
        100
    );
    let missing = Some(BlankCells { blank_count: 21, cell_count: 400 });
    let ambiguity = find_ambiguity(&make_grid(|x, z| x < 7 && z < 3), default);
    assert_eq!(ambiguity, Some(Ambiguity { positive: None, missing }));
}

#[test]
fn land_replaces_large_areas_and_small_holes_are_filled() {
    let load = |grid: &str, missing, sea_level| {
        let map = decode(grid, ImportOptions { positive: None, missing, sea_level }).unwrap();
        (to_elevations(&map), map.filled_cell_count)
    };
    let grid = make_grid(|x, z| z < 10 || (x, z) == (5, 15));
    assert_eq!(load(&grid, Some(Land), 0.0), ([[1.5; 200], [-30.0; 200]].concat(), 1));
    assert_eq!(load(&grid, Some(Land), 10.0), ([[2.0; 200], [-40.0; 200]].concat(), 1));
    assert_eq!(load(&grid, Some(Fill), 0.0), (vec![-30.0; 400], 201));
    let islet = load(&make_grid(|x, z| x + z == 0), Some(Land), 0.0);
    assert_eq!(islet, ([&[1.5][..], &[-30.0; 399]].concat(), 0));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GDAL")]
fn options_override_a_declared_direction_and_apply_to_pictures() {
    let directory = TestDirectory::with_files(&[("in.asc", &create_coast_grid())]);
    translate(&directory, "-a_srs EPSG:4326+5715 in.asc down.tif");
    assert_eq!(directory.run_for_json("terrain --from down.tif")["metres"], json!([-30.0, 60.0]));
    assert_eq!(
        directory.run_for_json("terrain --from down.tif --positive up")["metres"],
        json!([-60.0, 30.0])
    );

    directory
        .write("in.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n9 51\n255 204");
    translate(&directory, "-of PNG -ot Byte -a_nodata 9 in.asc in.png");
    directory.run_for_stdout("terrain --from in.png --positive down --missing land --out out.txt");
    assert_eq!(parse_numbers(&directory.read("out.txt")), [65_535.0, 52_428.0, 0.0, 13_107.0]);
    directory
        .assert_exits_with_error("terrain --from in.png --sea-level 1", "--sea-level applies only");
}

#[test]
fn command_line_names_the_keys_and_accepts_them() {
    let directory = TestDirectory::with_files(&[("soundings.asc", SOUNDINGS), ("bay.toml", BAY)]);
    for command in [
        "check bay.toml",
        "terrain --from soundings.asc",
        "run reef --set terrain.from=soundings.asc",
    ] {
        for cause in ["soundings.asc", "`terrain.positive`", "`terrain.missing`", "6 of its 12"] {
            directory.assert_exits_with_error(command, cause);
        }
    }
    directory.assert_exits_with_error(
        "terrain --from soundings.asc --positive down",
        "add --missing land|fill",
    );
    directory.assert_exits_with_error("terrain --positive down", "--positive applies only");
    directory.assert_exits_with_error(
        "terrain --from soundings.asc --sea-level 1e9",
        "--sea-level must be",
    );
    let options = "--positive down --missing land --sea-level -10";
    let summary = directory.run_for_json(&format!("terrain --from soundings.asc {options}"));
    assert_eq!((&summary["metres"], &summary["filled"]), (&json!([-10.0, 6.0]), &json!(0)));

    let (from, keys) = (
        "--set terrain.from=soundings.asc",
        "--set terrain.positive=down --set terrain.missing=land",
    );
    directory.write("open.toml", "species.fish.count = 50");
    directory
        .write("whole.toml", format!("{BAY}\nterrain.positive = 'down'\nterrain.missing = 'land'"));
    let run = |arguments: &str| {
        let summary = directory.run_for_json(&format!("run {arguments} --ticks 5"));
        (summary["state_hash"].clone(), summary["seabed"].clone())
    };
    let expected = run("whole.toml");
    assert!(expected.1.as_str().unwrap().contains("from -20.0 to 1.0 m"), "{expected:?}");
    for arguments in [
        format!("bay.toml {keys}"),
        format!("open.toml {from} {keys}"),
        format!("open.toml {keys} {from}"),
    ] {
        assert_eq!(run(&arguments), expected, "{arguments}");
    }
}

#[test]
fn sweep_varies_the_options_of_an_ambiguous_grid() {
    let directory = TestDirectory::with_files(&[("soundings.asc", SOUNDINGS), ("bay.toml", BAY)]);
    let sweep =
        "sweep bay.toml --set terrain.positive=down --vary terrain.missing=land,fill --ticks 1";
    directory.run_for_stdout(&format!("{sweep} --vary terrain.sea_level=0,-5 --out a.csv"));
    let table = directory.read("a.csv");
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').take(2)).join(" "));
    assert_eq!(Vec::from_iter(rows), ["land 0", "land -5", "fill 0", "fill -5"]);
    let dry = format!("{sweep} --vary terrain.sea_level=0,-25 --out b.csv");
    directory.assert_exits_with_error(&dry, "nothing below sea level");
}

#[test]
fn ambiguous_scenario_parses_with_the_answers() {
    let directory = TestDirectory::with_files(&[("soundings.asc", SOUNDINGS), ("bay.toml", BAY)]);
    let source = Source::find(&directory.path("bay.toml")).unwrap();
    assert_eq!(source.find_import_ambiguity(), find_ambiguity(SOUNDINGS, ImportOptions::default()));
    let settings = Setting::from_import_options(DOWN_AND_LAND);
    assert_eq!(Setting::collect_import_options(&settings).unwrap(), DOWN_AND_LAND);
    let scenario = source.parse_with_settings(&settings).unwrap();
    let elevations = to_elevations(scenario.terrain.unwrap().imported_heightmap().unwrap());
    assert_eq!(elevations, parse_numbers(SOUNDINGS_AS_ELEVATIONS));
}

#[test]
fn options_survive_undo_and_saving_and_sea_level_needs_no_file() {
    let directory = TestDirectory::with_files(&[("soundings.asc", SOUNDINGS)]);
    let path = directory.path("soundings.asc");
    let mut session = Session::new("sea", create_simulation("species.fish.count = 50"), None);
    let error = session.execute(&Action::Open(path.clone())).unwrap_err().to_string();
    assert!(
        error.contains("`terrain.positive`") && session.sea().basin().seabed.is_none(),
        "{error}"
    );
    session
        .execute(&Action::Apply(Command::Edit(Edit::Import(path.clone(), DOWN_AND_LAND))))
        .unwrap();
    assert_in_water(session.sea());

    apply_settings(&mut session, "terrain.missing=fill").unwrap();
    let filled = get_elevations(&session);
    assert!(filled.iter().all(|&elevation| elevation <= -4.0), "{filled:?}");
    apply_settings(&mut session, "terrain.sea_level=0.37").unwrap();
    session.execute(&Action::Save(directory.path("bay.toml"))).unwrap();
    let reloaded = Source::find(&directory.path("bay.toml")).unwrap().parse().unwrap();
    assert_eq!(reloaded.terrain, session.sea().scenario().terrain);
    session.execute(&Action::Save(directory.path("bay.shoal"))).unwrap();

    fs::remove_file(&path).unwrap();
    (0..2).for_each(|_| drop(session.execute(&Action::Undo).unwrap()));
    assert_eq!(get_elevations(&session), parse_numbers(SOUNDINGS_AS_ELEVATIONS));
    session.execute(&Action::Open(directory.path("bay.shoal"))).unwrap();
    assert_eq!(session.sea().scenario().terrain, reloaded.terrain);
    apply_settings(&mut session, "terrain.sea_level=0").unwrap();
    let error = apply_settings(&mut session, "terrain.missing=land").unwrap_err().to_string();
    assert!(error.contains("cannot read"), "{error}");
    assert_eq!(get_elevations(&session), filled);

    let generate = Edit::Set(vec![Setting { key: "terrain.from".to_owned(), value: None }]);
    session.execute(&Action::Apply(Command::Edit(generate))).unwrap();
    let terrain = session.sea().scenario().terrain.clone().unwrap();
    assert_eq!(terrain.import_options(), ImportOptions::default());
}
