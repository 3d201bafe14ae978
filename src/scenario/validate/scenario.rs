use super::event::validate_event;
use super::fishery::validate_fishery;
use super::relationship::validate_relationship;
use super::species::{validate_animal, validate_species};
use super::table::{TableValidator, ValidationResult};
use super::terrain::{validate_sculpting, validate_seabed};
use crate::platform::limits::LIMIT_SUFFIX;
use crate::scenario::config::{MAX_ANIMALS, MAX_SPECIES, Plankton, Scenario, World};
use crate::scenario::error::ValidationError;

const MAX_RELATIONSHIPS: usize = 100_000;
/// Of each of `fisheries`, `reserves` and `events`.
const MAX_FORCES: usize = 1000;
const MAX_PLANKTON_CELLS: u64 = 4_000_000;

impl Scenario {
    /// Returns the first invalid key.
    pub fn validate(&self) -> Result<(), ValidationError> {
        let root = TableValidator::new(&[]);
        root.check_ranges(self)?;
        TableValidator::new(&["world"]).check_ranges(&self.world)?;
        if let Some(terrain) = &self.terrain {
            validate_seabed(terrain, &self.world)?;
        }
        for (key, length, max) in [
            ("species", self.species.len(), MAX_SPECIES),
            ("relationships", self.relationships.len(), MAX_RELATIONSHIPS),
            ("fisheries", self.fisheries.len(), MAX_FORCES),
            ("reserves", self.reserves.len(), MAX_FORCES),
            ("events", self.events.len(), MAX_FORCES),
        ] {
            let cause = format_args!("has {length} entries; the limit is {max}");
            root.require(key, length <= max, cause)?;
        }
        if let Some(plankton) = &self.plankton {
            validate_plankton(plankton, &self.world)?;
        }
        if let Some(detritus) = &self.detritus {
            TableValidator::new(&["detritus"]).check_ranges(detritus)?;
        }
        validate_sculpting(self)?;
        if let Some(name) = &self.watch {
            root.resolve_species(self, "watch", name)?;
        }
        let mut total = self.animals.len() as u64;
        for (name, species) in &self.species {
            total = total.saturating_add(species.count);
            let cause = format_args!(
                "makes {total} animals in all; the limit is {MAX_ANIMALS}{LIMIT_SUFFIX}"
            );
            TableValidator::new(&["species", name]).require(
                "count",
                total <= MAX_ANIMALS,
                cause,
            )?;
            validate_species(self, name, species)?;
        }
        for (index, relationship) in self.relationships.iter().enumerate() {
            validate_relationship(self, index, relationship)?;
        }
        for (index, fishery) in self.fisheries.iter().enumerate() {
            validate_fishery(self, index, fishery)?;
        }
        for (index, reserve) in self.reserves.iter().enumerate() {
            TableValidator::new(&["reserves", &index.to_string()]).check_ranges(reserve)?;
        }
        for (index, event) in self.events.iter().enumerate() {
            validate_event(self, index, event)?;
        }
        for (index, animal) in self.animals.iter().enumerate() {
            validate_animal(self, index, animal)?;
        }
        Ok(())
    }
}

fn validate_plankton(plankton: &Plankton, world: &World) -> ValidationResult {
    let table = TableValidator::new(&["plankton"]);
    table.check_ranges(plankton)?;
    let (current, max_current) = (plankton.current, (plankton.cell / 10.0).max(0.2));
    let is_in_range = (0.0..=max_current).contains(&current);
    table.require_in_range("current", is_in_range, [0.0, max_current], current)?;
    let cell_count: u64 = plankton.grid_shape(world).map(u64::from).iter().product();
    let cause = format_args!(
        "makes {cell_count} cells, and the limit is {MAX_PLANKTON_CELLS}: use larger ones"
    );
    table.require("cell", cell_count <= MAX_PLANKTON_CELLS, cause)
}
