//! The latency of the window's commands, and the longest frame during each.

use std::path::Path;
use std::process::Child;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::Value;
use shoal::session::TextCommand;
use shoal::session::remote::Client;

use crate::workloads::{
    BenchResult, TEMP_DIRECTORY, create_command, get_workload_path, read_metric, run_for_json,
    scale_scenario,
};

struct Window(Child);

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn send_line(client: &mut Client, line: &str) -> Result<String, String> {
    let command = line.parse::<TextCommand>().map_err(|error| error.to_string())?;
    let response = client.ask(command).map_err(|error| error.to_string())?;
    response.map_err(|error| error.to_string())
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn measure(options: &str) -> BenchResult {
    let start = Instant::now();
    // The worlds that it replaces must not go among the user's own autosaves.
    let mut command = create_command("", "reef", options);
    let mut window = Window(
        command
            .env("XDG_DATA_HOME", TEMP_DIRECTORY)
            .env("XDG_CONFIG_HOME", TEMP_DIRECTORY)
            .spawn()?,
    );
    let mut connect = || loop {
        match (Client::connect(Some(window.0.id())), window.0.try_wait()) {
            (Some(client), _) => return Ok(client),
            (None, Ok(None)) => sleep(Duration::from_millis(5)),
            _ => return Err("the window did not open"),
        }
    };
    let (mut command_client, mut probe_client) = (connect()?, connect()?);
    // The window answers this by itself, once in each frame.
    (0..3).try_for_each(|_| send_line(&mut probe_client, "speed 1").map(drop))?;
    println!("\ncommand{:>41}{:>18}", "ms", "longest frame ms");
    println!("{:<40}{:>8.0}", "start, to the end of the first frame", ms_since(start));
    let (ticks, elapsed_ms) = measure_fast_forward(&mut command_client)?;

    let format_command =
        |subcommand: &str, path: &Path| format!("{subcommand} '{}'", path.display());
    let (large, saved) =
        (scale_scenario("reef", 100_000)?, Path::new(TEMP_DIRECTORY).join("window.shoal"));
    for (name, line) in [
        ("change preset", "preset kelp-forest".to_owned()),
        ("a new seabed of 4097", "set terrain.levels=12".to_owned()),
        ("  another", "set terrain.roughness=0.6".to_owned()),
        (
            "  a sculpting stroke on it",
            "set 'sculpting=[{brush=\"raise\",radius=5,path=[[9,9],[10,9],[11,9]]}]'".to_owned(),
        ),
        ("type a total of a million", "preset predation 1000000".to_owned()),
        ("  and leave it", "preset reef".to_owned()),
        ("open the reef at 100,000", format_command("open", &large)),
        ("  run 10 s of it", "step 300".to_owned()),
        ("  save it", format_command("save", &saved)),
        ("  rewind it", "rewind 5".to_owned()),
        ("  open the save", format_command("open", &saved)),
        ("  remove half of it", "count sardine 5000".to_owned()),
        ("open 50,000 on one spot", format_command("open", &get_workload_path("spot"))),
        ("  run 5 ticks of it", "step 5".to_owned()),
    ] {
        let (start, mut longest) = (Instant::now(), 0f64);
        let elapsed_ms = thread::scope(|scope| {
            let task =
                scope.spawn(|| send_line(&mut command_client, &line).map(|_| ms_since(start)));
            // The frames that first show the result count too.
            let mut remaining_frame_count = 4;
            while remaining_frame_count > 0 {
                let frame = Instant::now();
                send_line(&mut probe_client, "speed 1")?;
                (longest, remaining_frame_count) = (
                    longest.max(ms_since(frame)),
                    remaining_frame_count - u8::from(task.is_finished()),
                );
            }
            task.join().map_err(|_| "the command's thread panicked")?
        })?;
        println!("{name:<40}{elapsed_ms:>8.0}{longest:>18.0}");
    }
    drop(window);
    let headless_ms_per_tick = read_metric(
        &run_for_json(&mut create_command("run", "reef", &format!("--ticks {ticks} --json")))?,
        "ms_per_tick",
    )?;
    let [with, without] = [ticks / elapsed_ms, 1.0 / headless_ms_per_tick].map(|rate| 1e3 * rate);
    println!(
        "fast-forward: {with:.0} ticks/s, and {without:.0} with no window: {:.2}",
        with / without
    );
    Ok(())
}

/// Returns the tick count and the milliseconds of a run of the reef at maximum speed.
fn measure_fast_forward(command_client: &mut Client) -> BenchResult<(f64, f64)> {
    ["pause", "preset reef", "speed max", "play"]
        .iter()
        .try_for_each(|line| send_line(command_client, line).map(drop))?;
    let start = Instant::now();
    sleep(Duration::from_secs(5));
    send_line(command_client, "pause")?;
    let elapsed_ms = ms_since(start);
    let ticks = read_metric(
        &serde_json::from_str::<Value>(&send_line(command_client, "status")?)?,
        "ticks",
    )?;
    Ok((ticks, elapsed_ms))
}
