//! Everything that needs no window, one file a behaviour.

mod support;

mod analysis; // charts and sweeps
mod cli; // the program, as a process
mod layers; // which modules may use which
mod presets;
mod saved_formats;
mod scenario; // the file format, its schema and its errors
mod session; // edits, undo, rewind, saves, charts and lessons
mod sim; // the tick, its mechanisms and the library
mod terrain; // generating, importing and exporting heights
