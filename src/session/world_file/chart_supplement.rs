//! The parts of a [`TimeSeries`] for which the layout of a `ChartRecord` has no field.

use serde::{Deserialize, Serialize};

use super::error::WorldFileErrorKind;
use crate::scenario::HeritableTrait;
use crate::session::time_series::{GeneSample, Sample, TimeSeries};
use crate::sim::{Cause, Tally};

// A further cause needs a further section.
const _: () = assert!(Cause::ALL.len() == 6);

/// By sample.
#[derive(Serialize, Deserialize)]
pub struct ChartSupplement(Vec<SampleSupplement>);

#[derive(Serialize, Deserialize)]
struct SampleSupplement {
    /// The deaths by fishing, in the order of the sample's species.
    catch_counts: Vec<u64>,
    /// The species' column, the trait and its quantiles.
    genes: Vec<(u32, HeritableTrait, [f32; 5])>,
}

impl ChartSupplement {
    /// `None` if `series` has no catches and no genes.
    pub fn new(series: &TimeSeries) -> Option<Self> {
        let encode_sample = |sample: &Sample| SampleSupplement {
            catch_counts: (sample.species_samples.iter())
                .map(|(_, species)| species.tally.died(Cause::Fishing))
                .collect(),
            genes: (sample.gene_samples.iter())
                .map(|gene| (gene.column as u32, gene.heritable, gene.quantiles))
                .collect(),
        };
        let samples = Vec::from_iter(series.samples.iter().map(encode_sample));
        let has_values = |sample: &SampleSupplement| {
            !sample.genes.is_empty() || sample.catch_counts.iter().any(|&count| count > 0)
        };
        samples.iter().any(has_values).then_some(Self(samples))
    }

    pub fn apply_to(self, series: &mut TimeSeries) -> Result<(), WorldFileErrorKind> {
        let create_error = || {
            WorldFileErrorKind::corrupt("its chart's catches and genes do not match its samples")
        };
        if self.0.len() != series.samples.len() {
            return Err(create_error());
        }
        for (sample, SampleSupplement { catch_counts, genes }) in
            series.samples.iter_mut().zip(self.0)
        {
            for ((_, species), catch_count) in sample.species_samples.iter_mut().zip(catch_counts) {
                let tally = species.tally;
                let deaths = Cause::ALL.map(|cause| (cause, tally.died(cause)));
                let deaths = deaths.into_iter().chain([(Cause::Fishing, catch_count)]);
                species.tally =
                    Tally::from_counts([tally.initial, tally.born, tally.added], deaths)
                        .ok_or_else(create_error)?;
            }
            let decode_gene = |(column, heritable, quantiles)| GeneSample {
                column: column as usize,
                heritable,
                quantiles,
            };
            sample.gene_samples = genes.into_iter().map(decode_gene).collect();
        }
        Ok(())
    }
}
