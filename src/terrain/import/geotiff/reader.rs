use std::io::{Read, Seek};

use tiff::ColorType;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use super::geo_keys::GeoKeys;
use super::pixels;
use crate::terrain::import::crs::parse_length_unit;
use crate::terrain::import::error::DecodeError;
use crate::terrain::import::limits::{MAX_HEIGHTS, check_shape};
use crate::terrain::import::options::Direction;
use crate::terrain::import::raster::{Placement, Raster};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub fn read(file: impl Read + Seek, file_size: u64) -> Result<Raster, DecodeError> {
    let mut limits = Limits::default();
    // The whole grid may be one strip of 64-bit numbers.
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
        (8 * MAX_HEIGHTS as usize, 8 * MAX_HEIGHTS as usize);
    let mut tiff = Decoder::new(file)?.with_limits(limits);
    let (column_count, row_count) = tiff.dimensions()?;
    check_shape([column_count.into(), row_count.into()])?;
    let (ColorType::Gray(bit_depth) | ColorType::Multiband { bit_depth, .. }) = tiff.colortype()?
    else {
        return Err(DecodeError::ColourImage);
    };
    if ![8, 16, 32, 64].contains(&bit_depth) {
        return Err(DecodeError::UnsupportedBitDepth { bit_depth });
    }
    let shape @ [column_count, _] = [column_count as usize, row_count as usize];
    let mut cells = pixels::read_first_band(&mut tiff, shape, bit_depth, file_size)?;

    let keys = GeoKeys::read(&mut tiff);
    let mut crs = keys.to_crs()?;
    let [nodata, metadata] = [Tag::GdalNodata, GDAL_METADATA]
        .map(|tag| tiff.get_tag_ascii_string(tag).unwrap_or_default());
    let nodata = nodata.trim().parse::<f64>().ok().map(|value| value as f32);
    let find_item = |attribute| find_band_item(&metadata, attribute);
    crs.vertical_unit =
        find_item("role=\"unittype\"").and_then(parse_length_unit).or(crs.vertical_unit);
    // A grid converted from NetCDF keeps the CF conventions' attribute.
    if find_item("name=\"positive\"").is_some_and(|value| value.eq_ignore_ascii_case("down")) {
        crs.positive = Some(Direction::Down);
    }

    let transform = read_transform(&mut tiff, keys.is_pixel_point())?;
    let scaling = match ["role=\"scale\"", "role=\"offset\""]
        .map(|role| find_item(role).and_then(|value| value.parse().ok()))
    {
        [None, None] => read_z_scaling(&mut tiff).filter(|_| keys.has_vertical_crs()),
        [scale, offset] => Some([scale.unwrap_or(1.0), offset.unwrap_or(0.0)]),
    };
    let is_unsigned =
        tiff.get_tag_u16_vec(Tag::SampleFormat).map_or(true, |formats| formats.contains(&1));
    let has_metres = transform.is_some() || scaling.is_some() || crs.vertical_unit.is_some();
    let is_picture = is_unsigned && bit_depth <= 16 && !has_metres;
    let [scale, offset] =
        scaling.unwrap_or([if is_picture && bit_depth == 8 { 257.0 } else { 1.0 }, 0.0]);
    for cell in &mut cells {
        let value = f64::from(*cell) * scale + offset;
        *cell = if Some(*cell) == nodata { f32::NAN } else { value as f32 };
    }

    let placement = transform.map(|transform| orient_north_up(&mut cells, shape, transform));
    if nodata.is_none() && has_mask(&mut tiff) {
        return Err(DecodeError::MaskBand);
    }
    Ok(Raster { column_count, cells, is_picture, placement, crs })
}

/// Whether one of the file's further images says which cells of the first are missing.
fn has_mask(tiff: &mut Decoder<impl Read + Seek>) -> bool {
    const MASK: u32 = 4;
    while tiff.more_images() && tiff.next_image().is_ok() {
        if tiff.get_tag_u32(Tag::NewSubfileType).is_ok_and(|flags| flags & MASK > 0) {
            return true;
        }
    }
    false
}

/// The text of the first band's item with `attribute`: `<Item sample="0" role="scale">0.1</Item>`.
fn find_band_item<'a>(metadata: &'a str, attribute: &str) -> Option<&'a str> {
    let (_, content) = metadata
        .split("<Item")
        .filter_map(|item| item.split_once('>'))
        .find(|(tag, _)| tag.contains(attribute) && tag.contains("sample=\"0\""))?;
    Some(content.split('<').next()?.trim())
}

/// The scale and offset along the model's third axis, where GDAL puts them if the CRS has one.
fn read_z_scaling(tiff: &mut Decoder<impl Read + Seek>) -> Option<[f64; 2]> {
    let scale = *tiff.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?.get(2)?;
    let tiepoint = tiff.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?;
    (scale != 0.0).then_some([scale, tiepoint.get(5)? - tiepoint.get(2)? * scale])
}

#[derive(Clone, Copy)]
struct Transform {
    /// The outer corner of the first cell.
    origin: [f64; 2],
    /// To the next column, eastward, and to the next row, northward.
    step: [f64; 2],
}

fn read_transform(
    tiff: &mut Decoder<impl Read + Seek>,
    is_pixel_point: bool,
) -> Result<Option<Transform>, DecodeError> {
    let [matrix, scale, tiepoint] =
        [Tag::ModelTransformationTag, Tag::ModelPixelScaleTag, Tag::ModelTiepointTag]
            .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
    let (origin, step) = match (&matrix[..], &scale[..], &tiepoint[..]) {
        (&[east, 0.0, _, x, 0.0, north, _, y, ..], ..) => ([x, y], [east, north]),
        ([_, ..], ..) => {
            return Err(DecodeError::Rotated);
        }
        (_, &[east, south, ..], &[column, row, _, x, y, ..]) => {
            ([x - column * east, y + row * south], [east, -south])
        }
        _ => return Ok(None),
    };
    let inset = if is_pixel_point { 0.5 } else { 0.0 };
    Ok(Some(Transform { origin: [0, 1].map(|axis| origin[axis] - inset * step[axis]), step }))
}

/// Reorders `cells` to start in the north-west.
fn orient_north_up(cells: &mut [f32], shape: [usize; 2], transform: Transform) -> Placement {
    let Transform { origin, step } = transform;
    // Reversing all the cells flips both axes, and reversing each row flips one back.
    let (starts_in_east, starts_in_south) = (step[0] < 0.0, step[1] > 0.0);
    if starts_in_south {
        cells.reverse();
    }
    if starts_in_east != starts_in_south {
        cells.chunks_mut(shape[0]).for_each(<[f32]>::reverse);
    }
    let corner = [0, 1].map(|axis| origin[axis] + (step[axis] * shape[axis] as f64).min(0.0));
    Placement { corner, cell_size: step.map(f64::abs) }
}
