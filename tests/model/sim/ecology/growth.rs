//! Animals are born small, grow, mature, and die of old age.

use shoal::sim::{Cause, Sea};

use super::{
    SLOW_STEP_TICKS, TICKS_PER_SECOND, animal_with_energy_toml, assert_close, assert_within,
    get_animal, get_fullness,
};
use crate::support::{create_simulation, stationary_animal_toml};

fn create_sea_with_ages(keys: &str, ages: &[f32]) -> Sea {
    let fish_toml = |(index, age)| {
        format!("{}age = {age}", stationary_animal_toml("fish", 10.0 + index as f32))
    };
    let animals: String = ages.iter().enumerate().map(fish_toml).collect();
    create_simulation(&format!("[species.fish]\nspeed = 0\n{keys}{animals}"))
}

#[test]
fn offspring_grows_quadratically_until_maturity() {
    let mut sea =
        create_sea_with_ages("maturity = 10\nyoung = 0.25\nmate_time = 20", &[10.0, 10.0]);
    sea.run(20 * TICKS_PER_SECOND);
    assert_close(get_animal(&sea, 2).size, 0.25);
    sea.run(1);
    for second in 1..10 {
        sea.run(TICKS_PER_SECOND);
        // The birth is one tick before a slow step.
        let age = f64::from(second) + 1.0 / 30.0;
        assert_close(get_animal(&sea, 2).size, (0.5 + 0.05 * age).powi(2));
        assert_close(get_animal(&sea, 2).age.unwrap(), age + 1.0 / 30.0);
    }
    sea.run(TICKS_PER_SECOND);
    assert_eq!(get_animal(&sea, 2).size, 1.0);
}

#[test]
fn only_adults_breed_and_only_with_adults() {
    let mut sea = create_sea_with_ages("maturity = 10\nmate_time = 1", &[10.0, 5.0]);
    sea.run(5 * TICKS_PER_SECOND - SLOW_STEP_TICKS);
    assert_eq!(sea.census().species[0].born, 0);
    sea.run(2 * SLOW_STEP_TICKS);
    assert_eq!(sea.census().species[0].born, 1);
}

#[test]
fn growth_converts_reserve_to_structure_and_can_starve_a_juvenile() {
    let juvenile_toml = |energy| animal_with_energy_toml("fish", 10.0, energy) + "age = 4";
    let keys =
        "species.fish = { speed = 0, metabolism = 0, mass = 10, maturity = 10, young = 0.25 }";
    let mut sea = create_simulation(&[keys, &juvenile_toml(1.0), &juvenile_toml(0.2)].concat());
    sea.run(2 * TICKS_PER_SECOND + 1);
    // Mass grows from 4.9 to 6.4, and half of the gain is structural energy.
    assert_close(get_animal(&sea, 0).size, 0.64);
    assert_close(get_fullness(&sea, 0), (4.9 - 0.75) / 6.4);
    assert_close(get_fullness(&sea, 1), (0.98 - 0.75) / 6.4);
    assert_eq!(sea.energy().in_animals, sea.energy().stocked);
    sea.run(TICKS_PER_SECOND);
    assert_eq!((sea.census().alive(), sea.census().species[0].died(Cause::Starvation)), (1, 1));
}

#[test]
fn age_at_death_is_centred_on_lifespan() {
    let newborn = (stationary_animal_toml("fish", 10.0) + "age = 0").repeat(400);
    let mut sea =
        create_simulation(&("species.fish = { speed = 0, lifespan = 20 }".to_owned() + &newborn));
    let count_alive_at = |sea: &mut Sea, ticks: u64| {
        sea.run(ticks - sea.ticks());
        sea.census().alive() as f64
    };
    assert_eq!(count_alive_at(&mut sea, 15 * TICKS_PER_SECOND), 400.0);
    // Three standard deviations of a binomial with n = 400 and p = 0.5.
    assert_within(count_alive_at(&mut sea, 20 * TICKS_PER_SECOND), 200.0, 30.0);
    assert_eq!(count_alive_at(&mut sea, 25 * TICKS_PER_SECOND + 1), 0.0);
    assert_eq!(sea.census().species[0].died(Cause::OldAge), 400);
}

#[test]
fn founders_die_at_steady_rate() {
    let mut sea = create_simulation(
        "species.fish = { count = 1000, speed = 0, lifespan = 40, maturity = 10 }",
    );
    let juvenile_count = sea.animals().iter().filter(|fish| fish.size < 1.0).count();
    assert_within(juvenile_count as f64, 255.0, 45.0);
    for expected_alive in [745.0, 490.0, 235.0] {
        sea.run(10 * TICKS_PER_SECOND);
        assert_within(sea.census().alive() as f64, expected_alive, 50.0);
    }
}

#[test]
fn placed_animal_has_the_default_age_and_fullness() {
    let keys = "species.fish = { speed = 0, maturity = 7, metabolism = 0.1 }".to_owned();
    let fish = get_animal(&create_simulation(&(keys + &stationary_animal_toml("fish", 10.0))), 0);
    assert_close(fish.age.unwrap(), 7.0);
    assert_eq!((fish.size, fish.fullness), (1.0, Some(0.75)));
}
