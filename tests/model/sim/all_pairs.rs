//! Compares the optimized tick with the all-pairs reference on random food webs.

use shoal::scenario::{Boundary, Kind, PlacedAnimal, Relationship, Scenario, Species, World};
use shoal::sim::{AnimalState, Cause, Machine, Sea};

use crate::sim::reference::{ExpectedState, Reference};
use crate::support::{BOUNDARIES, TestRng, assert_census_matches, assert_in_water};

fn generate_food_web(
    rng: &mut TestRng,
    world: World,
    animals: usize,
    sights: [f32; 2],
) -> Scenario {
    let species_count = 1 + rng.next_below(5);
    generate_food_web_with_species(species_count, rng, world, animals, sights)
}

fn generate_food_web_with_species(
    species_count: usize,
    rng: &mut TestRng,
    world: World,
    animals: usize,
    sights: [f32; 2],
) -> Scenario {
    let mut scenario =
        Scenario { seed: rng.next_below(1 << 30) as u64, world, ..Scenario::default() };
    let draw_optional_range =
        |rng: &mut TestRng, sight| rng.next_bool(0.7).then(|| rng.next_in_range(0.0, sight));
    for index in 0..species_count {
        let sight = rng.next_in_range(sights[0], sights[1]);
        let species = Species {
            count: (animals / species_count / rng.choose(&[1, 1, 1, 2, 20])) as u64,
            speed: if rng.next_bool(0.15) { 0.0 } else { rng.next_in_range(0.3, 4.0) },
            sight,
            space: draw_optional_range(rng, sight),
            flocks: rng.next_bool(0.6),
            cohesion: rng.next_in_range(0.0, 3.0),
            alignment: rng.next_in_range(0.0, 4.0),
            separation: rng.next_in_range(0.0, 12.0),
            flee: rng.next_in_range(0.0, 10.0),
            mate_time: rng.next_bool(0.6).then(|| rng.choose(&[0.1, 0.15, 0.2, 0.3, 2.0])),
            mate_range: draw_optional_range(rng, sight),
            ..Species::default()
        };
        scenario.species.insert(format!("s{index}"), species);
    }
    for _ in 0..rng.next_below(3 * species_count + 1) {
        let (actor, target) = (rng.next_below(species_count), rng.next_below(species_count));
        let kind =
            rng.choose(&[Kind::Predation, Kind::Parasitism, Kind::Commensalism, Kind::Mutualism]);
        let harms = matches!(kind, Kind::Predation | Kind::Parasitism);
        scenario.relationships.push(Relationship {
            time: (harms && rng.next_bool(0.8))
                .then(|| rng.choose(&[0.1, 0.2, 0.25, 1.0 / 3.0, 0.7])),
            range: draw_optional_range(rng, scenario.species[target].sight).filter(|_| harms),
            ..Relationship::new(kind, &format!("s{actor}"), &format!("s{target}"))
        });
    }
    scenario
}

/// Adds `animals` with random velocities within `radius` of `centre`, wrapped into the world.
fn add_cluster(
    rng: &mut TestRng,
    scenario: &mut Scenario,
    centre: [f32; 3],
    radius: f32,
    animals: usize,
) {
    for _ in 0..animals {
        let position = [0, 1, 2].map(|axis| {
            (centre[axis] + rng.next_in_range(-radius, radius))
                .rem_euclid(scenario.world.size[axis])
        });
        scenario.animals.push(PlacedAnimal {
            species: format!("s{}", rng.next_below(scenario.species.len())),
            position,
            velocity: Some([(); 3].map(|()| rng.next_in_range(-4.0, 4.0))),
            age: None,
            energy: None,
        });
    }
}

/// Counts of compared events, which show that a test is not vacuous.
#[derive(Debug, Default)]
struct ComparisonStats {
    moves: usize,
    predation: usize,
    parasitism: usize,
    births: usize,
    /// Outcomes skipped because a distance is within rounding error of a range.
    ambiguous: usize,
}

impl ComparisonStats {
    fn run(&mut self, scenario: &Scenario, ticks: u64) {
        let machine = Machine { threads: 3.try_into().ok(), ..Machine::default() };
        let mut sea = Sea::with_machine(machine, scenario).unwrap();
        while sea.ticks() < ticks && sea.census().alive() <= 2 * scenario.total() {
            self.tick(&mut sea, scenario);
            assert_in_water(&sea);
            assert_census_matches(&sea);
        }
    }

