//! The real window, on a virtual X display, driven by real clicks and keys.
#![cfg(all(target_os = "linux", feature = "window"))]

mod controls;
mod display;
#[cfg(feature = "fpga")]
#[path = "../fpga/fault_injection.rs"]
mod fault_injection;
mod shutdown;

mod audio;
mod end_to_end;
mod forces;
#[cfg(feature = "fpga")]
mod fpga;
mod gestures;
mod input;
mod keyboard;
mod layout;
mod lessons;
mod quality;
mod remote;
mod screenshot;
mod wayland;
