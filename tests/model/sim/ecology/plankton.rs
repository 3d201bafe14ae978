//! The plankton field, measured by its total and by the intake of probe grazers.

use shoal::session::descriptions::describe_food_shortage;
use shoal::sim::{Command, Sea};

use super::{SLOW_STEP_TICKS, TICKS_PER_SECOND, assert_close, assert_within, get_fullness};
use crate::support::{animal_toml, create_simulation};

/// A single cell in full light with a capacity of 5. `extra_toml` is appended to the scenario.
fn create_single_cell_sea(growth: f32, extra_toml: &str) -> Sea {
    create_simulation(&format!(
        "world = {{ size = [10, 10, 10], light = 100000 }}
        plankton = {{ richness = 5, growth = {growth}, patchiness = 0 }}
        {extra_toml}"
    ))
}

fn get_total_plankton(sea: &Sea) -> f64 {
    sea.plankton().unwrap()
}

fn create_probe_sea(world: &str, plankton: &str) -> Sea {
    create_simulation(&format!(
        "{world}\nplankton = {{ {plankton} }}
        species.probe = {{ speed = 0, mass = 0.001, metabolism = 0, graze = 0.5 }}"
    ))
}

/// The plankton density at `points`, relative to `richness`. Runs one slow step.
fn sample_density(sea: &mut Sea, points: impl IntoIterator<Item = [f32; 3]>) -> Vec<f64> {
    let species = || "probe".to_owned();
    for at in points {
        sea.apply(&Command::Spawn { species: species(), count: 1, at, radius: 0.0, heading: None })
            .unwrap();
    }
    sea.run(SLOW_STEP_TICKS);
    let probes = sea.animals();
    sea.apply(&Command::SetCount { species: species(), count: 0 }).unwrap();
    probes.iter().map(|value| (f64::from(value.fullness.unwrap()) - 0.75) / (0.5 * 0.2)).collect()
}

const SHALLOW_WORLD: &str = "world = { size = [120, 10, 120], light = 100000 }";

/// The density at the centre of each cell of `SHALLOW_WORLD`.
fn sample_grid(sea: &mut Sea) -> Vec<f64> {
    let cell_centre = |cell: u8| 10.0 * f32::from(cell) + 5.0;
    sample_density(sea, (0..144).map(|cell| [cell_centre(cell % 12), 5.0, cell_centre(cell / 12)]))
}

fn find_min_max(densities: &[f64]) -> (f64, f64) {
    densities
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn mean_difference(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| (a - b).abs()).sum::<f64>() / first.len() as f64
}

#[test]
fn plankton_grows_logistically_from_half_capacity_to_capacity() {
    let mut sea = create_single_cell_sea(0.05, "");
    for second in 0..300 {
        // The 1 s time step and the spore term add up to 1% of capacity to the analytic curve.
        assert_within(
            get_total_plankton(&sea),
            5.0 / (1.0 + (-0.05 * f64::from(second)).exp()),
            0.05,
        );
        assert!(get_total_plankton(&sea) <= 5.0);
        sea.run(TICKS_PER_SECOND);
    }
    assert_within(get_total_plankton(&sea), 5.0, 0.001);
}

#[test]
fn grazing_is_proportional_to_density() {
    let cow = "species.cow = { speed = 0, mass = 100, metabolism = 0, graze = 0.01 }";
    let mut sea =
        create_single_cell_sea(0.0, &(cow.to_owned() + &animal_toml("cow", [5.0; 3], [0.0; 3])));
    let start = get_total_plankton(&sea);
    sea.run(10 * SLOW_STEP_TICKS);
    // Intake per slow step is 100 x 0.01 x 0.2 s of a full cell's 5 units, or 4%.
    let remaining = start * 0.96_f64.powi(10);
    assert_close(get_total_plankton(&sea), remaining);
    assert_close(get_fullness(&sea, 0), 0.75 + (start - remaining) / 100.0);
}

#[test]
fn depleted_cell_is_shared_and_recovers() {
    let cows = "species.cow = { count = 0, speed = 0, mass = 100, metabolism = 0, graze = 5 }"
        .to_owned()
        + &animal_toml("cow", [2.0; 3], [0.0; 3])
        + &animal_toml("cow", [8.0; 3], [0.0; 3]);
    let mut sea = create_single_cell_sea(0.1, &cows);
    sea.run(1);
    assert_close(get_total_plankton(&sea), 0.0);
    assert!(get_fullness(&sea, 0) > 0.76 && get_fullness(&sea, 0) == get_fullness(&sea, 1));
    sea.apply(&Command::SetCount { species: "cow".to_owned(), count: 0 }).unwrap();
    sea.run(150 * TICKS_PER_SECOND);
    assert_within(get_total_plankton(&sea), 5.0, 0.01);
}

