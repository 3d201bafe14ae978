//! Founders start at random phases of their lives, so a run opens with no pulse of births or deaths.

use shoal::scenario::{Scenario, presets};
use shoal::sim::{Cause, Command, Machine, Sea, Tally};

use crate::support::{create_simulation, stationary_animal_toml};

/// The increase of one species' `counter` in each of `window_count` windows, summed over 3 seeds.
fn count_by_window(
    (preset, species): (&str, &str),
    (window_count, window_seconds): (usize, u64),
    counter: impl Fn(&Tally) -> u64,
) -> Vec<u64> {
    let preset = presets::source(preset).unwrap().parse().unwrap();
    let (species, mut counts) = (preset.number_of(species).unwrap(), vec![0; window_count]);
    for seed in 1..=3 {
        let mut sea = Sea::new(&Scenario { seed, ..preset.clone() }).unwrap();
        for count in &mut counts {
            let before = counter(&sea.census().species[species]);
            sea.run(30 * window_seconds);
            *count += counter(&sea.census().species[species]) - before;
        }
    }
    counts
}

#[test]
fn only_scattered_animals_have_random_mate_timers() {
    let mut sea = create_simulation(&format!(
        "species.fish = {{ count = 1000, mate_time = 9 }}{}",
        stationary_animal_toml("fish", 9.0)
    ));
    let (species, at) = ("fish".to_owned(), [9.0; 3]);
    sea.apply(&Command::Scatter { species: species.clone(), count: 1000 }).unwrap();
    sea.apply(&Command::Spawn { species, count: 1, at, radius: 1.0, heading: None }).unwrap();
    let resumed = Sea::resume(Machine::default(), &sea.snapshot()).unwrap();
    for animals in [sea.animals(), resumed.animals()] {
        assert_eq!([animals[0].timers(), animals[2001].timers()], [[0.0; 3]; 2]);
        for scattered in animals[1..2001].chunks(1000) {
            let mut quarters = [0; 4];
            scattered.iter().for_each(|fish| quarters[(4.0 * fish.timers()[2]) as usize] += 1);
            // The integrals of 2^-t over each quarter, with a standard error of at most 15.
            let is_near = |(count, expected): (&u32, u32)| count.abs_diff(expected) < 45;
            assert!(quarters.iter().zip([318, 268, 225, 189]).all(is_near), "{quarters:?}");
        }
    }
}

#[test]
fn rockfish_birth_rate_is_steady_from_start() {
    let births = count_by_window(("kelp-forest", "rockfish"), (26, 5), |tally| tally.born);
    let mean = births.iter().sum::<u64>() / 26;
    assert!(births.iter().all(|count| (mean / 2..mean * 2).contains(count)), "{births:?}");
}

#[test]
fn otters_do_not_all_start_hungry() {
    let kills =
        count_by_window(("kelp-forest", "urchin"), (12, 10), |tally| tally.died(Cause::Predation));
    assert!(kills[0] * 11 < 2 * kills[1..].iter().sum::<u64>(), "{kills:?}");
}

#[test]
fn sharks_do_not_all_start_ready_to_breed() {
    let births = count_by_window(("open-ocean", "shark"), (8, 5), |tally| tally.born);
    assert!(births[0] * 7 < 2 * births[1..].iter().sum::<u64>(), "{births:?}");
}
