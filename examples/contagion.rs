//! A mechanism with state of its own: a disease that passes between neighbours of one species. It is
//! part of the state hash, and survives a rewind and a save.
//!
//! `cargo run --release --example contagion`

use std::error::Error;

use bevy::prelude::*;
use shoal::scenario::presets;
use shoal::session::{Action, Session};
use shoal::sim::{
    AnimalInit, AnimalLookup, ExtraPlugins, InitReason, InvalidValue, Machine, MechanismAppExt,
    NeighbourQuery, SavedComponent, Sea, SpawnKind, SpeciesId, Steering, Step, Tick, check_range,
};

/// In metres.
const CONTACT_RADIUS: f32 = 1.5;
const INFECTION_TICKS: u32 = 240;
/// In m/s².
const SINKING_ACCELERATION: f32 = 2.0;

/// The ticks until an animal recovers. Zero if it is healthy.
#[derive(Component, Default)]
struct Infection(u32);

impl SavedComponent for Infection {
    const TAG: &'static str = "contagion.infection";
    type Saved = u32;

    fn save(&self, _: &World) -> Option<u32> {
        (self.0 > 0).then_some(self.0)
    }

    fn restore(
        saved: u32,
        animal: &mut EntityWorldMut,
        _: &AnimalLookup,
    ) -> Result<(), InvalidValue> {
        check_range("remaining_ticks", saved, ..=INFECTION_TICKS)?;
        animal.insert(Self(saved));
        Ok(())
    }
}

pub fn contagion_plugin(app: &mut App) {
    app.add_animal_initializer(init_infection)
        .save_component::<Infection>()
        .add_systems(Tick, (sink_infected.in_set(Step::Steer), transmit.in_set(Step::Settle)));
}

/// Infects one in 20 of the initial population. An edit leaves each infection unchanged.
fn init_infection(animal: &mut AnimalInit) {
    let is_initial = animal.reason == InitReason::Spawn && animal.kind == SpawnKind::Initial;
    let is_infected = is_initial && animal.id.is_multiple_of(20);
    animal.entity.insert_if_new(Infection(if is_infected { INFECTION_TICKS } else { 0 }));
}

fn sink_infected(animals: Query<(Entity, &Infection)>, mut steering: Steering) {
    for (animal, _) in animals.iter().filter(|(_, infection)| infection.0 > 0) {
        steering.push(animal, Vec3::NEG_Y * SINKING_ACCELERATION);
    }
}

fn transmit(mut animals: Query<(Entity, &SpeciesId, &mut Infection)>, neighbours: NeighbourQuery) {
    // All contacts are found before any is applied, so the query's order has no effect.
    let is_infected = |animal| animals.get(animal).is_ok_and(|(.., infection)| infection.0 > 0);
    let (mut searcher, mut contacts) = (neighbours.searcher(), Vec::new());
    for (animal, &species, infection) in &animals {
        if infection.0 == 0
            && searcher.count_within(animal, species, CONTACT_RADIUS, is_infected) > 0
        {
            contacts.push(animal);
        }
    }
    for (.., mut infection) in &mut animals {
        infection.0 = infection.0.saturating_sub(1);
    }
    for animal in contacts {
        if let Ok((.., mut infection)) = animals.get_mut(animal) {
            infection.0 = INFECTION_TICKS;
        }
    }
}

/// Prints and returns the count of infected animals and the state hash.
fn report(label: &str, session: &Session) -> (usize, u64) {
    let (sea, world) = (session.sea(), session.sea().world());
    let mut query = world.try_query::<&Infection>();
    let infections = query.iter_mut().flat_map(|query| query.iter(world));
    let (count, hash) = (infections.filter(|infection| infection.0 > 0).count(), sea.state_hash());
    println!("{label}: {count} infected at tick {}, hash {hash:016x}", sea.ticks());
    (count, hash)
}

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = presets::source("predation").ok_or("no such preset")?.parse()?;
    let plugins = ExtraPlugins::default().with(contagion_plugin);
    let sea = Sea::with_plugins(Machine::default(), &scenario, &plugins)?;
    let mut session = Session::new("contagion", sea, None);
    let (initial_count, _) = report("Start", &session);

    let directory = tempfile::tempdir()?;
    let path = directory.path().join("contagion.shoal");
    session.run(160);
    session.execute(&Action::Save(path.clone()))?;
    session.run(40);
    let expected = report("First run", &session);
    assert!(expected.0 > initial_count);

    session.execute(&Action::RewindTo(150))?;
    session.run(200 - session.sea().ticks());
    assert_eq!(report("After a rewind", &session), expected);

    session.execute(&Action::Open(path.clone()))?;
    session.run(40);
    assert_eq!(report("After a save", &session), expected);

    let mut plain_session = Session::new("plain", Sea::new(&scenario)?, None);
    let error = plain_session.execute(&Action::Open(path)).err().ok_or("the file opened")?;
    println!("Without the plugin: {error}");
    assert!(error.to_string().contains(Infection::TAG));
    Ok(())
}

#[test]
fn infections_survive_a_rewind_and_a_save() {
    main().unwrap();
}
