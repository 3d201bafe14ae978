//! A [`TimeSeries`] as formats 1 to 3 store it, without what a `ChartSupplement` holds.

use serde::{Deserialize, Serialize};

use super::chart_supplement::ChartSupplement;
use super::error::WorldFileErrorKind;
use crate::session::time_series::{Annotation, Sample, SpeciesSample, TimeSeries};
use crate::sim::{Cause, MAX_COUNTER, SpeciesStatistics, Tally};

/// The order of [`SpeciesRecord::death_counts`].
const CAUSES: [Cause; 5] =
    [Cause::Predation, Cause::Parasitism, Cause::Starvation, Cause::OldAge, Cause::Removed];

#[derive(Serialize, Deserialize)]
pub struct ChartRecord {
    decimation_level: u8,
    /// Each species' name and column.
    columns: Vec<(String, u32)>,
    column_count: u32,
    samples: Vec<SampleRecord>,
    /// Each annotation's tick and caption.
    annotations: Vec<(u64, String)>,
}

#[derive(Serialize, Deserialize)]
struct SampleRecord {
    tick: u64,
    plankton: Option<f64>,
    species: Vec<SpeciesRecord>,
}

#[derive(Serialize, Deserialize)]
struct SpeciesRecord {
    column: u32,
    initial: u64,
    born: u64,
    added: u64,
    death_counts: [u64; 5],
    energy: f32,
    order: f32,
    gap: f32,
}

impl ChartRecord {
    pub fn new(series: &TimeSeries) -> Self {
        let encode_sample = |sample: &Sample| SampleRecord {
            tick: sample.tick,
            plankton: sample.plankton,
            species: sample.species_samples.iter().map(SpeciesRecord::new).collect(),
        };
        let encode_annotation =
            |Annotation { tick, caption }: &Annotation| (*tick, caption.clone());
        Self {
            decimation_level: series.decimation_level,
            columns: series
                .columns
                .iter()
                .map(|(name, &column)| (name.clone(), column as u32))
                .collect(),
            column_count: series.column_count as u32,
            samples: series.samples.iter().map(encode_sample).collect(),
            annotations: series.annotations.iter().map(encode_annotation).collect(),
        }
    }

    pub fn into_time_series(
        self,
        supplement: Option<ChartSupplement>,
    ) -> Result<TimeSeries, WorldFileErrorKind> {
        let sample_ticks = self.samples.iter().map(|sample| sample.tick);
        let mut ticks = sample_ticks.chain(self.annotations.iter().map(|(tick, _)| *tick));
        if let Some(tick) = ticks.find(|&tick| tick >= MAX_COUNTER) {
            let cause = format!("its chart has tick {tick}, which exceeds {MAX_COUNTER}");
            return Err(WorldFileErrorKind::Corrupt(cause));
        }
        let decode_sample = |SampleRecord { tick, plankton, species }| {
            let species_samples = species.into_iter().map(SpeciesRecord::into_sample);
            let species_samples = species_samples.collect::<Option<_>>().ok_or_else(|| {
                WorldFileErrorKind::Corrupt(format!(
                    "its chart's counts at tick {tick} are inconsistent"
                ))
            })?;
            Ok(Sample { tick, plankton, species_samples, gene_samples: Vec::new() })
        };
        let mut series = TimeSeries {
            decimation_level: self.decimation_level,
            columns: self
                .columns
                .into_iter()
                .map(|(name, column)| (name, column as usize))
                .collect(),
            column_count: self.column_count as usize,
            samples: self.samples.into_iter().map(decode_sample).collect::<Result<_, _>>()?,
            annotations: self
                .annotations
                .into_iter()
                .map(|(tick, caption)| Annotation { tick, caption })
                .collect(),
        };
        supplement.map_or(Ok(()), |supplement| supplement.apply_to(&mut series))?;
        Ok(series)
    }
}

impl SpeciesRecord {
    fn new(&(column, SpeciesSample { tally, vitals }): &(usize, SpeciesSample)) -> Self {
        Self {
            column: column as u32,
            initial: tally.initial,
            born: tally.born,
            added: tally.added,
            death_counts: CAUSES.map(|cause| tally.died(cause)),
            energy: vitals.energy,
            order: vitals.polarization,
            gap: vitals.nearest_neighbour_distance,
        }
    }

    /// `None` if the counts are inconsistent.
    fn into_sample(self) -> Option<(usize, SpeciesSample)> {
        let Self { column, initial, born, added, death_counts, energy, order, gap } = self;
        let tally =
            Tally::from_counts([initial, born, added], CAUSES.into_iter().zip(death_counts))?;
        Some((
            column as usize,
            SpeciesSample {
                tally,
                vitals: SpeciesStatistics {
                    energy,
                    polarization: order,
                    nearest_neighbour_distance: gap,
                },
            },
        ))
    }
}
