//! The steady state of a fished stock, which two experiments measure.

use shoal::scenario::{Reserve, Scenario};
use shoal::sim::{Cause, Sea, Vec3};

use crate::support::{self, SECOND};

/// Means over the second half of a run.
pub struct SteadyState {
    /// The body mass landed in a second.
    pub catch_rate: f64,
    /// The body mass of the stock. Energy reserves, which crowding empties, are not part of it.
    pub biomass: f64,
    /// The mass of fish in the first reserve and outside it, for each square metre.
    pub densities: [f64; 2],
}

fn measure_steady_state(mut sea: Sea, seconds: u64) -> SteadyState {
    let (Reserve { centre: [x, z], radius }, size) = (sea.scenario().reserves[0], sea.basin().size);
    let reserve_area = f64::from(std::f32::consts::PI * radius * radius);
    let areas = [reserve_area, f64::from(size.x * size.z) - reserve_area];
    let sample_count = seconds / 2;
    sea.run(sample_count * SECOND);
    // The fish do not grow, so each has the species' mass.
    let mass = f64::from(sea.animals().first().map_or(0.0, |fish| fish.mass));
    let sum_catch = |sea: &Sea| mass * sea.census().species[0].died(Cause::Fishing) as f64;
    let initial_catch = sum_catch(&sea);
    let (mut biomass, mut densities) = (0.0, [0.0; 2]);
    for _ in 0..sample_count {
        sea.run(SECOND);
        for fish in sea.animals() {
            let zone =
                usize::from(fish.position.with_y(0.0).distance(Vec3::new(x, 0.0, z)) > radius);
            biomass += mass / sample_count as f64;
            densities[zone] += mass / areas[zone] / sample_count as f64;
        }
    }
    SteadyState {
        catch_rate: (sum_catch(&sea) - initial_catch) / sample_count as f64,
        biomass,
        densities,
    }
}

/// The steady state in each seed, at a fishing `rate` and with a reserve of `radius`.
pub fn run_fishery(
    scenario: &Scenario,
    (rate, radius): (f32, f32),
    (seeds, seconds): (u64, u64),
) -> Vec<SteadyState> {
    let mut scenario = scenario.clone();
    (scenario.fisheries[0].rate, scenario.reserves[0].radius) = (rate, radius);
    support::map_seeds(&scenario, seeds, |sea| measure_steady_state(sea, seconds))
}
