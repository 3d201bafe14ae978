//! Carcasses sink, rot and feed scavengers.

use shoal::sim::Sea;

use super::{TICKS_PER_SECOND, animal_with_energy_toml, assert_close, assert_within, get_animal};
use crate::support::{animal_toml, assert_energy_conserved, create_simulation};

/// A whale that holds 50 units dies in the first tick, 20 m above the cell from (60, 60) to (65, 65).
fn create_whale_fall(detritus: &str, crab: &str) -> Sea {
    create_simulation(&format!(
        "detritus = {{ sinking = 2, {detritus} }}
        species.whale = {{ speed = 0, mass = 100, metabolism = 0, lifespan = 1 }}
        species.crab = {{ habitat = 'crawler', speed = 0.01, mass = 1000, metabolism = 0, scavenge = 0.005, assimilation = 0.6 }}{}age = 9{crab}",
        animal_with_energy_toml("whale", 62.0, 0.5)
    ))
}

#[test]
fn carcass_sinks_and_rots() {
    let mut sea = create_whale_fall("decay = 0.1", "");
    sea.run(5 * TICKS_PER_SECOND + 1);
    assert_close(sea.energy().detritus, 50.0);
    assert_within(sea.render_state().carcasses[0].position.y, 10.0, 1e-3);
    sea.run(20 * TICKS_PER_SECOND);
    assert!(sea.render_state().carcasses.is_empty());
    let before = sea.energy().detritus;
    sea.run(10 * TICKS_PER_SECOND);
    assert_close(sea.energy().detritus / before, (-1f64).exp());
    assert_close(sea.energy().lost, 50.0);
    assert_energy_conserved(&sea);
}

#[test]
fn scavenger_feeds_only_once_the_carcass_has_landed() {
    let crab = animal_toml("crab", [62.0, 0.0, 62.0], [0.01, 0.0, 0.0]);
    let mut sea = create_whale_fall("decay = 0", &crab);
    sea.run(9 * TICKS_PER_SECOND);
    assert_eq!(sea.species_energy()[1].intake, 0.0);
    sea.run(40 * TICKS_PER_SECOND);
    assert_within(
        sea.to_summary_json()["species"]["crab"]["diet"]["detritus"].as_f64().unwrap(),
        30.0,
        1e-3,
    );
    assert_within(sea.energy().lost, 20.0, 1e-3);
    assert_energy_conserved(&sea);
}

#[test]
fn hungry_scavenger_turns_toward_detritus() {
    let crab = animal_toml("crab", [57.0, 0.0, 62.0], [0.0, 0.0, 0.01]);
    let mut sea = create_whale_fall("decay = 0", &crab);
    sea.run(15 * TICKS_PER_SECOND);
    assert!(get_animal(&sea, 1).velocity.normalize().x > 0.99);
}
