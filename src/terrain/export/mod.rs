//! Encodes heights for other programs, into any writer.

mod format;
mod gltf;

pub use format::{Format, UnknownFormat};
