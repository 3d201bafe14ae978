//! Adds a mechanism from outside: a baited trap draws sardines in, and takes those that linger.
//!
//! `cargo run --release --example own_mechanism`

use std::error::Error;

use bevy::prelude::*;
use shoal::scenario::presets;
use shoal::sim::{Cause, Census, DT, Dying, Position, SeaPlugin, SpeciesId, Steering, Step, Tick};

#[derive(Resource)]
struct Trap {
    place: Vec3,
    /// The number of the species that the bait attracts.
    quarry: usize,
}

/// The seconds that an animal has spent in the trap.
#[derive(Component, Default)]
struct Lingering(f32);

fn trap_plugin(app: &mut App) {
    // Every animal has a `Position`, so every animal gets this too, whenever it is born.
    app.register_required_components::<Position, Lingering>()
        .add_systems(Tick, (lure.in_set(Step::Steer), catch.in_set(Step::Settle)));
}

fn lure(animals: Query<(Entity, &SpeciesId, &Position)>, trap: Res<Trap>, mut steering: Steering) {
    for (animal, species, position) in &animals {
        let way = trap.place - **position;
        if species.index() == trap.quarry && way.length() < 20.0 {
            steering.push(animal, 2.0 * way.normalize_or_zero());
        }
    }
}

fn catch(
    mut animals: Query<(Entity, &Position, &mut Lingering)>,
    trap: Res<Trap>,
    mut dying: ResMut<Dying>,
) {
    for (animal, position, mut lingering) in &mut animals {
        if position.distance(trap.place) < 2.0 {
            lingering.0 += DT;
        }
        if lingering.0 > 3.0 {
            dying.add(animal, Cause::Removed);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = presets::source("predation").ok_or("no such preset")?.parse()?;
    let quarry = scenario.number_of("sardine")?;
    let mut app = App::new();
    app.insert_resource(Trap { place: Vec3::new(30.0, 14.0, 30.0), quarry })
        .add_plugins((trap_plugin, SeaPlugin::new(scenario)?));

    // With Bevy's `MinimalPlugins` or `DefaultPlugins`, `app.run()` would tick in real time.
    (0..900).for_each(|_| app.world_mut().run_schedule(Tick));
    let sardines = app.world().resource::<Census>().species[quarry];
    let [trapped, eaten] = [Cause::Removed, Cause::Predation].map(|cause| sardines.died(cause));
    println!("In 30 s, the trap took {trapped} sardines and the sharks {eaten}");
    Ok(())
}
