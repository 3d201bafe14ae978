//! How a species is drawn. The simulation never reads any of it.

use serde::{Deserialize, Serialize};

use crate::scenario::schema::{FieldValue, KeySchema, Widget, define_schema};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [species.NAME.look] table")]
pub struct Look {
    pub about: String,
    pub body: Option<Body>,
    pub length: f32,
    pub width: f32,
    pub height: f32,
    pub fins: f32,
    pub tail: Tail,
    pub colour: Option<Colour>,
    pub belly: Option<Colour>,
    pub pattern: Pattern,
    pub marks: Colour,
    pub shine: f32,
    pub label: Option<Colour>,
}

const BODY_SCALE: KeySchema =
    KeySchema::new("Scales the body's own proportions").range(0.2, 5.0).slider(0.2, 3.0);

define_schema! {
    Look as "[species.NAME.look]";
    in General {
        about = String::new() => KeySchema::new("One sentence, shown in the panel")
            .widget(Widget::Text);
        body = None => KeySchema::new("The body plan")
            .choices(&[
                "fish", "shark", "whale", "turtle", "otter", "ray", "jellyfish", "crab", "urchin",
                "barnacle", "anemone", "kelp", "seagrass", "coral", "algae",
            ])
            .if_omitted("Suits the habitat");
        length = 0.7 => KeySchema::new("An adult's, from nose to tail")
            .unit("m").range(0.01, 100.0).slider(0.1, 20.0);
        width = 1.0 => BODY_SCALE;
        height = 1.0 => BODY_SCALE;
        fins = 1.0 => BODY_SCALE;
        tail = Tail::Forked => KeySchema::new("The shape of a fish's tail")
            .choices(&["forked", "round", "crescent"]);
        colour = None => KeySchema::new("The back")
            .widget(Widget::Colour).if_omitted("From a colour-blind-safe palette");
        belly = None => KeySchema::new("The underside")
            .widget(Widget::Colour).if_omitted("A paler `colour`");
        pattern = Pattern::Plain => KeySchema::new("What its marks are like")
            .choices(&["plain", "bands", "stripe", "spots"]);
        marks = Colour([255; 3]) => KeySchema::new("The pattern's colour").widget(Widget::Colour);
        shine = 0.2 => KeySchema::new("How much the flanks flash").range(0.0, 1.0).slider(0.0, 1.0);
        label = None => KeySchema::new("Its colour in the panel and on the chart")
            .widget(Widget::Colour).if_omitted("`colour`");
    }
}

/// Okabe and Ito's palette, which colour-blind people can tell apart.
pub const PALETTE: [[u8; 3]; 7] = [
    [0xE6, 0x9F, 0x00],
    [0x56, 0xB4, 0xE9],
    [0xF0, 0xE4, 0x42],
    [0xCC, 0x79, 0xA7],
    [0x00, 0x9E, 0x73],
    [0xD5, 0x5E, 0x00],
    [0x00, 0x72, 0xB2],
];

impl Look {
    /// The back's colour for the species with this index.
    pub fn colour(&self, species_index: usize) -> Colour {
        self.colour.unwrap_or(Colour(PALETTE[species_index % PALETTE.len()]))
    }

    pub fn belly(&self, species_index: usize) -> Colour {
        self.belly.unwrap_or(Colour(self.colour(species_index).0.map(|channel| channel / 2 + 120)))
    }

    pub fn label(&self, species_index: usize) -> Colour {
        self.label.unwrap_or(self.colour(species_index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    Fish,
    Shark,
    Whale,
    Turtle,
    Anemone,
    Barnacle,
    Kelp,
    Seagrass,
    Urchin,
    Otter,
    Ray,
    Jellyfish,
    Crab,
    Coral,
    Algae,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tail {
    Forked,
    Round,
    Crescent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pattern {
    Plain,
    Bands,
    Stripe,
    Spots,
}

/// Red, green and blue in sRGB, written `"#ff8800"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a colour: write it like \"#ff8800\"")]
pub struct InvalidColour(String);

impl TryFrom<String> for Colour {
    type Error = InvalidColour;

    fn try_from(text: String) -> Result<Self, InvalidColour> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = value.ok_or(InvalidColour(text))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FieldValue for Body {}
impl FieldValue for Colour {}
impl FieldValue for Pattern {}
impl FieldValue for Tail {}
