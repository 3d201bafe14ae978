//! No shutdown or action sequence loses an edited world.

use std::collections::HashSet;
use std::fs;
use std::time::{Duration, Instant};

use shoal::session::{Action, AutosaveEntry, AutosaveStore, CloseReason, Session, world_file};
use shoal::sim::{Machine, Sea};
use tempfile::TempDir;

use super::{create_session, send, wait_until};
use crate::support::TestRng;

const SCENARIO: &str = "[species.cod]\ncount = 9\n[species.eel]\ncount = 3";

struct Fixture {
    directory: TempDir,
    store: AutosaveStore,
}

impl Fixture {
    fn new() -> Self {
        let directory = TempDir::new().unwrap();
        Self { store: AutosaveStore::new(directory.path().join("shoal")), directory }
    }

    fn open_session(&self) -> Session {
        let mut session = create_session(SCENARIO);
        session.set_autosave_store(self.store.clone());
        session
    }

    /// The state hash of every world on disk, including those of open sessions.
    fn list_stored_hashes(&self) -> Vec<u64> {
        let files = fs::read_dir(self.directory.path().join("shoal/recent")).into_iter().flatten();
        let paths = files.map(|file| file.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|name| name == "shoal"));
        let worlds = paths.filter_map(|path| world_file::read(&path).ok());
        worlds.map(|world| world.resume(Machine::default()).unwrap().state_hash()).collect()
    }

    fn wait_for_autosave(&self, session: &mut Session, now: Instant) {
        wait_until("the slot holds only the current state", || {
            session.autosave_if_due(now);
            self.list_stored_hashes() == [session.sea().state_hash()]
        });
    }

    /// Makes every write to the store fail.
    fn block_store(&self) {
        fs::write(self.directory.path().join("shoal"), "not a directory").unwrap();
    }
}

fn resume_entry(entry: &AutosaveEntry) -> Sea {
    world_file::read(&entry.path).unwrap().resume(Machine::default()).unwrap()
}

fn restart(session: &mut Session) {
    let scenario = session.sea().scenario();
    session.execute(&Action::Restart { seed: scenario.seed, total: scenario.total() }).unwrap();
}

#[test]
fn autosave_uses_one_slot_and_survives_crash() {
    let (fixture, start) = (Fixture::new(), Instant::now());
    let mut session = fixture.open_session();
    send(&mut session, "spawn cod 5");
    for interval_index in 0..4 {
        session.run(40);
        fixture.wait_for_autosave(&mut session, start + interval_index * Duration::from_secs(25));
    }
    assert!(fixture.store.list_entries().is_empty(), "an open session's slot is not listed");

    let expected_hash = session.sea().state_hash();
    drop(session);
    wait_until("the slot is listed", || !fixture.store.list_entries().is_empty());
    let [entry] = &fixture.store.list_entries()[..] else { panic!("expected one entry") };
    assert!(entry.is_interrupted() && entry.is_edited);
    assert_eq!(resume_entry(entry).state_hash(), expected_hash);

    fixture.store.acknowledge(entry);
    let [entry] = &fixture.store.list_entries()[..] else { panic!("expected one entry") };
    assert!(!entry.is_interrupted());
}

#[test]
fn only_an_interrupted_close_of_user_work_is_offered() {
    for (commands, reason, expected_offer) in [
        ("spawn cod 1", CloseReason::Interrupted, true),
        ("spawn cod 1", CloseReason::Requested, false),
        ("step 5", CloseReason::Interrupted, false),
    ] {
        let fixture = Fixture::new();
        let mut session = fixture.open_session();
        send(&mut session, commands);
        session.close(reason).unwrap();
        drop(session);
        let offers = fixture.store.list_entries().into_iter().map(|entry| entry.is_interrupted());
        assert_eq!(Vec::from_iter(offers), [expected_offer], "{commands}, {reason:?}");
    }
}

#[test]
fn two_sessions_have_separate_slots() {
    let fixture = Fixture::new();
    let mut sessions = [fixture.open_session(), fixture.open_session()];
    for (index, session) in sessions.iter_mut().enumerate() {
        send(session, &format!("count cod {index}"));
        session.autosave_if_due(Instant::now());
    }
    let expected_hashes =
        HashSet::from(sessions.each_ref().map(|session| session.sea().state_hash()));
    wait_until("both are stored", || {
        HashSet::from_iter(fixture.list_stored_hashes()) == expected_hashes
    });
}

#[test]
fn unedited_restarts_are_not_kept() {
    let fixture = Fixture::new();
    let mut session = fixture.open_session();
    send(&mut session, "set species.cod.speed=2; spawn eel 4; step 90");
    let expected_hash = session.sea().state_hash();
    for _ in 0..12 {
        restart(&mut session);
        session.run(3);
        session.autosave_if_due(Instant::now());
    }
    restart(&mut session);
    session.close(CloseReason::Requested).unwrap();
    assert_eq!(fixture.list_stored_hashes(), [expected_hash]);
    let summary = fixture.store.list_entries().remove(0).summary.unwrap();
    assert_eq!(
        (summary.tick, summary.alive_count, summary.last_change.as_deref()),
        (90, 16, Some("added eel"))
    );
}

