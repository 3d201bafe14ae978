use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::gltf::write_glb;
use crate::terrain::heightfield::Heightfield;
use crate::terrain::heightmap::{GeoTransform, Heightmap, VerticalScale};

/// A file format for heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The integers, one row a line, as MATLAB's and Octave's `load` read them.
    Text,
    /// 16-bit greyscale.
    Png,
    /// The integers as little-endian 16-bit values, as game engines read them.
    Raw,
    /// ESRI's ASCII grid, in metres above sea level.
    AsciiGrid,
    /// A binary glTF mesh, in metres.
    Mesh,
}

#[derive(Debug, thiserror::Error)]
#[error("{path}: the name must end in .txt, .png, .r16, .asc or .glb")]
pub struct UnknownFormat {
    path: PathBuf,
}

impl Format {
    /// The format that a file's extension names.
    pub fn from_path(path: &Path) -> Result<Self, UnknownFormat> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("txt") => Ok(Self::Text),
            Some("png") => Ok(Self::Png),
            Some("r16") => Ok(Self::Raw),
            Some("asc") => Ok(Self::AsciiGrid),
            Some("glb") => Ok(Self::Mesh),
            _ => Err(UnknownFormat { path: path.to_owned() }),
        }
    }

    /// Without a vertical scale, a height counts as a metre. Without a transform, a cell does.
    pub fn write(self, map: &Heightmap, mut writer: impl Write) -> io::Result<()> {
        let (field, mut rows) = (&map.field, map.field.heights().chunks(map.field.column_count()));
        let scale = map.vertical_scale.unwrap_or(VerticalScale { base: 0.0, step: 1.0 });
        match self {
            Self::Text => write_table(rows, writer),
            Self::Png => write_png(field, writer),
            Self::Raw => {
                rows.try_for_each(|row| writer.write_all(&to_bytes(row, u16::to_le_bytes)))
            }
            Self::AsciiGrid => write_ascii_grid(field, scale, map.geo_transform, writer),
            Self::Mesh => {
                write_glb(field, scale, map.extent().unwrap_or(map.cell_counts()), writer)
            }
        }
    }
}

fn to_bytes(heights: &[u16], encode: impl Fn(u16) -> [u8; 2]) -> Vec<u8> {
    heights.iter().copied().flat_map(encode).collect()
}

fn write_table(
    mut rows: impl Iterator<Item = impl Serialize>,
    writer: impl Write,
) -> io::Result<()> {
    let mut table =
        csv::WriterBuilder::new().delimiter(b' ').has_headers(false).from_writer(writer);
    rows.try_for_each(|row| table.serialize(row))?;
    table.flush()
}

fn write_png(field: &Heightfield, writer: impl Write) -> io::Result<()> {
    let mut encoder =
        png::Encoder::new(writer, field.column_count() as u32, field.row_count() as u32);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_compression(png::Compression::Fast);
    let mut png_writer = encoder.write_header()?;
    let mut stream = png_writer.stream_writer_with_size(1 << 16)?;
    for row in field.heights().chunks(field.column_count()) {
        stream.write_all(&to_bytes(row, u16::to_be_bytes))?;
    }
    stream.finish()?;
    Ok(png_writer.finish()?)
}

fn write_ascii_grid(
    field: &Heightfield,
    scale: VerticalScale,
    geo_transform: Option<GeoTransform>,
    mut writer: impl Write,
) -> io::Result<()> {
    let ([x, y], [east, north]) =
        geo_transform.map_or(([0.0; 2], [1.0; 2]), |transform| (transform.corner, transform.cell));
    let (columns, rows) = (field.column_count(), field.row_count());
    writeln!(writer, "ncols {columns}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}")?;
    if (east / north - 1.0).abs() < 1e-9 {
        writeln!(writer, "cellsize {east}")?;
    } else {
        writeln!(writer, "dx {east}\ndy {north}")?;
    }
    writeln!(writer, "NODATA_value -99999")?;
    // Enough decimals to tell any two heights apart, and no more.
    let multiplier =
        (0..12).map(|power| 10f64.powi(power)).find(|multiplier| multiplier * scale.step > 0.999);
    let multiplier = multiplier.unwrap_or(1e12);
    let metres = |&height: &u16| (scale.metres(height) * multiplier).round() / multiplier + 0.0;
    write_table((0..rows).map(|row| Vec::from_iter(field.row(row).iter().map(metres))), writer)
}