    fn tick(&mut self, sea: &mut Sea, scenario: &Scenario) {
        let (before, census_before, tick) = (sea.animals(), sea.census().clone(), sea.ticks());
        let rounding =
            2.0 * f64::from(scenario.world.size.into_iter().fold(0.0, f32::max) * f32::EPSILON);
        let [lower_bound, upper_bound] = [-rounding, rounding]
            .map(|tolerance| Reference::new(scenario, tolerance).tick(&before, tick));
        sea.run(1);
        let (after, reference) = (sea.animals(), Reference::new(scenario, 0.0));
        let find = |id| {
            after.binary_search_by_key(&id, |animal| animal.id).ok().map(|index| &after[index])
        };
        let context = format!("tick {} of {scenario:?}", sea.ticks());

        for ((previous, expected), other_expected) in
            before.iter().zip(&lower_bound).zip(&upper_bound)
        {
            if expected == other_expected {
                self.compare_animal(
                    &reference,
                    expected,
                    find(previous.id),
                    &format_args!("{} in {context}", previous.id),
                );
            } else {
                self.ambiguous += 1;
            }
        }

        let events = |expected_states: &[ExpectedState]| {
            expected_states.iter().map(|state| (state.death, state.mate)).collect::<Vec<_>>()
        };
        if events(&lower_bound) != events(&upper_bound) {
            return;
        }
        for (species, (tally_before, tally_after)) in
            census_before.species.iter().zip(&sea.census().species).enumerate()
        {
            for cause in Cause::ALL {
                let expected_states = before.iter().zip(&lower_bound);
                let died = expected_states.filter(|(animal, expected)| {
                    animal.species == species && expected.death == Some(cause)
                });
                assert_eq!(
                    tally_after.died(cause) - tally_before.died(cause),
                    died.count() as u64,
                    "{context}"
                );
            }
        }
        let order = reference.draw_mating_order(&before, tick);
        let pairs = order.iter().filter_map(|&i| Some([i, lower_bound[i].mate?]));
        let offspring = &after[after
            .partition_point(|animal| before.last().is_some_and(|old| animal.id <= old.id))..];
        assert_eq!(offspring.len(), pairs.clone().count(), "births in {context}");
        for (offspring, pair) in offspring.iter().zip(pairs) {
            let [first, second] = pair.map(|parent| find(before[parent].id).unwrap());
            let compute_distance = |a: &AnimalState, b: &AnimalState| {
                reference.compute_displacement(a.position.into(), b.position.into()).length()
            };
            let is_near_parents = compute_distance(offspring, first)
                .max(compute_distance(offspring, second))
                <= compute_distance(first, second) + 1.0;
            assert!(
                offspring.species == first.species && is_near_parents,
                "young {} in {context}",
                offspring.id
            );
            assert_eq!(offspring.timers(), [0.0; 3]);
            self.births += 1;
        }
    }

    fn compare_animal(
        &mut self,
        reference: &Reference,
        expected: &ExpectedState,
        actual: Option<&AnimalState>,
        label: &std::fmt::Arguments,
    ) {
        assert_eq!(actual.is_none(), expected.death.is_some(), "{expected:?} for animal {label}");
        self.predation += usize::from(expected.death == Some(Cause::Predation));
        self.parasitism += usize::from(expected.death == Some(Cause::Parasitism));
        let Some(actual) = actual else { return };
        let timers = actual.timers();
        let timers_agree = timers.iter().zip(expected.timers).all(|(a, b)| (a - b).abs() < 1e-7);
        assert!(timers_agree, "{timers:?} against {expected:?} for animal {label}");
        let Some(motion) = expected.motion else { return };
        let (position, velocity) = (actual.position.as_dvec3(), actual.velocity.as_dvec3());
        let tolerance = 1e-4 * motion.speed_scale.max(1.0);
        assert!(
            velocity.distance(motion.velocity) < tolerance
                && reference.compute_displacement(position, motion.position).length() < tolerance,
            "{position} and {velocity} against {motion:?} for animal {label}"
        );
        self.moves += 1;
    }

    #[track_caller]
    fn assert_coverage(&self) {
        let min_event_count = self.predation.min(self.parasitism).min(self.births);
        assert!(
            self.moves > 5000 && min_event_count > 50 && self.ambiguous * 50 < self.moves,
            "{self:?}"
        );
    }
}

