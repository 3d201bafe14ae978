//! Valid scenarios with boundary values run, stay finite and in the water, and conserve energy.

use shoal::scenario::{
    BrushKind, Detritus, Edit, Fishery, Gene, Habitat, HeritableTrait, Kind, PlacedAnimal,
    Plankton, Relationship, Scenario, Species, Stroke, Terrain, World,
};
use shoal::session::{Action, Session};
use shoal::sim::{AnimalState, Command, Sea};

use crate::support::{
    BOUNDARIES, TestRng, assert_census_matches, assert_energy_conserved, assert_in_water,
    assert_speeds_in_range,
};

const RATES: [f32; 5] = [0.0, 1e-30, 0.05, 1.0, 5.0];

/// One of `choices` with probability 0.5 if `applies`, otherwise `None`.
fn choose_optional<T: Copy>(rng: &mut TestRng, applies: bool, choices: &[T]) -> Option<T> {
    (applies && rng.next_bool(0.5)).then(|| rng.choose(choices))
}

fn generate_extreme_species(rng: &mut TestRng) -> Species {
    let sight = rng.choose(&[0.0, 1e-30, 0.01, 3.0, 3.0, 50.0, 10_000.0]);
    let speed = rng.choose(&[0.0, 0.0, 1e-6, 1e-3, 1.5, 1.5, 40.0, 1000.0]);
    let [cohesion, alignment, separation, flee] =
        [(); 4].map(|()| rng.choose(&[0.0, 1e-30, 5.0, 1e4]));
    Species {
        count: rng.choose(&[0, 1, 2, 17, 40]),
        group: rng.next_bool(0.2).then(|| rng.choose(&[1.0, 2.5, 5e6])),
        habitat: if speed == 0.0 && rng.next_bool(0.5) { Habitat::Rooted } else { Habitat::Water },
        speed,
        sight,
        space: rng.choose(&[None, Some(0.0), Some(sight)]),
        flocks: rng.next_bool(0.5),
        cohesion,
        alignment,
        separation,
        flee,
        mate_time: rng.choose(&[None, Some(0.001), Some(0.2), Some(1e7)]),
        mate_range: rng.choose(&[None, None, Some(0.0)]),
        ..Species::default()
    }
}

fn add_ecology_params(rng: &mut TestRng, params: &mut Species, world: &World, has_plankton: bool) {
    let benthic_habitat = if params.speed == 0.0 { Habitat::Rooted } else { Habitat::Crawler };
    params.habitat =
        rng.choose(&[Habitat::Water, Habitat::Rider, benthic_habitat, benthic_habitat]);
    params.kin_space = choose_optional(rng, true, &[0.0, params.sight]);
    params.depth = choose_optional(
        rng,
        !world.is_flat(),
        &[[0.0, 1e-30], [0.0, 5.0], [0.3, 3e38], [1e4, 2e4]],
    );
    params.mass = rng.choose(&[0.001, 1.0, 100_000.0]);
    params.young = rng.choose(&[0.01, 0.5]);
    params.lifespan = choose_optional(rng, true, &[0.2, 0.5, 1e6]);
    params.maturity = choose_optional(rng, true, &[0.2, 9e5])
        .filter(|&age| params.lifespan.is_none_or(|end| age < end));
    params.metabolism = rng.next_bool(0.8).then(|| rng.choose(&RATES));
    let (has_metabolism, breeds) = (params.metabolism.is_some(), params.mate_time.is_some());
    params.hunger = choose_optional(rng, has_metabolism, &[0.0, 0.9]);
    params.graze = choose_optional(rng, has_metabolism && has_plankton, &RATES);
    params.photosynthesis = choose_optional(rng, has_metabolism, &RATES);
    params.hunts = rng.next_bool(0.5);
    params.chase = rng.choose(&[0.0, 4.0, 30.0]);
    params.gape = choose_optional(rng, params.hunts, &[0.0, 1.0, 1e8]);
    params.handling = choose_optional(rng, params.hunts, &[0.0, 0.2, 1e6]);
    params.mate_sight = choose_optional(rng, breeds && params.speed > 0.0, &[0.0, 10_000.0]);
    params.territory = choose_optional(rng, breeds, &[0.0, 1.0, 10_000.0]);
    let can_spread = params.habitat == Habitat::Rooted && params.space() < 10_000.0;
    params.spread_time = choose_optional(rng, can_spread, &[0.2, 0.2, 1e6]);
    let spread_radius = rng.choose(&[params.space().next_up(), 10_000.0]);
    params.spread = params
        .spread_time
        .map(|_| spread_radius)
        .filter(|_| params.space() == 0.0 || rng.next_bool(0.5));
}

