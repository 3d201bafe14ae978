use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::display::Display;

#[test]
fn send_applies_valid_commands_and_rejects_invalid_ones() {
    let display = Display::new();
    assert_eq!(display.try_send("status").status.code(), Some(1), "no window is open yet");
    let _shoal = display.launch_viewer();
    let directory = display.directory.path();
    assert_eq!(
        fs::metadata(directory.join("shoal-windows")).unwrap().permissions().mode() & 0o777,
        0o700
    );

    display.send(
        "\u{feff}pause\r\n\r\n# a comment\r\npreset mutualism 500\r\nspeed 3\r\nboundary wrap",
    );
    display.send(
        "spawn shark 100\ncount anemone 5\nstep\nstep 4\nscreenshot 'my sea.png'\nsave sea.shoal",
    );
    let status = display.get_status();
    assert_eq!(status["name"], "mutualism");
    assert_eq!(
        (&status["ticks"], &status["speed"], &status["playing"]),
        (&5.into(), &3.0.into(), &false.into())
    );
    assert_eq!(
        (&status["species"]["shark"]["added"], &status["species"]["anemone"]["alive"]),
        (&100.into(), &5.into())
    );
    assert!(fs::read(directory.join("my sea.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(fs::read(directory.join("sea.shoal")).unwrap().starts_with(b"SHOALSEA"));

    for (line, expected_message) in [
        ("spawn shrak 1", "did you mean `shark`"),
        ("spawn shark -1", "-1"),
        ("count shark 99999999", "the limit is"),
        ("speed NaN", "from 0.125 to 32"),
        ("preset reef --total 0", "the total must be"),
        ("set species.shark.speed=-1", "must be from 0"),
        ("open commands", "commands:1"),
        ("screenshot sea.shoal", "must end in .png"),
        ("dance", "dance"),
    ] {
        let output = display.try_send(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && message.contains(expected_message),
            "{line}: {message}"
        );
        assert_eq!(display.get_status(), status, "{line}");
    }
    display.send("play");
    display.wait_for_title(|title| !title.ends_with("(paused)"));
}
