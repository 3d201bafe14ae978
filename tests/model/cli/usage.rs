//! Exit statuses, and `shoal check`, `presets` and `terrain`.

use std::fs::File;
use std::io::BufReader;

use shoal::terrain::DiamondSquareParams;

use crate::support::{TestDirectory, animal_toml, create_simulation};

#[test]
fn bad_input_exits_with_2_and_message_on_stderr() {
    let directory =
        TestDirectory::with_files(&[("ok.toml", "species.fish.count = 3"), ("empty.toml", "")]);
    std::fs::write(directory.0.path().join("latin.toml"), b"seed = 1\n# caf\xe9").unwrap();
    for (arguments, expected) in [
        ("run", "SCENARIO"),
        ("run raef", "did you mean `reef`?"),
        ("run missing.toml", "missing.toml"),
        ("run empty.toml", "is empty"),
        ("run .", "cannot read"),
        ("run latin.toml", "latin.toml:2: this is not UTF-8"),
        ("run ok.toml --tick 3", "--ticks"),
        ("run ok.toml --ticks many", "--ticks"),
        ("run ok.toml --threads 0", "--threads"),
        ("run ok.toml --total 0", "total"),
        ("run ok.toml --total 5000001", "5000000"),
        ("run ok.toml --seed 18446744073709551615", "--seed"),
        ("run ok.toml --set species.fish.sped=1", "did you mean `speed`?"),
        ("run ok.toml --chart counts.jpg", ".png or .svg"),
        ("check missing.toml", "missing.toml"),
        ("presets raef", "did you mean `reef`?"),
        ("terrain --levels 14", "--levels must be from 1 to 13"),
        ("terrain --roughness -1", "--roughness"),
        ("terrain --amplitude nan", "--amplitude"),
        ("terrain --corners 0,1,0", "four numbers"),
        ("terrain --corners 0,1,0,2", "--corners"),
        ("terrain --out sea.jpg", ".png"),
    ] {
        directory.assert_exits_with_error(arguments, expected);
    }
}

#[test]
fn a_file_that_cannot_be_written_exits_with_1() {
    let output = TestDirectory::with_files(&[]).run_shoal("terrain --out missing/sea.txt");
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("cannot write missing/sea.txt"), "{}", output.stderr);
}

#[test]
fn check_and_run_name_the_file_the_line_and_the_cause() {
    let island = "terrain = { amplitude = 0, corners = [0, 1, 0, 1], relief = 80 }\n[species.fish]";
    let directory = TestDirectory::with_files(&[
        ("good.toml", "species.fish.count = 3"),
        ("typo.toml", "[species.fish]\ncount = 3\nsihgt = 2"),
        ("ashore.toml", &format!("{island}{}", animal_toml("fish", [110.0, 5.0, 5.0], [0.0; 3]))),
        ("dry.toml", "species.fish.count = 1\n[terrain]\namplitude = 0\nrelief = 100"),
    ]);
    assert!(directory.run_for_stdout("check good.toml").contains("good.toml is valid"));
    for (file, line, expected) in [
        ("typo.toml", 3, "did you mean `sight`?"),
        ("ashore.toml", 5, "is on land"),
        ("dry.toml", 4, "leaves no water"),
    ] {
        for command in ["check", "run"] {
            let output = directory.run_shoal(&format!("{command} {file}"));
            assert_eq!(output.status, Some(2));
            let names_line = output.stderr.contains(&format!("{file}:{line}:"));
            assert!(names_line && output.stderr.contains(expected), "{}", output.stderr);
        }
    }
}

#[test]
fn each_listed_preset_prints_a_file_that_runs_as_the_preset_does() {
    let list = TestDirectory::with_files(&[]).run_for_stdout("presets");
    let names: Vec<&str> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(names.contains(&"reef"), "{list}");
    for name in names {
        let text = TestDirectory::with_files(&[]).run_for_stdout(&format!("presets {name}"));
        let directory = TestDirectory::with_files(&[("copy.toml", &text)]);
        let hash = |scenario| {
            directory.run_for_json(&format!("run {scenario} --ticks 10"))["state_hash"].clone()
        };
        assert_eq!(hash("copy.toml"), hash(name), "{name}");
    }
}

fn parse_heights(text: &str) -> Vec<Vec<u16>> {
    text.lines()
        .map(|line| line.split(' ').map(|cell| cell.parse::<u16>().unwrap()).collect())
        .collect()
}

#[test]
fn terrain_text_is_one_row_a_line() {
    let directory = TestDirectory::with_files(&[]);
    directory
        .run_for_stdout("terrain --levels 1 --amplitude 0 --corners 0,0.8,0.4,0 --out sea.txt");
    let expected = "0 26214 52428\n13107 19660 26214\n26214 13107 0\n";
    // The centre is 19,660.5, which may round either way.
    assert_eq!(directory.read("sea.txt").replace("19661", "19660"), expected);
}

#[test]
fn terrain_text_and_png_match_generated_heights() {
    let directory = TestDirectory::with_files(&[]);
    let options = "--levels 5 --seed 9 --roughness 0.7 --amplitude 0.4 --corners 0.1,0.2,0.6,0.9";
    let report = directory.run_for_json(&format!("terrain {options} --out sea.txt"));
    assert!(report["side"] == 33 && report["ms"].is_f64(), "{report}");
    let params = DiamondSquareParams {
        levels: 5,
        roughness: 0.7,
        amplitude: 0.4,
        corners: [0.1, 0.2, 0.6, 0.9],
    };
    let field = params.generate(9);
    assert_eq!(parse_heights(&directory.read("sea.txt")).concat(), field.heights());

    directory.run_for_stdout(&format!("terrain {options} --out sea.png"));
    let file = BufReader::new(File::open(directory.0.path().join("sea.png")).unwrap());
    let mut bytes = vec![0; 33 * 33 * 2];
    let image = png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    assert_eq!((image.width, image.height), (33, 33));
    assert_eq!(
        (image.color_type, image.bit_depth),
        (png::ColorType::Grayscale, png::BitDepth::Sixteen)
    );
    let heights: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    assert_eq!(heights, field.heights());
}

#[test]
fn terrain_by_default_is_the_seabed_of_a_default_scenario() {
    let directory = TestDirectory::with_files(&[]);
    assert_eq!(directory.run_for_json("terrain --out sea.txt")["side"], 257);
    let sea = create_simulation("[terrain]");
    let seabed = sea.basin().seabed.as_ref().unwrap();
    assert!(parse_heights(&directory.read("sea.txt")).concat() == seabed.field().heights());
}

#[test]
fn version_completions_and_help_examples_are_printed() {
    let directory = TestDirectory::with_files(&[]);
    assert_eq!(
        directory.run_for_stdout("--version"),
        concat!("shoal ", env!("CARGO_PKG_VERSION"), "\n")
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            directory.run_for_stdout(&format!("completions {shell}")).contains("shard"),
            "{shell}"
        );
    }
    for command in ["", "run", "sweep", "join", "terrain", "check", "presets", "send"] {
        assert!(
            directory
                .run_for_stdout(&format!("{command} --help"))
                .contains(&format!("\n  shoal {command}"))
        );
    }
}
