use bevy::ecs::prelude::*;
use rayon::prelude::*;

use crate::scenario::HeritableTrait;
use crate::sim::components::{ActiveScenario, Genome, SpeciesId};

/// The distribution of one heritable trait over a species' living animals, in the trait's own
/// unit. With no animals, every value is NaN.
#[derive(Clone, Copy, Debug)]
pub struct GeneStatistics {
    /// The species' index in the scenario.
    pub species: usize,
    pub heritable: HeritableTrait,
    pub mean: f64,
    pub standard_deviation: f64,
    /// At each of [`Self::PERCENTILES`].
    pub quantiles: [f32; 5],
}

impl GeneStatistics {
    pub const PERCENTILES: [usize; 5] = [5, 25, 50, 75, 95];

    fn new(species: usize, heritable: HeritableTrait, mut values: Vec<f32>) -> Self {
        // Sorting also fixes the order of the sums, which a query's order would not.
        values.par_sort_unstable_by(f32::total_cmp);
        let compute_mean = |term: &dyn Fn(f64) -> f64| {
            values.iter().map(|&value| term(value.into())).sum::<f64>() / values.len() as f64
        };
        let mean = compute_mean(&|value| value);
        let get_quantile =
            |percentile| values.get(values.len() * percentile / 100).copied().unwrap_or(f32::NAN);
        Self {
            species,
            heritable,
            mean,
            standard_deviation: compute_mean(&|value| (value - mean) * (value - mean)).sqrt(),
            quantiles: Self::PERCENTILES.map(get_quantile),
        }
    }
}

/// One entry for each gene of each species, in their order.
pub fn compute_gene_statistics(world: &World) -> Vec<GeneStatistics> {
    let all_species = &world.resource::<ActiveScenario>().species;
    let mut values = vec![HeritableTrait::ALL.map(|_| Vec::new()); all_species.len()];
    let mut animals = world.try_query::<(&SpeciesId, &Genome)>();
    for (species, genome) in animals.iter_mut().flat_map(|query| query.iter(world)) {
        let trait_values = genome.trait_values(&all_species[species.index()]);
        for (values, value) in values[species.index()].iter_mut().zip(trait_values) {
            values.extend(value);
        }
    }
    let mut statistics = Vec::new();
    for (index, (params, values)) in all_species.values().zip(&mut values).enumerate() {
        statistics.extend(params.genes.keys().map(|&heritable| {
            GeneStatistics::new(index, heritable, std::mem::take(&mut values[heritable as usize]))
        }));
    }
    statistics
}
