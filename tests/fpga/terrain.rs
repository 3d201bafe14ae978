use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use shoal::fpga::protocol::registers::DATA;
use shoal::fpga::protocol::server::Bus;
use shoal::fpga::{Board, CycleCounts, Harness, MAX_LEVELS, Target, TerrainComparison};
use shoal::scenario::{Terrain, presets};
use shoal::sim::{Machine, Sea};
use shoal::terrain::{DiamondSquareParams, GeneratedHeightfield, Heightfield};
use tempfile::TempDir;

use crate::fault_injection::serve_with_hook;
use crate::support::{assert_fails, connect_board, create_command, run_for_json};

/// The ends of each range come up often, since that is where arithmetic overflows.
fn generate_random_params(levels: u32, rng: &mut Xoshiro256PlusPlus) -> DiamondSquareParams {
    let mut fraction = || rng.random_range(-0.2..1.2_f64).clamp(0.0, 1.0);
    let corners = [(); 4].map(|()| fraction());
    DiamondSquareParams { levels, roughness: fraction(), amplitude: fraction(), corners }
}

#[track_caller]
fn assert_matches_cpu(
    board: &mut Board,
    params: DiamondSquareParams,
    seed: u64,
) -> (Heightfield, CycleCounts) {
    let (generated, cycles) = board.generate_terrain(params, seed).unwrap();
    assert!(generated.field == params.generate(seed), "{params:?} differs with seed {seed}");
    (generated.field, cycles)
}

#[test]
fn random_params_match_cpu_at_every_level() {
    let mut board = Board::connect(&Target::Sim).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (levels, runs) in (1..=MAX_LEVELS).zip([40, 40, 40, 40, 40, 40, 20, 8, 4]) {
        for _ in 0..runs {
            let params = generate_random_params(levels, &mut rng);
            let (_, cycles) = assert_matches_cpu(&mut board, params, rng.random());
            assert!(levels > 6 || (1..=125).contains(&cycles.total), "{levels}: {cycles:?}");
        }
    }
}

#[test]
fn saturation_matches_cpu() {
    let mut board = Board::connect(&Target::Sim).unwrap();
    for levels in 3..=MAX_LEVELS {
        let corners = [0.0, 1.0, 1.0, 0.0];
        let params = DiamondSquareParams { levels, roughness: 1.0, amplitude: 1.0, corners };
        let (field, _) = assert_matches_cpu(&mut board, params, u64::MAX - u64::from(levels));
        for end in [0, u16::MAX] {
            let count = field.heights().iter().filter(|&&height| height == end).count();
            assert!(count > 2 + field.heights().len() / 20, "{levels}: {count} are {end}");
        }
    }
}

#[test]
fn random_back_pressure_changes_no_height() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut board =
        connect_board(&serve_with_hook(move |harness: &mut Harness, address, _: &[u32]| {
            let max_delay = if rng.random_ratio(1, 40) { 2000 } else { 20 };
            harness.wait(if address == DATA { rng.random_range(0..max_delay) } else { 0 })
        }));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for levels in (1..=MAX_LEVELS).chain((1..MAX_LEVELS).rev()) {
        let (_, cycles) =
            assert_matches_cpu(&mut board, generate_random_params(levels, &mut rng), rng.random());
        assert_eq!(cycles.stall_cycles > 0, levels > 6, "{levels}: {cycles:?}");
    }
}

#[test]
fn terrain_command_matches_cpu_and_reports_cycles() {
    let directory = TempDir::new().unwrap();
    let command = "terrain --levels 6 --seed 77 --roughness 0.7 --corners 0.1,0.9,0.4,0.6";
    let cpu = run_for_json(&directory, &format!("{command} --out cpu.txt"));
    let fpga = run_for_json(&directory, &format!("{command} --out fpga.txt --fpga sim"));
    let read = |name: &str| fs::read(directory.path().join(name)).unwrap();
    assert!(read("cpu.txt") == read("fpga.txt"));
    assert!(cpu.get("clocks").is_none());
    assert!(fpga["side"] == 65 && (1..=125).contains(&fpga["clocks"].as_u64().unwrap()), "{fpga}");
}

#[test]
fn more_than_nine_levels_are_rejected() {
    let directory = TempDir::new().unwrap();
    for command in ["terrain --levels 10", "run reef --set terrain.levels=10"] {
        assert_fails(
            create_command(&directory, command).args(["--fpga", "sim"]),
            2,
            "1 to 9 levels",
        );
    }
}

#[test]
fn comparison_reports_each_difference() {
    let mut board = Board::connect(&Target::Sim).unwrap();
    let params = Terrain { levels: 4, ..Terrain::default() }.generator_params();
    let mut comparison = TerrainComparison::generate(&mut board, params, 5).unwrap();
    assert!(comparison.differences().eq([0; 17 * 17]));
    let mut heights = comparison.cpu.heights().to_vec();
    heights[20] += 3;
    comparison.fpga.field = Heightfield::new(17, heights);
    assert!(comparison.differences().eq((0..17 * 17).map(|point| 3 * u16::from(point == 20))));
}

#[test]
fn supplied_heightfield_is_used_only_for_its_seed() {
    let scenario = presets::source("predation").unwrap().parse().unwrap();
    let params = scenario.generator_params().unwrap();
    let flat_field = Heightfield::new(2, vec![1000; 4]);
    let create_heightfield =
        |seed| GeneratedHeightfield { params, seed, field: flat_field.clone() };
    let field = |sea: &Sea| sea.basin().seabed.as_ref().unwrap().field().clone();

    let mut sea = Sea::with_heightfield(
        Some(create_heightfield(scenario.seed)),
        Machine::default(),
        &scenario,
    )
    .unwrap();
    assert!(field(&sea) == flat_field);
    sea.set_pending_heightfield(create_heightfield(9));
    sea.apply(&shoal::sim::Command::Reseed(8)).unwrap();
    assert!(field(&sea) == params.generate(8));
    sea.set_pending_heightfield(create_heightfield(9));
    sea.apply(&shoal::sim::Command::Reseed(9)).unwrap();
    assert!(field(&sea) == flat_field);
}