/// Schooling, responses to the environment, and genes.
fn add_behaviour_params(rng: &mut TestRng, params: &mut Species, scenario: &Scenario) {
    let (moves, is_producer) = (params.speed > 0.0, params.photosynthesis.is_some());
    params.field_of_view = choose_optional(rng, moves, &[0.0, 180.0, 360.0]);
    params.turn_rate = choose_optional(rng, moves, &[0.0, 90.0, 100_000.0]);
    params.noise = choose_optional(rng, moves, &[0.0, 360.0]);
    params.alignment_range = choose_optional(rng, moves, &[0.0, params.sight]);
    params.alarm_range = choose_optional(rng, moves, &[0.0, params.sight]);
    let can_dive = moves && !params.is_benthic() && !scenario.world.is_flat();
    params.preferred_light = choose_optional(rng, can_dive, &[0.0001, 1.0]);
    params.night_vision = choose_optional(rng, true, &[0.01, 1.0]);
    params.shade = choose_optional(rng, true, &[0.01, 1.0]);
    params.half_saturation = choose_optional(rng, params.graze.is_some(), &[0.001, 1000.0]);
    params.scavenge =
        choose_optional(rng, params.metabolism.is_some() && scenario.detritus.is_some(), &RATES);
    params.assimilation =
        choose_optional(rng, params.graze.or(params.scavenge).is_some(), &[0.01, 1.0]);
    params.bleaching = choose_optional(rng, is_producer, &[-2.0, 50.0]);
    params.nutrient_need = choose_optional(rng, is_producer, &[0.001, 100.0]);
    params.cover = choose_optional(rng, params.habitat == Habitat::Rooted, &[0.0, 1.0, 10_000.0]);
    for heritable in HeritableTrait::ALL {
        let has_value =
            heritable == HeritableTrait::Shade || params.trait_value(heritable) > Some(0.0);
        if has_value && rng.next_bool(0.25) {
            let [variation, mutation] = [(); 2].map(|()| rng.choose(&[0.0, 0.1, 2.0]));
            params.genes.insert(heritable, Gene { variation, mutation });
        }
    }
}

fn add_relationship_params(
    rng: &mut TestRng,
    relationship: &mut Relationship,
    actor: &Species,
    target: &Species,
) {
    let both_have_metabolism = actor.metabolism.and(target.metabolism).is_some();
    let kind = relationship.kind;
    relationship.gain = choose_optional(
        rng,
        both_have_metabolism && kind == Kind::Predation && relationship.time.is_some(),
        &[0.0, 1.0],
    );
    relationship.drain =
        choose_optional(rng, both_have_metabolism && kind == Kind::Parasitism, &RATES);
    relationship.waste =
        choose_optional(rng, both_have_metabolism && kind == Kind::Mutualism, &[0.0, 1.0]);
    relationship.boost =
        choose_optional(rng, actor.graze.is_some() && !kind.harms_target(), &[1.0, 1000.0]);
    relationship.places = choose_optional(rng, kind != Kind::Predation, &[1, 64]);
    relationship.shelter = !kind.harms_target() && rng.next_bool(0.3);
    relationship.nests = kind != Kind::Predation && actor.mate_time.is_some() && rng.next_bool(0.3);
    relationship.range = choose_optional(
        rng,
        kind.harms_target() || relationship.is_bond(actor),
        &[0.0, target.sight],
    );
}

fn generate_extreme_plankton(rng: &mut TestRng, world: &World) -> Plankton {
    let is_small = world.size.iter().all(|&side| side <= 30.0);
    let cell = if is_small { rng.choose(&[1.0, 10.0, 200.0]) } else { 200.0 };
    Plankton {
        richness: rng.choose(&[0.0, 1e-30, 5.0, 1000.0]),
        growth: rng.choose(&[0.0, 0.08, 1.0]),
        diffusion: rng.choose(&[0.0, 0.1]),
        current: rng.choose(&[0.0, (cell / 10.0_f32).max(0.2)]),
        patchiness: rng.choose(&[0.0, 1.0]),
        patch: rng.choose(&[1.0, 10_000.0]),
        cell,
    }
}

