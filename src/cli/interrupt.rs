//! Ctrl-C, and the signal by which a scheduler ends a job. Long work stops between ticks.
//!
//! `SIGHUP` keeps its disposition, or logging out would end a sweep that was started under `nohup`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The first signal sets the flag, and a second terminates the process.
pub fn install_handlers() {
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the program ends at once, and its files are still intact.
        let _ = flag::register_conditional_shutdown(signal, 1, INTERRUPTED.clone())
            .and_then(|_| flag::register(signal, INTERRUPTED.clone()));
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
