use std::sync::Arc;

use shoal::scenario::{Edit, Species};
use shoal::session::{Action, Session, TextCommand, world_file};
use shoal::sim::{Command, Machine, Sea};

use super::{count_alive, create_session, edit, load_preset, send};
use crate::support::TestRng;

#[test]
fn rewind_and_replay_repeats_the_run() {
    let mut sea = load_preset("mutualism");
    send(&mut sea, "step 400");
    let hash = sea.sea().state_hash();
    send(&mut sea, "rewind 7");
    assert_eq!(sea.sea().ticks(), 150);
    send(&mut sea, "rewind 999");
    assert_eq!(sea.sea().state_hash(), hash, "the present is kept until the sea moves on");
    send(&mut sea, "rewind 7; step 250");
    assert_eq!(sea.sea().state_hash(), hash);
    assert!(sea.history().samples().iter().map(|sample| sample.tick).eq((0..=390).step_by(30)));
}

#[test]
fn rewind_restores_animals_and_truncates_the_chart() {
    let mut session = create_session("[species.cod]\ncount = 9");
    send(&mut session, "step 70; count cod 0; step 200; rewind 3");
    assert_eq!((session.sea().ticks(), count_alive(&session, "cod")), (70, 9));
    send(&mut session, "spawn cod 1; step 30");
    assert!(
        session.history().readings("cod").map(|(_, sample)| sample.tally.alive()).eq([9, 9, 9, 10])
    );
    assert!(
        session
            .history()
            .annotations()
            .iter()
            .map(|annotation| &annotation.caption)
            .eq(["added cod"])
    );
}

#[test]
fn budget_holds_thirty_minutes_of_the_reef() {
    let mut reef = load_preset("reef");
    send(&mut reef, "count sardine 2500; step 30");
    assert!(360 * reef.sea().snapshot().state.len() < 200 << 20);
}

#[test]
fn thinning_keeps_the_first_and_the_latest_checkpoints() {
    let mut session = create_session("[species.cod]\nspeed = 0\ncount = 1");
    session.run(5 * 3600 * 30);
    assert!(session.history().samples().len() <= 900);
    send(&mut session, "rewind 17886");
    assert_eq!(session.sea().ticks(), 17_885 * 30);
    send(&mut session, "rewind 0");
    assert_eq!(session.sea().ticks(), 0);
    assert!(session.execute(&Action::Rewind(2100)).is_err());
}

#[test]
fn commands_that_change_nothing_keep_the_future_and_redo() {
    let parse_action = |line: &str| line.parse::<TextCommand>().unwrap().action().unwrap().unwrap();
    let mut no_ops = Vec::from(
        ["boundary turn", "spawn cod 0", "count cod 9", "set species.cod.speed=1.5", "step 0"]
            .map(parse_action),
    );
    let erase = Command::Erase { eye: [0.0, 90.0, 0.0], end: [0.0, 80.0, 0.0], radius: 1.0 };
    no_ops.extend([erase, Command::Reseed(1)].map(Action::Apply));
    for no_op in no_ops {
        let mut session = create_session("[species.cod]\ncount = 9");
        send(&mut session, "step 400; set species.cod.speed=3; undo");
        let latest_hash = session.sea().state_hash();
        session.execute(&no_op).unwrap();
        send(&mut session, "rewind 6");
        session.execute(&no_op).unwrap();
        send(&mut session, "rewind 999");
        assert_eq!(session.sea().state_hash(), latest_hash, "{no_op:?}");
        assert_eq!(session.history().annotations().len(), 2, "{no_op:?}");
        send(&mut session, "redo");
        assert_eq!(session.sea().scenario().species["cod"].speed, 3.0, "{no_op:?}");
    }
}

