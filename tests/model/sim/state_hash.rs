//! What `state_hash` covers.

use std::collections::HashSet;

use shoal::scenario::presets;
use shoal::sim::Sea;

use crate::support::{create_simulation, relationship_toml};

#[test]
fn every_parameter_changes_the_hash_before_any_tick() {
    let reef = presets::source("reef").unwrap().parse().unwrap().with_total(100).unwrap();
    let mut hashes = HashSet::from([Sea::new(&reef).unwrap().state_hash()]);
    for setting in [
        "species.sardine.cohesion=9",
        "species.sardine.flee=1.25",
        "species.shark.chase=3.25",
        "relationships.0.gain=0.123",
        "plankton.cell=59",
        "world.light=31.5",
        "world.boundary=wrap",
        "terrain.roughness=0.31",
    ] {
        let scenario = reef.clone().with_settings(&[setting.parse().unwrap()]).unwrap();
        assert!(hashes.insert(Sea::new(&scenario).unwrap().state_hash()), "{setting}");
    }
}

#[test]
fn names_looks_and_explicit_defaults_leave_the_hash_unchanged() {
    let plain = "species.cod.count = 9\nspecies.eel.count = 2".to_owned()
        + &relationship_toml("predation", "eel", "cod", "");
    let decorated = "about = 'text'
        species.ling = { count = 9, space = 1, look = { colour = '#ff00ff' } }
        species.seal = { count = 2, speed = 1.5 }"
        .to_owned()
        + &relationship_toml("predation", "seal", "ling", "range = 3");
    assert_eq!(create_simulation(&plain).state_hash(), create_simulation(&decorated).state_hash());
}
