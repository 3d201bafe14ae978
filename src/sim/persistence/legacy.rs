//! The frozen reader of the state in saved worlds of formats 1 and 2.
//!
//! Nothing here may change. It writes each section's first layout from its own types, so that it
//! does not depend on any mechanism's.

use serde::Deserialize;

use super::sections::{RestoreError, join_sections};
use crate::sim::lifecycle::{encode_sparse, encode_value};

#[derive(Deserialize)]
struct LegacyState {
    ticks: u64,
    next_id: u64,
    /// By species: the initial, born and added counts, and five causes of death.
    tallies: Vec<[u64; 8]>,
    births_refused: u64,
    energy_totals: [u128; 4],
    plankton: Vec<u64>,
    /// In order of id.
    animals: Vec<LegacyAnimal>,
}

/// It refers to another animal by id, and to one that has died by `None`.
#[derive(Deserialize)]
struct LegacyAnimal {
    id: u64,
    species: u16,
    position: [f32; 3],
    velocity: [f32; 3],
    timers: [u64; 3],
    age: Option<(i64, i64)>,
    mass_fraction: Option<f32>,
    energy: Option<(u64, u64, u64, bool, bool)>,
    target: Option<Option<u64>>,
    handling_steps: u32,
    partner: Option<(Option<u64>, u32)>,
    slot_index: Option<u8>,
    is_attached: bool,
    can_breed: bool,
    mate: Option<Option<u64>>,
}

/// Converts the state of format 1 or 2 into sections. Restoring them validates the values.
pub fn convert_legacy_state(bytes: &[u8]) -> Result<Vec<u8>, RestoreError> {
    let state: LegacyState =
        postcard::from_bytes(bytes).map_err(|error| RestoreError::Malformed(error.to_string()))?;
    let animals = || state.animals.iter();
    let (mut records, mut min_id) = (Vec::new(), 0);
    for &LegacyAnimal { id, species, position, velocity, .. } in animals() {
        let skipped_id_count = id.checked_sub(min_id).ok_or_else(|| {
            RestoreError::Malformed(format!("animal {id} is repeated or out of order"))
        })?;
        records.push((skipped_id_count, species, position, velocity));
        min_id = id.saturating_add(1);
    }
    let core = (state.ticks, state.next_id, state.births_refused, &state.tallies, records);
    let convert_timers =
        |animal: &LegacyAnimal| Some(animal.timers).filter(|timers| *timers != [0; 3]);
    let convert_hunter = |animal: &LegacyAnimal| {
        Some((animal.target.flatten(), animal.handling_steps)).filter(|&hunter| hunter != (None, 0))
    };
    let convert_bond =
        |animal: &LegacyAnimal| Some((animal.partner?, animal.slot_index, animal.is_attached));
    let convert_courtship = |animal: &LegacyAnimal| {
        Some((animal.can_breed, animal.mate)).filter(|&courtship| courtship != (false, None))
    };
    let sections = [
        ("animals", Some(encode_value(&core))),
        ("age", encode_sparse(animals().map(|animal| animal.age))),
        ("bond", encode_sparse(animals().map(convert_bond))),
        ("courtship", encode_sparse(animals().map(convert_courtship))),
        ("energy", encode_sparse(animals().map(|animal| animal.energy))),
        ("energy_totals", Some(encode_value(&state.energy_totals))),
        ("hunter", encode_sparse(animals().map(convert_hunter))),
        ("mass", encode_sparse(animals().map(|animal| animal.mass_fraction))),
        ("plankton", (!state.plankton.is_empty()).then(|| encode_value(&state.plankton))),
        ("timers", encode_sparse(animals().map(convert_timers))),
    ];
    Ok(join_sections(
        &sections.into_iter().filter_map(|(tag, bytes)| Some((tag, bytes?))).collect(),
    ))
}
