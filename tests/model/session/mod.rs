mod autosave;
mod editing;
mod events;
mod lessons;
mod links;
mod proxy;
mod rewinding;
mod runner;
mod saving;
mod sculpting;

use std::time::{Duration, Instant};

use shoal::scenario::{Edit, presets};
use shoal::session::{Action, Session, TextCommand};
use shoal::sim::{Command, Sea};

fn load_preset(name: &str) -> Session {
    Session::new(name, Sea::new(&presets::source(name).unwrap().parse().unwrap()).unwrap(), None)
}

pub fn create_session(text: &str) -> Session {
    Session::new("sea", crate::support::create_simulation(text), None)
}

/// Commands as `shoal send` takes them, with semicolons between.
#[track_caller]
pub fn send(session: &mut Session, lines: &str) {
    for line in lines.split(';') {
        session.execute(&line.parse::<TextCommand>().unwrap().action().unwrap().unwrap()).unwrap();
    }
}

fn edit(session: &mut Session, edit: Edit) -> Result<String, shoal::session::SessionError> {
    session.execute(&Action::Apply(Command::Edit(edit)))
}

fn count_alive(session: &Session, species: &str) -> u64 {
    let sea = session.sea();
    sea.census().species[sea.scenario().number_of(species).unwrap()].alive()
}

#[track_caller]
fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "timed out waiting until {description}"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}