/// Sets the ecology keys only if `has_ecology`.
fn generate_extreme_scenario(rng: &mut TestRng, has_ecology: bool) -> Scenario {
    let [x, z] = [(); 2].map(|()| rng.choose(&[0.1, 0.7, 30.0, 4096.0]));
    let y = rng.choose(&[0.001, 0.099, 0.1, 0.7, 30.0, 4096.0]);
    let terrain = Terrain {
        levels: rng.choose(&[1, 2, 6]),
        roughness: rng.choose(&[0.0, 0.5, 1.0]),
        amplitude: rng.choose(&[0.0, 0.3, 1.0]),
        corners: [(); 4].map(|()| rng.choose(&[0.0, 0.5, 1.0])),
        relief: rng.choose(&[0.0, y / 2.0, y, 2.0 * y, 16_384.0]),
        ..Terrain::default()
    };
    let light = rng.choose(&[0.1, 30.0, 100_000.0]);
    let world = World {
        size: [x, y, z],
        boundary: rng.choose(&BOUNDARIES),
        light,
        temperature: choose_optional(rng, has_ecology, &[-2.0, 50.0]),
        nutrients: rng.choose(&[0.0, 1.0, 100.0]),
        day_length: choose_optional(rng, has_ecology, &[1.0, 1e6]),
        start_hour: rng.choose(&[0.0, 6.0, 24.0]),
        ground_shade: rng.choose(&[0.0, 1.0]),
    };
    let mut scenario = Scenario {
        seed: rng.choose(&[0, 1, 2, 3, u64::MAX >> 1]),
        world,
        plankton: (has_ecology && rng.next_bool(0.6))
            .then(|| generate_extreme_plankton(rng, &world)),
        detritus: (has_ecology && rng.next_bool(0.5)).then(|| Detritus {
            sinking: rng.choose(&[0.01, 100.0]),
            decay: rng.choose(&[0.0, 1.0]),
        }),
        terrain: (y >= 0.1 && rng.next_bool(0.6)).then_some(terrain),
        ..Scenario::default()
    };
    let names = &["a", "b", "c"][..1 + rng.next_below(3)];
    for &name in names {
        let mut species = generate_extreme_species(rng);
        species.start_near =
            (name != "a" && species.group.is_none() && rng.next_bool(0.3)).then(|| "a".to_owned());
        if has_ecology {
            add_ecology_params(rng, &mut species, &world, scenario.plankton.is_some());
            add_behaviour_params(rng, &mut species, &scenario);
            let rate = choose_optional(rng, true, &[0.0, 1.0, 1000.0]);
            let min_mass = choose_optional(rng, true, &[0.0, 1.0]);
            scenario.fisheries.extend(rate.map(|rate| Fishery {
                species: name.to_owned(),
                rate,
                min_mass,
                max_mass: None,
            }));
        }
        scenario.species.insert(name.to_owned(), species);
    }
    for _ in 0..rng.next_below(4) {
        let kind =
            rng.choose(&[Kind::Predation, Kind::Parasitism, Kind::Commensalism, Kind::Mutualism]);
        let [actor, target] = [(); 2].map(|()| rng.choose(names));
        let time = rng.choose(&[None, Some(0.001), Some(1e7)]).filter(|_| kind.harms_target());
        let pair = [&scenario.species[actor], &scenario.species[target]];
        let mut relationship = Relationship { time, ..Relationship::new(kind, actor, target) };
        if has_ecology {
            add_relationship_params(rng, &mut relationship, pair[0], pair[1]);
        }
        if !relationship.is_bond(pair[0])
            || pair.iter().any(|params| params.habitat != Habitat::Rider)
        {
            scenario.relationships.push(relationship);
        }
    }
    for _ in 0..rng.choose(&[0, 0, 1, 6]) {
        let species = rng.choose(names).to_owned();
        let params = &scenario.species[&species];
        scenario.animals.push(PlacedAnimal {
            species,
            age: choose_optional(rng, params.lifespan.or(params.maturity).is_some(), &[0.0, 1e6]),
            energy: choose_optional(rng, params.metabolism.is_some(), &[0.0, 1.0]),
            position: [x, y, z].map(|side| side * rng.choose(&[-0.0, 0.0, 0.5, 1.0])),
            velocity: Some([(); 3].map(|()| rng.choose(&[0.0, 0.0, 1e-30, -1.0, 2000.0, -2000.0]))),
        });
    }
    scenario
}

#[track_caller]
fn assert_body_state_valid(sea: &Sea) {
    for AnimalState { id, age, size, fullness, .. } in sea.animals() {
        assert!(
            age.is_none_or(|age| age.is_finite() && age >= 0.0)
                && (0.002..=1.0).contains(&size)
                && fullness.is_none_or(|fullness| (0.0..=1.0).contains(&fullness)),
            "animal {id} is {age:?} s old, of size {size} and {fullness:?} full, in {:?}",
            sea.scenario()
        );
    }
}

#[test]
fn valid_scenarios_run_and_keep_animals_in_water() {
    run_boundary_cases(false, 16);
}

/// Long enough for the plankton to grow twice.
#[test]
fn valid_ecology_scenarios_run_and_conserve_energy() {
    run_boundary_cases(true, 32);
}

