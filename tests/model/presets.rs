//! Each relationship preset shows its effect on several seeds.

use shoal::scenario::{Scenario, presets};
use shoal::session::descriptions::describe_food_shortage;
use shoal::sim::{Cause, Sea};

fn run_preset(seconds: u64, name: &str) -> impl Iterator<Item = Sea> {
    let preset = presets::source(name).unwrap().parse().unwrap();
    (1..=4).map(move |seed| {
        let mut sea = Sea::new(&Scenario { seed, ..preset.clone() }).unwrap();
        sea.run(30 * seconds);
        sea
    })
}

/// The fraction of species 0 within `range` of an animal of species 1.
fn compute_fraction_near_host(sea: &Sea, range: f32) -> f32 {
    let animals = sea.animals();
    let positions_of = |species| {
        animals.iter().filter(move |animal| animal.species == species).map(|animal| animal.position)
    };
    let near_host =
        positions_of(0).filter(|&guest| positions_of(1).any(|host| host.distance(guest) < range));
    near_host.count() as f32 / positions_of(0).count() as f32
}

#[test]
fn sharks_eat_sardines() {
    for sea in run_preset(30, "predation") {
        let eaten = sea.census().species[0].died(Cause::Predation);
        assert!(eaten >= 20, "{eaten}");
    }
}

#[test]
fn clownfish_stay_near_anemones() {
    for sea in run_preset(30, "mutualism") {
        assert!(
            compute_fraction_near_host(&sea, 2.5) > 0.8,
            "{}",
            compute_fraction_near_host(&sea, 2.5)
        );
    }
}

#[test]
fn barnacles_ride_whales_without_harm() {
    for sea in run_preset(30, "commensalism") {
        assert!(
            compute_fraction_near_host(&sea, 0.3) > 0.7,
            "{}",
            compute_fraction_near_host(&sea, 0.3)
        );
        assert_eq!(sea.census().species[1].alive(), 3);
        assert!(sea.animals().iter().all(|animal| animal.timers() == [0.0; 3]));
    }
}

#[test]
fn barnacles_infest_and_kill_turtles() {
    for mut sea in run_preset(20, "parasitism") {
        let infested_count = sea.animals().iter().filter(|animal| animal.timers()[1] > 0.5).count();
        sea.run(300);
        let death_count = sea.census().species[1].died(Cause::Parasitism);
        assert!(
            infested_count >= 3 && death_count >= 1,
            "{infested_count} are sick and {death_count} dead"
        );
    }
}

#[test]
fn parasites_reduce_turtle_population() {
    for mut infested in run_preset(0, "parasitism") {
        let mut scenario = Scenario::clone(infested.scenario());
        let initial = scenario.species["turtle"].count;
        scenario.species["barnacle"].count = 0;
        let mut healthy = Sea::new(&scenario).unwrap();
        let [infested, healthy] = [&mut infested, &mut healthy].map(|sea| {
            sea.run(40 * 30);
            let counts = (0..8).map(|_| {
                sea.run(10 * 30);
                sea.census().species[1].alive()
            });
            counts.sum::<u64>() / 8
        });
        let is_harmed = initial / 3 < infested && 5 * infested < 4 * initial.min(healthy);
        assert!(is_harmed, "{infested} against {healthy}");
    }
}

#[test]
fn total_above_carrying_capacity_warns() {
    for name in ["reef", "open-ocean", "kelp-forest"] {
        let preset = presets::source(name).unwrap().parse().unwrap();
        assert_eq!(describe_food_shortage(&Sea::new(&preset).unwrap()), None, "{name}");
        let crowded = Sea::new(&preset.with_total(50_000).unwrap()).unwrap();
        assert!(
            describe_food_shortage(&crowded).unwrap().contains("will not carry 50000"),
            "{name}"
        );
    }
}
