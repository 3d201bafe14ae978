use bevy::ecs::prelude::*;

use super::life_traits::LifeTraits;
use crate::scenario::Species;
use crate::sim::components::Genome;
use crate::sim::lifecycle::{
    AnimalLookup, InvalidValue, SavedComponent, check_range, overwrite_component,
};

/// An animal's mass as a fraction of an adult's. An animal without this component has adult mass.
#[derive(Component, Clone, Copy)]
pub struct MassFraction(pub f32);

impl MassFraction {
    /// The value at `age` seconds. It rises quadratically, from `young` at birth to 1 at
    /// `maturity`.
    pub fn new(traits: LifeTraits, age: f32) -> Option<Self> {
        let (progress, root) = (age / traits.maturity?, traits.newborn_fraction.sqrt());
        let root = if progress > 0.9999 { 1.0 } else { root + (1.0 - root) * progress };
        Some(Self(root * root))
    }

    pub fn value_or_adult(mass_fraction: Option<&Self>) -> f32 {
        mass_fraction.map_or(1.0, |mass_fraction| mass_fraction.0)
    }

    pub fn is_adult(mass_fraction: Option<&Self>) -> bool {
        Self::value_or_adult(mass_fraction) == 1.0
    }
}

/// An animal's present mass, which a hunter's `gape` and a fishery's limits apply to.
#[inline]
pub fn compute_body_mass(
    params: &Species,
    genome: Option<&Genome>,
    mass_fraction: Option<&MassFraction>,
) -> f32 {
    LifeTraits::new(params, genome).adult_mass * MassFraction::value_or_adult(mass_fraction)
}

impl SavedComponent for MassFraction {
    const TAG: &'static str = "mass";
    type Saved = f32;

    fn save(&self, _: &World) -> Option<f32> {
        Some(self.0)
    }

    fn restore(
        saved: f32,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        check_range("mass_fraction", saved, 0.001..=1.0)?;
        overwrite_component(animal, Self(saved));
        Ok(())
    }
}
