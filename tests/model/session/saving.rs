use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use shoal::scenario::presets;
use shoal::session::{Action, Notice, world_file};
use shoal::sim::{Machine, Sea};
use shoal::terrain::{Direction, ImportOptions};
use tempfile::TempDir;

use super::{create_session, load_preset, send};
use crate::support::parse_scenario;

fn run_for_summary(directory: &TempDir, arguments: &str) -> Value {
    let mut shoal = Command::new(env!("CARGO_BIN_EXE_shoal"));
    let output = shoal
        .current_dir(directory)
        .args(["run", "--json"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let mut summary: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    summary.as_object_mut().unwrap().remove("ms_per_tick");
    summary
}

#[test]
fn saved_world_resumes_exactly() {
    let directory = TempDir::new().unwrap();
    for name in presets::names() {
        run_for_summary(&directory, &format!("{name} --ticks 333 --save world"));
        let resumed = run_for_summary(
            &directory,
            "world --ticks 367 --threads 1 --save world --census c.csv",
        );
        assert_eq!(resumed, run_for_summary(&directory, &format!("{name} --ticks 700")), "{name}");
    }
    let census = fs::read_to_string(directory.path().join("c.csv")).unwrap();
    assert!(census.lines().skip(1).take(2).map(|row| &row[..6]).eq(["333,11", "360,12"]));
}

#[test]
fn snapshot_round_trip_at_every_tick_changes_nothing() {
    let mut reef = load_preset("reef");
    send(&mut reef, "step 200; count turtle 7; count whale 3; count anemone 40");
    let start = reef.sea().snapshot();
    let mut resumed = Sea::resume(Machine::default(), &start).unwrap();
    for _ in 0..60 {
        resumed.run(1);
        resumed = Sea::resume(Machine::default(), &resumed.snapshot()).unwrap();
    }
    reef.run(60);
    assert_eq!(resumed.state_hash(), reef.sea().state_hash());
}

/// This fixture must open in every later release. Never regenerate it.
#[test]
fn format_1_world_opens() {
    let mut session = create_session("");
    session
        .execute(&Action::Open(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/worlds/format-1.shoal"),
        ))
        .unwrap();
    assert_eq!((session.sea().ticks(), session.history().samples().len()), (334, 12));
    assert_eq!(session.history().annotations().len(), 1);
    session.run(30);
}

#[test]
fn corrupt_or_newer_file_is_rejected() {
    let (directory, mut session) = (TempDir::new().unwrap(), load_preset("mutualism"));
    let path = directory.path().join("sea.shoal");
    session.execute(&Action::Save(path.clone())).unwrap();
    session.run(5);
    let (original, hash) = (fs::read(&path).unwrap(), session.sea().state_hash());
    let corrupt_byte = |offset: usize| {
        [&original[..offset], &[original[offset] ^ 2], &original[offset + 1..]].concat()
    };
    let truncated =
        [9, 15, 21, original.len() - 1].map(|length| (original[..length].to_vec(), "damaged"));
    let flipped = (12..original.len()).step_by(997).map(|offset| (corrupt_byte(offset), "damaged"));
    let others = [
        ([&original[..8], &[4], &original[9..]].concat(), "format 4"),
        (corrupt_byte(0), "not a saved world"),
        (vec![], "not a saved world"),
    ];
    for (bytes, cause) in flipped.chain(truncated).chain(others) {
        fs::write(&path, bytes).unwrap();
        let message = session.execute(&Action::Open(path.clone())).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("sea.shoal"), "{message}");
        assert_eq!(session.sea().state_hash(), hash);
    }
}

#[test]
fn minimal_toml_round_trips() {
    for name in presets::names() {
        let preset = presets::source(name).unwrap().parse().unwrap();
        assert_eq!(parse_scenario(&preset.to_minimal_toml()), preset);
    }
    let text = "[terrain]\n\n[species.cod]\nspeed = 0.7\n\n[species.eel]\n";
    assert_eq!(parse_scenario(text).to_minimal_toml(), text);
}

/// This fixture must open in every later release. Its heightmap source file does not exist.
#[test]
fn format_2_world_opens() {
    let mut session = create_session("");
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/worlds/format-2.shoal");
    session.execute(&Action::Open(file)).unwrap();
    assert!(
        session
            .sea()
            .scenario()
            .describe_scale()
            .unwrap()
            .contains("from -60.0 to 30.0 m, over 1668 m")
    );
    session.run(30);
}

/// Mutates the snapshot directly, which bypasses the file checksum.
#[test]
fn mutated_state_is_rejected_or_preserves_invariants() {
    let mut reef = load_preset("reef");
    send(&mut reef, "preset reef 30; set plankton.cell=60 terrain.levels=3; step 20");
    let (original, mut rng, mut resumed_count) =
        (reef.sea().snapshot(), crate::support::TestRng::new(1), 0);
    for round in 0..2000 {
        // Most rounds change one section and correct its length, so that the values are read.
        let mut sections: Vec<(String, Vec<u8>)> = postcard::from_bytes(&original.state).unwrap();
        let (mut state, changes_framing) = (original.state.clone(), round >= 1500);
        let section_index = rng.next_below(sections.len());
        let bytes = if changes_framing { &mut state } else { &mut sections[section_index].1 };
        let offset = rng.next_below(bytes.len());
        match rng.next_below(3) {
            0 => bytes[offset] = rng.choose(&[0, 0x7E, 0x7F, 0xFE]),
            // A varint becomes `u64::MAX`.
            _ => drop(bytes.splice(offset..=offset, [[0xFF; 9].as_slice(), &[1]].concat())),
        }
        if !changes_framing {
            state = postcard::to_vec(&sections).unwrap();
        }
        let snapshot = shoal::sim::Snapshot { scenario: original.scenario.clone(), state };
        let Ok(mut sea) = Sea::resume(Machine::default(), &snapshot) else { continue };
        let before = sea.ticks();
        sea.run(7);
        let is_valid = |animal: &shoal::sim::AnimalState| {
            animal.velocity.is_finite() && animal.fullness.is_none_or(f32::is_finite)
        };
        assert!(sea.ticks() == before + 7 && sea.animals().iter().all(is_valid), "byte {offset}");
        resumed_count += 1;
    }
    assert!((100..1400).contains(&resumed_count), "{resumed_count}");
}

#[test]
fn ambiguous_grid_prompts_for_import_options() {
    let directory = TempDir::new().unwrap();
    let grid = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n10 20\n30 40\n";
    fs::write(directory.path().join("depths.asc"), grid).unwrap();
    fs::write(directory.path().join("bay.toml"), "terrain.from = 'depths.asc'").unwrap();
    for file_name in ["depths.asc", "bay.toml"] {
        let mut session = create_session("");
        session.execute(&Action::Open(directory.path().join(file_name))).unwrap_err().to_string();
        let Some(Notice::AmbiguousImport { path, options, ambiguity }) = session.take_notice()
        else {
            panic!("{file_name} raised no question");
        };
        assert!(ambiguity.positive.is_some() && ambiguity.missing.is_none());
        let options = ImportOptions { positive: Some(Direction::Down), ..options };
        session.execute(&Action::Import(path, options)).unwrap();
        let description = session.sea().scenario().describe_scale().unwrap();
        assert!(description.contains("from -40.0 to -10.0 m"), "{description}");
    }
}

#[test]
fn unknown_section_is_rejected() {
    let session = create_session("[species.cod]\ncount = 3");
    let mut bytes = world_file::encode("sea", &session.sea().snapshot(), session.history(), None);
    bytes.extend(b"\x05tides\x01\x07");
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[20..]);
    bytes[12..20].copy_from_slice(&checksum.to_le_bytes());
    let message = world_file::from_bytes(&bytes, "sea.shoal".to_owned()).err().unwrap().to_string();
    assert!(message.starts_with("sea.shoal has a section \"tides\""), "{message}");
}
