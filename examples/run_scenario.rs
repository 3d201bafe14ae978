//! Runs a scenario from code: the sharks are removed after ten seconds, and the sardines counted.
//!
//! `cargo run --release --example run_scenario`

use std::error::Error;

use shoal::scenario::presets;
use shoal::sim::{Command, Sea, TICKS_PER_SECOND};

fn main() -> Result<(), Box<dyn Error>> {
    let mut scenario = presets::source("predation").ok_or("no such preset")?.parse()?;
    scenario.species["shark"].count = 20;
    let sardine = scenario.number_of("sardine")?;

    let mut sea = Sea::new(&scenario)?;
    for seconds in (5..=20).step_by(5) {
        sea.run((5 * TICKS_PER_SECOND).into());
        println!("{seconds:2} s: {} sardines", sea.census().species[sardine].alive());
        if seconds == 10 {
            sea.apply(&Command::SetCount { species: "shark".to_owned(), count: 0 })?;
        }
    }
    Ok(())
}
