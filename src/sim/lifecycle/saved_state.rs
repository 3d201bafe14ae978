//! The registry of saved state: each mechanism has a section of the snapshot, under its own tag.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeBounds;

use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sim::components::AnimalId;

/// The tag of the section that holds the clock, the census and each animal's core components.
pub const ANIMALS_TAG: &str = "animals";
/// The tag of the census's deaths by fishing.
pub const CATCHES_TAG: &str = "catches";

/// A component of animals that snapshots and the state hash include.
pub trait SavedComponent: Component {
    /// Unique among the mechanisms. A new layout of `Saved` needs a new tag.
    const TAG: &'static str;
    /// The serialized form, apart from the live struct. It refers to another animal by id.
    type Saved: Serialize + DeserializeOwned;

    /// `None` omits the animal, which is then restored with its initializer's value.
    fn save(&self, world: &World) -> Option<Self::Saved>;

    /// Runs after every initializer. `saved` may come from a corrupt file, so it needs validation.
    fn restore(
        saved: Self::Saved,
        animal: &mut EntityWorldMut,
        animals: &AnimalLookup,
    ) -> Result<(), InvalidValue>;
}

/// World-wide state that snapshots and the state hash include.
pub trait SavedResource: Resource {
    /// Unique among the mechanisms. A new layout of `Saved` needs a new tag.
    const TAG: &'static str;
    /// The serialized form, apart from the live struct.
    type Saved: Serialize + DeserializeOwned;

    /// `None` omits the section.
    fn save(&self) -> Option<Self::Saved>;

    /// Runs on the resource that the plugin inserted. `saved` is `None` if there is no section.
    fn restore(&mut self, saved: Option<Self::Saved>) -> Result<(), InvalidValue>;
}

/// A saved value that is outside its valid range.
#[derive(Debug, thiserror::Error)]
#[error("`{field}` = {value} is outside {range}")]
pub struct InvalidValue {
    field: &'static str,
    value: String,
    range: String,
}

/// Fails unless `range` contains `value`. No range contains NaN.
pub fn check_range<T: PartialOrd + Display>(
    field: &'static str,
    value: T,
    range: impl RangeBounds<T> + std::fmt::Debug,
) -> Result<(), InvalidValue> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(InvalidValue { field, value: value.to_string(), range: format!("{range:?}") })
}

/// Why one section of a snapshot was rejected.
#[derive(Debug, thiserror::Error)]
pub enum SectionError {
    #[error("it cannot be decoded: {0}")]
    Malformed(String),
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    #[error("animal {id}: {cause}")]
    InvalidAnimal { id: u64, cause: InvalidValue },
    #[error("it has {0} animals")]
    TooManyAnimals(u64),
    #[error("the scenario does not enable its mechanism")]
    Unused,
}

/// The animals of a snapshot, in order of id.
pub struct AnimalLookup(pub(crate) Vec<(AnimalId, Entity)>);

impl AnimalLookup {
    /// `None` if no living animal has `id`.
    pub fn find_entity(&self, id: u64) -> Option<Entity> {
        let index = self.0.binary_search_by_key(&id, |(id, _)| id.0).ok()?;
        Some(self.0[index].1)
    }
}

/// The id of a living animal. Entities differ from run to run, and ids do not.
pub fn find_animal_id(world: &World, animal: Entity) -> Option<u64> {
    world.get::<AnimalId>(animal).map(|id| id.0)
}

/// Replaces an animal's `C`, unless its species has none.
pub fn overwrite_component<C: Component<Mutability = Mutable>>(
    animal: &mut EntityWorldMut,
    value: C,
) {
    if let Some(mut component) = animal.get_mut::<C>() {
        *component = value;
    }
}

type RestoreSection = fn(&mut World, &AnimalLookup, Option<&[u8]>) -> Result<(), SectionError>;

#[derive(Clone, Copy)]
pub struct SectionCodec {
    pub save: fn(&World, &AnimalLookup) -> Option<Vec<u8>>,
    pub restore: RestoreSection,
}

/// Sorted by tag, so that the order of the plugins changes neither a snapshot nor its hash.
#[derive(Resource, Clone, Default)]
pub struct SectionRegistry(pub BTreeMap<&'static str, SectionCodec>);

impl SectionRegistry {
    pub fn add_component<C: SavedComponent>(&mut self) {
        self.add(
            C::TAG,
            SectionCodec { save: save_components::<C>, restore: restore_components::<C> },
        );
    }

    pub fn add_resource<R: SavedResource<Mutability = Mutable>>(&mut self) {
        let save = |world: &World, _: &AnimalLookup| {
            Some(encode_value(&world.get_resource::<R>()?.save()?))
        };
        self.add(R::TAG, SectionCodec { save, restore: restore_resource::<R> });
    }

    fn add(&mut self, tag: &'static str, codec: SectionCodec) {
        let is_unique =
            ![ANIMALS_TAG, CATCHES_TAG].contains(&tag) && self.0.insert(tag, codec).is_none();
        assert!(is_unique, "two mechanisms save their state under the tag {tag:?}");
    }
}

pub fn encode_value(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("saved state contains no sequence of unknown length")
}

pub fn decode_value<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, SectionError> {
    postcard::from_bytes_exact(bytes).map_err(|error| SectionError::Malformed(error.to_string()))
}

/// Encodes a value for some animals, each after the count of animals skipped since the one before.
/// Returns `None` if no animal has a value.
pub fn encode_sparse<T: Serialize>(values: impl Iterator<Item = Option<T>>) -> Option<Vec<u8>> {
    let (mut records, mut skip_count) = (Vec::new(), 0u32);
    for value in values {
        match value {
            Some(value) => records.push((std::mem::take(&mut skip_count), value)),
            None => skip_count += 1,
        }
    }
    (!records.is_empty()).then(|| encode_value(&records))
}

fn save_components<C: SavedComponent>(world: &World, animals: &AnimalLookup) -> Option<Vec<u8>> {
    let mut components = world.try_query::<&C>()?;
    components.iter(world).next()?;
    let save = |&(_, entity): &(_, Entity)| components.get_manual(world, entity).ok()?.save(world);
    encode_sparse(animals.0.iter().map(save))
}

fn restore_components<C: SavedComponent>(
    world: &mut World,
    animals: &AnimalLookup,
    bytes: Option<&[u8]>,
) -> Result<(), SectionError> {
    let Some(bytes) = bytes else { return Ok(()) };
    let mut index = 0;
    for (skip_count, saved) in decode_value::<Vec<(u32, C::Saved)>>(bytes)? {
        index += u64::from(skip_count);
        check_range("animal index", index, ..animals.0.len() as u64)?;
        let (AnimalId(id), entity) = animals.0[index as usize];
        C::restore(saved, &mut world.entity_mut(entity), animals)
            .map_err(|cause| SectionError::InvalidAnimal { id, cause })?;
        index += 1;
    }
    Ok(())
}

fn restore_resource<R: SavedResource<Mutability = Mutable>>(
    world: &mut World,
    _: &AnimalLookup,
    bytes: Option<&[u8]>,
) -> Result<(), SectionError> {
    let saved = bytes.map(decode_value).transpose()?;
    match world.get_resource_mut::<R>() {
        Some(mut resource) => Ok(resource.restore(saved)?),
        None => saved.map_or(Ok(()), |_| Err(SectionError::Unused)),
    }
}
