use shoal::scenario::Source;
use shoal::session::lesson::Lesson;
use shoal::session::{Action, LessonAction, LessonPhase, Playback, Session};

use super::{count_alive, create_session};

const SHORT_LESSON: &str = "
        title = '鲨鱼'
        about = ''
        start = ['step 60', 'count cod 4', 'step 30']
        scenario.species.cod.count = 9
        [[steps]]
        question = ''
        choices = ['']
        answer = 1
        button = ''
        commands = ['count cod 8']
        seconds = 36
        chart = 'populations'
        outcome = ''
        checks = [{ measure = 'count', of = 'cod', above = 1.5 }]";

fn execute(session: &mut Session, action: LessonAction) {
    session.execute(&Action::Lesson(action)).unwrap();
}

fn get_phase(session: &Session) -> LessonPhase {
    session.lesson_progress().unwrap().phase.clone()
}

/// Runs ticks until the lesson asks for a pause, as a runner does.
fn run_until_paused(session: &mut Session) {
    while session.take_playback_request() != Some(Playback::PAUSED) {
        session.run(1);
    }
}

fn run_lesson(name: &str) {
    let Source { name, text } = Lesson::built_in().find(|source| source.name == name).unwrap();
    let mut session = create_session("");
    execute(&mut session, LessonAction::Start { name, text });
    run_until_paused(&mut session);
    while session.lesson_progress().is_some() {
        execute(&mut session, LessonAction::RunStep);
        run_until_paused(&mut session);
        let LessonPhase::Finished { results, has_passed } = get_phase(&session) else {
            panic!("the step paused before its end");
        };
        println!("{results:?}");
        assert!(has_passed && !results.is_empty(), "{results:?}");
        execute(&mut session, LessonAction::NextStep);
    }
}

#[test]
fn lesson_file_opens_and_advances_with_the_ticks() {
    let directory = tempfile::TempDir::new().unwrap();
    let (path, mut session) = (directory.path().join("lesson.toml"), create_session(""));
    std::fs::write(&path, SHORT_LESSON).unwrap();
    session.execute(&Action::Open(path)).unwrap();
    assert_eq!((get_phase(&session), session.sea().ticks()), (LessonPhase::Starting, 0));
    session.run(90);
    assert_eq!((get_phase(&session), count_alive(&session, "cod")), (LessonPhase::Predicting, 4));

    execute(&mut session, LessonAction::RunStep);
    assert_eq!(get_phase(&session), LessonPhase::Running { ticks: 90..1170 });
    assert_eq!(session.take_playback_request(), Some(Playback::playing_at(3.0)));
    session.run(2000);
    let results = vec!["cod: from 4 to 8".to_owned()];
    assert_eq!(get_phase(&session), LessonPhase::Finished { results, has_passed: true });

    execute(&mut session, LessonAction::NextStep);
    assert!(session.lesson_progress().is_none());
    assert_eq!(session.take_playback_request(), Some(Playback::playing_at(1.0)));
}

#[test]
fn saved_world_resumes_its_lesson_in_every_phase() {
    let directory = tempfile::TempDir::new().unwrap();
    let path = directory.path().join("sea.shoal");
    let reopen = |saved_session: &mut Session| {
        saved_session.execute(&Action::Save(path.clone())).unwrap();
        *saved_session = create_session("");
        saved_session.execute(&Action::Open(path.clone())).unwrap();
    };
    let mut session = create_session("");
    execute(
        &mut session,
        LessonAction::Start { name: String::new(), text: SHORT_LESSON.to_owned() },
    );
    session.run(40);
    reopen(&mut session);
    session.run(50);
    assert_eq!((get_phase(&session), count_alive(&session, "cod")), (LessonPhase::Predicting, 4));
    execute(&mut session, LessonAction::Predict(1));
    reopen(&mut session);
    execute(&mut session, LessonAction::RunStep);
    session.run(100);
    reopen(&mut session);
    assert_eq!(session.take_playback_request(), Some(Playback::playing_at(3.0)));
    session.run(980);
    reopen(&mut session);
    let results = vec!["cod: from 4 to 8".to_owned()];
    assert_eq!(get_phase(&session), LessonPhase::Finished { results, has_passed: true });
    assert_eq!(session.lesson_progress().unwrap().prediction, Some(1));
}

macro_rules! test_lessons {
    ($($name:ident),+) => {
        $(#[test]
        fn $name() {
            run_lesson(stringify!($name));
        })+

        #[test]
        fn every_built_in_lesson_is_tested() {
            assert!(Lesson::built_in().map(|source| source.name).eq([$(stringify!($name)),+]));
        }
    };
}

test_lessons!(flocking, relationships, cycles, competition, keystone, terrain);

#[test]
fn lesson_error_names_its_line() {
    let text = Lesson::built_in().find(|source| source.name == "keystone").unwrap().text;
    for (valid, invalid, cause) in [
        ("count otter 0", "cuont otter 0", "count"),
        ("count otter 0", "save notes.toml", "a lesson cannot use"),
        ("answer = 3", "answer = 4", "number of a choice"),
        ("seconds = 180", "secnods = 180", "did you mean `seconds`"),
    ] {
        let line = 1 + text.lines().position(|line| line.contains(valid)).unwrap();
        let source = Source { name: "mine.toml".to_owned(), text: text.replace(valid, invalid) };
        let message = Lesson::parse(&source).err().unwrap().to_string();
        assert!(
            message.contains(cause) && message.contains(&format!("mine.toml:{line}:")),
            "{message}"
        );
    }
}
