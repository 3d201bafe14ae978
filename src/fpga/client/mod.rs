//! The host's side of the protocol: terrain generation and drawing on a real or simulated board.

mod board; // terrain and drawing, as register reads and writes
mod comparison; // the same seabed from the CPU and from the FPGA
mod connection; // the TCP connection and its handshake
mod display_list; // a render state as circles, a palette and background heights
mod target; // the value of `--fpga`
mod worker; // a board on its own thread, with a job queue

pub use board::{
    Board, CLOCK_FREQUENCY_HZ, CycleCounts, LevelsError, MAX_LEVELS, VgaFrame, validate_levels,
};
pub use comparison::TerrainComparison;
pub use display_list::DisplayList;
pub use target::{Target, TargetError};
pub use worker::{BoardWorker, JobHandle, LinkError};
