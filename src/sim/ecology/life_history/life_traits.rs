use crate::scenario::{HeritableTrait, Species};
use crate::sim::components::Genome;
use crate::sim::lifecycle::AnimalInit;

/// The most that a newborn weighs, as a fraction of an adult. It is the limit of `young` too.
const MAX_NEWBORN_FRACTION: f32 = 0.5;

/// One animal's sizes and ages: its species' keys, as its genes change them.
#[derive(Clone, Copy)]
pub struct LifeTraits {
    pub adult_mass: f32,
    /// A newborn's mass as a fraction of `adult_mass`.
    pub newborn_fraction: f32,
    pub maturity: Option<f32>,
    pub lifespan: Option<f32>,
}

impl LifeTraits {
    /// The `mass` gene leaves a newborn's mass unchanged, so a larger animal has more growing to do,
    /// and can afford more young. One that matures sooner also ages sooner.
    #[inline]
    pub fn new(params: &Species, genome: Option<&Genome>) -> Self {
        let [mass, maturity] = [HeritableTrait::Mass, HeritableTrait::Maturity]
            .map(|heritable| Genome::factor(genome, heritable));
        Self {
            adult_mass: params.mass * mass,
            newborn_fraction: (params.young / mass).min(MAX_NEWBORN_FRACTION),
            maturity: params.maturity.map(|age| age * maturity),
            lifespan: params.lifespan.map(|age| age * maturity.sqrt()),
        }
    }

    /// Reads the [`Genome`], whose initializer must therefore be registered first.
    pub fn of_new_animal(animal: &AnimalInit) -> Self {
        let genome = if animal.params.genes.is_empty() { None } else { animal.entity.get() };
        Self::new(animal.params, genome)
    }

    pub fn newborn_mass(&self) -> f32 {
        self.adult_mass * self.newborn_fraction
    }
}
