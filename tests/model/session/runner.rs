//! A long step on the runner's thread.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use shoal::session::{
    Action, ActionError, CloseReason, InlineDriver, Progress, Response, Runner, RunnerHandle,
};

use super::{create_session, wait_until};

const TIMEOUT: Duration = Duration::from_secs(120);
/// More ticks than any machine runs within `TIMEOUT`.
const ENDLESS_TICK_COUNT: u64 = 1 << 40;

fn send_action(handle: &RunnerHandle, action: Action) -> Receiver<Response> {
    let (sender, receiver) = mpsc::channel();
    handle.send_action(action, Some(Box::new(move |response| drop(sender.send(response)))));
    receiver
}

fn get_tick(handle: &RunnerHandle) -> u64 {
    let status = send_action(handle, Action::Status).recv_timeout(TIMEOUT).unwrap().unwrap();
    serde_json::from_str::<Value>(&status).unwrap()["ticks"].as_u64().unwrap()
}

fn start_runner() -> RunnerHandle {
    RunnerHandle::start(create_session("[species.cod]\ncount = 50"), 0).0
}

#[test]
fn step_runs_exact_ticks_without_blocking_actions() {
    let handle = start_runner();
    let responses =
        [1000, 1, 0, 77].map(|tick_count| send_action(&handle, Action::Step(tick_count)));
    assert!(get_tick(&handle) <= 1078);
    for response in responses {
        assert_eq!(response.recv_timeout(TIMEOUT).unwrap(), Ok(String::new()));
    }
    assert_eq!(get_tick(&handle), 1078);
}

#[test]
fn pause_ends_a_step_and_reports_its_tick_count() {
    let handle = start_runner();
    let response = send_action(&handle, Action::Step(ENDLESS_TICK_COUNT));
    wait_until("an update shows the step", || {
        handle.take_update().0.is_some_and(|update| update.is_stepping && update.frame.ticks > 100)
    });
    handle.pause();
    let completed_ticks = get_tick(&handle);
    let expected =
        ActionError::Interrupted { completed_ticks, requested_ticks: ENDLESS_TICK_COUNT };
    assert_eq!(response.recv_timeout(TIMEOUT).unwrap(), Err(expected));
    assert_eq!(get_tick(&handle), completed_ticks);
}

#[test]
fn close_rewind_and_restart_end_a_step() {
    let interruptions: [fn(&RunnerHandle); 3] = [
        |handle| handle.close(CloseReason::Requested).recv_timeout(TIMEOUT).unwrap().unwrap(),
        |handle| handle.send_action(Action::Rewind(0), None),
        |handle| handle.send_action(Action::Restart { seed: 2, total: 50 }, None),
    ];
    for interrupt in interruptions {
        let handle = start_runner();
        let response = send_action(&handle, Action::Step(ENDLESS_TICK_COUNT));
        interrupt(&handle);
        let response = response.recv_timeout(TIMEOUT).unwrap();
        assert!(matches!(response, Err(ActionError::Interrupted { .. })), "{response:?}");
    }
}

/// Opening a named pipe with no writer never finishes.
#[cfg(unix)]
#[test]
fn close_does_not_wait_for_a_file_to_open() {
    let directory = tempfile::TempDir::new().unwrap();
    let path = directory.path().join("sea.toml");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let handle = start_runner();
    let response = send_action(&handle, Action::Open(path));
    handle.close(CloseReason::Requested).recv_timeout(TIMEOUT).unwrap().unwrap();
    let message = response.recv_timeout(TIMEOUT).unwrap().unwrap_err().to_string();
    assert!(message.contains("cancelled"), "{message}");
}

#[test]
fn inline_driver_runs_the_ticks_that_are_due_at_each_poll() {
    let (start, ample_budget) = (Instant::now(), Duration::from_hours(1));
    let (mut runner, handle) = Runner::new(create_session("[species.cod]\ncount = 5"), start);
    let mut advance_to = |milliseconds: u64| {
        let response = runner.advance(start + Duration::from_millis(milliseconds), ample_budget);
        assert_ne!(response, Progress::Stopped);
        handle.take_update().0.map(|update| update.frame.ticks)
    };
    assert_eq!(advance_to(500), None, "it starts paused");
    handle.update_playback(|playback| playback.is_playing = true);
    // The first tick is due at once, and then one every 33.3 ms.
    assert_eq!([1000, 1020, 1040, 3010].map(&mut advance_to), [Some(1), None, Some(2), Some(61)]);
    handle.update_playback(|playback| playback.set_speed(0.5));
    assert_eq!([4000, 5010].map(&mut advance_to), [Some(62), Some(77)]);

    let (mut driver, handle, _) =
        InlineDriver::start(create_session("[species.cod]\ncount = 5"), start);
    let response = send_action(&handle, Action::Step(500));
    while response.try_recv().is_err() {
        driver.poll(start);
    }
    assert_eq!(handle.take_update().0.unwrap().frame.ticks, 500);
    let result = handle.close(CloseReason::Requested);
    assert_eq!(driver.poll(start), Progress::Stopped);
    result.try_recv().unwrap().unwrap();
}

#[test]
fn exhausted_budget_runs_one_tick_and_drops_backlog() {
    let start = Instant::now();
    let (mut runner, handle) = Runner::new(create_session("[species.cod]\ncount = 5"), start);
    handle.update_playback(|playback| playback.is_playing = true);
    let later = start + Duration::from_secs(60);
    for (now, budget) in [(start, 0), (later, 0), (later, 3600)] {
        runner.advance(now, Duration::from_secs(budget));
    }
    assert_eq!(handle.take_update().0.unwrap().frame.ticks, 3);
}
