//! Saved worlds.

#![no_main]

use shoal::scenario::Scenario;
use shoal::session::world_file;
use shoal::sim::Machine;
use xxhash_rust::xxh3::xxh3_64;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_world(bytes));

/// Every world that opens can run. The checksum is recomputed, so that inputs reach the parser.
fn check_world(bytes: &[u8]) {
    let Some((header, body)) = bytes.split_at_checked(20) else { return };
    let bytes = [&header[..12], &xxh3_64(body).to_le_bytes(), body].concat();
    let Ok(mut world) = world_file::from_bytes(&bytes, String::new()) else { return };
    let machine = Machine { threads: 1.try_into().ok(), ..Machine::default() };
    if is_small(world.scenario())
        && let Ok(mut sea) = world.resume(machine)
    {
        sea.run(7);
        world.history.record(&mut sea);
        assert!(
            sea.animals()
                .iter()
                .all(|animal| animal.position.is_finite() && animal.velocity.is_finite())
        );
        sea.render_state();
    }
}

/// A large sea is as valid as a small one, but would take the fuzzer's time.
fn is_small(scenario: &Scenario) -> bool {
    let cells = scenario
        .plankton
        .map_or(0, |plankton| plankton.grid_shape(&scenario.world).iter().product());
    cells < 5000
        && scenario
            .terrain
            .as_ref()
            .is_none_or(|terrain| terrain.shape().iter().product::<u64>() < 5000)
}
