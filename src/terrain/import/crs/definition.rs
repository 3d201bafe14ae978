use crate::terrain::import::options::Direction;

pub const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// A field is `None` if the file does not declare it.
#[derive(Clone, Copy, Default)]
pub struct Crs {
    pub horizontal_unit: Option<Unit>,
    /// Metres per unit of the cell values.
    pub vertical_unit: Option<f64>,
    pub positive: Option<Direction>,
}

#[derive(Clone, Copy)]
pub enum Unit {
    /// Metres per unit.
    Length(f64),
    /// Degrees per unit.
    Angle(f64),
}

impl Unit {
    pub const METRE: Self = Self::Length(1.0);
    pub const DEGREE: Self = Self::Angle(1.0);

    /// Rounds to 12 decimals, because files give the degree in radians to about 15 digits.
    pub fn from_radians(radians: f64) -> Self {
        Self::Angle((radians.to_degrees() * 1e12).round() / 1e12)
    }
}

/// The metres in the unit of length with this name.
pub fn parse_length_unit(name: &str) -> Option<f64> {
    let name = name.to_lowercase().replace("meter", "metre").replace("feet", "foot");
    let name = name.replace(|character: char| !character.is_alphabetic(), "");
    Some(match name.as_str() {
        "m" | "metre" | "metres" => 1.0,
        "dm" | "decimetre" | "decimetres" => 0.1,
        "cm" | "centimetre" | "centimetres" => 0.01,
        "mm" | "millimetre" | "millimetres" => 0.001,
        "km" | "kilometre" | "kilometres" => 1000.0,
        "ft" | "foot" | "internationalfoot" => 0.3048,
        "ftus" | "usft" | "footus" | "usfoot" | "ussurveyfoot" => US_SURVEY_FOOT,
        "yd" | "yard" | "yards" => 0.9144,
        "fath" | "ftm" | "fathom" | "fathoms" => 1.8288,
        _ => return None,
    })
}

/// Whether a header with no CRS is likely to be in degrees: its cells are at most 5 units wide, it
/// fits on the globe, and it does not start at the origin as a local grid does.
pub fn infer_unit(corner: [f64; 2], cell_size: [f64; 2], shape: [f64; 2]) -> Unit {
    const MAX_DEGREE_CELL: f64 = 5.0;
    // A global grid of points has cells that overhang each pole by half a cell.
    let fits = |axis: usize, limit: f64| {
        let limit = limit + cell_size[axis].max(1.0);
        corner[axis] >= -limit && corner[axis] + shape[axis] * cell_size[axis] <= limit
    };
    let is_local =
        corner == cell_size.map(|side| -side / 2.0) || corner == [0.0; 2] && cell_size[0] >= 0.05;
    let is_geographic =
        cell_size[0] <= MAX_DEGREE_CELL && fits(0, 360.0) && fits(1, 90.0) && !is_local;
    if is_geographic { Unit::DEGREE } else { Unit::METRE }
}
