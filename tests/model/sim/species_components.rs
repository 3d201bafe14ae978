//! The species' components are the source of truth for their keys and relationships.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use shoal::scenario::{Edit, Kind, Relationship};
use shoal::sim::{
    Cause, Command, Machine, Relationships, Sea, SpeciesChangeError, SpeciesParams, Step,
};

use crate::support::{assert_energy_conserved, create_simulation};

const SCENARIO: &str = "
    world.size = [10, 10, 10]
    species.cod = { count = 30, flocks = true }
    species.eel = { count = 5 }";

fn find_component<'a, C: Component<Mutability = Mutable>>(
    sea: &'a mut Sea,
    name: &str,
) -> Mut<'a, C> {
    let world = sea.world_mut();
    let mut species = world.query::<(Entity, &Name)>();
    let (entity, _) = species.iter(world).find(|(_, other)| other.as_str() == name).unwrap();
    world.get_mut(entity).unwrap()
}

fn create_edit(settings: &str) -> Command {
    Command::Edit(Edit::Set(settings.split(' ').map(|setting| setting.parse().unwrap()).collect()))
}

#[test]
fn changed_params_take_effect_in_the_next_tick_as_an_edit_does() {
    let [mut sea, mut edited] = [SCENARIO; 2].map(create_simulation);
    sea.run(10);
    edited.run(10);
    let mut params = find_component::<SpeciesParams>(&mut sea, "cod");
    (params.speed, params.metabolism) = (4.0, Some(0.01));
    edited.apply(&create_edit("species.cod.speed=4 species.cod.metabolism=0.01")).unwrap();
    sea.run(1);
    edited.run(1);
    for cod in sea.animals().iter().filter(|animal| animal.species == 0) {
        assert!(cod.velocity.length() > 3.99 && cod.fullness.is_some(), "animal {}", cod.id);
    }
    assert_eq!(sea.state_hash(), edited.state_hash());
    assert_energy_conserved(&sea);
}

#[test]
fn changed_relationships_take_effect_in_the_next_tick() {
    let mut sea = create_simulation(SCENARIO);
    sea.run(10);
    let predation =
        Relationship { time: Some(0.01), ..Relationship::new(Kind::Predation, "eel", "cod") };
    find_component::<Relationships>(&mut sea, "eel").push(predation.clone());
    sea.run(1);
    let kill_count = sea.census().species[0].died(Cause::Predation);
    assert!(kill_count > 0);
    assert_eq!(sea.scenario().relationships, [predation]);
    find_component::<Relationships>(&mut sea, "eel").clear();
    sea.run(60);
    assert_eq!(sea.census().species[0].died(Cause::Predation), kill_count);
}

#[test]
fn invalid_change_is_reverted_and_reported() {
    let [mut sea, mut unchanged] = [SCENARIO; 2].map(create_simulation);
    find_component::<SpeciesParams>(&mut sea, "cod").sight = f32::NAN;
    sea.run(2);
    unchanged.run(2);
    assert_eq!(sea.state_hash(), unchanged.state_hash());
    assert_eq!(find_component::<SpeciesParams>(&mut sea, "cod").sight, 3.0);
    let error = sea.world().resource::<SpeciesChangeError>().0.as_ref().unwrap().to_string();
    assert!(error.contains("species.cod.sight"), "{error}");
}

#[test]
fn change_by_a_system_is_in_the_snapshot_of_that_tick() {
    let mut sea = create_simulation(SCENARIO);
    let set_speed = |mut species: Query<&mut SpeciesParams>| {
        species.iter_mut().for_each(|mut params| params.speed = 5.0);
    };
    sea.add_systems(set_speed.in_set(Step::Settle));
    sea.run(1);
    let resumed = Sea::resume(Machine::default(), &sea.snapshot()).unwrap();
    assert_eq!(resumed.scenario().species["eel"].speed, 5.0);
}

#[test]
fn command_updates_the_components_and_keeps_a_pending_change() {
    let mut sea = create_simulation(SCENARIO);
    find_component::<SpeciesParams>(&mut sea, "eel").flee = 1.0;
    sea.apply(&create_edit("species.eel.speed=2")).unwrap();
    let params = find_component::<SpeciesParams>(&mut sea, "eel");
    assert_eq!((params.flee, params.speed), (1.0, 2.0));
}
