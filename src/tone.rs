//! The tone whose pitch follows the population.

/// The frequency at which the sounds are synthesized. The playback rate transposes them.
pub const ROOT_FREQUENCY_HZ: f32 = 262.0;
/// From 0 to 1.
pub const DEFAULT_VOLUME: f32 = 0.7;

/// C3 for one animal, and 1.5 semitones higher for each doubling: F sharp 5 for a million.
pub fn population_frequency_hz(animal_count: u64) -> f32 {
    ROOT_FREQUENCY_HZ / 2.0 * (animal_count.max(1) as f32).powf(1.5 / 12.0)
}
