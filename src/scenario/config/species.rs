use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::gene::{Gene, HeritableTrait};
use super::limits::{
    MAX_ANIMALS, MAX_DURATION, MAX_ENERGY_RATE, MAX_EXPOSURE, MAX_SPEED, MIN_DURATION, MIN_EXPOSURE,
};
use super::look::{Body, Look};
use super::numbers::{deserialize_integer, deserialize_optional_array};
use crate::scenario::schema::{FieldValue, KeySchema, Widget, define_schema};

/// Metres.
const MAX_RADIUS: f64 = 10_000.0;
const MAX_STEERING_WEIGHT: f64 = 10_000.0;
const DEFAULT_HUNGER: f32 = 0.6;
const DEFAULT_NIGHT_VISION: f32 = 0.4;
const DEFAULT_HERITABLE_SHADE: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [species.NAME] table")]
pub struct Species {
    #[serde(deserialize_with = "deserialize_integer")]
    pub count: u64,
    pub group: Option<f32>,
    pub start_near: Option<String>,
    pub habitat: Habitat,
    pub speed: f32,
    pub sight: f32,
    pub space: Option<f32>,
    pub flocks: bool,
    pub cohesion: f32,
    pub alignment: f32,
    pub separation: f32,
    pub flee: f32,
    pub mate_time: Option<f64>,
    pub mate_range: Option<f32>,
    pub mate_sight: Option<f32>,
    pub territory: Option<f32>,
    pub kin_space: Option<f32>,
    #[serde(deserialize_with = "deserialize_optional_array")]
    pub depth: Option<[f32; 2]>,
    pub mass: f32,
    pub young: f32,
    pub maturity: Option<f32>,
    pub lifespan: Option<f32>,
    pub metabolism: Option<f32>,
    pub hunger: Option<f32>,
    pub graze: Option<f32>,
    pub photosynthesis: Option<f32>,
    pub hunts: bool,
    pub chase: f32,
    pub gape: Option<f32>,
    pub handling: Option<f32>,
    pub spread_time: Option<f32>,
    pub spread: Option<f32>,
    pub field_of_view: Option<f32>,
    pub turn_rate: Option<f32>,
    pub noise: Option<f32>,
    pub alignment_range: Option<f32>,
    pub alarm_range: Option<f32>,
    pub half_saturation: Option<f32>,
    pub scavenge: Option<f32>,
    pub assimilation: Option<f32>,
    pub cover: Option<f32>,
    pub shade: Option<f32>,
    pub night_vision: Option<f32>,
    pub preferred_light: Option<f32>,
    pub bleaching: Option<f32>,
    pub nutrient_need: Option<f32>,
    pub genes: BTreeMap<HeritableTrait, Gene>,
    pub look: Look,
}

