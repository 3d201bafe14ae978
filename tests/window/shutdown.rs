//! The edited world survives each way in which a window can end.

use std::fs::{self, File};
use std::process::Stdio;

use shoal::session::{AutosaveEntry, AutosaveStore, world_file};
use shoal::sim::Machine;

use crate::display::{Display, Process, SHOAL, STATIC_SCENARIO, wait_until};

const DATA_DIRECTORY: &str = ".local/share/shoal";

/// Makes an edit, pauses, and returns the state hash.
fn edit_world(display: &Display) -> String {
    display.send("pause\nspawn pike 7\nstep 12");
    display.get_status()["state_hash"].as_str().unwrap().to_owned()
}

fn list_entries(display: &Display) -> Vec<AutosaveEntry> {
    AutosaveStore::new(display.directory.path().join(DATA_DIRECTORY)).list_entries()
}

fn is_stored(display: &Display, expected_hash: &str) -> bool {
    let directory = display.directory.path().join(DATA_DIRECTORY).join("recent");
    let files = fs::read_dir(directory).into_iter().flatten().flatten();
    let files = files.filter(|file| file.path().extension().is_some_and(|name| name == "shoal"));
    let mut worlds = files.filter_map(|file| world_file::read(&file.path()).ok());
    worlds.any(|world| {
        world.resume(Machine::default()).unwrap().to_summary_json()["state_hash"] == expected_hash
    })
}

#[track_caller]
fn assert_offered(display: &Display, expected_hash: &str) {
    let offers = list_entries(display).into_iter().map(|entry| entry.is_interrupted());
    assert_eq!(Vec::from_iter(offers), [true]);
    assert!(is_stored(display, expected_hash));
}

#[test]
fn next_start_offers_the_world_after_a_kill() {
    let display = Display::new();
    let shoal = display.launch_viewer();
    let expected_hash = edit_world(&display);
    wait_until("the autosave", || is_stored(&display, &expected_hash));
    drop(shoal);
    assert_offered(&display, &expected_hash);

    let _shoal = display.launch_viewer();
    display.send("pause");
    display.click("Bring it back");
    wait_until("the world is back", || display.get_status()["state_hash"] == expected_hash);
    assert!(list_entries(&display).iter().all(|entry| !entry.is_interrupted()));
}

#[test]
fn lost_display_leaves_the_world_offered() {
    let mut display = Display::new();
    let mut shoal = display.launch_viewer();
    let expected_hash = edit_world(&display);
    wait_until("the autosave", || is_stored(&display, &expected_hash));
    display.server.0.kill().unwrap();
    shoal.wait_for_exit();
    assert_offered(&display, &expected_hash);
}

#[test]
fn logout_signals_save_the_latest_state() {
    let display = Display::new();
    let mut shoal = display.launch_viewer();
    let expected_hash = edit_world(&display);
    shoal.send_signal("TERM");
    shoal.send_signal("HUP");
    assert_eq!(shoal.wait_for_exit(), Some(0));
    assert_offered(&display, &expected_hash);
}

#[test]
fn nohup_ignores_a_hangup_and_saves_on_other_signals() {
    let display = Display::new();
    fs::write(display.directory.path().join("pond.toml"), STATIC_SCENARIO).unwrap();
    let mut shoal = Process(display.command("nohup").args([SHOAL, "pond.toml"]).spawn().unwrap());
    display.wait_for_count(|count| count == 22);
    shoal.send_signal("HUP");
    let expected_hash = edit_world(&display);
    shoal.send_signal("INT");
    assert_eq!(shoal.wait_for_exit(), Some(0));
    assert_offered(&display, &expected_hash);
}

#[test]
fn quit_is_refused_while_edits_cannot_be_kept() {
    let display = Display::new();
    fs::create_dir_all(display.directory.path().join(".local/share")).unwrap();
    fs::write(display.directory.path().join(DATA_DIRECTORY), "not a directory").unwrap();
    let mut shoal = display.launch_viewer();
    let expected_hash = edit_world(&display);
    display.send_input("key ctrl+q");
    assert_eq!(display.get_status()["state_hash"], expected_hash);
    display.click("Quit and lose them");
    assert_eq!(shoal.wait_for_exit(), Some(0));
}

#[test]
fn pause_and_quit_interrupt_a_long_step() {
    let display = Display::new();
    let mut shoal = display.launch_viewer();
    display.send("pause\npreset predation 50000");
    for (input, expected_message) in [("key space", "was interrupted"), ("key ctrl+q", "")] {
        display.wait_for_title(|title| title.ends_with("(paused)"));
        let mut command = display.command(SHOAL);
        let client =
            command.args(["send", "step", "18000"]).stderr(Stdio::piped()).spawn().unwrap();
        display.wait_for_title(|title| !title.ends_with("(paused)"));
        display.xdotool(input);
        let output = client.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(expected_message), "{output:?}");
    }
    assert_eq!(shoal.wait_for_exit(), Some(0));
}

#[test]
fn signal_stops_the_ticks_before_a_screenshot() {
    let display = Display::new();
    let log_path = display.directory.path().join("log");
    let mut command = display.command(SHOAL);
    command.args(["--screenshot", "sea.png", "--ticks", "1000000000"]);
    let mut shoal = Process(command.stderr(File::create(&log_path).unwrap()).spawn().unwrap());
    wait_until("the handler's thread starts", || {
        let threads = fs::read_dir(format!("/proc/{}/task", shoal.0.id())).unwrap().flatten();
        threads
            .filter_map(|thread| fs::read(thread.path().join("comm")).ok())
            .any(|name| name == b"ctrl-c\n")
    });
    shoal.send_signal("INT");
    assert_eq!(shoal.wait_for_exit(), Some(1));
    assert!(fs::read_to_string(log_path).unwrap().contains("interrupted"));
    assert!(!display.directory.path().join("sea.png").exists());
}
