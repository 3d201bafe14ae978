use indexmap::IndexMap;
use serde::Deserialize;

use crate::scenario::{HeritableTrait, Scenario};
use crate::sim::{Cause, SECOND, Sea, SpeciesStatistics, Tally};

const MAX_SAMPLES: usize = 900;
const MAX_ANNOTATIONS: usize = 200;

/// The ways to show a time series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    #[default]
    Populations,
    /// One species against another.
    Phase,
    /// One species' births, and its deaths by cause.
    #[serde(rename = "fates")]
    BirthsAndDeaths,
    Energy,
    Order,
    Gap,
    /// A cut through the middle of the seabed.
    Seabed,
    /// The distribution of one heritable trait of one species.
    Genes,
}

/// The column in the samples of each species that the scenario now has. A column is never reused.
pub(super) type Columns = IndexMap<String, usize>;

/// A point in a time series, to which it can be truncated.
#[derive(Clone)]
pub(super) struct Cursor {
    pub tick: u64,
    pub columns: Columns,
    /// How many annotations had been made at `tick` itself.
    annotation_count: usize,
}

/// The populations over a whole run. When it fills up, it drops every other sample and from then
/// on takes them half as often.
#[derive(Clone, Default)]
pub struct TimeSeries {
    pub(super) decimation_level: u8,
    pub(super) columns: Columns,
    pub(super) column_count: usize,
    pub(super) samples: Vec<Sample>,
    pub(super) annotations: Vec<Annotation>,
}

#[derive(Clone)]
pub struct Sample {
    pub tick: u64,
    /// The energy in the plankton, if the sea has any.
    pub plankton: Option<f64>,
    pub(super) species_samples: Vec<(usize, SpeciesSample)>,
    pub(super) gene_samples: Vec<GeneSample>,
}

/// One heritable trait of the species in `column`.
#[derive(Clone, Copy)]
pub(super) struct GeneSample {
    pub column: usize,
    pub heritable: HeritableTrait,
    /// As in `GeneStatistics`.
    pub quantiles: [f32; 5],
}

impl Sample {
    fn reading(&self, column: usize) -> Option<&SpeciesSample> {
        // Its index equals its column, unless a species has been removed.
        let mut candidates =
            self.species_samples.get(column).into_iter().chain(&self.species_samples);
        candidates
            .find(|(candidate_column, _)| *candidate_column == column)
            .map(|(_, reading)| reading)
    }
}

#[derive(Clone, Copy)]
pub struct SpeciesSample {
    pub tally: Tally,
    pub vitals: SpeciesStatistics,
}

/// Something that the user or an event did.
#[derive(Clone)]
pub struct Annotation {
    pub tick: u64,
    pub caption: String,
}

