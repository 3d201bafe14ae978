//! Swimmers avoid the seabed with few contacts, and without oscillating or stalling.

use shoal::sim::{Sea, Vec3};

use crate::support::{
    BOUNDARIES, animal_toml, compute_ground_height, create_simulation, find_animal, parse_scenario,
};

/// Fractions of the animal-ticks within 3 m of the ground, except for `stuck`.
#[derive(Debug)]
struct MotionStats {
    contacts: f64,
    /// Two sign changes of vertical velocity in three ticks.
    jitters: f64,
    /// Turning by more than 30 degrees in one tick.
    sharp_turns: f64,
    /// The fraction of 5 s windows in which an animal stays within 1 m of its start.
    stuck: f64,
}

fn measure_motion(mut sea: Sea) -> MotionStats {
    const WINDOW_TICKS: usize = 150;
    // Warm-up: some animals start on the ground or in very shallow water.
    sea.run(90);
    let trajectory: Vec<_> = (0..6 * WINDOW_TICKS)
        .map(|_| {
            sea.run(1);
            sea.animals()
        })
        .collect();
    let [
        mut near_ground_count,
        mut contacts,
        mut jitters,
        mut sharp_turns,
        mut window_count,
        mut stuck,
    ] = [0_u32; 6];
    for id in 0..trajectory[0].len() {
        for frames in trajectory.windows(3) {
            let [a, b, c] = [0, 1, 2].map(|frame| frames[frame][id].velocity);
            let position = frames[2][id].position;
            let height = position.y - compute_ground_height(&sea, position);
            if height < 3.0 {
                near_ground_count += 1;
                contacts += u32::from(height < 0.06);
                jitters += u32::from(a.y * b.y < -1e-6 && b.y * c.y < -1e-6);
                sharp_turns += u32::from(b.angle_between(c) > 30_f32.to_radians());
            }
        }
        for window in trajectory.chunks(WINDOW_TICKS) {
            let start = window[0][id].position;
            window_count += 1;
            stuck += u32::from(window.iter().all(|frame| frame[id].position.distance(start) < 1.0));
        }
    }
    assert!(
        near_ground_count > 10_000,
        "too few came near the ground to judge: {near_ground_count}"
    );
    let fraction = |count: u32| f64::from(count) / f64::from(near_ground_count);
    let stuck = f64::from(stuck) / f64::from(window_count);
    MotionStats {
        contacts: fraction(contacts),
        jitters: fraction(jitters),
        sharp_turns: fraction(sharp_turns),
        stuck,
    }
}

fn assert_smooth_motion(world_toml: &str, max_fraction: f64) {
    let mut scenario = parse_scenario(&format!(
        "{world_toml}
        [species]
        sardine = {{ count = 200, flocks = true }}
        turtle = {{ count = 50, speed = 0.6 }}
        shark = {{ count = 50, speed = 2.5, sight = 12 }}"
    ));
    for (seed, boundary) in (1..).zip(BOUNDARIES) {
        (scenario.seed, scenario.world.boundary) = (seed, boundary);
        let stats = measure_motion(Sea::new(&scenario).unwrap());
        let fractions = [stats.contacts, stats.jitters, stats.sharp_turns, stats.stuck];
        assert!(
            fractions.iter().all(|&fraction| fraction < max_fraction),
            "{boundary:?}: {stats:?}"
        );
    }
}

#[test]
fn motion_is_smooth_over_default_seabed() {
    assert_smooth_motion("world.size = [120, 20, 120]\n[terrain]", 0.002);
}

#[test]
fn motion_is_smooth_along_shores() {
    assert_smooth_motion(
        "world.size = [120, 16, 120]\nterrain = { relief = 26, corners = [0.1, 0.3, 0.5, 0.9] }",
        0.003,
    );
}

#[test]
fn motion_is_smooth_over_rough_terrain() {
    assert_smooth_motion(
        "world.size = [120, 30, 120]\nterrain = { relief = 30, roughness = 0.6, amplitude = 0.5 }",
        0.003,
    );
}

/// The minimum clearance and final position of one fish over a plane that rises by `rise` in 100 m.
fn measure_clearance(rise: f32, position: [f32; 3], velocity: [f32; 3]) -> (f32, Vec3) {
    let mut sea = create_simulation(&format!(
        "world = {{ size = [100, 100, 100], boundary = 'bounce' }}
        terrain = {{ amplitude = 0, corners = [0, 1, 0, 1], relief = {rise} }}
        [species.fish]{}",
        animal_toml("fish", position, velocity)
    ));
    let (mut min_clearance, mut position) = (f32::MAX, Vec3::from(position));
    for _ in 0..450 {
        sea.run(1);
        position = find_animal(&sea, 0).unwrap().position;
        min_clearance = min_clearance
            .min(position.y - compute_ground_height(&sea, position))
            .min(100.0 - position.y);
    }
    (min_clearance, position)
}

#[test]
fn swimmer_clears_slope() {
    for rise in [10.0, 50.0, 100.0] {
        let start = [10.0, rise / 10.0 + 3.0, 50.0];
        let (min_clearance, end) = measure_clearance(rise, start, [3.0, 0.0, 0.0]);
        assert!(
            min_clearance > 0.2 && end.y > start[1] + 1.0,
            "{min_clearance} m over a rise of {rise}, to {end}"
        );
    }
}

#[test]
fn swimmer_avoids_seabed_and_surface() {
    for sideways in [0.0, 0.001, 0.1, 1.0, 2.0] {
        for (y, vy) in [(10.0, -3.0), (90.0, 3.0), (5.0, -1.5), (95.0, 1.5)] {
            let velocity = [0.0, vy, sideways];
            let (min_clearance, end) = measure_clearance(0.0, [50.0, y, 50.0], velocity);
            assert!(min_clearance > 0.2, "{min_clearance} m clear from {velocity:?}, to {end}");
        }
    }
}
