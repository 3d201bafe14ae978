use std::fs;
use std::path::{Path, PathBuf};

use super::error::{IncompleteShard, SweepError};
use super::manifest::SweepManifest;
use super::results::{Results, list_schemas};
use super::run_index::CsvRunIndex;
use super::shard::Shard;
use super::sidecar::{is_sidecar, load_manifest};

const MAX_REPORTED_SHARDS: usize = 50;

/// Every shard of one sweep, in order.
pub struct ShardSet {
    /// The manifest of the unsharded sweep.
    manifest: SweepManifest,
    shards: Vec<(PathBuf, SweepManifest)>,
}

/// The run indexes of finished shards, by schema and then by shard.
pub struct ShardIndexes(Vec<Vec<CsvRunIndex>>);

impl ShardSet {
    /// Skips sidecar files in `paths`, because a pattern such as `part-*` matches them too.
    pub fn load(paths: &[PathBuf]) -> Result<Self, SweepError> {
        let mut shards = Vec::new();
        for path in paths.iter().filter(|path| !is_sidecar(path)) {
            shards.push((path.clone(), load_manifest(path)?));
        }
        let get_ordinal = |(_, manifest): &(_, SweepManifest)| manifest.shard.ordinal;
        shards.sort_by_key(get_ordinal);
        let (_, first) = shards.first().ok_or(SweepError::NoShards)?;
        for [(previous_path, previous), (path, manifest)] in shards.array_windows() {
            let paths = [previous_path.clone(), path.clone()];
            let shard = Shard { count: previous.shard.count, ..manifest.shard };
            let expected = SweepManifest { shard, ..previous.clone() };
            if let Some(field) = expected.first_mismatch(manifest) {
                return Err(SweepError::ShardMismatch { paths, field });
            } else if previous.shard == shard {
                return Err(SweepError::DuplicateShard { paths, shard });
            }
        }
        let shard_count = first.shard.count;
        let is_missing = |ordinal: &u64| shards.binary_search_by_key(ordinal, get_ordinal).is_err();
        let missing: Vec<_> =
            (1..=shard_count).filter(is_missing).take(MAX_REPORTED_SHARDS).collect();
        if !missing.is_empty() {
            let found_count = shards.len();
            return Err(SweepError::MissingShards { found_count, shard_count, missing });
        }
        Ok(Self { manifest: SweepManifest { shard: Shard::WHOLE, ..first.clone() }, shards })
    }

    pub fn manifest(&self) -> &SweepManifest {
        &self.manifest
    }

    /// The path of each shard's results.
    pub fn paths(&self) -> Vec<&Path> {
        self.shards.iter().map(|(path, _)| path.as_path()).collect()
    }

    /// Indexes every shard's rows. An error if any run is missing.
    pub fn scan_runs(&self) -> Result<ShardIndexes, SweepError> {
        let schema_count = 1 + usize::from(self.manifest.series);
        let mut indexes: Vec<Vec<CsvRunIndex>> = (0..schema_count).map(|_| Vec::new()).collect();
        let mut incomplete = Vec::new();
        for (path, manifest) in &self.shards {
            let (runs, mut missing_count) = (manifest.shard_runs(), 0);
            for (schema, indexes) in list_schemas(path, manifest).iter().zip(&mut indexes) {
                let index = CsvRunIndex::scan(schema, manifest)?;
                let missing_runs = runs.clone().filter(|&run| !index.contains(run));
                missing_count = missing_count.max(missing_runs.count());
                indexes.push(index);
            }
            if missing_count > 0 {
                let (shard, path, run_count) = (manifest.shard, path.clone(), runs.count());
                incomplete.push(IncompleteShard { shard, path, missing_count, run_count });
            }
        }
        if !incomplete.is_empty() {
            let is_current_version = self.manifest.is_current_version();
            return Err(SweepError::IncompleteShards { shards: incomplete, is_current_version });
        }
        Ok(ShardIndexes(indexes))
    }

    /// Writes the same files as the unsharded sweep would.
    pub fn merge(&self, indexes: &ShardIndexes, output_path: &Path) -> Result<Results, SweepError> {
        let path = Results::scenario_path(&self.shards[0].0);
        let scenario_text = fs::read_to_string(&path)
            .map_err(|source| SweepError::MissingScenario { path, source })?;
        let mut results = Results::open(output_path, &self.manifest, &scenario_text)?;
        // The series goes first, so that a run with a row in the results is complete.
        let schemas = list_schemas(output_path, &self.manifest);
        for (schema, indexes) in schemas.iter().zip(&indexes.0).rev() {
            CsvRunIndex::merge(indexes, self.manifest.shard_runs(), schema)?;
        }
        results.sort_and_compact()?;
        Ok(results)
    }
}
