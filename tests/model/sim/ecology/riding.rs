//! Riders attach to a host, move with it, and detach when it dies.

use shoal::sim::{Command, Sea, Vec3};

use super::{SLOW_STEP_TICKS, TICKS_PER_SECOND, get_animal};
use crate::support::{
    animal_toml, assert_in_water, assert_near, create_simulation, relationship_toml,
};

/// A whale that swims along x at 1.5 m/s, and barnacles a little ahead of it and to one side.
fn create_whale_with_riders(barnacle: &str, relationship: &str, barnacles: u8) -> Sea {
    let barnacle_toml =
        |index| animal_toml("barnacle", [22.0, 20.0, 61.0 + f32::from(index)], [0.0; 3]);
    create_simulation(&format!(
        "species.whale = {{ speed = 1, sight = 6 }}
        species.barnacle = {{ habitat = 'rider', sight = 20, {barnacle} }}{}{}{}",
        relationship_toml("commensalism", "barnacle", "whale", relationship),
        animal_toml("whale", [20.0, 20.0, 60.0], [1.5, 0.0, 0.0]),
        (0..barnacles).map(barnacle_toml).collect::<String>()
    ))
}

#[test]
fn riders_attach_to_a_host_at_distinct_offsets() {
    let mut sea = create_whale_with_riders("speed = 2", "range = 1", 3);
    sea.run(1);
    assert_eq!(get_animal(&sea, 1).partner, None);
    sea.run(10 * TICKS_PER_SECOND);
    let offsets =
        |sea: &Sea| [1, 2, 3].map(|id| get_animal(sea, id).position - get_animal(sea, 0).position);
    let before = offsets(&sea);
    assert!(before[0] != before[1] && before[1] != before[2] && before[0] != before[2]);
    // Far enough for the whale to turn at the wall.
    for _ in 0..80 {
        sea.run(TICKS_PER_SECOND);
        for ((id, current), previous) in (1..).zip(offsets(&sea)).zip(before) {
            let rider = get_animal(&sea, id);
            assert_eq!((rider.partner, rider.velocity), (Some(0), get_animal(&sea, 0).velocity));
            assert!(current.length() < 0.2);
            assert_near(current, previous.into());
        }
    }
}

#[test]
fn riders_do_not_affect_host_motion() {
    let [with_riders, without_riders] = [3, 0].map(|barnacles| {
        let mut sea = create_whale_with_riders("speed = 2", "", barnacles);
        sea.run(10 * TICKS_PER_SECOND);
        get_animal(&sea, 0).position
    });
    assert_eq!(with_riders, without_riders);
}

#[test]
fn rider_reattaches_after_host_death() {
    for speed in [0.0, 0.3] {
        let mut sea = create_whale_with_riders(&format!("speed = {speed}"), "", 1);
        sea.run(TICKS_PER_SECOND + 1);
        assert_eq!(get_animal(&sea, 1).partner, Some(0));
        sea.apply(&Command::SetCount { species: "whale".to_owned(), count: 0 }).unwrap();
        for _ in 0..2 * SLOW_STEP_TICKS {
            sea.run(1);
            assert_eq!(get_animal(&sea, 1).partner, None);
            assert!(get_animal(&sea, 1).velocity.length() <= 2.0002 * speed);
        }
        let at = (get_animal(&sea, 1).position + Vec3::Z).into();
        let species = "whale".to_owned();
        sea.apply(&Command::Spawn { species, count: 1, at, radius: 0.0, heading: None }).unwrap();
        sea.run(SLOW_STEP_TICKS);
        assert_eq!(get_animal(&sea, 1).partner, Some(2));
    }
}

#[test]
fn riders_breed_only_on_a_host() {
    for (range, born) in [(6, 1), (0, 0)] {
        let mut sea =
            create_whale_with_riders("speed = 0, mate_time = 1", &format!("range = {range}"), 2);
        sea.run(TICKS_PER_SECOND + SLOW_STEP_TICKS);
        assert_eq!(sea.census().species[1].born, born);
    }
}

#[test]
fn riders_stay_in_water_near_the_ground_and_periodic_boundaries() {
    for boundary in ["turn", "bounce", "wrap"] {
        let mut sea = create_simulation(
            &(format!(
                "world = {{ size = [30, 8, 30], boundary = '{boundary}' }}
            terrain = {{ levels = 5, relief = 12, corners = [0.1, 0.3, 0.4, 1.0] }}
            species.crab = {{ count = 10, habitat = 'crawler' }}
            species.barnacle = {{ count = 60, habitat = 'rider', start_near = 'crab' }}"
            ) + &relationship_toml("parasitism", "barnacle", "crab", "")),
        );
        for _ in 0..20 * TICKS_PER_SECOND {
            sea.run(1);
            assert_in_water(&sea);
        }
        assert_eq!(sea.animals().iter().filter(|animal| animal.partner.is_some()).count(), 60);
    }
}
