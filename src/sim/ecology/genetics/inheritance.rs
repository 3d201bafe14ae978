//! Each trait is one gene, which comes whole from one parent or the other and then mutates. A
//! mean of the two would halve the population's variance in each generation.

use bevy::app::App;
use bevy::ecs::prelude::*;

use crate::scenario::{Gene, HeritableTrait, MAX_SPEED, Species};
use crate::sim::components::{Genome, RngStream, TraitValues, Velocity};
use crate::sim::lifecycle::{
    AnimalInit, AnimalLookup, InitReason, InvalidValue, MechanismAppExt, SavedComponent, SpawnKind,
    check_range,
};

/// The bounds of a gene, as factors on the species' value.
const MIN_BODY_FACTOR: f32 = 0.25;
const MAX_FACTOR: f32 = 4.0;
/// What makes the darkest `shade` white.
const MAX_SHADE_FACTOR: f32 = 100.0;

fn get_factor_bounds(heritable: HeritableTrait) -> [f32; 2] {
    match heritable {
        HeritableTrait::Speed | HeritableTrait::Mass | HeritableTrait::Maturity => {
            [MIN_BODY_FACTOR, MAX_FACTOR]
        }
        HeritableTrait::Cohesion | HeritableTrait::Flee => [0.0, MAX_FACTOR],
        HeritableTrait::Shade => [0.0, MAX_SHADE_FACTOR],
    }
}

fn clamp_factor(params: &Species, heritable: HeritableTrait, factor: f32) -> f32 {
    let [min, max] = get_factor_bounds(heritable);
    let white = params.shade().filter(|_| heritable == HeritableTrait::Shade).map(f32::recip);
    factor.clamp(min, white.unwrap_or(max).min(max))
}

impl SavedComponent for Genome {
    const TAG: &'static str = "genes";
    /// The factors, in the order of [`HeritableTrait`].
    type Saved = [Option<f32>; 6];

    fn save(&self, _: &World) -> Option<TraitValues> {
        Some(self.factors())
    }

    /// Restores only the genes that the species has.
    fn restore(
        saved: TraitValues,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        let Some(mut genome) = animal.get_mut::<Self>() else { return Ok(()) };
        let mut factors = genome.factors();
        for ((heritable, factor), saved) in
            HeritableTrait::ALL.into_iter().zip(&mut factors).zip(saved)
        {
            if let Some((factor, saved)) = factor.as_mut().zip(saved) {
                let [min, max] = get_factor_bounds(heritable);
                check_range(heritable.name(), saved, min..=max)?;
                *factor = saved;
            }
        }
        *genome = Self::new(factors);
        Ok(())
    }
}

pub fn inheritance_plugin(app: &mut App) {
    app.save_component::<Genome>().add_animal_initializer(init_genome);
}

/// An edit keeps an animal's genes, and draws a newly heritable trait as for a founder.
fn init_genome(animal: &mut AnimalInit) {
    if animal.params.genes.is_empty() {
        return animal.set(None::<Genome>);
    }
    let mut rng = animal.seed.rng_for(RngStream::Genes, animal.id, animal.tick);
    let mut factors = TraitValues::default();
    for (&heritable, &Gene { variation, mutation }) in &animal.params.genes {
        let (is_from_mate, deviation) = (rng.next_f32() < 0.5, rng.next_normal());
        let clamp = |factor: f32| clamp_factor(animal.params, heritable, factor);
        factors[heritable as usize] = Some(match animal.kind {
            SpawnKind::Born { parent, mate, .. } => {
                let donor =
                    animal.entity.world().get(mate.filter(|_| is_from_mate).unwrap_or(parent));
                clamp(Genome::factor(donor, heritable) + mutation * deviation)
            }
            _ => {
                let previous = animal
                    .entity
                    .get::<Genome>()
                    .and_then(|genome| genome.factors()[heritable as usize]);
                previous.unwrap_or_else(|| clamp(1.0 + variation * deviation))
            }
        });
    }
    let is_placed = matches!(animal.kind, SpawnKind::Placed { .. });
    if let Some(factor) = factors[HeritableTrait::Speed as usize]
        && animal.reason == InitReason::Spawn
        && !is_placed
        && let Some(mut velocity) = animal.entity.get_mut::<Velocity>()
    {
        velocity.0 *= factor.min(MAX_SPEED / animal.params.speed);
    }
    animal.set(Some(Genome::new(factors)));
}
