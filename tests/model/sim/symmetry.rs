//! Null models: boundaries and terrain bias neither headings, depths nor speed, in any orientation.
//!
//! With 2,000 animals the standard error of a fraction is at most 0.011 per sample.

use shoal::scenario::{Boundary, PlacedAnimal, Scenario};
use shoal::sim::{AnimalState, Sea, Vec3};

use crate::support::{
    BOUNDARIES, TestRng, animal_toml, compute_ground_height, create_simulation, parse_scenario,
};

const ANIMAL_COUNT: usize = 2000;
/// With no `space`, these animals ignore each other.
const WORLD: &str = "world.size = [50, 20, 40]\nspecies.fish = { space = 0 }\n";
const HILLS: &str = "terrain = { levels = 6, relief = 14 }";
const ROUGH_COAST: &str =
    "terrain = { levels = 6, roughness = 0.65, relief = 26, corners = [0.9, 0.2, 0.6, 0] }";

fn draw_point(rng: &mut TestRng, size: Vec3) -> Vec3 {
    Vec3::from_array(size.to_array().map(|side| rng.next_in_range(0.0, side)))
}

/// Whether a point is in the water of the species' `depth`, and clear of the steering margins.
fn is_outside_margins(sea: &Sea, point: Vec3) -> bool {
    let size = Vec3::from(sea.scenario().world.size);
    let [min_depth, max_depth] = sea.scenario().species[0].depth.unwrap_or([0.0, size.y]);
    let wall_distances = point.min(size - point);
    wall_distances.x.min(wall_distances.z) > 4.0
        && point.y > compute_ground_height(sea, point) + 1.0
        && (min_depth + 1.0..max_depth - 1.0).contains(&(size.y - point.y))
}

/// A sea whose animals are uniform over the water outside the margins, and over all headings.
fn create_isotropic_sea(mut scenario: Scenario) -> Sea {
    let (empty_sea, mut rng) = (Sea::new(&scenario).unwrap(), TestRng::new(1));
    let size = Vec3::from(scenario.world.size);
    while scenario.animals.len() < ANIMAL_COUNT {
        let position = draw_point(&mut rng, size);
        let direction = draw_point(&mut rng, Vec3::splat(2.0)) - 1.0;
        if is_outside_margins(&empty_sea, position) && (0.01..1.0).contains(&direction.length()) {
            scenario.animals.push(PlacedAnimal {
                species: "fish".to_owned(),
                position: position.into(),
                velocity: Some((direction.normalize() * 2.25).into()),
                age: None,
                energy: None,
            });
        }
    }
    Sea::new(&scenario).unwrap()
}

/// The animals every 5 s from 60 to 100 s, by when each has met a dozen boundaries.
fn sample_animals(sea: &mut Sea) -> Vec<AnimalState> {
    sea.run(55 * 30);
    let samples = (0..9).flat_map(|_| {
        sea.run(5 * 30);
        sea.animals()
    });
    samples.collect()
}

fn compute_mean<T>(items: &[T], value: impl Fn(&T) -> f32) -> f32 {
    (items.iter().map(|item| f64::from(value(item))).sum::<f64>() / items.len() as f64) as f32
}

fn compute_fraction<T>(items: &[T], predicate: impl Fn(&T) -> bool) -> f32 {
    compute_mean(items, |item| f32::from(predicate(item)))
}

#[track_caller]
fn assert_within(actual: f32, expected: f32, tolerance: f32, label: &str) {
    assert!((actual - expected).abs() <= tolerance, "{label}: {actual}, expected {expected}");
}

/// A third of uniform azimuths are within 15° of a diagonal, and a third within 15° of an axis.
#[track_caller]
fn assert_even_azimuths_and_speed(animals: &[AnimalState], label: &str) {
    let azimuth = |animal: &AnimalState| animal.velocity.z.atan2(animal.velocity.x).to_degrees();
    for offset in [30.0, 75.0] {
        let fraction =
            compute_fraction(animals, |animal| (azimuth(animal) - offset).rem_euclid(90.0) < 30.0);
        assert_within(fraction, 1.0 / 3.0, 0.035, &format!("azimuths from {offset}°, {label}"));
    }
    let speed = compute_mean(animals, |animal| animal.velocity.length());
    assert_within(speed, 2.25, 0.001, &format!("speed, {label}"));
}

