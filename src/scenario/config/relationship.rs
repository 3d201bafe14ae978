use serde::{Deserialize, Serialize};

use super::limits::{MAX_ENERGY_RATE, MAX_EXPOSURE, MIN_EXPOSURE};
use super::numbers::deserialize_optional_integer;
use super::species::{Habitat, Species};
use crate::scenario::schema::{FieldValue, KeySchema, Widget, define_schema};

const DEFAULT_GAIN: f32 = 0.7;
const DEFAULT_PLACES: u64 = 16;
const HARMLESS_KINDS: &[&str] = &["commensalism", "mutualism"];
const SYMBIOTIC_KINDS: &[&str] = &["parasitism", "commensalism", "mutualism"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[relationships]] table")]
pub struct Relationship {
    pub kind: Kind,
    pub actor: String,
    pub target: String,
    pub time: Option<f64>,
    pub range: Option<f32>,
    pub gain: Option<f32>,
    pub preference: Option<f32>,
    pub drain: Option<f32>,
    pub boost: Option<f32>,
    pub waste: Option<f32>,
    #[serde(default)]
    pub shelter: bool,
    #[serde(default)]
    pub nests: bool,
    #[serde(default, deserialize_with = "deserialize_optional_integer")]
    pub places: Option<u64>,
}

define_schema! {
    Relationship as "[[relationships]]";
    in General {
        kind = Kind::Predation => KeySchema::new(
            "`\"predation\"`, `\"parasitism\"`, `\"commensalism\"` or `\"mutualism\"`")
            .required();
        actor = String::new() => KeySchema::new(
            "The predator, parasite, commensal or first partner")
            .required();
        target = String::new() => KeySchema::new("The prey, host or second partner").required();
        time = None => KeySchema::new("the exposure that kills")
            .only_for(&["predation", "parasitism"])
            .unit("s").range(MIN_EXPOSURE, MAX_EXPOSURE).slider(0.05, 100.0)
            .if_omitted("Never kills");
        range = None => KeySchema::new("The target is exposed, or a bond holds, within this")
            .unit("m").within_sight().if_omitted("The target's `sight`");
        gain = None => KeySchema::new("the part of the prey's energy that its killer gets")
            .only_for(&["predation"])
            .unit("fraction").range(0.0, 1.0).slider(0.0, 1.0).fallback(DEFAULT_GAIN);
        preference = None => KeySchema::new(
            "a hunter ranks the prey that it sees by distance divided by this")
            .only_for(&["predation"])
            .unit("weight").range(0.001, 1000.0).slider(0.1, 10.0).fallback(1.0);
    }
    in Bond {
        places = None => KeySchema::new(
            "how many actors one target has room for, counting any of other species")
            .only_for(SYMBIOTIC_KINDS)
            .unit("actors").integer_range(1, 64).slider(1.0, 64.0).fallback(DEFAULT_PLACES as f32);
        drain = None => KeySchema::new("what the parasite takes from its host, in its own reserves")
            .only_for(&["parasitism"])
            .unit("reserves/s").range(0.0, MAX_ENERGY_RATE).slider(0.005, 0.5);
        boost = None => KeySchema::new("how much faster the actor grazes there")
            .only_for(HARMLESS_KINDS)
            .unit("Times `graze`").range(1.0, 1000.0).slider(1.0, 10.0).if_omitted("No faster");
        shelter = false => KeySchema::new("predators cannot harm the actor there")
            .only_for(HARMLESS_KINDS).widget(Widget::Switch);
        waste = None => KeySchema::new("the part of what the actor burns that feeds its partner")
            .only_for(&["mutualism"])
            .unit("fraction").range(0.0, 1.0).slider(0.0, 1.0);
        nests = false => KeySchema::new("the actor breeds only there")
            .only_for(SYMBIOTIC_KINDS).widget(Widget::Switch);
    }
}

impl Relationship {
    /// A relationship with every optional key omitted.
    pub fn new(kind: Kind, actor: &str, target: &str) -> Self {
        Self { kind, actor: actor.to_owned(), target: target.to_owned(), ..Self::default() }
    }

    /// Whether each actor has a single target, instead of being attracted to all within sight.
    pub fn is_bond(&self, actor: &Species) -> bool {
        let rides = actor.habitat == Habitat::Rider
            && matches!(self.kind, Kind::Parasitism | Kind::Commensalism);
        let has_keys = self.drain.or(self.boost).or(self.waste).is_some() || self.places.is_some();
        rides || has_keys || self.shelter || self.nests
    }

    pub fn gain(&self) -> f32 {
        self.gain.unwrap_or(DEFAULT_GAIN)
    }

    pub fn places(&self) -> u64 {
        self.places.unwrap_or(DEFAULT_PLACES)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Predation,
    Parasitism,
    Commensalism,
    Mutualism,
}

impl FieldValue for Kind {}

impl Kind {
    pub fn harms_target(self) -> bool {
        matches!(self, Self::Predation | Self::Parasitism)
    }
}
