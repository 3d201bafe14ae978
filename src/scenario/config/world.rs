use serde::{Deserialize, Serialize};

use super::limits::{MAX_DURATION, MAX_SIDE};
use super::numbers::deserialize_array;
use crate::scenario::schema::{FieldValue, KeySchema, define_schema};
use crate::terrain::Heightmap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [world] table")]
pub struct World {
    #[serde(deserialize_with = "deserialize_array")]
    pub size: [f32; 3],
    pub boundary: Boundary,
    pub light: f32,
    pub temperature: Option<f32>,
    pub nutrients: f32,
    pub day_length: Option<f32>,
    pub start_hour: f32,
    pub ground_shade: f32,
}

define_schema! {
    World as "[world]";
    in General {
        size = [120.0, 40.0, 120.0] => KeySchema::new(
            "The box. One less than 0.1 m high is flat, and takes no terrain")
            .unit("m")
            .axis_ranges([
                (0.1, MAX_SIDE as f64), (0.001, MAX_SIDE as f64), (0.1, MAX_SIDE as f64),
            ]);
        boundary = Boundary::Turn => KeySchema::new(
            "`\"turn\"` steers off the walls, `\"bounce\"` reflects, `\"wrap\"` joins opposite \
             sides")
            .choices(&["turn", "bounce", "wrap"]);
        light = 30.0 => KeySchema::new("The depth at which light has fallen to 38%")
            .unit("m").range(0.1, 100_000.0);
    }
    in Environment {
        temperature = None => KeySchema::new(
            "Metabolism doubles with each 10 °C above 25 °C, and heat bleaches coral")
            .unit("°C").range(-2.0, 50.0).slider(10.0, 36.0).if_omitted("No effect of heat");
        nutrients = 1.0 => KeySchema::new(
            "Multiplies the plankton's capacity, and feeds species with a `nutrient_need`")
            .unit("Times normal").range(0.0, 100.0).slider(0.1, 10.0);
        day_length = None => KeySchema::new("The length of one day and night")
            .unit("s").range(1.0, MAX_DURATION).slider(60.0, 3600.0).if_omitted("No night");
        start_hour = 9.0 => KeySchema::new("With `day_length`, the time of day at the start")
            .unit("h").range(0.0, 24.0).slider(0.0, 24.0);
        ground_shade = Self::DEFAULT_GROUND_SHADE => KeySchema::new(
            "The seabed's brightness, against which hunters look for prey")
            .unit("0 is black").range(0.0, 1.0).slider(0.0, 1.0);
    }
}

impl World {
    /// That of pale sand.
    pub const DEFAULT_GROUND_SHADE: f32 = 0.8;

    pub fn is_flat(&self) -> bool {
        self.size[1] < 0.1
    }

    /// The fraction of the surface's light that reaches the height `y`.
    pub fn light_at(&self, y: f32) -> f32 {
        // Approximates an exponential, which would not be the same on every platform.
        let step = 1.0 + (self.size[1] - y).max(0.0) / self.light / 16.0;
        (0..4).fold(step.recip(), |light, _| light * light)
    }

    /// The time of day in hours, `seconds` into a run. `None` without `day_length`.
    pub fn hour_at(&self, seconds: f64) -> Option<f32> {
        let day_count = seconds / f64::from(self.day_length?);
        Some(((f64::from(self.start_hour) + 24.0 * day_count) % 24.0) as f32)
    }

    /// The surface's light as a fraction of that at noon. Its mean over a day is 0.5. `None`
    /// without `day_length`.
    pub fn daylight_at(&self, seconds: f64) -> Option<f32> {
        let sun_height = -libm::cosf(self.hour_at(seconds)? / 24.0 * std::f32::consts::TAU);
        Some((0.5 + 1.5 * sun_height).clamp(0.0, 1.0))
    }

    /// What `temperature` multiplies metabolism by: a Q10 of 2 about 25 °C.
    pub fn metabolism_factor(&self) -> f32 {
        self.temperature.map_or(1.0, |temperature| libm::exp2f((temperature - 25.0) / 10.0))
    }

    /// The size with this world's area and height, and the aspect ratio of `map`.
    pub fn size_for(&self, map: &Heightmap) -> [f32; 3] {
        let [width, height, length] = self.size;
        let (area, aspect) = (width * length, map.aspect() as f32);
        let side = |square: f32| square.sqrt().round().clamp(1.0, MAX_SIDE);
        [side(area * aspect), height, side(area / aspect)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Boundary {
    Turn,
    Bounce,
    Wrap,
}

impl FieldValue for Boundary {}
