//! The heap stays flat through deaths and edits. These tests have a binary of their own, because
//! they count the allocations of the whole process.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::App;
use peak_alloc::PeakAlloc;
use shoal::scenario::{Edit, Scenario, Source};
use shoal::session::{Action, Session};
use shoal::sim::{Cause, Census, Command, Sea, SeaPlugin, Tick};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// The leaks that these tests guard against take 96 bytes for each death or edited animal.
const MAX_GROWTH_BYTES: usize = 256 << 10;

const HIGH_TURNOVER: &str = "
    world.size = [100, 20, 100]
    [species.weed]
    count = 2000
    speed = 0
    habitat = 'rooted'
    sight = 1.5
    space = 1.5
    lifespan = 1
    spread_time = 0.2";

const ECOLOGY: &str = "
    world.size = [400, 40, 400]
    plankton.cell = 40
    [species.cod]
    count = 10000
    lifespan = 600
    maturity = 60
    metabolism = 0.001
    graze = 0.01";

fn parse_scenario(text: &str) -> Scenario {
    Source { name: "memory.toml".to_owned(), text: text.to_owned() }.parse().unwrap()
}

/// The growth of the heap over `round_count` rounds that follow `warm_up_count` others.
fn measure_growth<S>(
    create_state: impl FnOnce() -> S,
    [warm_up_count, round_count]: [u32; 2],
    mut run_round: impl FnMut(&mut S, u32),
) -> usize {
    static EXCLUSIVE: Mutex<()> = Mutex::new(());
    let _guard = EXCLUSIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut state = create_state();
    (0..warm_up_count).for_each(|round| run_round(&mut state, round));
    let initial_bytes = ALLOCATOR.current_usage();
    (0..round_count).for_each(|round| run_round(&mut state, warm_up_count + round));
    ALLOCATOR.current_usage().saturating_sub(initial_bytes)
}

fn count_deaths(census: &Census) -> u64 {
    census.species[0].died(Cause::OldAge)
}

fn create_sight_edit(round: u32) -> Command {
    let setting = format!("species.cod.sight={}", 2.0 + f64::from(round) / 1000.0);
    Command::Edit(Edit::Set(vec![setting.parse().unwrap()]))
}

#[test]
fn deaths_in_a_sea_do_not_grow_the_heap() {
    let mut death_count = 0;
    let create_sea = || Sea::new(&parse_scenario(HIGH_TURNOVER)).unwrap();
    let growth = measure_growth(create_sea, [1, 9], |sea, _| {
        sea.run(600);
        death_count = count_deaths(sea.census());
    });
    assert!(death_count > 100_000, "{death_count} deaths");
    assert!(growth < MAX_GROWTH_BYTES, "{growth} bytes");
}

#[test]
fn deaths_in_an_app_that_is_never_updated_do_not_grow_the_heap() {
    let mut death_count = 0;
    let create_app = || {
        let mut app = App::new();
        app.add_plugins(SeaPlugin::new(parse_scenario(HIGH_TURNOVER)).unwrap());
        app
    };
    let growth = measure_growth(create_app, [600, 2400], |app, _| {
        app.world_mut().run_schedule(Tick);
        death_count = count_deaths(app.world().resource());
    });
    assert!(death_count > 50_000, "{death_count} deaths");
    assert!(growth < MAX_GROWTH_BYTES, "{growth} bytes");
}

#[test]
fn commands_to_a_paused_sea_do_not_grow_the_heap() {
    let create_sea = || Sea::new(&parse_scenario(ECOLOGY)).unwrap();
    let growth = measure_growth(create_sea, [4, 40], |sea, round| {
        sea.apply(&create_sight_edit(round)).unwrap();
        for count in [5000, 10_000] {
            sea.apply(&Command::SetCount { species: "cod".to_owned(), count }).unwrap();
        }
    });
    assert!(growth < MAX_GROWTH_BYTES, "{growth} bytes");
}

/// Each checkpoint takes over 2 MB, so 200 of them would exceed the budget by half.
#[test]
fn edits_to_a_session_stay_within_the_timeline_budget() {
    let scenario = parse_scenario(ECOLOGY).with_total(40_000).unwrap();
    let create_session = || Session::new("sea", Sea::new(&scenario).unwrap(), None);
    let growth = measure_growth(create_session, [2, 200], |session, round| {
        assert!(round > 0 || session.sea().snapshot().state.len() > 2_000_000);
        session.execute(&Action::Apply(create_sight_edit(round))).unwrap();
    });
    assert!(growth < 256 << 20, "{growth} bytes");
}
