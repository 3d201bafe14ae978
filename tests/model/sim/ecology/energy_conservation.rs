//! Energy enters only through producers and is conserved in every transfer.

use shoal::sim::{Cause, Sea};

use super::fixtures::{create_full_scenario, list_commands};
use super::{TICKS_PER_SECOND, assert_within};
use crate::support::{assert_census_matches, assert_energy_conserved, assert_in_water};

/// The total energy in animals, computed from size and fullness.
fn sum_animal_energy(sea: &Sea) -> f64 {
    let energies = sea.animals().into_iter().map(|animal| {
        let params = &sea.scenario().species[animal.species];
        let structural_energy = if params.maturity.is_some() { 0.5 } else { 0.0 };
        f64::from(animal.mass * (animal.fullness.unwrap() + structural_energy))
    });
    energies.sum()
}

#[test]
fn energy_is_conserved_in_every_tick_with_every_mechanism() {
    for seed in 1..=2 {
        let mut sea = Sea::new(&create_full_scenario(seed, 1)).unwrap();
        for _ in 0..20 * TICKS_PER_SECOND {
            assert_energy_conserved(&sea);
            sea.run(1);
        }
        assert_within(sea.energy().in_animals, sum_animal_energy(&sea), 0.001);
        assert_census_matches(&sea);
        let tallies = &sea.census().species;
        assert!(tallies[..6].iter().all(|tally| tally.born > 0), "{tallies:?}");
        for cause in
            [Cause::Predation, Cause::Parasitism, Cause::Starvation, Cause::OldAge, Cause::Fishing]
        {
            assert!(tallies.iter().any(|tally| tally.died(cause) > 0), "no {cause:?}");
        }
    }
}

#[test]
fn energy_is_conserved_under_every_command() {
    let mut sea = Sea::new(&create_full_scenario(3, 1)).unwrap();
    for command in list_commands() {
        sea.run(TICKS_PER_SECOND + 1);
        let before = sea.energy();
        sea.apply(&command).unwrap();
        let after = sea.energy();
        assert_eq!((after.produced, after.burned), (before.produced, before.burned));
        for _ in 0..10 {
            assert_energy_conserved(&sea);
            assert_in_water(&sea);
            sea.run(1);
        }
        assert_within(sea.energy().in_animals, sum_animal_energy(&sea), 0.001);
    }
}

#[test]
fn total_energy_never_rises_without_producers() {
    let mut scenario = create_full_scenario(4, 1);
    scenario.plankton.as_mut().unwrap().growth = 0.0;
    let kelp = &mut scenario.species["kelp"];
    (kelp.photosynthesis, kelp.bleaching, kelp.nutrient_need) = (None, None, None);
    let mut sea = Sea::new(&scenario).unwrap();
    let start = sea.energy();
    let mut total = start.in_animals + start.in_plankton;
    while sea.census().alive() > 0 {
        sea.run(1);
        let budget = sea.energy();
        assert_eq!((budget.produced, budget.stocked), (0.0, start.stocked));
        assert!(
            budget.in_animals + budget.in_plankton + budget.detritus <= total,
            "at tick {}",
            sea.ticks()
        );
        total = budget.in_animals + budget.in_plankton + budget.detritus;
        assert_energy_conserved(&sea);
        assert!(
            sea.ticks() < 600 * TICKS_PER_SECOND,
            "something lives on nothing: {:?}",
            sea.census()
        );
    }
    assert!(sea.census().species[0].born > 0);
}
