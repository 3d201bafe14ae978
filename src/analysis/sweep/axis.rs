use std::str::FromStr;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::scenario::Setting;

const MAX_VALUES: usize = 100_000;

/// A key and its values, each written as `--set` takes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: IndexSet<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum AxisError {
    #[error("write KEY=VALUES, such as species.shark.count=2,4,8")]
    MissingValues,
    #[error("value {0:?} is empty or contains a control character")]
    InvalidValue(String),
    #[error("value {0} is listed twice (decimals take a point, not a comma)")]
    DuplicateValue(String),
    #[error("a key can take up to {MAX_VALUES} values")]
    TooManyValues,
    #[error("write the range {0} as FIRST..LAST:STEP, such as 0.5..2:0.25")]
    AmbiguousRange(String),
    #[error("the range {0} must be FIRST..LAST:STEP, with FIRST at most LAST and STEP above 0")]
    InvalidRange(String),
    #[error("step {step} is longer than the range {first}..{last}: write FIRST..LAST:STEP")]
    StepTooLarge { first: f64, last: f64, step: f64 },
}

impl Axis {
    /// Unlike `==`, this compares the order of the values, which determines the runs' indices.
    pub(super) fn ordered_key(&self) -> impl PartialEq {
        (&self.key, self.values.as_slice())
    }

    /// The index of the value that [`escape_csv_formula`] turns into `cell`.
    pub(super) fn find_value_index(&self, cell: &str) -> Option<usize> {
        let find_unquoted =
            || self.values.get_index_of(cell.strip_prefix('\'')?.strip_suffix('\'')?);
        self.values.get_index_of(cell).or_else(find_unquoted)
    }
}

impl FromStr for Axis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        let (key, list) = text.split_once('=').ok_or(AxisError::MissingValues)?;
        let mut values = IndexSet::new();
        for item in split_top_level(list) {
            for value in expand_range(item.trim())? {
                if value.is_empty() || value.contains(char::is_control) {
                    return Err(AxisError::InvalidValue(value));
                } else if let Some(duplicate) = values.replace(value) {
                    return Err(AxisError::DuplicateValue(duplicate));
                } else if values.len() > MAX_VALUES {
                    return Err(AxisError::TooManyValues);
                }
            }
        }
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

/// Splits at the commas that are outside brackets and quotation marks.
fn split_top_level(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    list.split(move |character| {
        match character {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    })
}

fn parse_finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

/// The values of `FIRST..LAST` or `FIRST..LAST:STEP`, or else `item` itself.
fn expand_range(item: &str) -> Result<Vec<String>, AxisError> {
    let range = item.split_once("..").and_then(|(first, rest)| Some((parse_finite(first)?, rest)));
    let Some((first, rest)) = range else {
        // Other programs disagree on the order of the numbers in `A:B:C`.
        if item.contains(':') && item.split(':').all(|part| parse_finite(part).is_some()) {
            return Err(AxisError::AmbiguousRange(item.to_owned()));
        }
        return Ok(vec![item.to_owned()]);
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (last, step) = parse_finite(last)
        .zip(parse_finite(step))
        .filter(|&(last, step)| first <= last && step > 0.0)
        .ok_or_else(|| AxisError::InvalidRange(item.to_owned()))?;
    let step_count = ((last - first) / step + 1e-9).floor();
    if step_count >= MAX_VALUES as f64 {
        return Err(AxisError::TooManyValues);
    } else if step_count == 0.0 && first < last {
        return Err(AxisError::StepTooLarge { first, last, step });
    }
    // Rounded to the precision of the input, so that 0.1 + 0.2 is 0.3.
    let count_decimals =
        |value: f64| value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let precision = count_decimals(first).max(count_decimals(step));
    let format_value = |index| format!("{:.precision$}", first + f64::from(index) * step);
    Ok((0..=step_count as u32).map(format_value).collect())
}

/// Quotes `value` if a spreadsheet would evaluate it as a formula.
pub(super) fn escape_csv_formula(value: &str) -> String {
    let is_number = matches!(Setting::parse_value(value), Value::Integer(_) | Value::Float(_));
    let is_formula = !is_number && value.starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{value}'") } else { value.to_owned() }
}
