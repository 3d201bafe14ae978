use super::figure::{FOREGROUND, Figure, Series};
use crate::scenario::{HeritableTrait, PALETTE, Scale, Scenario};
use crate::session::{ChartKind, SpeciesSample, TimeSeries};
use crate::sim::{Basin, Cause, Census, GeneStatistics, TICKS_PER_SECOND, Tally};

const ORANGE: [u8; 3] = PALETTE[0];
const BLUE: [u8; 3] = PALETTE[1];
const GREEN: [u8; 3] = PALETTE[4];
const CAUSE_COLOURS: [[u8; 3]; Cause::ALL.len()] =
    [PALETTE[5], PALETTE[3], PALETTE[2], BLUE, [0xBB; 3], ORANGE];

/// The inputs of a chart.
pub struct ChartData<'a> {
    pub history: &'a TimeSeries,
    pub scenario: &'a Scenario,
    pub basin: &'a Basin,
    pub census: &'a Census,
    pub ticks: u64,
}

pub(super) fn to_seconds(tick: u64) -> f64 {
    tick as f64 / f64::from(TICKS_PER_SECOND)
}

impl ChartData<'_> {
    /// `species_pair` holds the species' indices for the x and the y of a phase plot.
    /// [`ChartKind::BirthsAndDeaths`] uses the first.
    pub fn create_figure(&self, kind: ChartKind, scale: Scale, species_pair: [usize; 2]) -> Figure {
        let get_name =
            |index: usize| self.scenario.species.get_index(index).map_or("", |(name, _)| name);
        let create_all_species_series = |measure: fn(&SpeciesSample) -> f32| {
            let all_series = (0..self.scenario.species.len())
                .map(|index| self.create_species_series(index, |sample| measure(sample).into()));
            all_series.filter(|series| !series.points.is_empty()).collect()
        };
        let (x, y, series) = match kind {
            ChartKind::Populations if scale == Scale::Relative => {
                (None, "% of its peak", self.create_population_series(scale))
            }
            ChartKind::Populations if scale == Scale::Log => {
                (None, "Animals alive (log scale)", self.create_population_series(scale))
            }
            ChartKind::Populations => (None, "Animals alive", self.create_population_series(scale)),
            ChartKind::BirthsAndDeaths => {
                (None, "In a minute", self.create_rate_series(get_name(species_pair[0])))
            }
            ChartKind::Energy => (
                None,
                "Energy (% of full)",
                create_all_species_series(|sample| 100.0 * sample.vitals.energy),
            ),
            ChartKind::Order => (
                None,
                "Order (% in line)",
                create_all_species_series(|sample| 100.0 * sample.vitals.polarization),
            ),
            ChartKind::Gap => (
                None,
                "Gap to the nearest (m)",
                create_all_species_series(|sample| sample.vitals.nearest_neighbour_distance),
            ),
            ChartKind::Phase => (
                Some(get_name(species_pair[0])),
                get_name(species_pair[1]),
                self.create_phase_series(species_pair.map(get_name)),
            ),
            ChartKind::Genes => {
                let mut genes = self
                    .scenario
                    .species
                    .values()
                    .map(|species| species.genes.keys().next())
                    .enumerate();
                match genes.find_map(|(index, heritable)| Some((index, *heritable?))) {
                    Some((index, heritable)) => return self.create_gene_figure(index, heritable),
                    None => (None, "No species has genes", Vec::new()),
                }
            }
            ChartKind::Seabed => {
                (Some("Across the middle (m)"), "Height (m)", self.create_seabed_series())
            }
        };
        let is_log = kind == ChartKind::Populations && scale == Scale::Log;
        Figure { is_log, ..self.assemble_figure(x, y, series) }
    }

    /// The percentiles of one species' trait over time. [`ChartKind::Genes`] shows the first one.
    pub fn create_gene_figure(&self, species_index: usize, heritable: HeritableTrait) -> Figure {
        let (name, species) =
            self.scenario.species.get_index(species_index).expect("one of the species");
        let samples = self.history.samples().iter().take_while(|sample| sample.tick <= self.ticks);
        let samples: Vec<_> = samples
            .filter_map(|sample| {
                Some((sample.tick, self.history.gene_quantiles(sample, name, heritable)?))
            })
            .filter(|(_, quantiles)| quantiles[0].is_finite())
            .collect();
        let colour = species.look.label(species_index).0;
        let create_series = |(index, percentile): (usize, usize)| Series {
            name: if percentile == 50 { "median".to_owned() } else { format!("{percentile}%") },
            colour: if percentile == 50 { FOREGROUND } else { colour },
            is_dashed: percentile.abs_diff(50) > 25,
            points: samples
                .iter()
                .map(|(tick, quantiles)| [to_seconds(*tick), quantiles[index].into()])
                .collect(),
            ..Series::default()
        };
        let mut series =
            Vec::from_iter(GeneStatistics::PERCENTILES.into_iter().enumerate().map(create_series));
        if heritable == HeritableTrait::Shade {
            let points = [0, self.ticks]
                .map(|tick| [to_seconds(tick), self.scenario.world.ground_shade.into()]);
            let name = "the seabed now".to_owned();
            series.push(Series {
                name,
                colour: GREEN,
                is_dashed: true,
                points: points.into(),
                ..Series::default()
            });
        }
        self.assemble_figure(
            None,
            &format!("{name}: {} ({})", heritable.name(), heritable.unit()),
            series,
        )
    }

    /// `x_title` is `None` for a figure over time, which also gets the annotations.
    fn assemble_figure(&self, x_title: Option<&str>, y_title: &str, series: Vec<Series>) -> Figure {
        let annotations = self.history.annotations().iter();
        let marks =
            annotations.filter(|annotation| x_title.is_none() && annotation.tick <= self.ticks);
        Figure {
            axes: [x_title.unwrap_or("Time (minutes:seconds)"), y_title].map(String::from),
            is_over_time: x_title.is_none(),
            is_log: false,
            series,
            marks: marks
                .map(|annotation| (to_seconds(annotation.tick), annotation.caption.clone()))
                .collect(),
            category_ticks: Vec::new(),
        }
    }

    /// After a rewind, `history` also holds samples after `ticks`.
    fn samples_until_now(&self, species: &str) -> impl Iterator<Item = (u64, &SpeciesSample)> {
        self.history.readings(species).take_while(|&(tick, _)| tick <= self.ticks)
    }

    fn create_species_series(
        &self,
        index: usize,
        measure: impl Fn(&SpeciesSample) -> f64,
    ) -> Series {
        let (name, species) = self.scenario.species.get_index(index).expect("one of the species");
        let points =
            self.samples_until_now(name).map(|(tick, sample)| [to_seconds(tick), measure(sample)]);
        Series {
            name: name.clone(),
            colour: species.look.label(index).0,
            is_dashed: species.photosynthesis.is_some(),
            points: points.filter(|point| point[1].is_finite()).collect(),
            ..Series::default()
        }
    }

    fn create_population_series(&self, scale: Scale) -> Vec<Series> {
        let mut all_series = Vec::new();
        // Plankton is energy and not a count, so it can share only the relative scale.
        if scale == Scale::Relative && self.scenario.plankton.is_some() {
            let samples =
                self.history.samples().iter().take_while(|sample| sample.tick <= self.ticks);
            let points = samples
                .filter_map(|sample| Some([to_seconds(sample.tick), sample.plankton?]))
                .collect();
            all_series.push(Series {
                name: "plankton".to_owned(),
                colour: GREEN,
                is_dashed: true,
                points,
                ..Series::default()
            });
        }
        for (index, tally) in self.census.species.iter().enumerate() {
            let mut series =
                self.create_species_series(index, |sample| sample.tally.alive() as f64);
            series.points.push([to_seconds(self.ticks), tally.alive() as f64]);
            all_series.push(series);
        }
        for series in &mut all_series {
            let peak = series.points.iter().map(|point| point[1]).fold(1e-9, f64::max);
            for [_, value] in &mut series.points {
                *value = match scale {
                    Scale::Counts => *value,
                    // A count of 0 is drawn slightly below 1.
                    Scale::Log => value.max(0.45).log10(),
                    Scale::Relative => 100.0 * *value / peak,
                };
            }
        }
        all_series
    }

    fn create_rate_series(&self, species: &str) -> Vec<Series> {
        let samples: Vec<_> = self.samples_until_now(species).collect();
        // Each point is the mean over a window, which smooths the rates of a rare species.
        let window_size = (samples.len() / 25).max(5);
        let create_rate = |name: &str, colour, get_total: &dyn Fn(&Tally) -> u64| {
            let points = samples.iter().enumerate().skip(1).map(|(index, &(tick, sample))| {
                let (start_tick, start_sample) = samples[index.saturating_sub(window_size)];
                let event_count =
                    get_total(&sample.tally).saturating_sub(get_total(&start_sample.tally));
                [
                    to_seconds(tick),
                    event_count as f64 * 60.0 / to_seconds(tick.abs_diff(start_tick).max(1)),
                ]
            });
            Series {
                name: name.replace('_', " "),
                colour,
                is_dashed: name == "births",
                points: points.collect(),
                ..Series::default()
            }
        };
        let causes = Cause::ALL.into_iter().zip(CAUSE_COLOURS);
        let deaths = causes
            .map(|(cause, colour)| create_rate(cause.name(), colour, &|tally| tally.died(cause)));
        deaths.chain([create_rate("births", GREEN, &|tally| tally.born)]).collect()
    }

    fn create_phase_series(&self, names: [&str; 2]) -> Vec<Series> {
        let samples = self.history.samples().iter().take_while(|sample| sample.tick <= self.ticks);
        let points = samples.filter_map(|sample| {
            let [x, y] = names.map(|name| self.history.reading(sample, name));
            Some([x?, y?].map(|sample| sample.tally.alive() as f64))
        });
        let name = format!("{} against {}", names[1], names[0]);
        vec![Series { name, colour: ORANGE, points: points.collect(), ..Series::default() }]
    }

    fn create_seabed_series(&self) -> Vec<Series> {
        let profile = self.basin.seabed.iter().flat_map(|seabed| seabed.profile());
        let points = profile.map(|point| point.as_dvec2().into()).collect();
        let size = self.basin.size.as_dvec3();
        let surface = vec![[0.0, size.y], [size.x, size.y]];
        vec![
            Series { name: "seabed".to_owned(), colour: ORANGE, points, ..Series::default() },
            Series {
                name: "surface".to_owned(),
                colour: BLUE,
                is_dashed: true,
                points: surface,
                ..Series::default()
            },
        ]
    }
}
