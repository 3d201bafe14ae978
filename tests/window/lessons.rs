//! Lessons in the window.

use std::fs;

use crate::display::{Display, Process, SHOAL, wait_until};

const LESSON: &str = "
title = 'TITLE'
about = 'About'
start = ['preset predation 50']
[[steps]]
question = 'Question'
choices = ['Choice']
answer = 1
button = 'Remove the sharks'
commands = ['count shark 0']
seconds = 240
chart = 'populations'
outcome = 'Outcome'
checks = []
";

fn open_lesson(display: &Display) -> Process {
    fs::write(display.directory.path().join("lesson.toml"), LESSON).unwrap();
    let shoal = Process(display.command(SHOAL).arg("lesson.toml").spawn().unwrap());
    display.wait_for_title(|title| title == "Shoal: predation, 50 alive (paused)");
    display.xdotool("search --name ^Shoal windowmove 0 0 windowfocus");
    shoal
}

#[test]
fn step_finishes_while_the_panels_are_hidden() {
    let display = Display::new();
    let _shoal = open_lesson(&display);
    display.click("Choice");
    display.click("Remove the sharks");
    display.send_input("key u");
    wait_until("the end of the step", || display.get_status()["ticks"] == 7200);
    let status = display.get_status();
    assert_eq!((&status["playing"], &status["speed"]), (&false.into(), &1.0.into()));
    display.send("step 30");
    assert_eq!(display.get_status()["ticks"], 7230);
}

/// Without a font for them, any two characters are drawn as the same box.
#[test]
fn different_chinese_titles_look_different() {
    let display = Display::new();
    let _shoal = open_lesson(&display);
    let [first, second] = ["鲨鱼", "海藻"].map(|title| {
        fs::write(display.directory.path().join("lesson.toml"), LESSON.replace("TITLE", title))
            .unwrap();
        display.send("open lesson.toml");
        let pixels = display.capture_window();
        let [left, top, ..] = display.find_text(title).bounds.map(|bound| bound as usize);
        Vec::from_iter(
            pixels.chunks(1280).skip(top).take(25).flat_map(|row| row[left..left + 46].to_vec()),
        )
    });
    let differing_count = first.iter().zip(&second).filter(|(left, right)| left != right).count();
    assert!(differing_count > 100, "{differing_count} pixels differ");
}
