//! Image files, for charts, screenshots and VGA captures.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::platform::storage::has_extension;

#[derive(Clone, Copy)]
pub enum ImageFormat {
    Png,
    Svg,
}

#[derive(Debug, thiserror::Error)]
#[error("{path}: the image's name must end in {expected}")]
pub struct ExtensionError {
    path: PathBuf,
    expected: &'static str,
}

impl ImageFormat {
    pub fn from_path(path: &Path) -> Result<Self, ExtensionError> {
        if has_extension(path, "png") {
            Ok(Self::Png)
        } else if has_extension(path, "svg") {
            Ok(Self::Svg)
        } else {
            Err(ExtensionError { path: path.to_owned(), expected: ".png or .svg" })
        }
    }
}

pub fn validate_png_extension(path: &Path) -> Result<(), ExtensionError> {
    let create_error = || ExtensionError { path: path.to_owned(), expected: ".png" };
    has_extension(path, "png").then_some(()).ok_or_else(create_error)
}

/// Writes rows of red, green and blue bytes as a PNG image.
pub fn write_rgb_png(output: &mut dyn Write, width: usize, bytes: &[u8]) -> io::Result<()> {
    let mut encoder =
        png::Encoder::new(output, width as u32, (bytes.len() / 3 / width.max(1)) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    Ok(writer.finish()?)
}
