use std::fs;
use std::process::Command;

use crate::display::{Display, SHOAL, STATIC_SCENARIO};

#[test]
fn screenshot_shows_panel_water_and_animals() {
    let display = Display::new();
    let scenario =
        format!("watch = 'pike'\n{STATIC_SCENARIO}\nlook = {{ colour = '#ff00ff', length = 5 }}");
    fs::write(display.directory.path().join("pond.toml"), scenario).unwrap();
    let pixels = display.take_screenshot(&["pond.toml", "--ticks", "30"]);
    let count = |columns: std::ops::Range<usize>, predicate: fn([i32; 3]) -> bool| {
        let pixels = pixels.chunks(1280).flat_map(|row| &row[columns.clone()]);
        pixels.filter(|pixel| predicate(pixel.map(i32::from))).count()
    };
    assert!(count(0..300, |[r, g, b]| g > 180 && r < 100 && b < 150) > 40, "the green light");
    assert!(count(300..1280, |[r, _, b]| b > r + 50) > 200_000, "blue water");
    assert!(count(300..1280, |[r, g, b]| r > g + 40 && b > g + 40) > 1000, "the magenta pike");
}

#[test]
fn missing_display_error_suggests_run() {
    let output =
        Command::new(SHOAL).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("no display") && message.contains("shoal run"), "{message}");
    assert!(!message.contains("panicked"), "{message}");
}
