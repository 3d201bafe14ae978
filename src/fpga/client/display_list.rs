use std::sync::Arc;
use std::time::Duration;

use bevy::math::{Vec2, Vec3Swizzles};

use crate::scenario::Habitat;
use crate::sim::{DT, RenderState};
use crate::tone;

/// The side of the map, in pixels and in height samples.
const MAP_SIDE_PIXELS: f32 = 480.0;
const MAP_SIDE_SAMPLES: usize = 129;
const SEA_LEVEL: u32 = 0xC000;
/// Species beyond this many share their colours with earlier ones.
const PALETTE_SIZE: usize = 15;
const MAX_RADIUS: f32 = 31.0;
const MAX_BAR_LENGTH: f32 = 128.0;
const SAMPLE_RATE_HZ: f64 = 48_828.125;

/// What the board should show and play: the sea from above, with x across and z down.
#[derive(Clone)]
pub struct DisplayList {
    frame: Arc<RenderState>,
    pub(super) is_over_budget: bool,
    volume: f32,
}

impl PartialEq for DisplayList {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frame, &other.frame)
            && (self.is_over_budget, self.volume) == (other.is_over_budget, other.volume)
    }
}

impl DisplayList {
    /// The hill shading, the bands that give the sea's whole depth 16 colours, and sea level.
    pub(super) const SHADING_PARAMS: u32 = 32 << 24 | 21 << 16 | SEA_LEVEL;

    /// `volume` is the tone's, from 0 to 1.
    pub fn new(frame: Arc<RenderState>, tick_time: Duration, volume: f32) -> Self {
        Self { frame, is_over_budget: tick_time.as_secs_f32() > DT, volume }
    }

    /// Pixels per metre, and the pixel of the origin. A sea that is not square is centred.
    fn projection(&self) -> (f32, Vec2) {
        let size = self.frame.basin.size.xz();
        let scale = MAP_SIDE_PIXELS / size.max_element();
        (scale, (MAP_SIDE_PIXELS - size * scale) / 2.0)
    }

    /// The words for `SEABED_HEIGHT`. They are 0 outside the world's bounds.
    pub(super) fn background_heights(&self) -> Vec<u32> {
        let (basin, (scale, origin)) = (&self.frame.basin, self.projection());
        let sample_height = |index: usize| {
            let pixel =
                Vec2::new((index % MAP_SIDE_SAMPLES) as f32, (index / MAP_SIDE_SAMPLES) as f32)
                    * (MAP_SIDE_PIXELS / (MAP_SIDE_SAMPLES - 1) as f32);
            let position = (pixel - origin) / scale;
            let relative_height = match &basin.seabed {
                _ if pixel.min(MAP_SIDE_PIXELS - pixel).cmplt(origin - 0.5).any() => 0.0,
                Some(seabed) => seabed.height(position.x, position.y) / basin.surface(),
                None => 0.25,
            };
            ((relative_height * SEA_LEVEL as f32) as u16).into()
        };
        (0..MAP_SIDE_SAMPLES * MAP_SIDE_SAMPLES).map(sample_height).collect()
    }

    /// The words for `DISC`. Rooted species are drawn first, then the others from the largest.
    pub(super) fn circle_commands(&self) -> Vec<u32> {
        let (scale, origin) = self.projection();
        let mut species: Vec<_> = self.frame.scenario.species.values().enumerate().collect();
        species.sort_by_key(|(_, config)| {
            (config.habitat != Habitat::Rooted, !config.look.length.to_bits())
        });
        let mut circles = Vec::with_capacity(self.frame.census.alive() as usize);
        for (index, config) in species {
            // A plant's length is its height, of which little shows from above.
            let radius_per_length = if config.habitat == Habitat::Rooted { 0.12 } else { 0.45 };
            let adult_radius = config.look.length * radius_per_length * scale;
            let colour = (index % PALETTE_SIZE + 1) as u32;
            circles.extend(self.frame.instances[index].iter().map(|instance| {
                let position = (origin + instance.position.xz() * scale)
                    .min(Vec2::splat(MAP_SIDE_PIXELS - 1.0));
                let radius = (adult_radius * instance.size.cbrt()).round().clamp(1.0, MAX_RADIUS);
                position.x as u32 | (position.y as u32) << 10 | (radius as u32) << 20 | colour << 28
            }));
        }
        circles
    }

    /// The palette's words. A bar grows by the logarithm of its count, and is full at a million.
    pub(super) fn palette(&self) -> [u32; PALETTE_SIZE] {
        std::array::from_fn(|index| {
            let Some((_, config)) = self.frame.scenario.species.get_index(index) else { return 0 };
            let tallies = self.frame.census.species.iter().skip(index).step_by(PALETTE_SIZE);
            let alive: u64 = tallies.map(|tally| tally.alive()).sum();
            let bar_length = ((alive as f32 + 1.0).log10() / 6.0).min(1.0) * MAX_BAR_LENGTH;
            let [red, green, blue] = config.look.label(index).0;
            u32::from_be_bytes([bar_length as u8, red, green, blue])
        })
    }

    /// The same pitch as the window plays.
    pub(super) fn tone_step(&self) -> u32 {
        let frequency_hz = f64::from(tone::population_frequency_hz(self.frame.census.alive()));
        (frequency_hz / SAMPLE_RATE_HZ * 2f64.powi(32)) as u32
    }

    pub(super) fn tone_volume(&self) -> u32 {
        let volume = if self.frame.census.alive() > 0 { self.volume } else { 0.0 };
        ((volume * volume * 255.0) as u8).into()
    }
}