fn compare_scenarios(scenario_count: u64, ticks: u64, generate: impl Fn(&mut TestRng) -> Scenario) {
    let mut stats = ComparisonStats::default();
    for seed in 0..scenario_count {
        stats.run(&generate(&mut TestRng::new(seed)), ticks);
    }
    stats.assert_coverage();
}

fn compare_with_boundary(boundary: Boundary) {
    compare_scenarios(30, 25, |rng| {
        let size = [(); 3].map(|()| rng.next_in_range(10.0, 30.0));
        generate_food_web(rng, World { size, boundary, ..World::default() }, 200, [1.0, 6.0])
    });
}

#[test]
fn matches_reference_outside_turn_margins() {
    compare_with_boundary(Boundary::Turn);
}

#[test]
fn matches_reference_with_bounce() {
    compare_with_boundary(Boundary::Bounce);
}

#[test]
fn matches_reference_with_wrap() {
    compare_with_boundary(Boundary::Wrap);
}

#[test]
fn matches_reference_in_flat_worlds() {
    compare_scenarios(30, 25, |rng| {
        let size = [
            rng.next_in_range(15.0, 50.0),
            rng.choose(&[0.001, 0.099]),
            rng.next_in_range(15.0, 50.0),
        ];
        let world = World { size, boundary: rng.choose(&BOUNDARIES), ..World::default() };
        let mut scenario = generate_food_web(rng, world, 180, [1.0, 5.0]);
        add_cluster(rng, &mut scenario, [8.0; 3], 3.0, 20);
        scenario
    });
}

#[test]
fn matches_reference_when_sight_exceeds_half_period() {
    compare_scenarios(60, 20, |rng| {
        let size = [(); 3].map(|()| rng.choose(&[1.0, 4.0, 7.0, 10.0, 25.0]));
        generate_food_web(
            rng,
            World { size, boundary: Boundary::Wrap, ..World::default() },
            80,
            [1.5, 14.0],
        )
    });
}

#[test]
fn matches_reference_at_periodic_corner() {
    compare_scenarios(30, 20, |rng| {
        let world =
            World { size: [40.0, 25.0, 30.0], boundary: Boundary::Wrap, ..World::default() };
        let mut scenario = generate_food_web(rng, world, 20, [1.0, 5.0]);
        add_cluster(rng, &mut scenario, [0.0; 3], 3.0, 120);
        scenario
    });
}

#[test]
fn matches_reference_in_dense_clusters() {
    compare_scenarios(16, 10, |rng| {
        let world =
            World { size: [40.0; 3], boundary: rng.choose(&BOUNDARIES), ..World::default() };
        let mut scenario = generate_food_web(rng, world, 50, [1.0, 5.0]);
        add_cluster(rng, &mut scenario, [20.0; 3], 0.8, 300);
        add_cluster(rng, &mut scenario, [22.0; 3], 0.05, 40);
        scenario
    });
}

#[test]
fn matches_reference_with_parallel_jobs() {
    let mut stats = ComparisonStats::default();
    for (seed, boundary) in (0..).zip(BOUNDARIES) {
        let rng = &mut TestRng::new(seed);
        let mut scenario = generate_food_web(
            rng,
            World { size: [50.0, 30.0, 50.0], boundary, ..World::default() },
            0,
            [2.0, 4.0],
        );
        // Over 4,096 in all, which is where the sort and the move are first split into jobs.
        let count = 4400 / scenario.species.len() as u64;
        for species in scenario.species.values_mut() {
            (species.count, species.mate_time) = (count, Some(0.1));
        }
        let last = format!("s{}", scenario.species.len() - 1);
        for (kind, range) in [(Kind::Predation, 0.8), (Kind::Parasitism, 1.2)] {
            let (time, range) = (Some(0.05), Some(range));
            scenario.relationships.push(Relationship {
                time,
                range,
                ..Relationship::new(kind, &last, "s0")
            });
        }
        stats.run(&scenario, 4);
    }
    stats.assert_coverage();
}

/// Enough species to share one separation search and to need a multi-word bit mask.
#[test]
fn matches_reference_with_many_species() {
    compare_scenarios(12, 10, |rng| {
        let size = rng.choose(&[[14.0, 7.0, 14.0], [40.0, 0.01, 30.0], [5.0, 30.0, 9.0]]);
        let world = World { size, boundary: Boundary::Wrap, ..World::default() };
        generate_food_web_with_species(rng.choose(&[12, 40, 70]), rng, world, 700, [1.0, 4.0])
    });
}
