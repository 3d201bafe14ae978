//! The framing of a snapshot's state: the count of sections, then each tag and its bytes, in
//! postcard.

use std::collections::BTreeMap;

use crate::scenario::ValidationError;
use crate::sim::lifecycle::{SectionError, encode_value};

/// Why a snapshot could not be restored.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    InvalidScenario(#[from] ValidationError),
    #[error("the state cannot be decoded: {0}")]
    Malformed(String),
    #[error("the state has a section {0:?}, but the plugin that reads it has not been added")]
    MissingPlugin(String),
    #[error("the state's section {tag:?}: {cause}")]
    InvalidSection { tag: &'static str, cause: SectionError },
}

/// The result has no spare capacity, since a checkpoint keeps it.
pub fn join_sections(sections: &BTreeMap<&str, Vec<u8>>) -> Vec<u8> {
    let count = encode_value(&sections.len());
    let headers: Vec<_> =
        sections.iter().map(|(tag, bytes)| encode_value(&(tag, bytes.len()))).collect();
    let parts = headers.iter().zip(sections.values()).flat_map(|(header, bytes)| [header, bytes]);
    Vec::from_iter([&count].into_iter().chain(parts).map(Vec::as_slice)).concat()
}

pub fn split_sections(state: &[u8]) -> Result<BTreeMap<&str, &[u8]>, RestoreError> {
    let list: Vec<(&str, &[u8])> = postcard::from_bytes_exact(state)
        .map_err(|error| RestoreError::Malformed(error.to_string()))?;
    let mut sections = BTreeMap::new();
    for (tag, bytes) in list {
        if sections.insert(tag, bytes).is_some() {
            return Err(RestoreError::Malformed(format!("section {tag:?} is repeated")));
        }
    }
    Ok(sections)
}
