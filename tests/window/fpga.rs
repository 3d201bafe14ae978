use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use shoal::fpga::Harness;
use shoal::fpga::protocol::registers::{DISC, LEVELS};
use shoal::scenario::presets;

use crate::display::{Display, SHOAL};
use crate::fault_injection::{serve, serve_with_hook};

/// Selects a preset in the sidebar, and waits until it has started.
fn select_preset(display: &Display, name: &str) {
    display.click("Preset");
    display.click(name);
    let total = presets::source(name).unwrap().parse().unwrap().total();
    display.wait_for_count(|count| count == total);
}

#[test]
fn screenshot_shows_vga_frame_and_empty_difference_map() {
    let address = serve(Harness::start().unwrap());
    let pixels = Display::new().take_screenshot(&["predation", "--ticks", "1", "--fpga", &address]);
    let count = |colour: [u8; 3]| pixels.iter().filter(|&&pixel| pixel == colour).count();
    assert!(count([0x20, 0xD0, 0x40]) > 50, "the FPGA's green disc");
    assert!(count([0; 3]) > 100 * 100, "the black map of differences");
}

#[test]
fn fpga_supplies_terrain_until_the_link_fails() {
    let (write_sender, writes) = mpsc::channel();
    let is_disconnected = Arc::new(AtomicBool::new(false));
    let should_fail = is_disconnected.clone();
    let address = serve_with_hook(move |_: &mut Harness, address, values: &[u32]| {
        let _ = write_sender.send((address, values.to_vec()));
        if is_disconnected.load(Ordering::Relaxed) {
            Err(io::ErrorKind::BrokenPipe.into())
        } else {
            Ok(())
        }
    });
    let wait_for_write = |register: u32, predicate: &dyn Fn(&[u32]) -> bool| {
        let start = Instant::now();
        loop {
            let remaining = Duration::from_secs(120).saturating_sub(start.elapsed());
            assert!(!remaining.is_zero(), "{register:#X} was not written with the expected values");
            let (address, values) = writes.recv_timeout(remaining).unwrap();
            if address == register && predicate(&values) {
                return;
            }
        }
    };
    let display = Display::new();
    let _shoal = display.launch_viewer_with(&["--fpga", &address]);
    wait_for_write(LEVELS, &|levels| levels == [5]);
    display.xdotool("key n");
    wait_for_write(LEVELS, &|levels| levels == [5]);
    display.type_count("minnow", "5 0");
    wait_for_write(DISC, &|discs| discs.len() == 52);

    display.toggle_pause();
    select_preset(&display, "mutualism");
    wait_for_write(LEVELS, &|levels| levels != [5]);

    should_fail.store(true, Ordering::Relaxed);
    display.wait_for_title(|title| title.ends_with("FPGA lost"));
    select_preset(&display, "predation");
}

#[test]
fn initial_link_error_opens_no_window() {
    let address =
        serve_with_hook(|_: &mut Harness, _, _: &[u32]| Err(io::Error::other("no power")));
    let output = Display::new().command(SHOAL).args(["--fpga", &address]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(message, format!("error: cannot reach the FPGA at {address}: no power\n"));
    assert_eq!(output.status.code(), Some(1));
}
