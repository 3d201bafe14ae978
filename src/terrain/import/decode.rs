//! Selects a decoder by the signature at the start of the data.

use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

use super::crs::prj;
use super::error::{DecodeError, ImportError};
use super::options::ImportOptions;
use super::raster::Raster;
use super::{ascii_grid, geotiff, png_image};
use crate::terrain::heightmap::Heightmap;

impl Heightmap {
    /// Decodes a GeoTIFF, a greyscale PNG or an ESRI ASCII grid. `path` is only for error messages.
    pub fn from_bytes(
        bytes: &[u8],
        path: &Path,
        options: ImportOptions,
    ) -> Result<Self, ImportError> {
        Self::from_bytes_with_prj(bytes, &[], path, options)
    }

    /// As [`Self::from_bytes`], with the contents of an ASCII grid's `.prj` file.
    pub fn from_bytes_with_prj(
        bytes: &[u8],
        prj: &[u8],
        path: &Path,
        options: ImportOptions,
    ) -> Result<Self, ImportError> {
        decode(Cursor::new(bytes), bytes.len() as u64, path, || Ok(prj.to_vec()))?
            .into_heightmap(path, options)
    }
}

/// Decodes the `byte_count` bytes of `reader`. Each decoder validates its header against the limits
/// before it reads the rest. `read_prj` is called only for an ASCII grid, which has no CRS field.
pub fn decode(
    mut reader: impl BufRead + Seek,
    byte_count: u64,
    path: &Path,
    read_prj: impl FnOnce() -> Result<Vec<u8>, ImportError>,
) -> Result<Raster, ImportError> {
    match reader.fill_buf().map_err(|source| ImportError::Io { path: path.to_owned(), source })? {
        [] => Err(DecodeError::Empty),
        [0x89, b'P', b'N', b'G', ..] => png_image::read(reader, byte_count),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            geotiff::read(reader, byte_count)
        }
        [b'P', b'K', ..] => Err(DecodeError::ZipArchive),
        [b'C', b'D', b'F', ..] | [0x89, b'H', b'D', b'F', ..] => Err(DecodeError::NetCdf),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Err(DecodeError::Utf16),
        _ => {
            ascii_grid::read(reader, byte_count, prj::parse(&String::from_utf8_lossy(&read_prj()?)))
        }
    }
    .map_err(|cause| ImportError::Invalid { path: path.to_owned(), cause })
}
