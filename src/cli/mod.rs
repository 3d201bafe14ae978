//! The command line, with one file for each subcommand. `docs/command-line.md` is the reference.

mod animals_writer;
mod backend; // the options and hooks of optional hardware
mod census_writer;
mod check;
mod completions;
mod dispatch; // the parser and the entry point
mod error;
mod input; // the `SCENARIO` argument and its overrides
mod interrupt;
mod join;
mod output; // standard output and standard error
mod path_guard; // keeps outputs from overwriting inputs or each other
mod play;
mod plot; // `--plot`, of `sweep` and `join`
mod presets;
mod run;
mod send;
mod summary;
mod sweep;
mod terrain;

pub use dispatch::main;