/// Outside the margins, each slab of the world holds animals in proportion to its water.
fn assert_even_distribution(keys: &str) {
    for boundary in BOUNDARIES {
        let mut scenario = parse_scenario(keys);
        scenario.world.boundary = boundary;
        let (size, label) = (Vec3::from(scenario.world.size), format!("{boundary:?}"));
        let mut sea = create_isotropic_sea(scenario);
        let animals = sample_animals(&mut sea);
        assert_even_azimuths_and_speed(&animals, &label);
        // The sine of a uniform heading's pitch is uniform from -1 to 1.
        let steep_fraction =
            compute_fraction(&animals, |animal| animal.velocity.y.abs() > 2.25 / 2.0);
        assert_within(steep_fraction, 0.5, 0.035, &format!("pitch, {label}"));

        let is_outside_margins = |point: &Vec3| is_outside_margins(&sea, *point);
        let mut rng = TestRng::new(2);
        let water = (0..100_000).map(|_| draw_point(&mut rng, size));
        let water: Vec<Vec3> = water.filter(is_outside_margins).collect();
        let positions = animals.iter().map(|animal| animal.position);
        let positions: Vec<Vec3> = positions.filter(is_outside_margins).collect();
        for (axis, fifths) in (0..3).flat_map(|axis| (1..5).map(move |fifths| (axis, fifths))) {
            let is_below = |point: &Vec3| point[axis] < size[axis] * fifths as f32 / 5.0;
            let [actual, expected] =
                [&positions, &water].map(|points| compute_fraction(points, is_below));
            assert_within(actual, expected, 0.03, &format!("{fifths}/5 of axis {axis}, {label}"));
        }
    }
}

#[test]
fn open_water_keeps_an_even_distribution() {
    assert_even_distribution(WORLD);
}

#[test]
fn hills_keep_an_even_distribution() {
    assert_even_distribution(&format!("{WORLD}{HILLS}"));
}

#[test]
fn a_rough_coast_keeps_an_even_distribution() {
    assert_even_distribution(&format!("{WORLD}{ROUGH_COAST}"));
}

#[test]
fn a_depth_range_keeps_an_even_distribution() {
    let world = WORLD.replace("space = 0", "space = 0, depth = [5, 15]");
    assert_even_distribution(&world);
    assert_even_distribution(&format!("{world}{ROUGH_COAST}"));
}

#[test]
fn a_flat_world_keeps_even_headings_and_speed() {
    for boundary in BOUNDARIES {
        let mut scenario = parse_scenario(&WORLD.replace("20", "0.05"));
        (scenario.world.boundary, scenario.species[0].count) = (boundary, ANIMAL_COUNT as u64);
        let animals = sample_animals(&mut Sea::new(&scenario).unwrap());
        assert_even_azimuths_and_speed(&animals, &format!("{boundary:?}"));
    }
}

#[test]
fn crawlers_keep_even_headings_and_cover_the_ground_evenly() {
    for boundary in BOUNDARIES {
        // The ground is 4 to 16 m deep from x = 5 to 20. Shallower ground must not be entered.
        let mut scenario = parse_scenario(
            "world.size = [50, 20, 40]
            terrain = { amplitude = 0, corners = [0, 1, 0, 1], relief = 40 }
            species.crab = { count = 2000, space = 0, habitat = 'crawler', depth = [4, 16] }",
        );
        scenario.world.boundary = boundary;
        let crabs = sample_animals(&mut Sea::new(&scenario).unwrap());
        let label = format!("{boundary:?}");
        assert_even_azimuths_and_speed(&crabs, &label);
        assert!(crabs.iter().all(|crab| (4.9..20.0).contains(&crab.position.x)), "{label}");
        for (x, expected) in [(8.0, 0.2), (12.5, 0.5), (17.0, 0.8)] {
            assert_within(
                compute_fraction(&crabs, |crab| crab.position.x < x),
                expected,
                0.03,
                &label,
            );
        }
    }
}

/// Founders start level and separate from each other, as in a scenario with only default keys.
#[test]
fn default_scenarios_keep_their_depths_headings_and_speed() {
    // The top 4 m is a tenth of open water, and 4 / 31 of the water over ground at y = 9.
    for (terrain, top_fraction) in [("", 0.1), ("[terrain]", 0.13)] {
        let mut sea = create_simulation(&format!("species.fish.count = 500\n{terrain}"));
        sea.run(6000);
        let samples = (0..10).flat_map(|_| {
            sea.run(300);
            sea.animals()
        });
        let animals: Vec<_> = samples.collect();
        // The margin under the surface empties about 0.9 m of the 4.
        let fraction = compute_fraction(&animals, |animal| animal.position.y > 36.0);
        assert_within(fraction, top_fraction * 0.83, 0.025, "top 4 m");
        let is_diagonal = |animal: &AnimalState| {
            let azimuth = animal.velocity.z.atan2(animal.velocity.x).to_degrees();
            (30.0..60.0).contains(&azimuth.rem_euclid(90.0))
        };
        assert_within(compute_fraction(&animals, is_diagonal), 1.0 / 3.0, 0.04, "diagonals");
        assert_within(
            compute_mean(&animals, |animal| animal.velocity.length()),
            2.25,
            0.05,
            "speed",
        );
    }
}

