//! Results are independent of thread count, SIMD level and playback speed.

use std::time::{Duration, Instant};

use shoal::scenario::{Boundary, Scenario};
use shoal::session::{Action, Playback, RunnerHandle, Session};
use shoal::sim::{Cause, Command, Machine, RenderState, Sea, SimdLevel};

use crate::support::{create_simulation, parse_scenario, relationship_toml};

/// Births, both kinds of death, and a seabed with land. 10,000 animals are several jobs in each step.
fn create_mixed_scenario(total: u64) -> Scenario {
    let text = "
        seed = 7
        world = { size = [90, 20, 90], boundary = 'wrap' }
        terrain = { levels = 6, relief = 24, corners = [0.1, 0.3, 0.4, 1.0] }
        [species]
        sardine = { count = 900, flocks = true, mate_time = 0.4, mate_range = 0.6 }
        shark = { count = 10, speed = 2.5, sight = 50 }
        louse = { count = 60, group = 20, speed = 1 }
        weed = { count = 30, speed = 0, habitat = 'rooted', mate_time = 0.5, mate_range = 1 }
    "
    .to_owned()
        + &relationship_toml("predation", "shark", "sardine", "time = 0.3")
        + &relationship_toml("parasitism", "louse", "sardine", "time = 0.2\nrange = 2")
        + &relationship_toml("mutualism", "weed", "louse", "");
    parse_scenario(&text).with_total(total).unwrap()
}

fn list_commands() -> [Command; 6] {
    let (at, heading) = ([20.0, 15.0, 20.0], Some([1.0, 0.0, 1.0]));
    [
        Command::Spawn { species: "sardine".to_owned(), count: 300, at, radius: 4.0, heading },
        Command::Erase { eye: [40.0, 60.0, 40.0], end: [30.0, 0.0, 30.0], radius: 12.0 },
        Command::SetCount { species: "louse".to_owned(), count: 40 },
        Command::SetBoundary(Boundary::Turn),
        Command::Reseed(8),
        Command::SetCount { species: "shark".to_owned(), count: 150 },
    ]
}

/// The hash after some ticks, and then after each command and a few ticks more.
fn compute_hashes(threads: usize, simd_level: SimdLevel) -> Vec<u64> {
    let machine = Machine { threads: threads.try_into().ok(), simd_level };
    let mut sea = Sea::with_machine(machine, &create_mixed_scenario(10_000)).unwrap();
    sea.run(25);
    let tally = sea.census().species[0];
    let min_event_count =
        tally.born.min(tally.died(Cause::Predation)).min(tally.died(Cause::Parasitism));
    assert!(min_event_count > 20, "{tally:?}");
    let mut hashes = vec![sea.state_hash()];
    for command in list_commands() {
        sea.apply(&command).unwrap();
        sea.run(3);
        hashes.push(sea.state_hash());
    }
    hashes
}

#[test]
fn hash_is_independent_of_thread_count() {
    let expected = compute_hashes(1, SimdLevel::default());
    for threads in [2, 3, 7, 16] {
        assert_eq!(compute_hashes(threads, SimdLevel::default()), expected, "{threads} threads");
    }
}

#[test]
fn hash_is_independent_of_simd_level() {
    let expected = compute_hashes(1, SimdLevel::default());
    for simd_level in SimdLevel::available() {
        assert_eq!(compute_hashes(2, simd_level), expected, "{simd_level:?}");
    }
}

#[test]
fn reads_and_chunked_runs_preserve_hash() {
    let [mut single_run, mut chunked_run] =
        [(); 2].map(|()| Sea::new(&create_mixed_scenario(1000)).unwrap());
    single_run.run(45);
    for ticks in 0..10 {
        chunked_run.run(ticks);
        let _ = (chunked_run.render_state(), chunked_run.animals(), chunked_run.state_hash());
    }
    assert_eq!(chunked_run.state_hash(), single_run.state_hash());
}

