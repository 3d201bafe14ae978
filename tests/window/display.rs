//! A virtual X display, and the processes that a test runs on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const SHOAL: &str = env!("CARGO_BIN_EXE_shoal");
pub const CONTROL_MAP_FILE: &str = "controls.json";

/// Nothing is born and nothing dies, so only the user changes the count.
pub const STATIC_SCENARIO: &str = "
[terrain]
levels = 5
[species.minnow]
count = 20
flocks = true
[species.pike]
count = 2
";

/// Kills the process on drop.
pub struct Process(pub Child);

impl Process {
    pub fn send_signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Returns the exit status, or `None` if a signal ended it.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        wait_until("the process exits", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(90), "timed out waiting for: {description}");
        sleep(Duration::from_millis(100));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    name: String,
    pub directory: TempDir,
    pub server: Process,
}

impl Display {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is missing: `make test` installs it");
        let mut display_number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut display_number).unwrap();
        Self {
            name: format!(":{}", display_number.trim()),
            directory: TempDir::new().unwrap(),
            server,
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.directory)
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY");
        command.env("XDG_RUNTIME_DIR", self.directory.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        // A test must not reach the desktop's own dialogs, or the worlds that its user has kept.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env_remove("XDG_DATA_HOME");
        command.env("HOME", self.directory.path()).env("XDG_CONFIG_HOME", self.directory.path());
        command.env("SHOAL_CONTROL_MAP", self.directory.path().join(CONTROL_MAP_FILE));
        command
    }

    pub fn xdotool(&self, script: &str) -> String {
        let output = self.command("xdotool").args(script.split_whitespace()).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Each input gets frames of its own, however slow they are.
    pub fn send_input(&self, inputs: &str) {
        for input in inputs.split(", ") {
            self.xdotool(input);
            self.wait_for_frames();
        }
    }

    /// The window answers one request in each frame.
    pub fn wait_for_frames(&self) {
        self.try_send("status\nstatus\nstatus");
    }

    /// What `shoal send` prints for these lines.
    #[track_caller]
    pub fn send(&self, lines: &str) -> String {
        let output = self.try_send(lines);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn try_send(&self, lines: &str) -> Output {
        let script = self.directory.path().join("commands");
        fs::write(&script, lines).unwrap();
        self.command(SHOAL).arg("send").stdin(File::open(script).unwrap()).output().unwrap()
    }

    pub fn get_status(&self) -> Value {
        serde_json::from_str(&self.send("status")).unwrap()
    }

    /// Opens `STATIC_SCENARIO` from above, and focuses its window.
    pub fn launch_viewer(&self) -> Process {
        self.launch_viewer_with(&[])
    }

    pub fn launch_viewer_with(&self, options: &[&str]) -> Process {
        fs::write(self.directory.path().join("pond.toml"), STATIC_SCENARIO).unwrap();
        let mut command = self.command(SHOAL);
        command.args(["pond.toml", "--view", "above"]).args(options);
        let shoal = Process(command.spawn().unwrap());
        self.wait_for_count(|count| count == 22);
        self.xdotool("search --name ^Shoal windowmove 0 0 windowfocus");
        shoal
    }

    /// Takes a screenshot with these arguments, and gives its pixels, 1,280 to a row.
    pub fn take_screenshot(&self, arguments: &[&str]) -> Vec<[u8; 3]> {
        let status = self.command(SHOAL).args(arguments).args(["--screenshot", "sea.png"]).status();
        assert!(status.unwrap().success());
        self.read_screenshot()
    }

    /// The pixels of the open window, 1,280 to a row.
    pub fn capture_window(&self) -> Vec<[u8; 3]> {
        self.send("screenshot sea.png");
        self.read_screenshot()
    }

    fn read_screenshot(&self) -> Vec<[u8; 3]> {
        let file = BufReader::new(File::open(self.directory.path().join("sea.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        assert_eq!(reader.info().size(), (1280, 720));
        let mut pixels = vec![[0; 3]; 1280 * 720];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        pixels
    }

    pub fn wait_for_title(&self, predicate: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let title = self.xdotool("search --name ^Shoal: getwindowname");
            if !title.is_empty() && predicate(&title) {
                return title;
            }
            assert!(start.elapsed() < Duration::from_secs(90), "the title is still {title:?}");
            sleep(Duration::from_millis(100));
        }
    }

    pub fn wait_for_count(&self, predicate: impl Fn(u64) -> bool) -> u64 {
        let count = |title: &str| title.split(' ').nth(2).unwrap().parse().unwrap();
        count(&self.wait_for_title(|title| predicate(count(title))))
    }

    /// Presses Space, and waits until the window has seen it and so all the input before it.
    pub fn toggle_pause(&self) {
        let was_paused = self.wait_for_title(|_| true).ends_with("(paused)");
        self.xdotool("key space");
        self.wait_for_title(|title| title.ends_with("(paused)") != was_paused);
    }
}
