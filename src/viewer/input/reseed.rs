//! The "new seabed" action, which a key and two buttons share.

use xxhash_rust::xxh3::xxh3_64;

use crate::platform::clock::SystemTime;
use crate::sim::Command;
use crate::viewer::state::{Actions, SessionView};

/// Five digits are easy to read aloud.
const SEED_COUNT: u64 = 100_000;

/// Generates the terrain from a random seed. Does nothing in open water.
pub fn reseed_terrain(session: &SessionView, actions: &mut Actions) {
    if session.frame().basin.seabed.is_some() {
        let seed = xxh3_64(format!("{:?}", SystemTime::now()).as_bytes()) % SEED_COUNT;
        actions.send_command(Command::Reseed(seed));
    }
}
