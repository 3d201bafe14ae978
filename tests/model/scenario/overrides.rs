//! `--total` and `--set`.

use shoal::scenario::{Boundary, Scenario, Setting};

use crate::support::{TestRng, parse_scenario, relationship_toml, stationary_animal_toml};

fn create_scenario(counts: &[u64]) -> Scenario {
    let lines =
        counts.iter().enumerate().map(|(n, count)| format!("species.s{n}.count = {count}\n"));
    parse_scenario(&lines.collect::<String>())
}

fn get_counts(scenario: &Scenario) -> Vec<u64> {
    scenario.species.values().map(|species| species.count).collect()
}

#[test]
fn total_preserves_proportions_and_every_species() {
    let scaled = |from: &[u64], total| create_scenario(from).with_total(total).unwrap();
    assert_eq!(scaled(&[600, 0, 300, 100], 50), create_scenario(&[30, 0, 15, 5]));
    assert_eq!(get_counts(&scaled(&[3, 1], 5_000_000)), [3_750_000, 1_250_000]);
    assert_eq!(get_counts(&scaled(&[10_000, 1, 2], 100)), [98, 1, 1]);
    assert_eq!(get_counts(&scaled(&[5, 5, 5], 2)), [1, 1, 1]);
}

#[test]
fn total_is_exact() {
    let rng = &mut TestRng::new(1);
    for _ in 0..500 {
        let from: Vec<u64> = (0..=rng.next_below(8))
            .map(|_| rng.choose(&[1, 10, 1000]) * (1 + rng.next_below(9) as u64))
            .collect();
        let max_extra = rng.choose(&[3, 30, 30_000]);
        let total = (from.len() + rng.next_below(max_extra)) as u64;
        let to = get_counts(&create_scenario(&from).with_total(total).unwrap());
        assert_eq!(to.iter().sum::<u64>(), total, "{from:?} became {to:?}");
        for (&old_count, &new_count) in from.iter().zip(&to) {
            let share = (old_count * total) as f64 / from.iter().sum::<u64>() as f64;
            assert!(
                new_count >= 1 && (new_count as f64 - share).abs() < from.len() as f64,
                "{from:?}: {to:?}"
            );
        }
    }
}

#[test]
fn total_includes_explicit_animals() {
    let text = format!("species.fish.count = 10{}", stationary_animal_toml("fish", 5.0).repeat(3));
    let scaled = parse_scenario(&text).with_total(100).unwrap();
    assert_eq!((get_counts(&scaled), scaled.animals.len()), (vec![97], 3));
}

#[test]
fn unreachable_total_is_rejected() {
    for (from, total) in [(5, 0), (5, 5_000_001), (5, u64::MAX), (0, 10)] {
        assert!(create_scenario(&[from]).with_total(total).is_err(), "{total} from {from}");
    }
}

fn create_predation_scenario() -> Scenario {
    parse_scenario(&format!(
        "species = {{ sardine = {{ count = 9, speed = 0.1, space = 2 }}, shark.look.colour = '#102030' }}{}{}",
        relationship_toml("predation", "shark", "sardine", "time = 0.7"),
        stationary_animal_toml("shark", 0.3),
    ))
}

fn apply_settings(settings: &str) -> Result<Scenario, String> {
    let settings: Result<Vec<Setting>, _> = settings.split_whitespace().map(str::parse).collect();
    create_predation_scenario().with_settings(&settings?).map_err(String::from)
}

#[test]
fn setting_changes_only_its_key() {
    let mut expected = create_predation_scenario();
    expected.seed = 9;
    expected.world.boundary = Boundary::Wrap;
    expected.world.size = [50.0, 30.0, 70.0];
    expected.species["shark"].count = 1000;
    expected.species["shark"].flocks = true;
    expected.species["shark"].mate_time = Some(0.1);
    expected.relationships[0].time = Some(2.0);
    expected.animals[0].position[2] = 4.5;
    let settings = "seed=8 seed=9 world.boundary=wrap world.size=[50,25,70] world.size.1=30
        species.shark.count=1e3 species.shark.flocks=true species.shark.mate_time=0.1
        relationships.0.time=2 animals.0.position.2=4.5";
    assert_eq!(apply_settings(settings), Ok(expected));
}

#[test]
fn setting_adds_table_with_defaults() {
    assert_eq!(
        apply_settings("terrain.levels=4").unwrap().terrain,
        parse_scenario("terrain.levels = 4").terrain
    );
}

#[test]
fn settings_are_validated_together() {
    assert!(apply_settings("species.sardine.sight=1").is_err());
    assert!(apply_settings("species.sardine.sight=1 species.sardine.space=0.5").is_ok());
}

#[test]
fn invalid_setting_errors_name_the_cause() {
    for (setting, expected) in [
        ("seed", "KEY=VALUE"),
        ("sede=1", "did you mean `seed`?"),
        ("species.shrak.count=1", "did you mean `shark`?"),
        ("species.shark.cuont=1", "did you mean `count`?"),
        ("species.shark.count=-1", "whole number"),
        ("species.shark.count=", "whole number"),
        ("species.shark.speed=fast", "expected a number"),
        ("species.shark.speed=nan", "species.shark.speed must be from 0"),
        ("world.boundary=warp", "did you mean `wrap`?"),
        ("relationships.1.time=1", "it has 1, numbered from 0"),
        ("relationships.0.kind=mutualism", "relationships.0.time applies only to"),
        ("seed.x=1", "single value"),
    ] {
        let message = apply_settings(setting).expect_err(setting);
        assert!(message.contains(expected), "{setting}: {message}");
    }
}
