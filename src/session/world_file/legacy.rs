//! The frozen reader of formats 1 and 2, whose body is one postcard struct.

use serde::Deserialize;

use super::chart_record::ChartRecord;
use super::error::WorldFileErrorKind;
use super::saved_world::WorldRecord;
use crate::sim::convert_legacy_state;

/// In format 2, an optional heightmap follows it.
#[derive(Deserialize)]
struct Body<'a> {
    name: String,
    scenario: String,
    state: &'a [u8],
    chart: ChartRecord,
}

pub fn decode_body(version: u32, bytes: &[u8]) -> Result<WorldRecord, WorldFileErrorKind> {
    let (Body { name, scenario, state, chart }, remainder) =
        postcard::take_from_bytes(bytes).map_err(WorldFileErrorKind::corrupt)?;
    let heightmap = match version {
        1 => None,
        _ => postcard::from_bytes(remainder).map_err(WorldFileErrorKind::corrupt)?,
    };
    let state = convert_legacy_state(state).map_err(WorldFileErrorKind::corrupt)?;
    Ok(WorldRecord {
        name,
        scenario,
        state,
        chart,
        chart_supplement: None,
        heightmap,
        lesson: None,
    })
}
