//! Initial values for a species or a relationship that an editor adds.

use crate::scenario::config::{
    Body, Colour, Habitat, Kind, Look, PALETTE, Relationship, Scenario, Species,
};

impl Scenario {
    /// A slow swimmer, which grazes if there is plankton. If `name` is a body plan, it gets that.
    pub fn default_species(&self, name: &str) -> Species {
        let body: Option<Body> = toml::Value::from(name.to_lowercase()).try_into().ok();
        let is_fish = body.is_none_or(|body| body == Body::Fish);
        let if_grazing = |value: f32| self.plankton.map(|_| value);
        Species {
            count: 60,
            habitat: if matches!(body, Some(Body::Crab | Body::Urchin)) {
                Habitat::Crawler
            } else {
                Habitat::Water
            },
            speed: if is_fish { 0.8 } else { 0.3 },
            flocks: is_fish,
            metabolism: if_grazing(0.004),
            graze: if_grazing(0.1),
            maturity: if_grazing(60.0),
            lifespan: if_grazing(400.0),
            mate_time: if_grazing(60.0).map(f64::from),
            mate_sight: if_grazing(20.0),
            look: Look {
                body,
                colour: Some(self.pick_distinct_colour()),
                length: if is_fish { 0.7 } else { 1.3 },
                ..Look::default()
            },
            ..Species::default()
        }
    }

    /// The colour that is farthest from every species' label colour.
    pub(super) fn pick_distinct_colour(&self) -> Colour {
        let used = || {
            self.species.values().enumerate().map(|(index, species)| species.look.label(index).0)
        };
        let distance = |a: [u8; 3], b: [u8; 3]| {
            (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum::<u32>()
        };
        let extra_colours =
            [[0xA8, 0x78, 0xF0], [0xFF, 0xB4, 0xA2], [0x30, 0xF0, 0xE0], [0x98, 0x98, 0x98]];
        let candidates = PALETTE.into_iter().chain(extra_colours).rev();
        Colour(
            candidates
                .max_by_key(|&colour| used().map(|used| distance(colour, used)).min())
                .unwrap_or_default(),
        )
    }

    pub fn default_relationship(&self, kind: Kind, actor: &str, target: &str) -> Relationship {
        let range = self.species.get(target).map(|target| target.sight.min(2.0));
        let relationship = Relationship::new(kind, actor, target);
        match kind {
            Kind::Predation => Relationship { time: Some(0.5), range, ..relationship },
            Kind::Parasitism => Relationship { time: Some(30.0), range, ..relationship },
            Kind::Commensalism | Kind::Mutualism => relationship,
        }
    }
}
