//! A hidden window on Wayland, which gets no frame callbacks.

use std::process::Stdio;

use crate::display::{Display, Process, SHOAL, wait_until};

#[test]
fn hidden_window_answers_send_and_exits_on_sigterm() {
    let display = Display::new();
    // Without a seat, the kiosk shell never activates a surface, so it stays hidden.
    let options =
        "--backend=headless-backend.so --shell=kiosk-shell.so --use-pixman --socket=wayland";
    let mut command = display.command("weston");
    let compositor = command.args(options.split(' ')).stderr(Stdio::null()).spawn();
    let _compositor = Process(compositor.expect("weston is missing: `make test` installs it"));
    wait_until("the compositor's socket", || display.directory.path().join("wayland").exists());

    let mut command = display.command(SHOAL);
    command.arg("mutualism").env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
    let mut shoal = Process(command.spawn().unwrap());
    // Each answer takes a frame, and a swap chain has only a few images.
    for _ in 0..20 {
        wait_until("an answer", || {
            let mut client = display.command(SHOAL);
            let client = client.args(["send", "spawn", "shark", "1"]).stderr(Stdio::null()).spawn();
            Process(client.unwrap()).wait_for_exit() == Some(0)
        });
    }
    assert_eq!(display.get_status()["species"]["shark"]["added"], 20);
    shoal.send_signal("TERM");
    assert_eq!(shoal.wait_for_exit(), Some(0));
}