#[test]
fn closing_a_rewound_world_keeps_its_latest_state_too() {
    let fixture = Fixture::new();
    let mut session = fixture.open_session();
    send(&mut session, "step 200; count cod 1; step 200");
    let latest_hash = session.sea().state_hash();
    send(&mut session, "rewind 5");
    session.close(CloseReason::Requested).unwrap();
    let mut entries = fixture.store.list_entries();
    entries.sort_by_key(|entry| entry.summary.as_ref().unwrap().is_rewound);
    let contents = entries.iter().map(|entry| {
        let history = world_file::read(&entry.path).unwrap().history;
        (resume_entry(entry).state_hash(), history.samples().len(), history.annotations().len())
    });
    assert_eq!(
        Vec::from_iter(contents),
        [(latest_hash, 14, 1), (session.sea().state_hash(), 6, 0)]
    );
}

#[test]
fn random_actions_never_evict_an_edited_world() {
    for seed in 0..3 {
        let (fixture, mut rng) = (Fixture::new(), TestRng::new(seed));
        let (mut session, mut expected_hashes) = (fixture.open_session(), HashSet::new());
        for round in 0..30 {
            let is_edited = rng.next_bool(0.6);
            if is_edited {
                send(&mut session, &format!("spawn cod {}", round + 1));
            }
            session.run(rng.choose(&[0, 1, 160]));
            expected_hashes.extend(is_edited.then(|| session.sea().state_hash()));
            if rng.next_bool(0.3) {
                session.execute(&Action::Rewind(0)).unwrap();
            }
            if rng.next_bool(0.5) {
                session.autosave_if_due(Instant::now());
            }
            match (rng.next_below(3), fixture.store.list_entries().pop()) {
                (0, Some(entry)) => drop(session.execute(&Action::Open(entry.path)).unwrap()),
                (1, _) => restart(&mut session),
                _ => {
                    session.close(CloseReason::Requested).unwrap();
                    session = fixture.open_session();
                }
            }
        }
        let stored_hashes = HashSet::from_iter(fixture.list_stored_hashes());
        assert!(
            expected_hashes.len() > 10 && expected_hashes.is_subset(&stored_hashes),
            "seed {seed}"
        );
    }
}

#[test]
fn only_three_unedited_worlds_are_kept() {
    let fixture = Fixture::new();
    let mut session = fixture.open_session();
    for tick_count in 1..=6 {
        send(&mut session, &format!("step {tick_count}; preset parasitism 20"));
    }
    let ticks = fixture.store.list_entries().into_iter().map(|entry| entry.summary.unwrap().tick);
    assert_eq!(Vec::from_iter(ticks), [6, 5, 4]);
}

#[test]
fn failed_autosave_blocks_close_until_save_or_discard() {
    let fixture = Fixture::new();
    fixture.block_store();
    let save = Action::Save(fixture.directory.path().join("elsewhere.shoal"));
    for recovery_action in [save, Action::AllowDiscard] {
        let mut session = fixture.open_session();
        send(&mut session, "step 5; spawn cod 1");
        let expected_hash = session.sea().state_hash();
        wait_until("the failure is reported", || {
            session.autosave_if_due(Instant::now());
            session.autosave_error().is_some()
        });
        for _ in 0..3 {
            let message =
                session.execute(&Action::Restart { seed: 1, total: 12 }).unwrap_err().to_string();
            assert!(message.contains("cannot write"), "{message}");
            assert!(session.close(CloseReason::Requested).is_err());
            assert_eq!(session.sea().state_hash(), expected_hash);
        }
        session.execute(&recovery_action).unwrap();
        assert_eq!((session.autosave_error(), session.sea().ticks()), (None, 5));
        session.close(CloseReason::Requested).unwrap();
    }
    let mut unedited_session = fixture.open_session();
    unedited_session.run(5);
    unedited_session.close(CloseReason::Requested).unwrap();
}

#[test]
fn entries_without_an_index_are_listed_and_can_be_deleted() {
    let fixture = Fixture::new();
    let directory = fixture.directory.path().join("shoal/recent");
    fs::create_dir_all(&directory).unwrap();
    let world = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/worlds/format-2.shoal");
    fs::copy(world, directory.join("1790000000000000-edited-kelp-forest.shoal")).unwrap();
    let [entry] = &fixture.store.list_entries()[..] else { panic!("expected one entry") };
    assert_eq!(
        (&*entry.name, entry.is_edited, entry.is_interrupted()),
        ("kelp-forest", true, false)
    );
    fixture.store.delete(entry).unwrap();
    assert!(fixture.store.list_entries().is_empty());
}
