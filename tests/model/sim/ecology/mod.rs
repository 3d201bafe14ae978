//! Bodies and decisions are updated once in each slow step, which is on ticks 0, 6, 12 and so on.

mod bonds;
mod climate;
mod courtship;
mod detection;
mod determinism;
mod detritus;
mod energy;
mod energy_conservation;
mod fishing;
mod fixtures;
mod genes;
mod growth;
mod habitat;
mod hunting;
mod keys;
mod plankton;
mod riding;
mod schooling;
mod species_energy;
mod spreading;
mod trade_offs;

use shoal::scenario::Edit;
use shoal::sim::{AnimalState, Command, Sea};

use crate::support::{find_animal, stationary_animal_toml};

/// In ticks. It is 0.2 s.
const SLOW_STEP_TICKS: u64 = 6;
const TICKS_PER_SECOND: u64 = 30;

/// An `[[animals]]` table for a stationary animal with fullness `energy`.
fn animal_with_energy_toml(species: &str, x: f32, energy: f32) -> String {
    format!("{}energy = {energy}\n", stationary_animal_toml(species, x))
}

#[track_caller]
fn apply_setting(sea: &mut Sea, setting: &str) {
    sea.apply(&Command::Edit(Edit::Set(vec![setting.parse().unwrap()]))).unwrap();
}

/// The mean and the standard deviation.
fn compute_moments(values: impl IntoIterator<Item = f32>) -> (f64, f64) {
    let values = Vec::from_iter(values.into_iter().map(f64::from));
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance =
        values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64;
    (mean, variance.sqrt())
}

#[track_caller]
fn get_animal(sea: &Sea, id: u64) -> AnimalState {
    find_animal(sea, id).unwrap_or_else(|| panic!("animal {id} is gone at tick {}", sea.ticks()))
}

#[track_caller]
fn get_fullness(sea: &Sea, id: u64) -> f32 {
    get_animal(sea, id).fullness.unwrap()
}

#[track_caller]
fn assert_close(actual: impl Into<f64>, expected: f64) {
    assert_within(actual, expected, 1e-5);
}

#[track_caller]
fn assert_within(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "found {actual}, expected {expected}");
}