#[test]
fn full_grazer_does_not_graze() {
    let cow = "species.cow = { speed = 0, metabolism = 0, graze = 1 }".to_owned()
        + &animal_toml("cow", [5.0; 3], [0.0; 3])
        + "energy = 1";
    let mut sea = create_single_cell_sea(0.0, &cow);
    let start = get_total_plankton(&sea);
    sea.run(TICKS_PER_SECOND);
    assert_eq!(get_total_plankton(&sea), start);
}

#[test]
fn density_falls_with_light() {
    let world = "world = { size = [10, 40, 10], light = 30 }";
    let mut sea = create_probe_sea(world, "growth = 0.5, patchiness = 0, diffusion = 0");
    sea.run(40 * TICKS_PER_SECOND);
    let depths = [5.0, 15.0, 25.0, 35.0];
    for (actual, depth) in
        sample_density(&mut sea, depths.map(|value| [5.0, 40.0 - value, 5.0])).iter().zip(depths)
    {
        let light = (-f64::from(depth) / 30.0).exp();
        assert_within(*actual, light, 0.05 * light);
    }
}

#[test]
fn cells_in_the_ground_have_no_plankton() {
    let half_filled = create_single_cell_sea(0.0, "terrain = { amplitude = 0, relief = 9.9 }");
    assert_within(get_total_plankton(&half_filled), 1.25, 0.001);
}

#[test]
fn fertility_varies_with_position_seed_and_time() {
    let keys =
        |patchiness| format!("growth = 0.5, diffusion = 0, current = 0, patchiness = {patchiness}");
    let grow_plankton = |seed: u64, patchiness: f32| {
        let mut sea =
            create_probe_sea(&format!("seed = {seed}\n{SHALLOW_WORLD}"), &keys(patchiness));
        sea.run(39 * TICKS_PER_SECOND);
        (sample_grid(&mut sea), sea)
    };
    let (min_density, max_density) = find_min_max(&grow_plankton(1, 0.0).0);
    assert!(0.999 < min_density && max_density < 1.001, "{min_density} to {max_density}");

    let (first, mut sea) = grow_plankton(1, 0.5);
    let (min_density, max_density) = find_min_max(&first);
    assert!((0.499..0.7).contains(&min_density) && (1.3..1.501).contains(&max_density));
    // Patches are wider than cells, so neighbours are more alike than cells far apart.
    let difference_at_lag = |cells: usize| mean_difference(&first[12 * cells..], &first);
    assert!(
        difference_at_lag(1) < 0.7 * difference_at_lag(4),
        "{} and {}",
        difference_at_lag(1),
        difference_at_lag(4)
    );
    assert!(mean_difference(&first, &grow_plankton(2, 0.5).0) > 0.1);
    sea.run(300 * TICKS_PER_SECOND);
    assert!(mean_difference(&first, &sample_grid(&mut sea)) > 0.1);
}

/// The densities before and after 60 s without growth. Asserts that the total is conserved.
fn run_transport(keys: &str) -> [Vec<f64>; 2] {
    let mut sea = create_probe_sea(SHALLOW_WORLD, &format!("growth = 0, {keys}"));
    let (before, start) = (sample_grid(&mut sea), get_total_plankton(&sea));
    sea.run(60 * TICKS_PER_SECOND);
    assert_eq!(get_total_plankton(&sea), start);
    [before, sample_grid(&mut sea)]
}

#[test]
fn currents_advect_plankton_without_accumulation() {
    let [before, without_current] = run_transport("patchiness = 1, diffusion = 0, current = 0");
    assert!(mean_difference(&before, &without_current) < 1e-4);
    let [before, advected] = run_transport("patchiness = 1, diffusion = 0, current = 0.5");
    assert!(mean_difference(&before, &advected) > 0.1);
    let [_, uniform] = run_transport("patchiness = 0, diffusion = 0, current = 0.5");
    let (min_density, max_density) = find_min_max(&uniform);
    assert!(0.499 < min_density && max_density < 0.501, "{min_density} to {max_density}");
}

#[test]
fn diffusion_equalizes_density() {
    let [before, after] =
        run_transport("patchiness = 1, diffusion = 0.1, current = 0").map(|densities| {
            let (min_density, max_density) = find_min_max(&densities);
            max_density - min_density
        });
    assert!(after < before / 3.0, "a spread of {before}, and then of {after}");
}

#[test]
fn scenario_without_the_table_has_no_plankton() {
    let sea = create_simulation("species.fish = { count = 5, metabolism = 0.1 }");
    assert_eq!((sea.plankton(), describe_food_shortage(&sea)), (None, None));
}
