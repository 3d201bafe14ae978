//! Fisheries, their size limits, and reserves.

use shoal::sim::{Cause, Sea};

use super::{TICKS_PER_SECOND, assert_close, assert_within};
use crate::support::{
    assert_census_matches, assert_energy_conserved, assert_scenario_error, create_simulation,
};

/// 10,000 stationary cod with `keys`, and 100 of a species that is not fished, after 2 s.
fn run_fishery(tables: &str, keys: &str) -> Sea {
    let mut sea = create_simulation(&format!(
        "{tables}\n[species]\ncod = {{ count = 10000, speed = 0{keys} }}\neel.count = 100"
    ));
    sea.run(2 * TICKS_PER_SECOND);
    assert_census_matches(&sea);
    assert_eq!(sea.census().species[1].alive(), 100);
    sea
}

fn count_caught(sea: &Sea) -> f64 {
    sea.census().species[0].died(Cause::Fishing) as f64
}

#[test]
fn rates_of_fisheries_add_up() {
    let sea = run_fishery(
        "fisheries = [{ species = 'cod', rate = 0.2 }, { species = 'cod', rate = 0.3 }]",
        "",
    );
    assert_within(count_caught(&sea), 10_000.0 * (1.0 - (-1f64).exp()), 150.0);
}

#[test]
fn only_animals_within_the_size_limits_are_caught() {
    let keys = ", mass = 2, metabolism = 0, genes.mass.variation = 0.2";
    let unfished = run_fishery("", keys).animals();
    let sea = run_fishery(
        "fisheries = [{ species = 'cod', rate = 1000, min_mass = 2, max_mass = 2.5 }]",
        keys,
    );
    let (caught, released): (Vec<_>, Vec<_>) =
        unfished.into_iter().partition(|cod| (2.0..=2.5).contains(&cod.mass));
    assert!(caught.len() > 3000);
    assert!(
        sea.animals().iter().map(|animal| animal.id).eq(released.iter().map(|animal| animal.id))
    );
    let landed: f64 = caught.iter().map(|cod| f64::from(cod.mass * cod.fullness.unwrap())).sum();
    assert_close(sea.species_energy()[0].caught / landed, 1.0);
    assert_energy_conserved(&sea);
}

#[test]
fn reserve_protects_a_cylinder_across_a_periodic_boundary() {
    for (boundary, area_fraction) in [("turn", 0.5), ("wrap", 1.0)] {
        let sea = run_fishery(
            &format!(
                "world.boundary = '{boundary}'
                fisheries = [{{ species = 'cod', rate = 1000 }}]
                reserves = [{{ centre = [0, 60], radius = 30 }}]"
            ),
            "",
        );
        let expected = 10_000.0 * area_fraction * std::f64::consts::PI * 900.0 / 14_400.0;
        assert_within(10_000.0 - count_caught(&sea), expected, 120.0);
    }
}

#[test]
fn invalid_fishery_is_located() {
    let header = "species.cod = {}\n[[fisheries]]\nrate = 1";
    assert_scenario_error(&format!("{header}\nspecies = 'cad' #!"), "did you mean `cod`?");
    assert_scenario_error(
        &format!("{header}\nspecies = 'cod'\nmin_mass = 2\nmax_mass = 1 #!"),
        "at least `min_mass` (2)",
    );
}
