//! Signal dispositions that every command shares.

/// Makes a write past the limit of `ulimit -f` fail with `EFBIG`. By default `SIGXFSZ` ends the
/// process.
pub fn catch_file_size_signal() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())
        .expect("SIGXFSZ can be caught");
}