define_schema! {
    Species as "[species.NAME]";
    in Start {
        count = 0 => KeySchema::new(
            "How many there are when it starts again. They are scattered over the habitat, at all \
             ages")
            .unit("animals").slider(1.0, 5000.0);
        group = None => KeySchema::new("They start in groups of about this many")
            .unit("animals").range(1.0, MAX_ANIMALS as f64).slider(2.0, 1000.0);
        start_near = None => KeySchema::new("They start beside the animals of this species");
    }
    in Movement {
        speed = 1.5 => KeySchema::new("Speed stays between this and twice this. 0 never moves")
            .unit("m/s").range(0.0, MAX_SPEED as f64).slider(0.0, 5.0);
        sight = 3.0 => KeySchema::new("The visual range")
            .unit("m").range(0.0, MAX_RADIUS).slider(0.5, 50.0);
        space = None => KeySchema::new("The protected range")
            .unit("m").within_sight().if_omitted("1, or `sight` if less");
        kin_space = None => KeySchema::new("The protected range towards its own species")
            .unit("m").within_sight().if_omitted("`space`");
        flocks = false => KeySchema::new("Its own species attracts it").widget(Widget::Switch);
        cohesion = 0.5 => KeySchema::new("The pull towards those that attract it")
            .unit("1/s²").range(0.0, MAX_STEERING_WEIGHT).slider(0.0, 4.0);
        alignment = 1.5 => KeySchema::new("The pull towards their velocity")
            .unit("1/s").range(0.0, MAX_STEERING_WEIGHT).slider(0.0, 6.0);
        separation = 8.0 => KeySchema::new("The push from those within `space`")
            .unit("1/s²").range(0.0, MAX_STEERING_WEIGHT).slider(0.0, 20.0);
        flee = 6.0 => KeySchema::new("The push from predators and parasites")
            .unit("1/s²").range(0.0, MAX_STEERING_WEIGHT).slider(0.0, 20.0);
        chase = 4.0 => KeySchema::new("How sharply it turns towards prey, a partner or a mate")
            .unit("1/s").range(0.0, 30.0).slider(0.0, 10.0);
        habitat = Habitat::Water => KeySchema::new(
            "A crawler walks the seabed, a rooted species needs `speed = 0`, and a rider attaches \
             to a host")
            .choices(&["water", "crawler", "rooted", "rider"]);
        depth = None => KeySchema::new(
            "The shallowest and the deepest that it swims, crawls, grows and hunts. `shoal check` \
             warns if the sea has no such place")
            .unit("m").sliders(2, 0.0, 40.0);
    }
    in Schooling {
        field_of_view = None => KeySchema::new(
            "It sees no school-mate, threat or prey in the blind cone behind this")
            .unit("degrees").range(0.0, 360.0).slider(60.0, 360.0).if_omitted("All round");
        turn_rate = None => KeySchema::new("The fastest that it turns, except from a boundary")
            .unit("degrees/s").range(0.0, 100_000.0).slider(20.0, 720.0).if_omitted("No limit");
        noise = None => KeySchema::new("How far its heading wanders at random")
            .unit("degrees/√s").range(0.0, 360.0).slider(0.0, 90.0).if_omitted("None");
        alignment_range = None => KeySchema::new("It matches the velocity of those within this")
            .unit("m").within_sight().if_omitted("`sight`");
        alarm_range = None => KeySchema::new(
            "One that sees a predator bolts, closes ranks, and alarms its kind within this")
            .unit("m").within_sight().if_omitted("No alarm");
    }
    in Food {
        metabolism = None => KeySchema::new(
            "The cost of living. Grazing, photosynthesis and hunger need it")
            .unit("reserves/s").range(0.0, MAX_ENERGY_RATE).slider(0.0005, 0.05)
            .if_omitted("Needs no food");
        graze = None => KeySchema::new("Plankton eaten where it is at full `richness`")
            .unit("reserves/s").range(0.0, MAX_ENERGY_RATE).slider(0.01, 1.0);
        half_saturation = None => KeySchema::new(
            "Grazing levels off at `graze` in rich water, and is half of that at this density")
            .unit("energy/1,000 m³").range(0.001, 1000.0).slider(0.5, 100.0)
            .if_omitted("Relative to `richness`");
        scavenge = None => KeySchema::new("Detritus eaten where the seabed has plenty")
            .unit("reserves/s").range(0.0, MAX_ENERGY_RATE).slider(0.005, 0.5);
        assimilation = None => KeySchema::new("The part of its plankton or detritus that it digests")
            .unit("fraction").range(0.01, 1.0).slider(0.1, 1.0).fallback(1.0);
        photosynthesis = None => KeySchema::new("Energy made in the surface's light")
            .unit("reserves/s").range(0.0, MAX_ENERGY_RATE).slider(0.002, 0.2);
        hunger = None => KeySchema::new(
            "It is fed from when it is 0.9 full until it falls below this")
            .unit("reserves").range(0.0, 0.9).slider(0.0, 0.9).fallback(DEFAULT_HUNGER);
        hunts = false => KeySchema::new(
            "When hungry it chases one prey animal, and harms no other")
            .widget(Widget::Switch);
        gape = None => KeySchema::new("The largest prey that a hunter takes")
            .unit("Times its mass").range(0.0, 1e8).slider(0.01, 10.0).if_omitted("Any size");
        handling = None => KeySchema::new("How long a kill keeps a hunter busy")
            .unit("s").range(0.0, MAX_DURATION).slider(0.2, 30.0).if_omitted("No delay");
    }
    in LifeHistory {
        mass = 1.0 => KeySchema::new("An adult's full reserve")
            .unit("energy").range(0.001, 100_000.0).slider(0.05, 100.0);
        young = 0.2 => KeySchema::new("A newborn's size, and what it costs its parent")
            .unit("Times `mass`").range(0.01, 0.5).slider(0.01, 0.5);
        maturity = None => KeySchema::new("The age at which it is grown, and can breed")
            .unit("s").range(MIN_DURATION, MAX_DURATION).slider(3.0, 600.0)
            .if_omitted("Born adult");
        lifespan = None => KeySchema::new("Each animal's differs from this by up to a quarter")
            .unit("s").range(MIN_DURATION, MAX_DURATION).slider(30.0, 3000.0)
            .if_omitted("Never ages");
        mate_time = None => KeySchema::new("Time near a mate that gives one young")
            .unit("s").range(MIN_EXPOSURE, MAX_EXPOSURE).slider(1.0, 1000.0)
            .if_omitted("Never breeds");
        mate_range = None => KeySchema::new("How near")
            .unit("m").within_sight().if_omitted("`sight`");
        mate_sight = None => KeySchema::new(
            "One that can breed swims to the nearest adult within this")
            .unit("m").range(0.0, MAX_RADIUS).slider(5.0, 200.0);
        territory = None => KeySchema::new(
            "It breeds only with at most one other adult of its kind within this")
            .unit("m").range(0.0, MAX_RADIUS).slider(1.0, 100.0);
        spread_time = None => KeySchema::new(
            "The mean time between a rooted adult's tries to sprout")
            .unit("s").range(MIN_DURATION, MAX_DURATION).slider(2.0, 300.0);
        spread = None => KeySchema::new(
            "How far a sprout can land. It needs `space` clear of its own kind")
            .unit("m").range(0.0, MAX_RADIUS).slider(2.0, 60.0).if_omitted("4 x `space`");
        cover = None => KeySchema::new(
            "The radius of ground that it holds against other species that have this key")
            .unit("m").range(0.0, MAX_RADIUS).slider(0.1, 5.0).if_omitted("Does not compete");
    }
    in Environment {
        shade = None => KeySchema::new(
            "Its brightness. The closer it is to `world.ground_shade`, the later a hunter sees it")
            .unit("0 is black").range(0.01, 1.0).slider(0.05, 1.0)
            .if_omitted("No camouflage, or 0.5 with the gene");
        night_vision = None => KeySchema::new("The part of its `sight` that is left in the dark")
            .unit("fraction").range(0.01, 1.0).slider(0.05, 1.0).fallback(DEFAULT_NIGHT_VISION);
        preferred_light = None => KeySchema::new(
            "It swims up or down to this part of the light at the surface at noon")
            .unit("fraction").range(0.0001, 1.0).slider(0.01, 1.0);
        bleaching = None => KeySchema::new(
            "Above this temperature it bleaches, and loses its photosynthesis until it recovers")
            .unit("°C").range(-2.0, 50.0).slider(24.0, 34.0).if_omitted("Never bleaches");
        nutrient_need = None => KeySchema::new(
            "The `world.nutrients` at which its photosynthesis is half of its most")
            .unit("Times normal").range(0.001, 100.0).slider(0.1, 10.0).if_omitted("Needs none");
    }
    subtables { genes, look }
}

