//! Synthesizes every sound as mono samples, independently of any device.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::tone::ROOT_FREQUENCY_HZ;

pub const SAMPLE_RATE: u32 = 44_100;

fn sample_signal(seconds: f32, mut signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    let sample_count = (seconds * SAMPLE_RATE as f32) as u32;
    (0..sample_count).map(|index| signal(index as f32 / SAMPLE_RATE as f32)).collect()
}

fn sine(frequency_hz: f32, time: f32) -> f32 {
    (TAU * (f64::from(frequency_hz) * f64::from(time)).fract() as f32).sin()
}

/// A sine at `ratio` times the root frequency.
fn partial(ratio: f32, time: f32) -> f32 {
    sine(ratio * ROOT_FREQUENCY_HZ, time)
}

/// A loop of three harmonics, each modulated in amplitude at a different rate.
pub fn synthesize_tone() -> Vec<f32> {
    // Every component has a whole number of periods, so the loop is continuous.
    const SECONDS: f32 = 12.0;
    sample_signal(SECONDS, |time| {
        let modulation = |period_count: f32| 0.5 + 0.5 * sine(period_count / SECONDS, time);
        0.05 * ((0.7 + 0.3 * modulation(2.0)) * partial(1.0, time)
            + 0.2 * modulation(3.0) * partial(2.0, time)
            + 0.08 * modulation(1.0) * partial(3.0, time))
    })
}

/// A loop of low-pass filtered noise whose cutoff varies slowly.
pub fn synthesize_ambience() -> Vec<f32> {
    const SECONDS: f32 = 17.0;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise = sample_signal(SECONDS, |_| rng.random_range(-1.0..1.0));
    let (mut filter_stages, mut samples) = ([0.0f32; 3], Vec::new());
    // The second pass starts from the filter's final state, so the loop is continuous.
    for _pass in 0..2 {
        let mut noise = noise.iter();
        samples = sample_signal(SECONDS, |time| {
            let modulation =
                0.5 + 0.3 * sine(2.0 / SECONDS, time) + 0.2 * sine(3.0 / SECONDS, time);
            let filter_coefficient = TAU * (180.0 + 320.0 * modulation) / SAMPLE_RATE as f32;
            let noise_sample = noise.next().copied().unwrap_or(0.0);
            0.3 * filter_stages.iter_mut().fold(noise_sample, |input, stage| {
                *stage += filter_coefficient * (input - *stage);
                *stage
            })
        });
    }
    samples
}

/// A short sound for an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Spawn,
    Birth,
    Kill,
}

impl Cue {
    pub const ALL: [Self; 3] = [Self::Spawn, Self::Birth, Self::Kill];

    pub fn synthesize(self) -> Vec<f32> {
        match self {
            // A rising chirp.
            Self::Spawn => apply_percussive_envelope(0.16, |time| {
                0.14 * partial(1.5 * (1.0 + 4.0 * time), time)
            }),
            // A bell.
            Self::Birth => apply_percussive_envelope(1.1, |time| {
                0.035 * partial(2.0, time) + 0.008 * partial(4.0, time)
            }),
            // A low, falling chirp.
            Self::Kill => apply_percussive_envelope(0.28, |time| {
                0.09 * partial(0.5 * (1.0 - 0.7 * time), time)
            }),
        }
    }
}

/// Samples `signal` with a linear attack and a cubic decay to silence.
fn apply_percussive_envelope(seconds: f32, signal: impl Fn(f32) -> f32) -> Vec<f32> {
    const ATTACK_SECONDS: f32 = 0.01;
    sample_signal(seconds, |time| {
        signal(time) * (time / ATTACK_SECONDS).min(1.0) * (1.0 - time / seconds).powi(3)
    })
}
