//! The clocks. `std`'s panic in a browser, and these use `performance.now` and `Date.now` there.

pub use web_time::{Instant, SystemTime};
