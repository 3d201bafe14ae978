//! The section that every snapshot has: the clock, the census, and each animal's core components.

use bevy::ecs::prelude::*;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::scenario::{MAX_ANIMALS, MAX_SPEED, Scenario};
use crate::sim::components::{
    AnimalId, AnimalIdAllocator, Cause, Census, MAX_COUNTER, Position, SpeciesId, Tally, Velocity,
};
use crate::sim::lifecycle::{
    AnimalLookup, InitReason, InvalidValue, SectionError, SpawnKind, SpawnRequest, check_range,
    decode_value, spawn_animals,
};
use crate::sim::schedule::Clock;

/// Part of the saved format: a new layout needs a new tag.
#[derive(Serialize, Deserialize)]
pub struct AnimalsSection {
    pub ticks: u64,
    next_id: u64,
    births_refused: u64,
    /// By species: the initial, born and added counts, and the deaths by the first five of `Cause::ALL`.
    tallies: Vec<([u64; 3], [u64; 5])>,
    /// In order of id.
    animals: Vec<AnimalRecord>,
    /// By species: the deaths by fishing. They have a section of their own, unless all are 0.
    #[serde(skip)]
    pub catch_counts: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct AnimalRecord {
    /// The count of ids between the previous record's and this one's.
    skipped_id_count: u64,
    species: u16,
    position: [f32; 3],
    velocity: [f32; 3],
}

/// The living animals, in order of id.
pub fn sort_animals_by_id(world: &World) -> AnimalLookup {
    let mut query = world.try_query::<(&AnimalId, Entity)>();
    let animals = query.iter_mut().flat_map(|query| query.iter(world));
    let mut animals: Vec<_> = animals.map(|(&id, entity)| (id, entity)).collect();
    animals.par_sort_unstable_by_key(|&(id, _)| id);
    AnimalLookup(animals)
}

impl AnimalsSection {
    pub fn save(world: &World, animals: &AnimalLookup) -> Self {
        let census = world.resource::<Census>();
        let query = world.try_query::<(&SpeciesId, &Position, &Velocity)>();
        let mut min_id = 0;
        let mut records = Vec::with_capacity(animals.0.len());
        records.extend(animals.0.iter().filter_map(|&(AnimalId(id), entity)| {
            let (species, position, velocity) = query.as_ref()?.get_manual(world, entity).ok()?;
            Some(AnimalRecord {
                skipped_id_count: id - std::mem::replace(&mut min_id, id + 1),
                species: species.0,
                position: position.0.into(),
                velocity: velocity.0.into(),
            })
        }));
        let save_tally = |tally: &Tally| {
            let [deaths @ .., _] = tally.died;
            ([tally.initial, tally.born, tally.added], deaths)
        };
        Self {
            ticks: world.resource::<Clock>().0,
            next_id: world.resource::<AnimalIdAllocator>().0,
            births_refused: census.births_refused,
            tallies: census.species.iter().map(save_tally).collect(),
            animals: records,
            catch_counts: census.species.iter().map(|tally| tally.died(Cause::Fishing)).collect(),
        }
    }

    /// Decodes `bytes`, and checks everything that the tick relies on.
    pub fn decode(
        bytes: &[u8],
        catch_bytes: Option<&[u8]>,
        scenario: &Scenario,
    ) -> Result<Self, SectionError> {
        let species_count = scenario.species.len();
        let catch_counts = catch_bytes.map_or(Ok(vec![0; species_count]), decode_value)?;
        let section = Self { catch_counts, ..decode_value(bytes)? };
        check_range("ticks", section.ticks, ..MAX_COUNTER)?;
        check_range("next_id", section.next_id, ..MAX_COUNTER)?;
        check_range("births_refused", section.births_refused, ..MAX_COUNTER)?;
        if section.animals.len() as u64 > MAX_ANIMALS {
            return Err(SectionError::TooManyAnimals(section.animals.len() as u64));
        }
        for length in [section.tallies.len(), section.catch_counts.len()] {
            check_range("species count", length, species_count..=species_count)?;
        }

        let mut alive_counts = vec![0; species_count];
        for (id, record) in section.iter_animals() {
            check_range("id", id, ..section.next_id)
                .and_then(|()| record.validate(scenario))
                .map_err(|cause| SectionError::InvalidAnimal { id, cause })?;
            alive_counts[usize::from(record.species)] += 1;
        }
        let tallies = section.tallies.iter().zip(&section.catch_counts);
        for (((arrivals, deaths), catch_count), alive_count) in tallies.zip(alive_counts) {
            let mut counts = arrivals.iter().chain(deaths).chain([catch_count]);
            counts.try_for_each(|&count| check_range("census count", count, ..MAX_COUNTER))?;
            let expected = deaths.iter().sum::<u64>() + catch_count + alive_count;
            check_range("initial + born + added", arrivals.iter().sum(), expected..=expected)?;
        }
        Ok(section)
    }

    /// Spawns the animals into a world that has none.
    pub fn restore(self, world: &mut World) -> AnimalLookup {
        let requests = self.iter_animals().map(|(id, record)| SpawnRequest {
            id: AnimalId(id),
            species: SpeciesId(record.species),
            position: record.position.into(),
            velocity: record.velocity.into(),
            kind: SpawnKind::Initial,
        });
        let requests: Vec<_> = requests.collect();
        let entities = spawn_animals(world, &requests, InitReason::Restore);
        let restore_tally =
            |(([initial, born, added], deaths), catch_count): (([u64; 3], [u64; 5]), u64)| {
                let died =
                    std::array::from_fn(|index| deaths.get(index).copied().unwrap_or(catch_count));
                Tally { initial, born, added, died }
            };
        let species = self.tallies.into_iter().zip(self.catch_counts).map(restore_tally).collect();
        world.insert_resource(Census { species, births_refused: self.births_refused });
        world.insert_resource(AnimalIdAllocator(self.next_id));
        AnimalLookup(requests.iter().map(|request| request.id).zip(entities).collect())
    }

    /// Each record with its id. An id that overflows is `u64::MAX`.
    fn iter_animals(&self) -> impl Iterator<Item = (u64, &AnimalRecord)> {
        let mut min_id = 0u64;
        self.animals.iter().map(move |record| {
            let id = min_id.saturating_add(record.skipped_id_count);
            min_id = id.saturating_add(1);
            (id, record)
        })
    }
}

impl AnimalRecord {
    fn validate(&self, scenario: &Scenario) -> Result<(), InvalidValue> {
        const POSITION_FIELDS: [&str; 3] = ["position[0]", "position[1]", "position[2]"];
        const VELOCITY_FIELDS: [&str; 3] = ["velocity[0]", "velocity[1]", "velocity[2]"];
        check_range("species", usize::from(self.species), ..scenario.species.len())?;
        for (axis, side) in scenario.world.size.into_iter().enumerate() {
            check_range(POSITION_FIELDS[axis], self.position[axis], 0.0..=side)?;
            check_range(
                VELOCITY_FIELDS[axis],
                self.velocity[axis],
                -3.0 * MAX_SPEED..=3.0 * MAX_SPEED,
            )?;
        }
        Ok(())
    }
}
