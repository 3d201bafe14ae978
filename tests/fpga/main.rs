//! The program against the RTL under Verilator, through the same server as a board has.
#![cfg(feature = "fpga")]

mod fault_injection;
mod support;

mod building;
mod clients;
mod drawing;
mod links;
mod terrain;
