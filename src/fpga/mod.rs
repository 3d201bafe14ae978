//! The FPGA back end: seabeds from its terrain core, and the sea drawn on its VGA output.
//! `docs/fpga.md` is the reference. Nothing here runs until a [`BoardWorker`] is opened.

mod client;
#[cfg(feature = "window")]
mod plugin;
pub mod protocol;
mod simulator;

pub use client::{
    Board, BoardWorker, CLOCK_FREQUENCY_HZ, CycleCounts, DisplayList, JobHandle, LevelsError,
    LinkError, MAX_LEVELS, Target, TargetError, TerrainComparison, VgaFrame, validate_levels,
};
#[cfg(feature = "window")]
pub use plugin::{FpgaPlugin, FpgaState};
pub use simulator::Harness;
