//! The samples of a TIFF's strips or tiles, which the `tiff` crate calls chunks.

use std::io::{Read, Seek};

use tiff::decoder::{ChunkType, Decoder, DecodingResult};
use tiff::tags::Tag;

use crate::terrain::import::error::DecodeError;

/// The values of `ExtraSamples` that make a band an alpha channel.
const ALPHA: [u16; 2] = [1, 2];

/// A cell is NaN if it is transparent or its chunk is absent.
pub fn read_first_band(
    tiff: &mut Decoder<impl Read + Seek>,
    [column_count, row_count]: [usize; 2],
    bit_depth: u8,
    file_size: u64,
) -> Result<Vec<f32>, DecodeError> {
    let chunk_sizes = read_chunk_sizes(tiff, file_size)?;
    let is_planar = tiff.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|layout| layout == 2);
    let band_count = if is_planar { 1 } else { tiff.colortype()?.num_samples().into() };
    let has_alpha = band_count > 1
        && tiff
            .get_tag_u16_vec(Tag::ExtraSamples)
            .is_ok_and(|kinds| kinds.last().is_some_and(|kind| ALPHA.contains(kind)));
    let (width, height) = tiff.chunk_dimensions();
    let [width, height] = [width, height].map(|side| side.max(1) as usize);
    let samples_per_row = width.saturating_mul(band_count);
    let row_stride = samples_per_row.saturating_mul(usize::from(bit_depth / 8));
    let corners = (0..row_count)
        .step_by(height)
        .flat_map(|top| (0..column_count).step_by(width).map(move |left| (left, top)));
    let mut cells = Vec::new();
    for (index, (left, top)) in corners.enumerate() {
        let (columns, rows) =
            (left..left + width.min(column_count - left), top..top + height.min(row_count - top));
        cells.resize(rows.end * column_count, f32::NAN);
        // A sparse file omits the chunks that have no data.
        let chunk_count = chunk_sizes.len();
        if *chunk_sizes.get(index).ok_or(DecodeError::TooFewChunks { chunk_count })? == 0 {
            continue;
        }
        // With the stride of a whole tile, padding included, `tiff` decompresses it in one read.
        // `read_chunk` reads a padded tile row by row. When such a read needs only bits that are
        // already buffered, weezl 0.1 reports `NoProgress`, which `tiff` 0.11 takes for truncation
        // (https://github.com/image-rs/image-tiff/issues/395).
        let mut chunk = DecodingResult::U8(Vec::new());
        tiff.read_chunk_to_buffer(&mut chunk, index as u32, row_stride)?;
        for (row, samples) in rows.zip(convert_to_f32(chunk).chunks(samples_per_row)) {
            let row_cells = &mut cells[row * column_count..][columns.clone()];
            for (cell, pixel) in row_cells.iter_mut().zip(samples.chunks_exact(band_count)) {
                let is_transparent = has_alpha && pixel[band_count - 1] == 0.0;
                *cell = if is_transparent { f32::NAN } else { pixel[0] };
            }
        }
    }
    Ok(cells)
}

/// The compressed size of each chunk in bytes, if all are within the file.
fn read_chunk_sizes(
    tiff: &mut Decoder<impl Read + Seek>,
    file_size: u64,
) -> Result<Vec<u64>, DecodeError> {
    let [offsets, sizes] = match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|tag| tiff.get_tag_u64_vec(tag));
    let (offsets, sizes) = (offsets?, sizes?);
    let end = offsets.iter().zip(&sizes).map(|(offset, size)| offset.saturating_add(*size)).max();
    if let Some(end) = end.filter(|&end| end > file_size) {
        return Err(DecodeError::ChunkPastEnd { byte_count: file_size, expected_count: end });
    }
    if sizes.iter().all(|&size| size == 0) {
        return Err(DecodeError::NoData);
    }
    Ok(sizes)
}

fn convert_to_f32(chunk: DecodingResult) -> Vec<f32> {
    macro_rules! convert {
        ($($variant:ident),+) => {
            match chunk {
                DecodingResult::F32(samples) => samples,
                DecodingResult::F16(samples) => samples.into_iter().map(f32::from).collect(),
                $(DecodingResult::$variant(samples) => {
                    samples.into_iter().map(|sample| sample as f32).collect()
                })+
            }
        };
    }
    convert!(U8, U16, U32, U64, I8, I16, I32, I64, F64)
}
