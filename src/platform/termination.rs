//! Requests from outside to end the process: Ctrl-C, `kill`, a logout or a closed terminal.

/// Calls `handler` on a thread of its own for each request, one call at a time. `SIGHUP` stays
/// ignored if it was, as under `nohup`.
pub fn set_termination_handler(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    let was_hangup_ignored = ignore_hangup();
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_hangup_ignored {
        ignore_hangup();
    }
    Ok(())
}

/// Ends the process without running exit handlers, which a graphics driver's threads may be using.
pub fn exit_immediately(status: i32) -> ! {
    signal_hook::low_level::exit(status)
}

/// Returns whether `SIGHUP` was already ignored.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe API reads a signal's disposition")]
fn ignore_hangup() -> bool {
    // SAFETY: `SIG_IGN` installs no handler function, and `SIGHUP` may be ignored.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
