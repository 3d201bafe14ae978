//! Mechanisms as plugins: their saved state, and equal results under `Sea` and `SeaPlugin`.

#[path = "../../../examples/contagion.rs"]
mod contagion;

use bevy::prelude::*;
use contagion::contagion_plugin;
use shoal::scenario::{Scenario, presets};
use shoal::sim::{
    Clock, Command, ExtraPlugins, InvalidValue, Machine, MechanismAppExt, NeighbourQuery,
    RestoreError, SavedResource, Sea, SeaPlugin, SpeciesId, Step, Tick, Velocity, check_range,
    compute_state_hash, take_snapshot,
};

use crate::support::{animal_toml, create_simulation, parse_scenario};

fn load_preset(name: &str) -> Scenario {
    presets::source(name).unwrap().parse().unwrap().with_total(300).unwrap()
}

#[test]
fn sea_and_sea_plugin_have_equal_hashes_and_snapshots() {
    for name in presets::names() {
        let (scenario, mut app) = (load_preset(name), App::new());
        let mut sea = Sea::new(&scenario).unwrap();
        let world = app.add_plugins(SeaPlugin::new(scenario).unwrap()).world_mut();
        for seed in [7, 8] {
            assert_eq!(compute_state_hash(world), sea.state_hash(), "{name}");
            sea.apply(&Command::Reseed(seed)).unwrap();
            Command::Reseed(seed).apply(world).unwrap();
            sea.run(20);
            (0..20).for_each(|_| world.run_schedule(Tick));
        }
        assert_eq!(compute_state_hash(world), sea.state_hash(), "{name}");
        assert!(take_snapshot(world) == sea.snapshot(), "{name}");
    }
}

#[test]
fn plugin_order_does_not_change_the_hash() {
    let (scenario, plugins) = (load_preset("reef"), ExtraPlugins::default().with(contagion_plugin));
    let mut sea = Sea::with_plugins(Machine::default(), &scenario, &plugins).unwrap();
    assert_ne!(sea.state_hash(), Sea::new(&scenario).unwrap().state_hash());
    sea.run(30);
    let create_plugin = || SeaPlugin::new(scenario.clone()).unwrap();
    let mut apps = [App::new(), App::new()];
    apps[0].add_plugins((contagion_plugin, create_plugin()));
    apps[1].add_plugins((create_plugin(), contagion_plugin));
    for app in &mut apps {
        (0..30).for_each(|_| app.world_mut().run_schedule(Tick));
        assert_eq!(compute_state_hash(app.world()), sea.state_hash());
    }
}

#[derive(Resource, Default)]
struct TickSum(u64);

impl SavedResource for TickSum {
    const TAG: &'static str = "tick_sum";
    type Saved = u64;

    fn save(&self) -> Option<u64> {
        Some(self.0)
    }

    fn restore(&mut self, saved: Option<u64>) -> Result<(), InvalidValue> {
        self.0 = saved.unwrap_or(0);
        check_range("sum", self.0, ..100)
    }
}

fn tick_sum_plugin(app: &mut App) {
    let add_tick = |mut sum: ResMut<TickSum>, clock: Res<Clock>| sum.0 += clock.ticks();
    app.init_resource::<TickSum>()
        .save_resource::<TickSum>()
        .add_systems(Tick, add_tick.in_set(Step::Settle));
}

#[test]
fn saved_resource_is_restored_validated_and_needs_its_plugin() {
    let (machine, plugins) = (Machine::default(), ExtraPlugins::default().with(tick_sum_plugin));
    let scenario = parse_scenario("species.cod.count = 3");
    let resume_sum = |sea: &Sea| {
        let resumed = Sea::resume_with_plugins(machine, &sea.snapshot(), &plugins);
        resumed.map(|sea| sea.world().resource::<TickSum>().0).map_err(|error| error.to_string())
    };
    assert_eq!(resume_sum(&Sea::new(&scenario).unwrap()), Ok(0));
    let mut sea = Sea::with_plugins(machine, &scenario, &plugins).unwrap();
    sea.run(5);
    assert_eq!(resume_sum(&sea), Ok(10));
    let without_plugin = Sea::resume(machine, &sea.snapshot());
    assert!(matches!(without_plugin, Err(RestoreError::MissingPlugin(tag)) if tag == "tick_sum"));
    sea.run(15);
    let expected = "the state's section \"tick_sum\": `sum` = 190 is outside ..100";
    assert_eq!(resume_sum(&sea).unwrap_err(), expected);
}

#[test]
fn neighbour_query_crosses_periodic_boundaries_and_accepts_any_argument() {
    let animals = [1.0, 119.0, 60.0].map(|x| animal_toml("cod", [x, 20.0, 60.0], [2.0, 0.0, 0.0]));
    let mut sea =
        create_simulation(&format!("world.boundary = 'wrap'\n[species.cod]{}", animals.concat()));
    let count_neighbours = |In(radius): In<f32>,
                            animals: Query<(Entity, &SpeciesId), With<Velocity>>,
                            neighbours: NeighbourQuery| {
        let (mut searcher, mut count) = (neighbours.searcher(), 0);
        for (animal, &species) in &animals {
            assert_eq!(
                searcher.find_nearest(Entity::PLACEHOLDER, species, radius, |_, _| true),
                None
            );
            assert!(searcher.is_clear(Vec3::NAN, species, radius));
            count += searcher.count_within(animal, species, radius, |_| true);
        }
        count
    };
    let system = sea.world_mut().register_system(count_neighbours);
    assert_eq!(sea.world_mut().run_system_with(system, 3.0).unwrap(), 0, "before the first tick");
    sea.run(1);
    for (radius, expected) in [(1.0, 0), (3.0, 2), (f32::INFINITY, 6), (-50.0, 0), (f32::NAN, 0)] {
        assert_eq!(sea.world_mut().run_system_with(system, radius).unwrap(), expected, "{radius}");
    }
}
