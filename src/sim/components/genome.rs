//! An animal's genes, and their physiological costs and benefits.

use bevy::ecs::prelude::*;

use crate::scenario::{HeritableTrait, MAX_SPEED, Species};

/// By [`HeritableTrait`]. `None` if the trait is not heritable in the animal's species.
pub type TraitValues = [Option<f32>; HeritableTrait::ALL.len()];

/// The fraction of the species' metabolism that overcomes drag. Filtering rises linearly with speed
/// and drag with its cube, so at a third the species' own speed needs the least food.
const DRAG_FRACTION: f32 = 1.0 / 3.0;
/// The fraction of the species' metabolism that does not shrink with the body. The rest goes as
/// mass^(3/4) and filtering as mass^(2/3), so at a ninth the species' own mass needs the least food.
const OVERHEAD_FRACTION: f32 = 1.0 / 9.0;
/// The fraction of the species' metabolism that each of `cohesion` and `flee` costs in turning.
const STEERING_FRACTION: f32 = 0.04;

/// Each gene is a factor on the species' value, so an edit of that value moves the whole
/// population. Absent if the species has no genes.
#[derive(Component, Clone, Copy)]
pub struct Genome {
    factors: TraitValues,
    metabolism_factor: f32,
    intake_factor: f32,
}

impl Genome {
    pub fn new(factors: TraitValues) -> Self {
        let [speed, mass, _, cohesion, flee, _] = factors.map(|factor| factor.unwrap_or(1.0));
        let activity = 1.0
            + DRAG_FRACTION * (speed * speed * speed - 1.0)
            + STEERING_FRACTION * (cohesion * cohesion + flee * flee - 2.0);
        // Both rates are per unit of mass.
        let upkeep = OVERHEAD_FRACTION / mass + (1.0 - OVERHEAD_FRACTION) / mass.sqrt().sqrt();
        Self {
            factors,
            metabolism_factor: activity * upkeep,
            intake_factor: speed / libm::cbrtf(mass),
        }
    }

    pub fn factors(&self) -> TraitValues {
        self.factors
    }

    /// 1 for an animal without that gene.
    #[inline(always)]
    pub fn factor(genome: Option<&Self>, heritable: HeritableTrait) -> f32 {
        genome.and_then(|genome| genome.factors[heritable as usize]).unwrap_or(1.0)
    }

    /// What the genes multiply `metabolism` by.
    #[inline]
    pub fn metabolism_factor(genome: Option<&Self>) -> f32 {
        genome.map_or(1.0, |genome| genome.metabolism_factor)
    }

    /// What the genes multiply `graze`, `scavenge` and `photosynthesis` by.
    #[inline]
    pub fn intake_factor(genome: Option<&Self>) -> f32 {
        genome.map_or(1.0, |genome| genome.intake_factor)
    }

    /// The animal's own `speed`, given that of its species.
    #[inline(always)]
    pub fn scale_speed(genome: Option<&Self>, species_speed: f32) -> f32 {
        (species_speed * Self::factor(genome, HeritableTrait::Speed)).min(MAX_SPEED)
    }

    /// The animal's own `shade`. `None` if its species has no camouflage.
    #[inline]
    pub fn shade(genome: Option<&Self>, params: &Species) -> Option<f32> {
        Some((params.shade()? * Self::factor(genome, HeritableTrait::Shade)).min(1.0))
    }

    /// The value of each heritable trait, in its own unit.
    pub fn trait_values(&self, params: &Species) -> TraitValues {
        HeritableTrait::ALL.map(|heritable| {
            let factor = self.factors[heritable as usize]?;
            match heritable {
                HeritableTrait::Speed => Some(Self::scale_speed(Some(self), params.speed)),
                HeritableTrait::Shade => Self::shade(Some(self), params),
                _ => Some(params.trait_value(heritable)? * factor),
            }
        })
    }
}
