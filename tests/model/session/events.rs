//! A scenario's `[[events]]`, in a sea, in a session and on the command line.

use shoal::scenario::{Edit, Scenario};
use shoal::session::{Action, Session};
use shoal::sim::{Machine, Sea};

use super::{count_alive, create_session, edit, send};
use crate::support::{TestDirectory, assert_scenario_error, create_simulation, parse_scenario};

const HEATWAVE: &str = "
    world.temperature = 26
    species.otter = { count = 10, genes.speed.variation = 0.1 }
    events = [
        { time = 2, command = 'count otter 3' },
        { time = 1, command = 'set world.temperature=31 species.otter.sight=5 detritus.decay=0.5' },
        { time = 0, command = 'spawn otter 5' },
    ]";

fn get_temperature(session: &Session) -> Option<f32> {
    session.sea().scenario().world.temperature
}

#[test]
fn event_equals_the_command_sent_at_its_tick() {
    let mut scripted = create_simulation(HEATWAVE);
    assert_eq!(scripted.census().alive(), 15);
    scripted.run(75);
    let mut manual = Session::new(
        "sea",
        Sea::new(&Scenario { events: Vec::new(), ..parse_scenario(HEATWAVE) }).unwrap(),
        None,
    );
    send(
        &mut manual,
        "spawn otter 5; step 30; set world.temperature=31 species.otter.sight=5; step 30; count otter 3; step 15",
    );
    let list_positions =
        |sea: &Sea| Vec::from_iter(sea.animals().iter().map(|otter| (otter.id, otter.position)));
    assert_eq!(list_positions(&scripted), list_positions(manual.sea()));
}

#[test]
fn event_fires_once_at_the_first_tick_that_reaches_its_time() {
    for (time, tick) in [(0.1, 3), (0.11, 4), (0.7, 21)] {
        let mut sea = create_simulation(&format!(
            "species.otter = {{}}\nevents = [{{ time = {time}, command = 'spawn otter 1' }}]"
        ));
        sea.run_while(|tick, census| census.alive() == 0 && tick < 99);
        assert_eq!(sea.ticks(), tick);
        let mut resumed = Sea::resume(Machine::default(), &sea.snapshot()).unwrap();
        resumed.run(60);
        assert_eq!(resumed.census().alive(), 1);
    }
}

#[test]
fn rewind_replays_events_and_the_chart_marks_them() {
    let mut session = create_session(HEATWAVE);
    session.run(200);
    let hash = session.sea().state_hash();
    send(&mut session, "rewind 0");
    assert_eq!((get_temperature(&session), count_alive(&session, "otter")), (Some(26.0), 15));
    session.run(200);
    assert_eq!(session.sea().state_hash(), hash);
    let marks = Vec::from_iter(
        session.history().annotations().iter().map(|mark| (mark.tick, &mark.caption[..5])),
    );
    assert_eq!(marks, [(0, "spawn"), (30, "set w"), (60, "count")]);
}

#[test]
fn restart_and_saved_scenario_omit_what_events_changed() {
    let (directory, mut session) = (TestDirectory::with_files(&[]), create_session(HEATWAVE));
    session.run(90);
    for action in [
        Action::Save(directory.path("sea.shoal")),
        Action::Open(directory.path("sea.shoal")),
        Action::Save(directory.path("sea.toml")),
    ] {
        session.execute(&action).unwrap();
    }
    assert_eq!(parse_scenario(&directory.read("sea.toml")), parse_scenario(HEATWAVE));
    // An edit by hand outlasts the event's value, and a rename is followed.
    send(&mut session, "set world.temperature=20");
    edit(
        &mut session,
        Edit::RenameSpecies { from: "otter".to_owned(), to: "sea otter".to_owned() },
    )
    .unwrap();
    session.execute(&Action::Restart { seed: 1, total: 10 }).unwrap();
    let get_sight = |session: &Session| session.sea().scenario().species["sea otter"].sight;
    assert_eq!((get_temperature(&session), get_sight(&session)), (Some(20.0), 3.0));
    session.run(60);
    assert_eq!((get_sight(&session), count_alive(&session, "sea otter")), (5.0, 3));
}

#[test]
fn undo_of_an_earlier_edit_keeps_the_event() {
    let mut session = create_session(HEATWAVE);
    send(&mut session, "set species.otter.flee=1; step 40; undo");
    assert_eq!(
        (get_temperature(&session), session.sea().scenario().species["otter"].flee),
        (Some(31.0), 6.0)
    );
}

#[test]
fn removing_a_species_removes_its_events_and_fisheries() {
    let mut session =
        create_session(&format!("{HEATWAVE}\nfisheries = [{{ species = 'otter', rate = 0 }}]"));
    edit(&mut session, Edit::RemoveSpecies("otter".to_owned())).unwrap();
    assert!(
        session.sea().scenario().events.is_empty() && session.sea().scenario().fisheries.is_empty()
    );
}

#[test]
fn failed_event_sets_a_notice() {
    let mut session = create_session(
        "species.otter = {}\nevents = [{ time = 1, command = 'count otter 9000000' }]",
    );
    session.run(30);
    assert!(
        session
            .take_notice()
            .unwrap()
            .to_string()
            .contains("`count otter 9000000` at 1 s changed nothing")
    );
}

#[test]
fn invalid_events_are_located() {
    for (command, expected) in [
        ("pause", "must be a `spawn`, `count`, `boundary` or `set` command"),
        ("count oter 1", "did you mean `otter`?"),
        ("set terrain.from=secret.asc", "cannot set `terrain.from`"),
        ("set events.0.time=9", "cannot set `events.0.time`"),
    ] {
        assert_scenario_error(
            &format!("species.otter = {{}}\n[[events]]\ntime = 1\ncommand = '{command}' #!"),
            expected,
        );
    }
    let directory = TestDirectory::with_files(&[(
        "sea.toml",
        "[[events]]\ntime = 500\ncommand = 'set world.temprature=31'",
    )]);
    for command in ["check sea.toml", "run sea.toml"] {
        directory.assert_exits_with_error(command, "did you mean `temperature`?");
        directory.assert_exits_with_error(command, "sea.toml:3:");
    }
}

#[test]
fn sweep_varies_events_and_reports_catches_and_genes() {
    let text = format!("{HEATWAVE}\nfisheries = [{{ species = 'otter', rate = 0 }}]");
    let directory = TestDirectory::with_files(&[("sea.toml", &text)]);
    let arguments = "sweep sea.toml --vary events.0.time=1,9 --vary fisheries.0.rate=0,1000 --seeds 1 --ticks 60 --out rows.csv";
    assert_eq!(directory.run_shoal(arguments).status, Some(0));
    let text = directory.read("rows.csv");
    let rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(','))));
    let read_column = |name: &str| {
        let index = rows[0].iter().position(|header| *header == name).unwrap();
        Vec::from_iter(rows[1..].iter().map(|row| row[index]))
    };
    assert_eq!(read_column("otter.final"), ["3", "0", "15", "0"]);
    assert_eq!(read_column("otter.died.fishing"), ["0", "18", "0", "15"]);
    assert_eq!(
        Vec::from_iter(read_column("otter.gene.speed").iter().map(|cell| cell.is_empty())),
        [false, true, false, true]
    );
    // Running it again finds every row.
    assert_eq!(
        (directory.run_shoal(arguments).status, directory.read("rows.csv")),
        (Some(0), text.clone())
    );
}
