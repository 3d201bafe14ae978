//! The library API, as used by another crate.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use shoal::scenario::{Edit, presets};
use shoal::sim::{
    AnimalId, Cause, Clock, Command, Dying, Position, Sea, SeaPlugin, Steering, Step, Tick,
};

use crate::support::{
    animal_toml, assert_census_matches, assert_near, create_simulation, find_animal, parse_scenario,
};

#[test]
fn real_time_app_matches_sea() {
    let reef = presets::source("reef").unwrap().parse().unwrap();
    let (mut sea, mut app) = (Sea::new(&reef).unwrap(), App::new());
    app.add_plugins((TimePlugin, SeaPlugin::new(reef).unwrap()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(101)));
    // The first update only starts the clock.
    (0..=20).for_each(|_| app.update());
    let world = app.world_mut();
    assert_eq!(world.resource::<Clock>().ticks(), 60);
    sea.run(60);
    let mut actual: Vec<_> = world
        .query::<(&AnimalId, &Position)>()
        .iter(world)
        .map(|(id, position)| (**id, **position))
        .collect();
    actual.sort_by_key(|&(id, _)| id);
    assert!(actual.into_iter().eq(sea.animals().iter().map(|animal| (animal.id, animal.position))));
}

#[test]
fn custom_system_steers_and_kills() {
    let fish = |x| animal_toml("fish", [x, 20.0, 60.0], [2.0, 0.0, 0.0]);
    let mut sea = create_simulation(&format!("[species.fish]{}{}", fish(30.0), fish(90.0)));
    let push_upward = |animals: Query<Entity, With<Position>>, mut steering: Steering| {
        for animal in &animals {
            steering.push(animal, 30.0 * Vec3::Y);
            steering.push(animal, Vec3::NAN);
        }
    };
    let remove_animals = |animals: Query<(Entity, &Position)>, mut dying: ResMut<Dying>| {
        let selected = animals.iter().filter(|(_, position)| position.x > 90.0);
        selected.for_each(|(animal, _)| dying.add(animal, Cause::Removed));
    };
    sea.add_systems((push_upward.in_set(Step::Steer), remove_animals.in_set(Step::Settle)));
    sea.run(1);
    assert_near(find_animal(&sea, 0).unwrap().velocity, [2.0, 1.0, 0.0]);
    assert_eq!(sea.census().species[0].died(Cause::Removed), 1);
    assert_census_matches(&sea);
}

#[test]
fn flat_world_ignores_vertical_steering() {
    let fish = animal_toml("fish", [30.0, 0.005, 60.0], [2.0, 0.0, 0.0]);
    let mut sea =
        create_simulation(&format!("world.size = [120, 0.01, 120]\n[species.fish]{fish}"));
    let push_upward = |animal: Single<Entity, With<Position>>, mut steering: Steering| {
        steering.push(*animal, Vec3::new(0.0, 3.0, 30.0));
    };
    sea.add_systems(push_upward.in_set(Step::Steer));
    sea.run(1);
    assert_near(find_animal(&sea, 0).unwrap().velocity, [2.0, 0.0, 1.0]);
}

#[test]
fn movement_bypasses_change_detection() {
    let mut app = App::new();
    let world = app.add_plugins(SeaPlugin::new(parse_scenario("species.fish.count = 5")).unwrap());
    let world = world.world_mut();
    let changed = world.register_system(|query: Query<(), Changed<Position>>| query.iter().count());
    assert_eq!(world.run_system(changed).unwrap(), 5);
    world.run_schedule(Tick);
    assert_eq!(world.run_system(changed).unwrap(), 0);
}

#[test]
fn edit_preserves_external_components() {
    #[derive(Component, Default)]
    struct Tag;
    let mut app = App::new();
    app.register_required_components::<Position, Tag>();
    let plugin = SeaPlugin::new(parse_scenario("species.fish = { count = 5, lifespan = 900 }"));
    let world = app.add_plugins(plugin.unwrap()).world_mut();
    let edit = Edit::Set(vec!["species.fish.speed=2".parse().unwrap()]);
    Command::Edit(edit).apply(world).unwrap();
    world.run_schedule(Tick);
    assert_eq!(world.query::<&Tag>().iter(world).count(), 5);
}

#[test]
fn plugin_rejects_all_land_scenario() {
    let all_land =
        parse_scenario("species.fish.count = 1\nterrain = { amplitude = 0, relief = 100 }");
    assert!(SeaPlugin::new(all_land).is_err_and(|error| error.cause.contains("no water")));
}
