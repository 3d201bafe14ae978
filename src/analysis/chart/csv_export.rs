use std::io::{self, Write};

use super::data::{ChartData, to_seconds};
use crate::session::Sample;
use crate::sim::{Cause, GeneStatistics, Tally};

/// One row for each species at each sample, and at the last tick. Births and deaths count from the start.
pub fn write_csv(data: &ChartData, file: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
    let (traits, [earlier_causes @ .., last_cause]) =
        (data.scenario.list_heritable_traits(), Cause::ALL);
    let headers = ["seconds", "species", "alive", "born", "added"].into_iter();
    let headers = headers.chain(earlier_causes.map(Cause::name)).chain([
        "energy",
        "order",
        "gap",
        last_cause.name(),
    ]);
    let gene_headers = traits.iter().flat_map(|heritable| {
        GeneStatistics::PERCENTILES
            .map(|percentile| format!("gene.{}.p{percentile}", heritable.name()))
    });
    writer.write_record(headers.map(String::from).chain(gene_headers))?;
    // Everything but the counts is measured only at a sample.
    let mut write_row = |tick: u64, name: &str, tally: &Tally, sample: Option<&Sample>| {
        let counts = [tally.alive(), tally.born, tally.added];
        let deaths = earlier_causes.map(|cause| tally.died(cause));
        let to_cell = |value: f32| value.is_finite().then_some(value);
        let vitals = sample.and_then(|sample| data.history.reading(sample, name)).map_or(
            [f32::NAN; 3],
            |reading| {
                [
                    reading.vitals.energy,
                    reading.vitals.polarization,
                    reading.vitals.nearest_neighbour_distance,
                ]
            },
        );
        let quantiles = traits.iter().flat_map(|&heritable| {
            sample
                .and_then(|sample| data.history.gene_quantiles(sample, name, heritable))
                .unwrap_or([f32::NAN; 5])
        });
        let quantiles = Vec::from_iter(quantiles.map(to_cell));
        writer.serialize((
            to_seconds(tick),
            name,
            counts,
            deaths,
            vitals.map(to_cell),
            tally.died(last_cause),
            quantiles,
        ))
    };
    let mut last_sample_tick = None;
    for sample in data.history.samples().iter().take_while(|sample| sample.tick <= data.ticks) {
        last_sample_tick = Some(sample.tick);
        for name in data.scenario.species.keys() {
            let Some(species_sample) = data.history.reading(sample, name) else { continue };
            write_row(sample.tick, name, &species_sample.tally, Some(sample))?;
        }
    }
    if last_sample_tick != Some(data.ticks) {
        for (name, tally) in data.scenario.species.keys().zip(&data.census.species) {
            write_row(data.ticks, name, tally, None)?;
        }
    }
    writer.flush()
}
