//! The GeoKey directory of GeoTIFF 1.0 and 1.1, which declares the CRS.

use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use crate::terrain::import::crs::{Crs, Unit, epsg, prj};
use crate::terrain::import::error::DecodeError;
use crate::terrain::import::options::Direction;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEODETIC_CRS: u16 = 2048;
const ANGULAR_UNITS: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

pub struct GeoKeys {
    /// A header and then the keys, each as its id, tag, count, and value or offset in that tag.
    directory: Vec<u16>,
    doubles: Vec<f64>,
    citations: String,
}

impl GeoKeys {
    pub fn read(tiff: &mut Decoder<impl Read + Seek>) -> Self {
        let doubles = tiff.get_tag_f64_vec(Tag::GeoDoubleParamsTag);
        Self {
            directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
            doubles: doubles.unwrap_or_default(),
            citations: tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
        }
    }

    pub fn is_pixel_point(&self) -> bool {
        self.find_value(RASTER_TYPE, 0) == Some(PIXEL_IS_POINT)
    }

    pub fn has_vertical_crs(&self) -> bool {
        self.find_value(VERTICAL_CRS, 0).or(self.find_code(VERTICAL_UNITS)).is_some()
    }

    /// A key for a unit overrides the unit that the code of the CRS implies.
    pub fn to_crs(&self) -> Result<Crs, DecodeError> {
        // ArcGIS and GDAL put WKT in a citation when the keys cannot express the CRS.
        let wkt = self.citations.split_once("ESRI PE String = ").map(|(_, wkt)| wkt);
        let cited = wkt.map(prj::parse).unwrap_or_default();
        let vertical = self.find_code(VERTICAL_CRS).map(epsg::find_crs);
        let vertical_unit = match self.find_unit(VERTICAL_UNITS)?.or(vertical.flatten().unzip().0) {
            Some(Unit::Length(metres)) => Some(metres),
            _ => cited.vertical_unit,
        };
        let positive = vertical.map(|crs| crs.map_or(Direction::Up, |(_, positive)| positive));
        Ok(Crs {
            horizontal_unit: self.find_horizontal_unit(cited.horizontal_unit)?,
            vertical_unit,
            positive: positive.or(cited.positive),
        })
    }

    fn find_horizontal_unit(&self, cited: Option<Unit>) -> Result<Option<Unit>, DecodeError> {
        let find_implied = |key| Some(epsg::find_crs(self.find_code(key)?)?.0);
        let model = self.find_value(MODEL_TYPE, 0);
        if model == Some(MODEL_GEOGRAPHIC) {
            let custom = self.find_size(ANGULAR_UNIT_SIZE).map(Unit::from_radians);
            let unit = self.find_unit(ANGULAR_UNITS)?.or(custom).or(find_implied(GEODETIC_CRS));
            return Ok(Some(unit.unwrap_or(Unit::DEGREE)));
        }
        let custom = self.find_size(LINEAR_UNIT_SIZE).map(Unit::Length);
        let unit = self.find_unit(LINEAR_UNITS)?.or(custom).or(find_implied(PROJECTED_CRS));
        Ok(unit.or(cited).or((model == Some(MODEL_PROJECTED)).then_some(Unit::METRE)))
    }

    fn find_unit(&self, key: u16) -> Result<Option<Unit>, DecodeError> {
        let look_up =
            |code| epsg::find_unit(code).ok_or(DecodeError::UnknownUnitCode { key, code });
        self.find_code(key).map(look_up).transpose()
    }

    fn find_size(&self, key: u16) -> Option<f64> {
        let offset = self.find_value(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.doubles.get(usize::from(offset)).copied()
    }

    /// The EPSG code that `key` holds. 0 means undefined.
    fn find_code(&self, key: u16) -> Option<u16> {
        self.find_value(key, 0).filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// `tag` is 0 for a value that the directory holds itself.
    fn find_value(&self, key: u16, tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, tag]).map(|entry| entry[3])
    }
}
