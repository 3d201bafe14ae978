use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::carcasses::{CarcassInstance, list_carcass_instances};
use super::events::{LifecycleEvent, RecentEvents};
use super::selection::{InspectedAnimal, inspect_selection};
use crate::scenario::{HeritableTrait, Scenario};
use crate::sim::components::{
    ActiveScenario, AnimalId, Census, ExposureKind, ExposureTimers, Genome, Position, SpeciesId,
    SpeciesTable, Velocity,
};
use crate::sim::ecology::{Alarm, Bleaching, Bond, Energy, MassFraction, PlanktonField, Rider};
use crate::sim::environment::Basin;
use crate::sim::schedule::{Clock, DT};

/// A copy of a sea between two ticks, for another thread to draw.
pub struct RenderState {
    pub ticks: u64,
    pub scenario: Arc<Scenario>,
    pub basin: Basin,
    pub census: Census,
    /// By species.
    pub instances: Vec<Vec<AnimalInstance>>,
    pub attached_instances: Vec<AttachedInstance>,
    pub carcasses: Vec<CarcassInstance>,
    pub events: Vec<LifecycleEvent>,
    pub plankton: PlanktonSamples,
    /// The selected animal.
    pub inspected: Option<InspectedAnimal>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct AnimalInstance {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Its mass as a fraction of its species' `mass`.
    pub size: f32,
    /// The greater of the parasite timer and, while drained, 1 - fullness. It dies at 1.
    pub parasite_load: f32,
    /// The low bits of its id.
    pub short_id: u32,
    /// A small index that no other living animal has, for lookup tables.
    pub entity_index: u32,
    /// Whether it is also in `attached_instances`.
    pub is_attached: bool,
    /// From 0 for black to 255 for white, if its species has camouflage.
    pub shade: Option<u8>,
    /// How white it is, from 0 to 255: by bleaching, or by the flash of its flank as it bolts.
    pub whiteness: u8,
}

impl AnimalInstance {
    /// Its position when `progress`, from 0 to 1, of the last tick had passed.
    pub fn position_at(&self, progress: f32) -> Vec3 {
        self.position - self.velocity * ((1.0 - progress) * DT)
    }
}

/// A rider on its host.
#[derive(Serialize, Deserialize)]
pub struct AttachedInstance {
    pub species: usize,
    pub instance: AnimalInstance,
    pub host_species: usize,
    pub host: AnimalInstance,
    /// The slot that it occupies on the host.
    pub slot_index: u8,
}

/// A coarse map of the plankton near the surface, and of the currents. Rows run along z.
#[derive(Default, Serialize, Deserialize)]
pub struct PlanktonSamples {
    /// 1 is the scenario's `richness`.
    pub density: [[f32; Self::SIDE]; Self::SIDE],
    current: [[Vec2; Self::SIDE]; Self::SIDE],
    samples_per_metre: Vec2,
}

impl PlanktonSamples {
    pub const SIDE: usize = 16;

    fn new(plankton: &PlanktonField, size: Vec3) -> Self {
        let mut samples =
            Self { samples_per_metre: Self::SIDE as f32 / size.xz(), ..Self::default() };
        for (row, column) in
            (0..Self::SIDE).flat_map(|row| (0..Self::SIDE).map(move |column| (row, column)))
        {
            let position = (Vec2::new(column as f32, row as f32) + 0.5) / samples.samples_per_metre;
            let cell = plankton.cell_at(Vec3::new(position.x, size.y, position.y));
            samples.density[row][column] = plankton.density(cell);
            samples.current[row][column] = plankton.current(cell);
        }
        samples
    }

