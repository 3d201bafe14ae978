//! A run's time series as figures, for the window or for a file.

mod csv_export;
mod data; // figures from a time series
mod figure; // series, axis bounds and ticks
mod render; // PNG and SVG
mod text;

pub use csv_export::write_csv;
pub use data::ChartData;
pub use figure::{BACKGROUND, FOREGROUND, Figure, Series, format_duration};
pub use render::load_font;

pub use crate::analysis::image::ImageFormat;
pub use crate::session::ChartKind;
