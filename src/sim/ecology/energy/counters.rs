use bevy::ecs::prelude::*;

use crate::sim::lifecycle::{InvalidValue, SavedResource, check_range};

/// The totals of every flow of energy into and out of the animals and the plankton, in units of
/// 2^-32. `EnergyBudget` describes the fields.
#[derive(Resource, Clone, Copy, Default)]
pub struct EnergyCounters {
    pub stocked: u128,
    pub produced: u128,
    pub burned: u128,
    pub lost: u128,
}

impl SavedResource for EnergyCounters {
    const TAG: &'static str = "energy_totals";
    /// `stocked`, `produced`, `burned` and `lost`.
    type Saved = [u128; 4];

    fn save(&self) -> Option<Self::Saved> {
        Some([self.stocked, self.produced, self.burned, self.lost])
            .filter(|totals| *totals != [0; 4])
    }

    fn restore(&mut self, saved: Option<Self::Saved>) -> Result<(), InvalidValue> {
        let totals @ [stocked, produced, burned, lost] = saved.unwrap_or_default();
        for (field, total) in ["stocked", "produced", "burned", "lost"].into_iter().zip(totals) {
            check_range(field, total, ..1 << 120)?;
        }
        *self = Self { stocked, produced, burned, lost };
        Ok(())
    }
}
