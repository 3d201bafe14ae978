//! Starting, opening, saving and closing a world, without losing the one before.

use std::path::Path;

use super::autosave::{AutosaveStore, Autosaver, WorldCopy};
use super::checkpoints::Checkpoint;
use super::document::{Document, is_scenario_path, load_document_with_settings, save_document};
use super::error::SessionError;
use super::lesson::LessonRun;
use super::notice::Notice;
use super::provenance::Provenance;
use super::state::Session;
use super::time_series::TimeSeries;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Instant;
use crate::scenario::{Scenario, Setting, Source};
use crate::sim::{Command, Machine, SeaFactory};
use crate::terrain::{Ambiguity, ImportError, ImportOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// The user quit, or replaced the world.
    Requested,
    /// A signal or a failure. The next start offers the world back.
    Interrupted,
}

impl Session {
    /// From now on, each world is kept in `store`.
    pub fn set_autosave_store(&mut self, store: AutosaveStore) {
        self.autosaver = Some(Autosaver::new(store));
    }

    /// Also autosaves any lesson, and every world that replaces this one. A page's address can
    /// bring back only this one after a reload.
    pub fn autosave_later_worlds(&mut self) {
        self.first_kept_run = Some(self.run + 1);
    }

    fn needs_autosave(&self) -> bool {
        self.provenance.holds_user_work()
            || self.first_kept_run.is_some_and(|run| self.run >= run || self.lesson_run.is_some())
    }

    /// Why edits that are in no file could not be autosaved.
    pub fn autosave_error(&self) -> Option<&str> {
        let is_at_risk = self.provenance.has_unsaved_edits && !self.provenance.may_discard;
        self.autosaver.as_ref()?.error().filter(|_| is_at_risk)
    }

    /// Copies the world if an autosave is due at `now`, and starts a job that writes it.
    pub fn autosave_if_due(&mut self, now: Instant) {
        let Some(mut autosaver) = self.autosaver.take() else { return };
        if self.needs_autosave() && autosaver.poll_due(now) {
            autosaver.write_in_background(self.copy_world(), &self.executor, now);
        }
        self.autosaver = Some(autosaver);
    }

    /// Brings the slot up to date, because the process may soon end without warning.
    pub fn autosave_now(&mut self) {
        if self.needs_autosave() {
            // `autosave_error` reports a failure.
            let _ = self.finish_slot(true);
        }
    }

    /// Writes the world to its slot, and gives the slot up. It fails, and the session stays usable,
    /// only if edits would be lost.
    pub fn close(&mut self, reason: CloseReason) -> Result<(), SessionError> {
        let should_offer = reason == CloseReason::Interrupted && self.provenance.holds_user_work();
        let has_run = self.sea.ticks() > 0 || self.checkpoints.future().is_some();
        self.finish_slot(self.provenance.is_edited || has_run || should_offer)?;
        if let Some(autosaver) = self.autosaver.as_mut().filter(|_| !should_offer) {
            autosaver.release_slot();
        }
        Ok(())
    }

    /// Brings the slot up to date if `should_keep`, and otherwise empties it.
    fn finish_slot(&mut self, should_keep: bool) -> Result<(), SessionError> {
        let Some(mut autosaver) = self.autosaver.take() else { return Ok(()) };
        if !should_keep {
            autosaver.clear_slot();
        } else if autosaver.needs_write() {
            autosaver.write(&self.copy_world());
        }
        self.autosaver = Some(autosaver);
        self.autosave_error()
            .map_or(Ok(()), |cause| Err(SessionError::AutosaveFailed { cause: cause.to_owned() }))
    }

    fn copy_world(&self) -> WorldCopy {
        WorldCopy {
            name: self.name.clone(),
            is_edited: self.provenance.is_edited,
            history: self.history.clone(),
            lesson_run: self.lesson_run.clone(),
            present: self.capture_present(),
            future: self.checkpoints.future().cloned(),
        }
    }

    /// The history of a rewound sea extends past its tick, so its checkpoint has the right cursor.
    fn capture_present(&self) -> Checkpoint {
        let checkpoint = self.checkpoints.rewound_checkpoint().cloned();
        checkpoint.unwrap_or_else(|| Checkpoint::capture(&self.sea, &self.history))
    }

    pub(super) fn start(&mut self, name: &str, scenario: &Scenario) -> Result<(), SessionError> {
        let successor = self.build_successor(name.to_owned(), scenario.clone())?;
        self.replace_with(successor)
    }

