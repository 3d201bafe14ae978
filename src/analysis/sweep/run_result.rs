use super::census_row::CensusRow;
use super::manifest::SweepManifest;
use crate::sim::{Cause, Census, SECOND, Sea, Tally};

/// One run's cells, without the run's key and the sweep id.
pub struct RunResult {
    pub row: Vec<String>,
    /// The cells that follow the sweep id.
    pub trailing_cells: Vec<String>,
    pub series: Vec<CensusRow>,
}

/// Statistics of one species' count, over the initial state and every tick.
#[derive(Clone)]
struct PopulationStats {
    sum: u128,
    min: u64,
    max: u64,
    extinction_tick: Option<u64>,
}

impl PopulationStats {
    const EMPTY: Self = Self { sum: 0, min: u64::MAX, max: 0, extinction_tick: None };

    fn add_sample(&mut self, tick: u64, count: u64) {
        self.sum += u128::from(count);
        self.min = self.min.min(count);
        self.max = self.max.max(count);
        self.extinction_tick = self.extinction_tick.or((count == 0).then_some(tick));
    }
}

/// The name and the unit of each of a species' columns.
pub fn metric_columns() -> impl Iterator<Item = (String, &'static str)> {
    let counts = ["final", "mean", "lowest", "highest", "born"].map(String::from);
    let deaths = Cause::NATURAL.into_iter().map(|cause| format!("died.{}", cause.name()));
    let counts = counts.into_iter().chain(deaths).map(|name| (name, "animals"));
    counts.chain([("extinct_at".to_owned(), "seconds")])
}

/// The header and the unit of each column that follows the sweep id. Formats 1 and 2 have none.
pub fn list_trailing_columns(manifest: &SweepManifest) -> Vec<(String, &'static str)> {
    let catches = manifest.species.iter().map(|name| (format!("{name}.died.fishing"), "animals"));
    let genes = manifest.genes.iter().filter_map(|&(index, heritable)| {
        Some((
            format!("{}.gene.{}", manifest.species.get(index)?, heritable.name()),
            heritable.unit(),
        ))
    });
    catches.chain(genes).filter(|_| manifest.format >= 3).collect()
}

impl RunResult {
    pub fn row_headers(manifest: &SweepManifest) -> Vec<String> {
        let metrics = manifest.species.iter().flat_map(|species| {
            metric_columns().map(move |(metric, _)| format!("{species}.{metric}"))
        });
        let mut headers = manifest
            .column_headers(metrics.chain(["births_refused", "state_hash"].map(String::from)));
        headers.extend(list_trailing_columns(manifest).into_iter().map(|(header, _)| header));
        headers
    }

    pub fn series_headers(manifest: &SweepManifest) -> Vec<String> {
        let counts = manifest.species.iter().map(|name| format!("{name}.alive"));
        manifest.column_headers(["tick", "seconds"].map(String::from).into_iter().chain(counts))
    }

    pub fn series_row_count(&SweepManifest { format, ticks, .. }: &SweepManifest) -> u64 {
        // Format 1 has no row for a last tick that is not a whole second.
        1 + if format == 1 { ticks / SECOND } else { ticks.div_ceil(SECOND) }
    }

    /// Runs `sea` for the manifest's ticks. `None` if it is cancelled first.
    pub fn simulate(
        sea: &mut Sea,
        manifest: &SweepManifest,
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Self> {
        let mut populations = vec![PopulationStats::EMPTY; manifest.species.len()];
        let mut series = Vec::new();
        sea.run_while(|tick, census: &Census| {
            for (stats, count) in
                populations.iter_mut().zip(census.species.iter().map(Tally::alive))
            {
                stats.add_sample(tick, count);
            }
            if manifest.series && CensusRow::is_due(tick, manifest.ticks) {
                series.push(CensusRow::new(tick, census));
            }
            tick < manifest.ticks && !is_cancelled()
        });
        if sea.ticks() < manifest.ticks {
            return None;
        }
        let mut row = Vec::new();
        for (stats, tally) in populations.iter().zip(&sea.census().species) {
            let mean = stats.sum as f64 / (manifest.ticks as f64 + 1.0);
            row.extend([tally.alive().to_string(), format!("{mean:.3}")]);
            let deaths = Cause::NATURAL.map(|cause| tally.died(cause));
            let counts = [stats.min, stats.max, tally.born].into_iter().chain(deaths);
            row.extend(counts.map(|count| count.to_string()));
            let seconds = stats.extinction_tick.map(|tick| tick as f64 / SECOND as f64);
            row.push(seconds.map(|seconds| format!("{seconds:.3}")).unwrap_or_default());
        }
        row.extend([sea.census().births_refused.to_string(), format!("{:016x}", sea.state_hash())]);
        let catches =
            sea.census().species.iter().map(|tally| tally.died(Cause::Fishing).to_string());
        let statistics = sea.gene_statistics();
        let gene_means = manifest.genes.iter().map(|&key| {
            let gene = statistics
                .iter()
                .find(|gene| (gene.species, gene.heritable) == key && gene.mean.is_finite());
            gene.map(|gene| (gene.mean as f32).to_string()).unwrap_or_default()
        });
        Some(Self { row, trailing_cells: catches.chain(gene_means).collect(), series })
    }
}