fn run_boundary_cases(has_ecology: bool, ticks: u64) {
    const SCENARIO_COUNT: u64 = 1500;
    let mut started_count = 0;
    for seed in 0..SCENARIO_COUNT {
        let rng = &mut TestRng::new(seed);
        let scenario = generate_extreme_scenario(rng, has_ecology);
        scenario.validate().unwrap();
        let mut sea = match Sea::new(&scenario) {
            Ok(sea) => sea,
            Err(error) => {
                assert!(error.cause.contains("land"), "{error}");
                continue;
            }
        };
        started_count += 1;
        assert_eq!(sea.census().alive(), scenario.total(), "{scenario:?}");
        assert_in_water(&sea);
        while sea.ticks() < ticks && sea.census().alive() < 300 {
            if sea.ticks() == 8 {
                sea.apply(&Command::SetBoundary(rng.choose(&BOUNDARIES))).unwrap();
                let _reseed_result = sea.apply(&Command::Reseed(seed));
            }
            sea.run(1);
            assert_in_water(&sea);
            assert_speeds_in_range(&sea);
            assert_body_state_valid(&sea);
            assert_energy_conserved(&sea);
        }
        assert_census_matches(&sea);
    }
    assert!(started_count > SCENARIO_COUNT * 3 / 4, "only {started_count} had water");
}

fn generate_action(rng: &mut TestRng, scenario: &Scenario) -> Action {
    let names: Vec<&str> = scenario.species.keys().map(String::as_str).chain(["z"]).collect();
    let [species, other] = [(); 2].map(|()| rng.choose(&names).to_owned());
    let mut point =
        || scenario.world.size.map(|side| side * rng.choose(&[-1.0, 0.0, 0.4, 1.0, 9.0, f32::NAN]));
    let (at, end) = (point(), point());
    let (count, radius) = (rng.choose(&[0, 1, 20, u64::MAX]), rng.choose(&[0.0, 0.5, 4096.0]));
    let edit = match rng.next_below(16) {
        0 => {
            return Action::Apply(Command::Spawn {
                species,
                count,
                at,
                radius,
                heading: Some(end),
            });
        }
        1 => return Action::Apply(Command::Erase { eye: at, end, radius }),
        2 => return Action::Apply(Command::SetCount { species, count }),
        3 => return Action::Apply(Command::SetBoundary(rng.choose(&BOUNDARIES))),
        4 => return Action::Apply(Command::Reseed(rng.next_below(9) as u64)),
        5 => return if rng.next_bool(0.7) { Action::Undo } else { Action::Redo },
        6 => return Action::Rewind(rng.next_below(6)),
        7 => {
            let scenario = Box::new(generate_extreme_scenario(rng, true));
            return Action::Apply(Command::Revise { scenario, renamed: None });
        }
        8 => Edit::RemoveSpecies(species),
        9 => Edit::RenameSpecies { from: species, to: other },
        10 => Edit::CopySpecies { from: species, to: other },
        11 => Edit::Unrelate(rng.next_below(3)),
        12 => Edit::Relate(None, scenario.default_relationship(Kind::Predation, &species, &other)),
        13 => {
            let brush = rng.choose(&[BrushKind::Raise, BrushKind::Lower, BrushKind::Smooth]);
            Edit::Sculpt(Stroke { brush, radius, path: vec![[at[0], at[2]]] })
        }
        _ => {
            let key = rng.choose(&[
                "speed",
                "sight",
                "mass",
                "lifespan",
                "maturity",
                "metabolism",
                "mate_time",
                "genes.mass.variation",
            ]);
            let value = rng.choose(&["0", "0.3", "1000", "-1", "nan"]);
            Edit::Set(vec![format!("species.{species}.{key}={value}").parse().unwrap()])
        }
    };
    Action::Apply(Command::Edit(edit))
}

#[test]
fn random_commands_preserve_invariants() {
    let mut outcomes = [0, 0];
    for seed in 0..400 {
        let rng = &mut TestRng::new(seed);
        let Ok(sea) = Sea::new(&generate_extreme_scenario(rng, seed % 4 > 0)) else { continue };
        let mut session = Session::new("sea", sea, None);
        for _ in 0..20 {
            let (action, before) =
                (generate_action(rng, session.sea().scenario()), session.sea().state_hash());
            let is_accepted = session.execute(&action).is_ok();
            assert!(is_accepted || session.sea().state_hash() == before, "seed {seed}: {action:?}");
            outcomes[usize::from(is_accepted)] += 1;
            assert_in_water(session.sea());
            session.run(if session.sea().census().alive() < 300 {
                rng.next_below(4) as u64
            } else {
                0
            });
            let checks = [
                assert_in_water,
                assert_body_state_valid,
                assert_energy_conserved,
                assert_census_matches,
            ];
            checks.iter().for_each(|check| check(session.sea()));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
