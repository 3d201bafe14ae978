use super::table::{TableValidator, ValidationResult};
use crate::scenario::config::{Fishery, Scenario};

pub fn validate_fishery(scenario: &Scenario, index: usize, fishery: &Fishery) -> ValidationResult {
    let path = ["fisheries", &index.to_string()];
    let table = TableValidator::new(&path);
    table.resolve_species(scenario, "species", &fishery.species)?;
    table.check_ranges(fishery)?;
    let Some((min, max)) = fishery.min_mass.zip(fishery.max_mass) else { return Ok(()) };
    table.require(
        "max_mass",
        min <= max,
        format_args!("must be at least `min_mass` ({min}), not {max}"),
    )
}
