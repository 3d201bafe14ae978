use serde::{Deserialize, Serialize};

use super::limits::MAX_DURATION;
use crate::scenario::schema::{KeySchema, Widget, define_schema};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [[events]] table")]
pub struct TimedEvent {
    pub time: f64,
    /// The text of a `SeaCommand`.
    pub command: String,
}

define_schema! {
    TimedEvent as "[[events]]";
    in General {
        time = 0.0 => KeySchema::new("When it happens, from the start of the run")
            .unit("s").range(0.0, MAX_DURATION).slider(0.0, 1800.0).required();
        command = String::new() => KeySchema::new(
            "`spawn`, `count`, `boundary` or `set`, as `shoal send` takes them")
            .widget(Widget::Text).required();
    }
}