#[test]
fn rewind_and_restart_reuse_an_unchanged_seabed() {
    let mut session = load_preset("reef");
    let get_seabed = |session: &Session| session.sea().basin().seabed.clone().unwrap();
    let original_seabed = get_seabed(&session);
    send(&mut session, "step 160; rewind 0");
    assert!(Arc::ptr_eq(&get_seabed(&session), &original_seabed));
    session.execute(&Action::Restart { seed: session.sea().scenario().seed, total: 500 }).unwrap();
    assert!(Arc::ptr_eq(&get_seabed(&session), &original_seabed));
    send(&mut session, "step 10; set terrain.roughness=0.9; rewind 0");
    assert_eq!(get_seabed(&session).field().heights(), original_seabed.field().heights());
}

#[test]
fn extinction_notice_does_not_apply_after_a_rewind() {
    let mut session = create_session("[species.cod]\ncount = 9");
    send(&mut session, "step 40; count cod 0");
    let notice = session.take_notice().unwrap();
    let capture_frame = |session: &Session| {
        Sea::resume(Machine::default(), &session.sea().snapshot()).unwrap().render_state()
    };
    assert!(notice.applies_to(&capture_frame(&session)));
    send(&mut session, "rewind 0");
    assert!(!notice.applies_to(&capture_frame(&session)));
}

/// Each species ever added has its own `count` key and population, which identify its column.
#[test]
fn chart_columns_track_species_under_random_edits() {
    let directory = tempfile::TempDir::new().unwrap();
    let path = directory.path().join("sea.shoal");
    for seed in 0..20 {
        let (mut session, mut rng) =
            (create_session("species.a.count = 1\nspecies.b.count = 2"), TestRng::new(seed));
        for count in 3..60 {
            let [name, other_name] = [(); 2].map(|()| rng.choose(&["a", "b", "c"]).to_owned());
            let traits = Box::new(Species { count, ..Species::default() });
            let action = match rng.next_below(7) {
                0 => Action::Undo,
                1 => Action::Redo,
                2 => Action::Rewind(rng.next_below(count as usize)),
                3 => Action::Apply(Command::Edit(Edit::RemoveSpecies(name))),
                4 => Action::Apply(Command::Edit(Edit::AddSpecies { name, traits })),
                _ => {
                    Action::Apply(Command::Edit(Edit::RenameSpecies { from: name, to: other_name }))
                }
            };
            let _ = session.execute(&action);
            session.execute(&Action::Save(path.clone())).unwrap();
            let saved_history = world_file::read(&path).unwrap().history;
            let scenario = session.sea().scenario().clone();
            for (name, species) in &scenario.species {
                for history in [session.history(), &saved_history] {
                    let mut populations =
                        history.readings(name).map(|(_, sample)| sample.tally.alive());
                    assert!(
                        populations.all(|alive| alive == species.count),
                        "seed {seed}: {action:?}"
                    );
                }
            }
            if !matches!(action, Action::Rewind(_)) || rng.next_bool(0.5) {
                for (name, species) in &scenario.species {
                    send(&mut session, &format!("count {name} {}", species.count));
                }
                session.run(30);
                let last_sample = session.history().samples().last().unwrap();
                let has_sample =
                    |name: &String| session.history().reading(last_sample, name).is_some();
                assert!(scenario.species.keys().all(has_sample), "seed {seed}");
            }
        }
    }
}

#[test]
fn undo_restores_column_after_name_reuse() {
    let mut session = create_session("species.cod.count = 5\nspecies.eel.count = 7");
    session.run(30);
    edit(&mut session, Edit::RemoveSpecies("cod".into())).unwrap();
    edit(&mut session, Edit::RenameSpecies { from: "eel".into(), to: "cod".into() }).unwrap();
    let list_populations = |session: &Session, name: &str| {
        Vec::from_iter(session.history().readings(name).map(|(_, sample)| sample.tally.alive()))
    };
    assert_eq!(list_populations(&session, "cod"), [7, 7]);
    send(&mut session, "undo; undo");
    assert_eq!(
        [list_populations(&session, "cod"), list_populations(&session, "eel")],
        [[5, 5], [7, 7]]
    );
}
