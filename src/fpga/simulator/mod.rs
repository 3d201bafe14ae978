//! The RTL under Verilator, as a bus for the protocol's server.

mod harness; // the simulator's process
mod loopback; // a server for it, on a local socket
mod verilate; // builds its executable on first use

pub use harness::Harness;
pub use loopback::start_simulator;