impl TimeSeries {
    /// The number of ticks after `tick` at which a sample may next be due.
    pub fn ticks_until_sample(tick: u64) -> u64 {
        SECOND - tick % SECOND
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    pub fn reading<'a>(&self, sample: &'a Sample, species: &str) -> Option<&'a SpeciesSample> {
        sample.reading(*self.columns.get(species)?)
    }

    /// One species' ticks and readings, for as long as it has been in the scenario.
    pub fn readings(&self, species: &str) -> impl Iterator<Item = (u64, &SpeciesSample)> {
        let column = self.columns.get(species).copied();
        self.samples.iter().filter_map(move |sample| Some((sample.tick, sample.reading(column?)?)))
    }

    /// The quantiles of a species' trait in `sample`, as in `GeneStatistics`.
    pub fn gene_quantiles(
        &self,
        sample: &Sample,
        species: &str,
        heritable: HeritableTrait,
    ) -> Option<[f32; 5]> {
        let key = (*self.columns.get(species)?, heritable);
        let gene = sample.gene_samples.iter().find(|gene| (gene.column, gene.heritable) == key);
        gene.map(|gene| gene.quantiles)
    }

    fn interval(&self) -> u64 {
        SECOND << self.decimation_level.min(50)
    }

    pub fn is_due(&self, tick: u64) -> bool {
        self.samples
            .last()
            .is_none_or(|last| last.tick < tick && tick.is_multiple_of(self.interval()))
    }

    /// Takes a sample, if one is due at this tick.
    pub fn record(&mut self, sea: &mut Sea) {
        if !self.is_due(sea.ticks()) {
            return;
        }
        let vitals = sea.compute_statistics();
        let species = sea.scenario().species.keys().zip(&sea.census().species).zip(vitals);
        let species_samples = species.map(|((name, &tally), vitals)| {
            let column = self.columns.entry(name.clone()).or_insert_with(|| {
                self.column_count += 1;
                self.column_count - 1
            });
            (*column, SpeciesSample { tally, vitals })
        });
        let species_samples: Vec<_> = species_samples.collect();
        let gene_samples = sea.gene_statistics().into_iter().map(|gene| GeneSample {
            column: species_samples[gene.species].0,
            heritable: gene.heritable,
            quantiles: gene.quantiles,
        });
        let (gene_samples, plankton) = (gene_samples.collect(), sea.plankton());
        self.samples.push(Sample { tick: sea.ticks(), plankton, species_samples, gene_samples });
        if self.samples.len() > MAX_SAMPLES {
            self.decimation_level = self.decimation_level.saturating_add(1);
            let interval = self.interval();
            self.samples.retain(|sample| sample.tick.is_multiple_of(interval));
        }
    }

    pub(super) fn columns(&self) -> Columns {
        self.columns.clone()
    }

    pub(super) fn set_columns(&mut self, columns: Columns) {
        self.columns = columns;
    }

    /// Follows an edit from `before` to `after`. A renamed species keeps its column, and a new
    /// species gets a new one.
    pub(super) fn remap_columns(
        &mut self,
        before: &Scenario,
        after: &Scenario,
        rename: Option<(&str, &str)>,
    ) {
        let previous_columns = std::mem::take(&mut self.columns);
        for name in after.species.keys() {
            let previous_name =
                rename.filter(|(_, to)| to == name).map_or(&**name, |(from, _)| from);
            let column = previous_columns.get(previous_name).copied();
            let column = column.filter(|_| before.species.contains_key(previous_name));
            let column = column.unwrap_or_else(|| {
                self.column_count += 1;
                self.column_count - 1
            });
            self.columns.insert(name.clone(), column);
        }
    }

    pub(crate) fn annotate(&mut self, tick: u64, caption: String) {
        if self
            .annotations
            .last()
            .is_some_and(|last| last.caption == caption && tick < last.tick + 5 * SECOND)
        {
            return;
        }
        if self.annotations.len() >= MAX_ANNOTATIONS {
            self.annotations.remove(0);
        }
        self.annotations.push(Annotation { tick, caption });
    }

    /// `tick` must be the latest tick that the series covers.
    pub(super) fn cursor_at(&self, tick: u64) -> Cursor {
        let annotation_count =
            self.annotations.iter().rev().take_while(|annotation| annotation.tick == tick).count();
        Cursor { tick, columns: self.columns(), annotation_count }
    }

    pub(super) fn truncate_to(&mut self, cursor: &Cursor) {
        self.samples.retain(|sample| sample.tick <= cursor.tick);
        let earlier_annotation_count =
            self.annotations.partition_point(|annotation| annotation.tick < cursor.tick);
        self.annotations.truncate(earlier_annotation_count + cursor.annotation_count);
        self.annotations.retain(|annotation| annotation.tick <= cursor.tick);
        self.columns = cursor.columns.clone();
    }

    /// What killed the most of a species since its peak of the last few minutes.
    pub(super) fn main_cause(&self, species: &str, now: &Tally) -> Cause {
        let end = self.samples.last().map_or(0, |sample| sample.tick);
        let recent_samples = self.readings(species).filter(|&(tick, _)| tick + 180 * SECOND >= end);
        let peak = recent_samples
            .map(|(_, sample)| sample.tally)
            .max_by_key(Tally::alive)
            .unwrap_or_default();
        let count_deaths = |cause: &Cause| now.died(*cause).saturating_sub(peak.died(*cause));
        Cause::ALL.into_iter().max_by_key(count_deaths).unwrap_or(Cause::Removed)
    }
}
