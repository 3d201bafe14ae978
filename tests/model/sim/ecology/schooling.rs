//! The blind angle, the alignment range, the turning limit, noise and alarm.

use shoal::sim::{Sea, Vec3};

use super::{TICKS_PER_SECOND, assert_within, compute_moments, get_animal};
use crate::support::{
    TestRng, animal_toml, create_simulation, relationship_toml, stationary_animal_toml,
};

/// Compares one tick of a random crowd with a sum over all pairs.
#[test]
fn steering_counts_only_those_in_view_and_aligns_only_within_range() {
    for seed in 0..24 {
        let rng = &mut TestRng::new(seed);
        let (field_of_view, range) =
            (rng.choose(&[40.0f32, 180.0, 270.0, 360.0]), rng.choose(&[0.0, 1.5, 3.0]));
        // The smaller world needs the nearest image of each neighbour.
        let side = rng.choose(&[5.0, 12.0]);
        let animals = (0..60).map(|_| {
            let position = [(); 3].map(|()| rng.next_in_range(0.0, side));
            animal_toml("fish", position, [(); 3].map(|()| rng.next_in_range(-2.0, 2.0)))
        });
        let mut sea = create_simulation(&format!(
            "world = {{ size = [{side}, {side}, {side}], boundary = 'wrap' }}
            species.fish = {{ flocks = true, field_of_view = {field_of_view}, alignment_range = {range} }}{}",
            String::from_iter(animals)
        ));
        let before = sea.animals();
        sea.run(1);
        for (fish, actual) in before.iter().zip(sea.animals()) {
            let (mut offsets, mut velocities, mut acceleration) =
                (Vec::new(), Vec::new(), Vec3::ZERO);
            for other in before.iter().filter(|other| other.id != fish.id) {
                let offset = other.position - fish.position;
                let offset = offset - (offset / side).round() * side;
                let is_in_view =
                    fish.velocity.angle_between(offset).to_degrees() <= field_of_view / 2.0;
                offsets.extend((is_in_view && offset.length() < 3.0).then_some(offset));
                velocities.extend(
                    (is_in_view && offset.length() < range)
                        .then_some(other.velocity - fish.velocity),
                );
                acceleration -= offset * if offset.length() < 1.0 { 8.0 } else { 0.0 };
            }
            for (terms, weight) in [(offsets, 0.5), (velocities, 1.5)] {
                acceleration += terms.iter().sum::<Vec3>() * weight / terms.len().max(1) as f32;
            }
            let expected = (fish.velocity + acceleration / 30.0).clamp_length(1.5, 3.0);
            assert!(
                actual.velocity.abs_diff_eq(expected, 1e-4),
                "seed {seed}: {} against {expected}",
                actual.velocity
            );
        }
    }
}

/// The angle in degrees by which each animal turns in the next `ticks`.
fn measure_turns(sea: &mut Sea, ticks: u64) -> Vec<f32> {
    let before = sea.animals();
    sea.run(ticks);
    let pairs = before
        .iter()
        .zip(sea.animals())
        .map(|(before, after)| (before.velocity.as_dvec3(), after.velocity.as_dvec3()));
    pairs.map(|(before, after)| before.angle_between(after).to_degrees() as f32).collect()
}

#[test]
fn turn_rate_limits_every_turn() {
    for height in [0.05, 10.0] {
        let mut sea = create_simulation(&format!(
            "world = {{ size = [10, {height}, 10], boundary = 'wrap' }}
            species.fish = {{ count = 200, flocks = true, separation = 500, noise = 90, turn_rate = 60 }}"
        ));
        let turns = Vec::from_iter((0..30).flat_map(|_| measure_turns(&mut sea, 1)));
        assert_within(turns.into_iter().fold(0.0, f32::max), 2.0, 0.01);
    }
}

#[test]
fn noise_turns_by_the_square_root_of_time() {
    for height in [0.05, 40.0] {
        for (ticks, expected) in [(TICKS_PER_SECOND, 10.0), (4 * TICKS_PER_SECOND, 20.0)] {
            let mut sea = create_simulation(&format!(
                "world = {{ size = [120, {height}, 120], boundary = 'wrap' }}
                species.fish = {{ count = 3000, space = 0, noise = 10 }}"
            ));
            let (mean, deviation) = compute_moments(measure_turns(&mut sea, ticks));
            assert_within(mean.hypot(deviation), expected, 0.04 * expected);
            assert!(sea.animals().iter().all(|fish| (fish.velocity.length() - 2.25).abs() < 1e-3));
        }
    }
}

/// A shark at x = 8, and a line of fish a metre apart from x = 10 that drift along z.
fn create_line(keys: &str, heading: [f32; 3]) -> Sea {
    let fish = (0..12).map(|index| animal_toml("fish", [10.0 + index as f32, 20.0, 60.0], heading));
    create_simulation(&format!(
        "species.fish = {{ speed = 0.01, sight = 2.5, space = 0, {keys} }}\nspecies.shark.speed = 0{}{}{}",
        relationship_toml("predation", "shark", "fish", "time = 1000"),
        String::from_iter(fish),
        stationary_animal_toml("shark", 8.0),
    ))
}

#[test]
fn alarm_travels_as_a_wave_and_fades() {
    let mut sea = create_line("alarm_range = 1.2", [0.0, 0.0, 0.01]);
    let mut bolt_ticks = [None; 12];
    for tick in 0..40 {
        sea.run(1);
        for (id, bolt_tick) in (0..).zip(&mut bolt_ticks) {
            *bolt_tick = bolt_tick.or((get_animal(&sea, id).velocity.x > 0.0).then_some(tick));
        }
    }
    // Each relay takes 3 ticks, and 0.85^8 is below the least level of 0.3.
    let expected: [_; 12] = std::array::from_fn(|index| (index < 8).then_some(3 * index));
    assert_eq!(bolt_ticks, expected);
}

#[test]
fn predator_in_the_blind_angle_causes_no_flight_or_alarm() {
    let mut sea = create_line("alarm_range = 1.2, field_of_view = 300", [0.01, 0.0, 0.0]);
    sea.run(TICKS_PER_SECOND);
    assert!(sea.animals()[..12].iter().all(|fish| fish.velocity == Vec3::new(0.01, 0.0, 0.0)));
}
