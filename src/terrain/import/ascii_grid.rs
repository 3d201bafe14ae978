//! ESRI's ASCII grid: a few `key value` lines, then the cells. Line breaks carry no meaning.

use std::collections::HashMap;
use std::io::Read;

use super::crs::Crs;
use super::error::{DecodeError, GridSyntaxError};
use super::limits::check_shape;
use super::raster::{Placement, Raster};

/// GDAL writes `dx` and `dy` when cells are not square.
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const HEADER_BYTES: u64 = 4096;
/// An upper bound on the length of a number that GDAL writes.
const MAX_BYTES_PER_CELL: u64 = 64;

pub fn read(mut reader: impl Read, byte_count: u64, crs: Crs) -> Result<Raster, DecodeError> {
    let mut bytes = Vec::new();
    reader.by_ref().take(HEADER_BYTES).read_to_end(&mut bytes)?;
    let mut tokens = Tokenizer::new(&bytes);
    let header = tokens.parse_header()?;
    let Tokenizer { offset, has_decimal_commas, .. } = tokens;
    let get_dimension = |key| match header.get(key) {
        Some(&value) if value.fract() == 0.0 && value >= 0.0 => Ok(value as u64),
        Some(&value) => Err(DecodeError::InvalidDimension { key, value }),
        None => Err(DecodeError::MissingHeaderKey { key }),
    };
    let shape = [get_dimension("ncols")?, get_dimension("nrows")?];
    let cell_count = check_shape(shape)?;
    if byte_count < (offset + 2 * cell_count - 1) as u64 {
        return Err(DecodeError::TooFewBytes { byte_count, shape });
    } else if byte_count > (1 << 20) + MAX_BYTES_PER_CELL * cell_count as u64 {
        return Err(DecodeError::TooManyBytes { byte_count, shape });
    }

    reader.read_to_end(&mut bytes)?;
    let mut tokens = Tokenizer { offset, has_decimal_commas, ..Tokenizer::new(&bytes) };
    let nodata = header.get("nodata_value").map(|&value| value as f32);
    let mut cells = Vec::with_capacity(cell_count);
    while let Some(token) = tokens.next() {
        if cells.len() == cell_count {
            return Err(tokens.locate_error(tokens.offset, GridSyntaxError::TooManyCells { shape }));
        }
        let cell = tokens.parse_number(token)? as f32;
        cells.push(if Some(cell) == nodata { f32::NAN } else { cell });
    }
    if cells.len() < cell_count {
        return Err(DecodeError::TooFewCells { cell_count: cells.len(), shape });
    }
    if let Some(offset) = tokens.ambiguous_comma_offset.filter(|_| !tokens.has_decimal_commas) {
        return Err(tokens.locate_error(offset, GridSyntaxError::AmbiguousComma));
    }
    let placement = read_placement(&header);
    Ok(Raster { column_count: shape[0] as usize, cells, is_picture: false, placement, crs })
}

fn read_placement(header: &HashMap<&str, f64>) -> Option<Placement> {
    let side = |key: &str| header.get(key).or(header.get("cellsize")).copied();
    let cell = [side("dx")?, side("dy")?];
    let edge = |corner: &str, centre: &str, side: f64| {
        header.get(corner).copied().or_else(|| Some(header.get(centre)? - side / 2.0))
    };
    let corner =
        [edge("xllcorner", "xllcenter", cell[0])?, edge("yllcorner", "yllcenter", cell[1])?];
    Some(Placement { corner, cell_size: cell })
}

#[derive(Clone)]
struct Tokenizer<'a> {
    text: &'a [u8],
    offset: usize,
    /// ArcGIS writes them in locales that use them.
    has_decimal_commas: bool,
    /// The offset of the first number such as `1,234`.
    ambiguous_comma_offset: Option<usize>,
}

impl<'a> Iterator for Tokenizer<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        self.offset += self.text[self.offset..].iter().position(|&byte| byte > b' ')?;
        let token = self.text[self.offset..].split(|&byte| byte <= b' ').next()?;
        self.offset += token.len();
        Some(token)
    }
}

impl<'a> Tokenizer<'a> {
    fn new(text: &'a [u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        Self { text, offset: 0, has_decimal_commas: false, ambiguous_comma_offset: None }
    }

    fn parse_header(&mut self) -> Result<HashMap<&'static str, f64>, DecodeError> {
        let find_key =
            |token: &[u8]| KEYS.into_iter().find(|key| token.eq_ignore_ascii_case(key.as_bytes()));
        let mut header = HashMap::new();
        while let Some(key) = self.clone().next().and_then(find_key) {
            let value = self.nth(1).ok_or(DecodeError::MissingHeaderValue { key })?;
            if header.insert(key, self.parse_number(value)?).is_some() {
                return Err(self.locate_error(self.offset, GridSyntaxError::DuplicateKey { key }));
            }
        }
        // A corner such as 49,362 does not change the heights.
        self.ambiguous_comma_offset = None;
        if header.is_empty() { Err(DecodeError::UnknownFormat) } else { Ok(header) }
    }

    /// Parses the token that ends at `self.offset`.
    fn parse_number(&mut self, token: &[u8]) -> Result<f64, DecodeError> {
        let token = String::from_utf8_lossy(token);
        token.parse().ok().or_else(|| self.parse_nonstandard_number(&token)).ok_or_else(|| {
            let token = token.chars().take(24).collect();
            let cause = if self.offset == self.text.len() {
                GridSyntaxError::TruncatedNumber { token }
            } else {
                GridSyntaxError::InvalidNumber { token }
            };
            self.locate_error(self.offset, cause)
        })
    }

    fn parse_nonstandard_number(&mut self, token: &str) -> Option<f64> {
        // How GRASS and Microsoft's C library write a missing number.
        if ["null", "*", "-nan(ind)"].contains(&token)
            || token.trim_start_matches('-').starts_with("1.#")
        {
            return Some(f64::NAN);
        }
        let (integer_part, fraction) = token.split_once(',')?;
        let number = format!("{integer_part}.{fraction}").parse().ok()?;
        let digits = integer_part.trim_start_matches('-');
        if fraction.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0') {
            self.ambiguous_comma_offset.get_or_insert(self.offset);
        } else {
            self.has_decimal_commas = true;
        }
        Some(number)
    }

    fn locate_error(&self, offset: usize, cause: GridSyntaxError) -> DecodeError {
        let line = self.text[..offset].split(|&byte| byte == b'\n').count();
        DecodeError::GridSyntax { line, cause }
    }
}