    pub(super) fn restart(&mut self, seed: u64, total: u64) -> Result<(), SessionError> {
        let mut count_scaling = self.count_scaling.clone();
        let scenario = Scenario { seed, ..self.sea.to_authored_scenario() };
        let scenario = count_scaling.scale(scenario, total)?;
        let successor = self.build_successor(self.name.clone(), scenario)?;
        let is_derived = self.provenance.holds_user_work();
        let provenance = Provenance { is_derived, is_restart: true, ..Provenance::default() };
        self.replace_with(Self { count_scaling, provenance, ..successor })
    }

    fn build_successor(&mut self, name: String, scenario: Scenario) -> Result<Self, SessionError> {
        let (factory, pending_heightfield) =
            (SeaFactory::new(&self.sea), self.pending_heightfield.take());
        self.executor.run_job(move || {
            let sea = factory.start(pending_heightfield, &scenario)?;
            Ok(Self::new(&name, sea, None))
        })?
    }

    /// `options` apply to a heightmap, or to the one that a scenario names. If they leave it
    /// ambiguous, the notice asks about it.
    pub(super) fn open(
        &mut self,
        path: &Path,
        options: ImportOptions,
    ) -> Result<String, SessionError> {
        let owned_path = path.to_owned();
        let load = move || {
            let settings = Setting::from_import_options(options);
            let result = load_document_with_settings(&owned_path, &settings);
            let may_be_ambiguous = result.is_err() && settings.is_empty();
            let source = may_be_ambiguous.then(|| Source::find(&owned_path).ok()).flatten();
            (result, source.and_then(|source| source.find_import_ambiguity()))
        };
        let (result, ambiguity) = self.executor.run_job(load)?;
        self.ask_about_import(path, options, ambiguity);
        match result? {
            Document::Scenario { name, scenario, .. } => self.start(&name, &scenario)?,
            Document::Lesson { lesson, .. } => self.lesson_run = Some(LessonRun::new(*lesson)),
            Document::World(mut world) => {
                let lesson_run = world.lesson.take();
                let plugins = self.sea.extra_plugins().clone();
                let resume = move || {
                    let sea = world.resume_with_plugins(Machine::default(), &plugins);
                    sea.map(|sea| Self::new(&world.name, sea, Some(world.history)))
                };
                let successor = self.executor.run_job(resume)?;
                let mut successor = successor?;
                successor.provenance.is_derived = true;
                self.replace_with(successor)?;
                self.lesson_run = lesson_run;
            }
            Document::Heightmap => return self.import(path, options),
        }
        Ok(String::new())
    }

    fn ask_about_import(
        &mut self,
        path: &Path,
        options: ImportOptions,
        ambiguity: Option<Ambiguity>,
    ) {
        if let Some(ambiguity) = ambiguity {
            self.notice =
                Some(Notice::AmbiguousImport { path: path.to_owned(), options, ambiguity });
        }
    }

    fn import(&mut self, path: &Path, options: ImportOptions) -> Result<String, SessionError> {
        let (scenario, owned_path) = (self.sea.scenario().clone(), path.to_owned());
        let read_file = move || scenario.with_heightmap(&owned_path, options);
        let scenario = self.executor.run_job(read_file)?.map_err(|error| {
            if let ImportError::Ambiguous { ambiguity, .. } = error {
                self.ask_about_import(path, options, Some(ambiguity));
            }
            error
        })?;
        self.begin_gesture();
        let command = Command::Revise { scenario: Box::new(scenario), renamed: None };
        self.apply_command(&command, "new seabed".to_owned())?;
        Ok(self.sea.scenario().describe_scale().unwrap_or_default())
    }

    fn replace_with(&mut self, successor: Self) -> Result<(), SessionError> {
        let provenance = self.provenance;
        if provenance.is_restart && !provenance.is_edited && successor.provenance.is_restart {
            self.finish_slot(false)?;
            self.autosaver.iter_mut().for_each(Autosaver::release_slot);
        } else {
            self.close(CloseReason::Requested)?;
        }
        let had_lesson = self.lesson_run.is_some();
        let (autosaver, executor) = (self.autosaver.take(), self.executor.clone());
        let (run, first_kept_run) = (self.run + 1, self.first_kept_run);
        *self = Self { run, first_kept_run, autosaver, executor, ..successor };
        if had_lesson {
            self.end_lesson();
        }
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<String, SessionError> {
        let mut history = TimeSeries::clone(&self.history);
        if let Some(checkpoint) = self.checkpoints.rewound_checkpoint() {
            history.truncate_to(&checkpoint.cursor);
        }
        let output = AtomicFile::open_checked(path)?;
        save_document(&output, &self.name, &self.sea, &history, self.lesson_run.as_ref())?;
        if !is_scenario_path(path) && self.checkpoints.future().is_none() {
            self.provenance.has_unsaved_edits = false;
        }
        Ok(format!("Saved {}", path.display()))
    }
}
