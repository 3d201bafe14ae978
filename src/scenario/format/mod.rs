//! Converting between a scenario and its TOML text.

mod heightmap;
mod source;
mod writer;

pub use source::Source;
