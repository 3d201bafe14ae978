//! A sea as someone plays with it: with its chart, its past, and edits that can be undone.

mod action; // everything that can be done to a session
mod autosave;
mod checkpoints; // the timeline
pub mod descriptions;
mod dispatch; // executes actions, ticks and a lesson's commands
pub mod document; // the kinds of file that open and save
mod editing; // commands, undo and rewind
mod error;
mod executor; // where long jobs run
pub mod lesson;
mod lifecycle; // starting, opening, saving and closing a world
pub mod link; // a scenario or a lesson in a URL
mod notice;
mod playback;
mod provenance; // how much of the user's work a world holds
#[cfg(not(target_family = "wasm"))]
pub mod remote; // the socket of `shoal send`
mod restart;
mod runner; // runs the ticks that are due, on a thread or in a worker
mod state; // the fields of `Session`
mod text_command; // the commands that are typed
mod time_series;
mod undo;
pub mod world_file;

pub use action::{Action, LessonAction};
pub use autosave::{AutosaveEntry, AutosaveStore, Summary};
pub use error::SessionError;
pub use executor::JobError;
pub use lesson::{LessonPhase, LessonProgress};
pub use lifecycle::CloseReason;
pub use notice::Notice;
pub use playback::Playback;
pub use runner::{
    ActionError, InlineDriver, Progress, Response, ResponseCallback, Runner, RunnerHandle,
    RunnerProxy, RunnerServer, SessionUpdate, WireError,
};
pub use state::Session;
pub use text_command::TextCommand;
pub use time_series::{Annotation, ChartKind, Sample, SpeciesSample, TimeSeries};
