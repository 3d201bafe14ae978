//! Builds a sea that replaces another: it has the same plugins, and reuses an unchanged seabed.

use std::sync::Arc;

use super::environment::Basin;
use super::extra_plugins::ExtraPlugins;
use super::parallel::Machine;
use super::persistence::{RestoreError, Snapshot};
use super::sea::Sea;
use crate::scenario::{Scenario, ValidationError};
use crate::terrain::GeneratedHeightfield;

/// Holds no borrow of the earlier sea, so it can move to another thread.
pub(crate) struct SeaFactory {
    scenario: Arc<Scenario>,
    basin: Basin,
    plugins: ExtraPlugins,
}

impl SeaFactory {
    pub fn new(predecessor: &Sea) -> Self {
        Self {
            scenario: predecessor.scenario().clone(),
            basin: predecessor.basin().clone(),
            plugins: predecessor.extra_plugins().clone(),
        }
    }

    pub fn start(
        &self,
        heightfield: Option<GeneratedHeightfield>,
        scenario: &Scenario,
    ) -> Result<Sea, ValidationError> {
        let build_basin = || self.basin.rebuild_for(&self.scenario, scenario, heightfield);
        Sea::new_populated(Machine::default(), scenario, &self.plugins, build_basin)
    }

    pub fn resume(&self, snapshot: &Snapshot) -> Result<Sea, RestoreError> {
        let build_basin = || self.basin.rebuild_for(&self.scenario, &snapshot.scenario, None);
        Sea::restore(Machine::default(), snapshot, &self.plugins, build_basin)
    }
}