    /// The density and the current at `point`, interpolated bilinearly.
    pub fn sample(&self, point: Vec3) -> (f32, Vec3) {
        let last = Vec2::splat(Self::SIDE as f32 - 1.001);
        let grid_position = (point.xz() * self.samples_per_metre - 0.5).clamp(Vec2::ZERO, last);
        let ([x, z], offset) =
            (grid_position.to_array().map(|coordinate| coordinate as usize), grid_position.fract());
        let sample = |x: usize, z: usize| self.current[z][x].extend(self.density[z][x]);
        let interpolate_row = |z: usize| sample(x, z).lerp(sample(x + 1, z), offset.x);
        let interpolated = interpolate_row(z).lerp(interpolate_row(z + 1), offset.y);
        (interpolated.z, Vec3::new(interpolated.x, 0.0, interpolated.y))
    }
}

type InstanceQuery<'a> = (
    (Entity, &'a AnimalId, &'a SpeciesId),
    (&'a Position, &'a Velocity, Option<&'a ExposureTimers>),
    (Option<&'a MassFraction>, Option<&'a Energy>, Option<&'a Genome>),
    (Option<&'a Bleaching>, Option<&'a Alarm>),
);
type RenderQuery<'a> = (InstanceQuery<'a>, Option<&'a Bond>, Has<Rider>);

pub fn capture_render_state(world: &mut World) -> RenderState {
    let (inspected, animals) = (inspect_selection(world), world.query::<RenderQuery>());
    let (world, census) = (&*world, world.resource::<Census>().clone());
    let mut instances: Vec<Vec<AnimalInstance>> =
        census.species.iter().map(|tally| Vec::with_capacity(tally.alive() as usize)).collect();
    let mut attached_instances = Vec::new();
    let (species_table, ticks) = (world.resource::<SpeciesTable>(), world.resource::<Clock>().0);
    animals.iter_manual(world).for_each(|(components, bond, is_rider)| {
        let (species, mut instance) = create_instance(components, species_table, ticks);
        let host_slot =
            bond.filter(|_| is_rider).and_then(|bond| bond.partner.zip(bond.slot_index));
        if let Some(((host, _), slot_index)) = host_slot
            && let Ok((components, ..)) = animals.get_manual(world, host)
        {
            instance.is_attached = true;
            let (host_species, host) = create_instance(components, species_table, ticks);
            attached_instances.push(AttachedInstance {
                species,
                instance,
                host_species,
                host,
                slot_index,
            });
        }
        instances[species].push(instance);
    });
    let basin = world.resource::<Basin>().clone();
    RenderState {
        ticks,
        carcasses: list_carcass_instances(world),
        scenario: world.resource::<ActiveScenario>().0.clone(),
        events: world.resource::<RecentEvents>().0.iter().copied().collect(),
        plankton: world
            .get_resource()
            .map(|plankton| PlanktonSamples::new(plankton, basin.size))
            .unwrap_or_default(),
        basin,
        census,
        instances,
        attached_instances,
        inspected,
    }
}

/// The index of an animal's species, and its instance.
#[inline]
fn create_instance(
    components: InstanceQuery,
    species_table: &SpeciesTable,
    tick: u64,
) -> (usize, AnimalInstance) {
    let ((entity, id, &species), (position, velocity, exposure), body, (bleaching, alarm)) =
        components;
    let (mass_fraction, energy, genome) = body;
    let drained =
        energy.filter(|energy| energy.is_drained).map_or(0.0, |energy| 1.0 - energy.fullness());
    let flash = alarm.and_then(|alarm| alarm.bolt_level(tick));
    let quantize = |fraction: f32| (255.0 * fraction) as u8;
    let instance = AnimalInstance {
        position: position.0,
        velocity: velocity.0,
        size: MassFraction::value_or_adult(mass_fraction)
            * Genome::factor(genome, HeritableTrait::Mass),
        parasite_load: drained
            .max(exposure.map_or(0.0, |timers| timers.fraction(ExposureKind::Parasite) as f32)),
        short_id: id.0 as u32,
        entity_index: entity.index_u32(),
        is_attached: false,
        shade: Genome::shade(genome, species_table.params(species)).map(quantize),
        whiteness: bleaching.map(|bleaching| bleaching.0).or(flash).map_or(0, quantize),
    };
    (species.index(), instance)
}