#[test]
fn mirroring_or_transposing_a_slope_changes_no_statistic() {
    let slopes = [
        ("[0, 1, 0, 1]", Vec3::X),
        ("[1, 0, 1, 0]", Vec3::NEG_X),
        ("[0, 0, 1, 1]", Vec3::Z),
        ("[1, 1, 0, 0]", Vec3::NEG_Z),
    ];
    for boundary in BOUNDARIES {
        let statistics = slopes.map(|(corners, uphill)| {
            let mut scenario = parse_scenario(&format!(
                "world.size = [40, 20, 40]
                terrain = {{ levels = 5, amplitude = 0, corners = {corners}, relief = 26 }}
                species.fish = {{ count = {ANIMAL_COUNT}, space = 0 }}"
            ));
            scenario.world.boundary = boundary;
            let animals = sample_animals(&mut Sea::new(&scenario).unwrap());
            let offset = |animal: &AnimalState| animal.position - Vec3::new(20.0, 0.0, 20.0);
            // A mirror reverses these two, so they must be zero.
            let sideways =
                compute_mean(&animals, |animal| offset(animal).dot(uphill.cross(Vec3::Y)));
            let circulation =
                compute_mean(&animals, |animal| offset(animal).cross(animal.velocity).y);
            assert_within(sideways, 0.0, 0.6, &format!("sideways offset, {boundary:?}"));
            assert_within(circulation, 0.0, 1.2, &format!("circulation, {boundary:?}"));
            [uphill, Vec3::Y].map(|axis| compute_mean(&animals, |animal| offset(animal).dot(axis)))
        });
        for [uphill, height] in statistics {
            assert_within(uphill, statistics[0][0], 0.6, &format!("uphill offset, {boundary:?}"));
            assert_within(height, statistics[0][1], 0.4, &format!("height, {boundary:?}"));
        }
    }
}

#[test]
fn head_on_swimmers_turn_to_either_side_equally() {
    for heading in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y, Vec3::NEG_Y] {
        let (size, velocity) = (Vec3::new(50.0, 20.0, 40.0), heading * 3.0);
        let start = size / 2.0 + heading * (size / 2.0 - 5.0);
        let mut sea = create_simulation(
            &(WORLD.to_owned()
                + &animal_toml("fish", start.into(), velocity.into()).repeat(ANIMAL_COUNT)),
        );
        sea.run(120);
        let animals = sea.animals();
        for side in [Vec3::X, Vec3::Z].into_iter().filter(|side| side.dot(heading) == 0.0) {
            let mean_sign =
                compute_mean(&animals, |animal| (animal.position - start).dot(side).signum());
            assert_within(mean_sign, 0.0, 0.08, &format!("along {side}, heading {heading}"));
        }
    }
}

#[test]
fn a_mirrored_school_follows_the_mirrored_path() {
    for boundary in [Boundary::Bounce, Boundary::Wrap] {
        let [original, mirrored] = [1.0, -1.0].map(|sign| {
            let (mirror, mut rng) = (Vec3::new(sign, 1.0, sign), TestRng::new(3));
            let school = (0..20).map(|_| {
                let offset = draw_point(&mut rng, Vec3::splat(8.0)) - 4.0;
                let velocity = draw_point(&mut rng, Vec3::splat(4.0)) - 2.0;
                animal_toml("fish", (4.0 + offset * mirror).into(), (velocity * mirror).into())
            });
            let school: String = school.collect();
            let mut scenario = parse_scenario(&format!(
                "world.size = [8, 8, 8]\nspecies.fish.flocks = true{school}"
            ));
            scenario.world.boundary = boundary;
            let mut sea = Sea::new(&scenario).unwrap();
            sea.run(30);
            Vec::from_iter(sea.animals().iter().map(|animal| (animal.position - 4.0) * mirror))
        });
        for (original, mirrored) in original.into_iter().zip(mirrored) {
            assert!(original.abs_diff_eq(mirrored, 1e-3), "{boundary:?}: {original}, {mirrored}");
        }
    }
}
