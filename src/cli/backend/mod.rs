//! All that the `fpga` feature adds to the command line. `cpu_only` has the same interface as
//! `fpga`, with no options and no subcommands, so that the commands need no `cfg`.

#[cfg(not(feature = "fpga"))]
mod cpu_only;
#[cfg(feature = "fpga")]
mod fpga;
mod hooks;

#[cfg(not(feature = "fpga"))]
pub use cpu_only::*;
#[cfg(feature = "fpga")]
pub use fpga::*;
pub use hooks::{ObserverSummary, TerrainResult, TickObserver};
