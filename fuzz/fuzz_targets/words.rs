//! Text input: scenarios, commands, settings, and a sweep's axes and shards.

#![no_main]

use std::sync::LazyLock;

use shoal::analysis::sweep::{Axis, Shard};
use shoal::scenario::{Scenario, Source, presets};
use shoal::session::TextCommand;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_text(&String::from_utf8_lossy(bytes)));

/// No parser panics, and every scenario that parses survives a round trip.
fn check_text(text: &str) {
    static SCENARIO: LazyLock<Scenario> =
        LazyLock::new(|| presets::source("predation").unwrap().parse().unwrap());
    let _ = (text.parse::<Axis>(), text.parse::<Shard>());
    let _ = text.parse::<TextCommand>().map(|request| request.action());
    let _ = text.parse().map(|setting| SCENARIO.clone().with_settings(&[setting]));
    if let Ok(scenario) = (Source { name: String::new(), text: text.to_owned() }).parse() {
        let text = scenario.to_minimal_toml();
        assert_eq!(Source { name: String::new(), text }.parse().unwrap(), scenario);
    }
}
