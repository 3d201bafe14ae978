/// The description of one key, built with the `const` methods below.
#[derive(Clone, Copy, Debug)]
pub struct KeySchema {
    pub name: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    pub group: Group,
    pub range: ValueRange,
    pub fallback: Fallback,
    pub widget: Widget,
    /// The values of the table's `kind` that the key applies to. Empty means all of them.
    pub kinds: &'static [&'static str],
}

/// A subsection of a table, in the editors and in the reference page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    General,
    Start,
    Movement,
    Schooling,
    Food,
    LifeHistory,
    Environment,
    Bond,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::General => "General",
            Self::Start => "At the start",
            Self::Movement => "Moving",
            Self::Schooling => "Schooling",
            Self::Environment => "Light, heat and nutrients",
            Self::Food => "Food",
            Self::LifeHistory => "Size, age and breeding",
            Self::Bond => "Bond",
        }
    }
}

/// The inclusive bounds that the validator enforces on each number in a key's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueRange {
    /// The value is not numeric, or only a rule that involves other keys bounds it.
    Unbounded,
    Real(f64, f64),
    Integer(u64, u64),
    /// Separate bounds for x, y and z.
    PerAxis([(f64, f64); 3]),
    /// From 0 to the `sight` of the species or, in a relationship, of the target.
    WithinSight,
}

/// What omitting a key means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    /// The field's value in the table's `Default`. `None` there disables the key's mechanism.
    FieldDefault,
    /// The field is `None`, and its getter returns this.
    Number(f32),
    /// The field is `None`, with the effect that this describes.
    Described(&'static str),
    /// It is an error.
    Required,
}

/// How an editor presents a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Widget {
    /// The key has no generated control.
    None,
    /// A slider for each of `count` numbers, over the typical values. With no `max`, it ends at the
    /// sight that [`ValueRange::WithinSight`] refers to.
    Sliders {
        count: usize,
        min: f64,
        max: Option<f64>,
    },
    Choice(&'static [&'static str]),
    Switch,
    Colour,
    Text,
}

impl KeySchema {
    /// `define_schema!` sets the name to the field's.
    pub const fn new(help: &'static str) -> Self {
        Self {
            name: "",
            help,
            unit: "",
            group: Group::General,
            range: ValueRange::Unbounded,
            fallback: Fallback::FieldDefault,
            widget: Widget::None,
            kinds: &[],
        }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn range(self, min: f64, max: f64) -> Self {
        Self { range: ValueRange::Real(min, max), ..self }
    }

    pub const fn integer_range(self, min: u64, max: u64) -> Self {
        Self { range: ValueRange::Integer(min, max), ..self }
    }

    pub const fn axis_ranges(self, ranges: [(f64, f64); 3]) -> Self {
        Self { range: ValueRange::PerAxis(ranges), ..self }
    }

    /// Sets both the range and the slider.
    pub const fn within_sight(self) -> Self {
        let widget = Widget::Sliders { count: 1, min: 0.0, max: None };
        Self { range: ValueRange::WithinSight, widget, ..self }
    }

    pub const fn fallback(self, value: f32) -> Self {
        Self { fallback: Fallback::Number(value), ..self }
    }

    pub const fn if_omitted(self, description: &'static str) -> Self {
        Self { fallback: Fallback::Described(description), ..self }
    }

    pub const fn required(self) -> Self {
        Self { fallback: Fallback::Required, ..self }
    }

    pub const fn widget(self, widget: Widget) -> Self {
        Self { widget, ..self }
    }

    pub const fn slider(self, min: f64, max: f64) -> Self {
        self.sliders(1, min, max)
    }

    pub const fn sliders(self, count: usize, min: f64, max: f64) -> Self {
        self.widget(Widget::Sliders { count, min, max: Some(max) })
    }

    pub const fn choices(self, choices: &'static [&'static str]) -> Self {
        self.widget(Widget::Choice(choices))
    }

    pub const fn only_for(self, kinds: &'static [&'static str]) -> Self {
        Self { kinds, ..self }
    }

    pub fn applies_to(&self, kind: &str) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    /// The help, preceded by the kinds that the key is restricted to.
    pub fn format_help(&self) -> String {
        let mut kinds = match self.kinds {
            [] => return self.help.to_owned(),
            [kind] => (*kind).to_owned(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        };
        kinds[..1].make_ascii_uppercase();
        format!("{kinds}: {}", self.help)
    }
}
