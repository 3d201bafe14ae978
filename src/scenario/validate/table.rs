use std::fmt::Display;

use crate::scenario::config::{Scenario, Species};
use crate::scenario::error::ValidationError;
use crate::scenario::schema::{KeySchema, Number, Schema, ValueRange};
use crate::scenario::suggestion::suggest_name;

pub type ValidationResult<T = ()> = Result<T, ValidationError>;

/// Whether a key's prerequisite is met, and the prerequisite's description.
pub type Dependency = (bool, &'static str);

/// Checks the keys of the table at `path`.
pub struct TableValidator<'a> {
    path: &'a [&'a str],
    /// The name and the sight of the species that [`ValueRange::WithinSight`] refers to.
    sight: Option<(&'a str, f32)>,
}

impl<'a> TableValidator<'a> {
    pub fn new(path: &'a [&'a str]) -> Self {
        Self { path, sight: None }
    }

    pub fn with_sight(self, species_name: &'a str, sight: f32) -> Self {
        Self { sight: Some((species_name, sight)), ..self }
    }

    pub fn require(&self, key: &str, condition: bool, cause: impl Display) -> ValidationResult {
        if condition { Ok(()) } else { Err(self.create_error(key, cause)) }
    }

    /// Fails if the key `is_set` and one of `dependencies` is not met.
    pub fn check_dependencies(
        &self,
        key: &str,
        is_set: bool,
        dependencies: &[Dependency],
    ) -> ValidationResult {
        dependencies.iter().filter(|_| is_set).try_for_each(|&(is_met, description)| {
            self.require(key, is_met, format_args!("cannot apply without {description}"))
        })
    }

    /// Checks every key of `table` against its range in the schema.
    pub fn check_ranges(&self, table: &impl Schema) -> ValidationResult {
        table.try_for_each_number(|key, index, value| self.check_number(key, index, value))
    }

    /// `index` is the position of `value` within an array.
    pub fn check_number(&self, key: &KeySchema, index: usize, value: Number) -> ValidationResult {
        let check_real = |(min, max)| {
            self.require_in_range(key.name, value.is_within(min, max), [min, max], value)
        };
        match key.range {
            ValueRange::Unbounded => Ok(()),
            ValueRange::Real(min, max) => check_real((min, max)),
            ValueRange::PerAxis(ranges) => check_real(ranges[index % ranges.len()]),
            ValueRange::Integer(min, max) => {
                let is_in_range =
                    matches!(value, Number::Integer(value) if (min..=max).contains(&value));
                self.require_in_range(key.name, is_in_range, [min, max], value)
            }
            ValueRange::WithinSight => {
                let (name, sight) = self.sight.unwrap_or_default();
                let cause =
                    format_args!("must be from 0 to the sight of {name} ({sight}), not {value}");
                self.require(key.name, value.is_within(0.0, sight.into()), cause)
            }
        }
    }

    pub fn require_in_range(
        &self,
        key: &str,
        is_in_range: bool,
        [min, max]: [impl Display; 2],
        value: impl Display,
    ) -> ValidationResult {
        self.require(key, is_in_range, format_args!("must be from {min} to {max}, not {value}"))
    }

    /// The species called `name`, which is the value of `key`.
    pub fn resolve_species<'s>(
        &self,
        scenario: &'s Scenario,
        key: &str,
        name: &str,
    ) -> ValidationResult<&'s Species> {
        scenario.species.get(name).ok_or_else(|| {
            let suggestion = suggest_name(name, scenario.species.keys().map(String::as_str));
            self.create_error(key, format_args!("names no species: `{name}`; {suggestion}"))
        })
    }

    pub fn create_error(&self, key: &str, cause: impl Display) -> ValidationError {
        ValidationError::new(&[self.path, &[key]].concat(), cause.to_string())
    }
}
