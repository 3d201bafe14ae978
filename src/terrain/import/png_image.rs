use std::io::{BufRead, Seek};

use png::{BitDepth, Decoder, DecodingError, Limits, Transformations};

use super::crs::Crs;
use super::error::DecodeError;
use super::limits::check_shape;
use super::raster::Raster;

const MAX_DEFLATE_RATIO: u64 = 1032;

/// Decodes a PNG of any colour type whose pixels are all grey. A transparent pixel is blank.
pub fn read(file: impl BufRead + Seek, byte_count: u64) -> Result<Raster, DecodeError> {
    let mut decoder = Decoder::new_with_limits(file, Limits::default());
    decoder.set_transformations(Transformations::EXPAND);
    let (width, height) = decoder.read_header_info()?.size();
    let shape = [width.into(), height.into()];
    check_shape(shape)?;
    let mut reader = decoder.read_info()?;
    if reader.info().raw_bytes() as u64 > MAX_DEFLATE_RATIO * byte_count {
        return Err(DecodeError::TooFewBytes { byte_count, shape });
    }
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut bytes)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(DecodeError::Animation);
    }

    let (sample_count, sample_bytes) =
        (frame.color_type.samples(), if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 });
    let decode_pixel = |pixel: &[u8]| {
        // Repeating an 8-bit sample scales 255 to 65,535.
        let sample = |index: usize| {
            u16::from_be_bytes([pixel[index * sample_bytes], pixel[(index + 1) * sample_bytes - 1]])
        };
        if sample_count.is_multiple_of(2) && sample(sample_count - 1) == 0 {
            Ok(f32::NAN)
        } else if sample_count < 3 || sample(0) == sample(1) && sample(1) == sample(2) {
            Ok(f32::from(sample(0)))
        } else {
            Err(DecodeError::ColourImage)
        }
    };
    let cells = bytes
        .chunks_exact(sample_count * sample_bytes)
        .map(decode_pixel)
        .collect::<Result<_, _>>()?;
    let column_count = width as usize;
    Ok(Raster { column_count, cells, is_picture: true, placement: None, crs: Crs::default() })
}