impl Species {
    pub fn space(&self) -> f32 {
        self.space.unwrap_or(self.sight.min(1.0))
    }

    pub fn mate_range(&self) -> f32 {
        self.mate_range.unwrap_or(self.sight)
    }

    pub fn kin_space(&self) -> f32 {
        self.kin_space.unwrap_or(self.space())
    }

    pub fn hunger(&self) -> f32 {
        self.hunger.unwrap_or(DEFAULT_HUNGER)
    }

    pub fn spread(&self) -> f32 {
        self.spread.unwrap_or(4.0 * self.space())
    }

    /// The fraction of its sight that it has in `light`, which is 1 at the surface at noon.
    pub fn sight_factor(&self, light: f32) -> f32 {
        light.sqrt().max(self.night_vision.unwrap_or(DEFAULT_NIGHT_VISION))
    }

    /// `None` if it has no camouflage.
    pub fn shade(&self) -> Option<f32> {
        let is_heritable = self.genes.contains_key(&HeritableTrait::Shade);
        self.shade.or(is_heritable.then_some(DEFAULT_HERITABLE_SHADE))
    }

    /// The species' value of a trait, which each animal's gene multiplies.
    pub fn trait_value(&self, heritable: HeritableTrait) -> Option<f32> {
        match heritable {
            HeritableTrait::Speed => Some(self.speed),
            HeritableTrait::Mass => Some(self.mass),
            HeritableTrait::Maturity => self.maturity,
            HeritableTrait::Cohesion => Some(self.cohesion),
            HeritableTrait::Flee => Some(self.flee),
            HeritableTrait::Shade => self.shade(),
        }
    }

    pub fn is_benthic(&self) -> bool {
        matches!(self.habitat, Habitat::Rooted | Habitat::Crawler)
    }

    pub fn body(&self) -> Body {
        self.look.body.unwrap_or(match self.habitat {
            Habitat::Water => Body::Fish,
            Habitat::Rooted => Body::Anemone,
            Habitat::Crawler => Body::Crab,
            Habitat::Rider => Body::Barnacle,
        })
    }
}

/// Where a species lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Habitat {
    Water,
    /// Fixed to the seabed, or to the bottom of the box in open water.
    Rooted,
    /// Walks on the seabed.
    Crawler,
    /// Attaches to a host.
    Rider,
}

impl FieldValue for Habitat {}
