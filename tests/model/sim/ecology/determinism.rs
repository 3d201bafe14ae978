//! Determinism with every mechanism enabled.

use shoal::sim::{Machine, Sea, SimdLevel};

use super::fixtures::{create_full_scenario, list_commands};
use super::{SLOW_STEP_TICKS, TICKS_PER_SECOND, animal_with_energy_toml};
use crate::support::create_simulation;

/// The hash after some births and deaths, and then after each command. 8,000 animals are enough
/// for each parallel step to be split.
fn compute_hashes(threads: usize, simd_level: SimdLevel) -> Vec<u64> {
    let machine = Machine { threads: threads.try_into().ok(), simd_level };
    let mut sea = Sea::with_machine(machine, &create_full_scenario(5, 8)).unwrap();
    sea.run(2 * TICKS_PER_SECOND);
    let mut hashes = vec![sea.state_hash()];
    for command in list_commands() {
        sea.apply(&command).unwrap();
        sea.run(SLOW_STEP_TICKS);
        hashes.push(sea.state_hash());
    }
    hashes
}

#[test]
fn hash_is_independent_of_thread_count_and_simd_level() {
    let expected = compute_hashes(1, SimdLevel::default());
    for threads in [3, 16] {
        assert_eq!(compute_hashes(threads, SimdLevel::default()), expected, "{threads} threads");
    }
    for simd_level in SimdLevel::available() {
        assert_eq!(compute_hashes(2, simd_level), expected, "{simd_level:?}");
    }
}

#[test]
fn hash_covers_energy_age_and_plankton() {
    let compute_hash = |energy: f32, age: f32, richness: f32| {
        let keys = "species.fish = { metabolism = 0, lifespan = 100 }";
        let fish = animal_with_energy_toml("fish", 10.0, energy);
        create_simulation(&format!("plankton.richness = {richness}\n{keys}{fish}age = {age}"))
            .state_hash()
    };
    for other in [
        compute_hash(0.500001, 1.0, 5.0),
        compute_hash(0.5, 1.1, 5.0),
        compute_hash(0.5, 1.0, 5.001),
    ] {
        assert_ne!(other, compute_hash(0.5, 1.0, 5.0));
    }
}

#[test]
fn restored_sea_continues_identically() {
    let mut sea = Sea::new(&create_full_scenario(6, 1)).unwrap();
    for ticks in [0, 61, 130] {
        sea.run(ticks);
        let mut restored = Sea::resume(Machine::default(), &sea.snapshot()).unwrap();
        for sea in [&mut sea, &mut restored] {
            sea.run(40);
        }
        assert_eq!(restored.to_summary_json(), sea.to_summary_json(), "after {ticks} more ticks");
    }
}
