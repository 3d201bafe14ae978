//! Exits on a signal. Nothing here waits for a frame, since a hidden window may get none.

use std::io::{self, Write};

use crate::platform::termination::{exit_immediately, set_termination_handler};
use crate::session::{CloseReason, RunnerHandle, remote};

/// Autosaves the world and exits. If edits cannot be saved, it exits only on a further signal.
pub fn close_on_signal(runner: RunnerHandle) -> Result<(), ctrlc::Error> {
    let mut has_failed = false;
    set_termination_handler(move || {
        let result = runner.close(CloseReason::Interrupted).recv().unwrap_or(Ok(()));
        if let Err(message) = &result {
            let _ = writeln!(io::stderr(), "error: {message}");
            if !std::mem::replace(&mut has_failed, true) {
                let _ = writeln!(io::stderr(), "Save it from the window, or signal again to quit.");
                return;
            }
        }
        remote::remove_socket();
        exit_immediately(result.is_err().into());
    })
}

/// For a screenshot or a benchmark, which has nothing to save.
pub fn fail_on_signal() -> Result<(), ctrlc::Error> {
    set_termination_handler(|| {
        let _ = writeln!(io::stderr(), "error: interrupted by a signal");
        exit_immediately(1);
    })
}
