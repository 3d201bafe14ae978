use std::iter::StepBy;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::axis::{Axis, escape_csv_formula};
use super::shard::{MAX_RUNS, Shard};
use crate::scenario::{HeritableTrait, Scenario, Terrain};

const FORMAT: u32 = 3;

/// The inputs that determine a sweep's rows. It is stored beside them as JSON, which later releases
/// must read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepManifest {
    /// The layout of the sweep's files. Format 1 did not record it.
    #[serde(default = "get_first_format")]
    pub format: u32,
    pub version: String,
    /// A fingerprint of the simulation's code and locked crates, which can change within a version.
    pub model: String,
    /// A fingerprint of the scenario's keys, and of any imported heightmaps.
    pub scenario: String,
    pub species: Vec<String>,
    /// The index of a species and one of its genes, for each such pair in the base scenario.
    #[serde(default)]
    pub genes: Vec<(usize, HeritableTrait)>,
    pub vary: Vec<Axis>,
    pub seeds: u64,
    pub ticks: u64,
    pub series: bool,
    pub shard: Shard,
}

#[derive(Debug, thiserror::Error)]
pub enum ManifestError {
    #[error("there is no such file")]
    NotFound,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the seed is not varied by --vary: --seeds N runs seeds 1 to N")]
    VariedSeed,
    #[error("{0} is varied twice")]
    DuplicateKey(String),
    #[error("--vary and --seeds give {0} runs, and a sweep has from 1 to {MAX_RUNS}")]
    RunCountOutOfRange(u64),
}

fn get_first_format() -> u32 {
    1
}

fn compute_fingerprint(value: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_vec(value).expect("plain data"))
}