#[test]
fn hash_covers_seed_clock_animals_and_timers() {
    let compute_hash = |seed: u64, x: f32, speed: f32, mate_time: f32, ticks: u64| {
        let mut sea = create_simulation(&format!(
            "seed = {seed}
            species = {{ weed = {{ speed = 0, mate_time = {mate_time} }}, fish = {{}} }}
            animals = [
                {{ species = 'weed', position = [{x}, 5, 5] }},
                {{ species = 'weed', position = [6, 5, 5] }},
                {{ species = 'fish', position = [60, 20, 60], velocity = [{speed}, 0, 0] }},
            ]"
        ));
        sea.run(ticks);
        sea.state_hash()
    };
    let mut hashes = vec![
        compute_hash(1, 5.0, 2.0, 9.0, 0),
        compute_hash(2, 5.0, 2.0, 9.0, 0),
        compute_hash(1, 5.000001, 2.0, 9.0, 0),
        compute_hash(1, 5.0, 2.000001, 9.0, 0),
        compute_hash(1, 5.0, 2.0, 9.0, 1),
        compute_hash(1, 5.0, 2.0, 8.0, 1),
    ];
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 6);
}

/// The first frame that shows at least this many ticks.
fn wait_for_frame(runner: &RunnerHandle, ticks: u64) -> std::sync::Arc<RenderState> {
    let start = Instant::now();
    loop {
        match runner.take_update().0 {
            Some(update) if update.frame.ticks >= ticks => return update.frame,
            _ => std::thread::sleep(Duration::from_millis(1)),
        }
        assert!(start.elapsed() < Duration::from_secs(120), "the runner has hung");
    }
}

#[test]
fn runner_matches_direct_ticks_at_any_speed() {
    let collect_poses = |frame: &RenderState| {
        let instances = frame.instances.iter().flatten();
        let mut poses: Vec<_> = instances
            .map(|instance| {
                (instance.short_id, instance.position, instance.velocity, instance.parasite_load)
            })
            .collect();
        poses.sort_by_key(|pose| pose.0);
        poses
    };
    // At unlimited speed the tick count is unbounded, so breeding is disabled.
    let mut scenario = create_mixed_scenario(500);
    scenario.species.values_mut().for_each(|species| species.mate_time = None);
    for requested_playback in
        [1.0, 8.0, f32::INFINITY].map(Playback::playing_at).into_iter().chain([Playback::PAUSED])
    {
        let (runner, _) =
            RunnerHandle::start(Session::new("busy", Sea::new(&scenario).unwrap(), None), 40);
        list_commands()
            .into_iter()
            .for_each(|command| runner.send_action(Action::Apply(command), None));
        runner.update_playback(|playback| *playback = requested_playback);
        if !requested_playback.is_playing {
            (0..12).for_each(|_| runner.send_action(Action::Step(1), None));
        }
        let frame = wait_for_frame(&runner, 52);

        drop(runner);

        let mut baseline = Sea::new(&scenario).unwrap();
        baseline.run(40);
        list_commands().iter().for_each(|command| baseline.apply(command).unwrap());
        baseline.run(frame.ticks - 40);
        assert_eq!(&frame.census, baseline.census(), "{requested_playback:?}");
        assert!(
            collect_poses(&frame) == collect_poses(&baseline.render_state()),
            "{requested_playback:?}"
        );
    }
}

/// Large enough to parallelize every system and to cover every search path.
#[test]
fn large_scenario_hash_is_independent_of_machine() {
    let mut reef = shoal::scenario::presets::source("reef").unwrap().parse().unwrap();
    reef.world.size = [240.0, 22.0, 240.0];
    let species = (0..40).map(|index| {
        format!("s{index} = {{ count = 400, flocks = true, space = {}.5 }}\n", index % 3)
    });
    let many_species = crate::support::parse_scenario(&format!(
        "world.boundary = 'wrap'\n[species]\n{}",
        String::from_iter(species)
    ));
    for scenario in [reef.with_total(15_000).unwrap(), many_species] {
        let hashes = (1..).zip(SimdLevel::available()).map(|(threads, simd_level)| {
            let machine = Machine { threads: threads.try_into().ok(), simd_level };
            let mut sea = Sea::with_machine(machine, &scenario).unwrap();
            sea.run(20);
            sea.state_hash()
        });
        assert_eq!(hashes.collect::<std::collections::HashSet<_>>().len(), 1);
    }
}