impl SweepManifest {
    /// One run of zero ticks, by this version of the program.
    pub fn new(scenario: &Scenario) -> Self {
        // Two machines may store the same heightmap at different paths.
        let mut normalized = Scenario { seed: 1, ..scenario.clone() };
        normalized.import_mut().into_iter().for_each(|import| import.path.clear());
        let heightmap = scenario.terrain.as_ref().and_then(Terrain::imported_heightmap);
        let fingerprint = compute_fingerprint(&(normalized.to_full_toml(), heightmap));
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            model: env!("SHOAL_MODEL").to_owned(),
            scenario: format!("{fingerprint:016x}"),
            species: scenario.species.keys().cloned().collect(),
            genes: (scenario.species.values().enumerate())
                .flat_map(|(index, species)| {
                    species.genes.keys().map(move |&heritable| (index, heritable))
                })
                .collect(),
            vary: Vec::new(),
            seeds: 1,
            ticks: 0,
            series: false,
            shard: Shard::WHOLE,
        }
    }

    pub(super) fn from_json(bytes: &[u8]) -> Result<Self, ManifestError> {
        let manifest: Self = serde_json::from_slice(bytes)?;
        manifest.validate().map(|()| manifest)
    }

    /// Mixes `scenario`, which may import another heightmap, into the scenario's fingerprint.
    pub(super) fn extend_fingerprint(&mut self, scenario: &Scenario) {
        let fingerprint = compute_fingerprint(&(&self.scenario, Self::new(scenario).scenario));
        self.scenario = format!("{fingerprint:016x}");
    }

    /// The first run for each value of one axis, with the other axes at their first value.
    pub(super) fn runs_along_axis(&self, axis_index: usize) -> impl Iterator<Item = u64> + use<> {
        let lengths = self.vary[axis_index..].iter().map(|axis| axis.values.len() as u64);
        let stride = self.seeds * lengths.clone().skip(1).product::<u64>();
        (0..self.seeds * lengths.product::<u64>()).step_by(stride as usize)
    }

    pub(super) fn validate(&self) -> Result<(), ManifestError> {
        let overlaps = |a: &str, b: &str| a.split('.').zip(b.split('.')).all(|(a, b)| a == b);
        for (index, Axis { key, .. }) in self.vary.iter().enumerate() {
            if key == "seed" {
                return Err(ManifestError::VariedSeed);
            } else if self.vary[..index].iter().any(|earlier| overlaps(&earlier.key, key)) {
                return Err(ManifestError::DuplicateKey(key.clone()));
            }
        }
        match self.run_count() {
            1..=MAX_RUNS => Ok(()),
            run_count => Err(ManifestError::RunCountOutOfRange(run_count)),
        }
    }

    /// Runs are indexed from 0. The seed changes fastest, and the first axis slowest.
    pub fn run_count(&self) -> u64 {
        let lengths = self.vary.iter().map(|axis| axis.values.len() as u64);
        lengths.fold(self.seeds, u64::saturating_mul)
    }

    pub(super) fn combination_count(&self) -> u64 {
        self.run_count() / self.seeds
    }

    pub fn shard_runs(&self) -> StepBy<Range<u64>> {
        (self.shard.ordinal - 1..self.run_count()).step_by(self.shard.count as usize)
    }

    pub(super) fn run_seed(&self, run: u64) -> u64 {
        run % self.seeds + 1
    }

    /// Each varied key, with its value in `run`.
    pub(super) fn run_settings(&self, run: u64) -> impl Iterator<Item = (&str, &str)> {
        self.vary.iter().scan(self.run_count(), move |stride, Axis { key, values }| {
            *stride /= values.len() as u64;
            Some((key.as_str(), values[(run / *stride) as usize % values.len()].as_str()))
        })
    }

    /// The headers of the columns that identify a run, then `data_headers`, then the sweep id's.
    pub(super) fn column_headers(&self, data_headers: impl Iterator<Item = String>) -> Vec<String> {
        let keys = self.vary.iter().map(|axis| axis.key.clone());
        keys.chain(["seed".to_owned()]).chain(data_headers).chain(["sweep".to_owned()]).collect()
    }

    /// The cell of every row that distinguishes the rows of two sweeps. It starts with a
    /// letter, so that a spreadsheet does not parse it as a number.
    pub(super) fn sweep_id(&self) -> String {
        let axes: Vec<_> = self.vary.iter().map(|axis| (&axis.key, axis.values.len())).collect();
        let identity = (&self.version, &self.model, &self.scenario, axes, self.seeds, self.ticks);
        format!("s{:08x}", compute_fingerprint(&identity) as u32)
    }

    /// The first cells of each row of `run`: the varied values, then the seed.
    pub(super) fn format_run_key(&self, run: u64) -> Vec<String> {
        let values = self.run_settings(run).map(|(_, value)| escape_csv_formula(value));
        values.chain([self.run_seed(run).to_string()]).collect()
    }

    /// The inverse of [`Self::format_run_key`]. `None` unless the run is in this shard.
    pub(super) fn parse_run_key<'a>(&self, row: impl IntoIterator<Item = &'a str>) -> Option<u64> {
        let mut cells = row.into_iter();
        let combination = self.vary.iter().zip(&mut cells).try_fold(0, |index, (axis, cell)| {
            Some(index * axis.values.len() + axis.find_value_index(cell)?)
        })?;
        let seed = cells.next()?.parse().ok().filter(|seed| (1..=self.seeds).contains(seed))?;
        Some(combination as u64 * self.seeds + seed - 1).filter(|&run| self.shard.contains(run))
    }

    /// Whether this program would write the same rows.
    pub(super) fn is_current_version(&self) -> bool {
        self.program_id() == (FORMAT, env!("CARGO_PKG_VERSION"), env!("SHOAL_MODEL"))
    }

    fn program_id(&self) -> (u32, &str, &str) {
        (self.format, &self.version, &self.model)
    }

    /// The name of the first input that differs in `other`.
    pub(super) fn first_mismatch(&self, other: &Self) -> Option<&'static str> {
        let [axes, other_axes] = [self, other].map(|side| side.vary.iter().map(Axis::ordered_key));
        let mismatches = [
            (self.program_id() != other.program_id(), "version of Shoal"),
            ((&self.scenario, &self.species) != (&other.scenario, &other.species), "scenario"),
            (!axes.eq(other_axes), "--vary"),
            (self.seeds != other.seeds, "--seeds"),
            (self.ticks != other.ticks, "--ticks"),
            (self.series != other.series, "--series"),
            (self.shard != other.shard, "--shard"),
        ];
        mismatches.into_iter().find_map(|(differs, name)| differs.then_some(name))
    }
}
