//! Executes actions and ticks, and the commands of a lesson as they fall due.

use std::path::Path;
use std::sync::Arc;

use super::action::{Action, LessonAction, describe_command};
use super::autosave::Change;
use super::error::SessionError;
use super::lesson::{Lesson, LessonRun};
use super::link::create_link;
use super::notice::Notice;
use super::state::Session;
use super::time_series::TimeSeries;
use super::undo::Direction;
use crate::scenario::Source;
use crate::terrain::ImportOptions;

impl Session {
    pub fn run(&mut self, mut tick_count: u64) {
        while tick_count > 0 {
            tick_count -= self.run_batch(tick_count, || true);
        }
    }

    /// Runs from 1 to `max_ticks` ticks, and returns their number. It stops when `should_continue`
    /// returns false, when a chart sample is due, and at a lesson's next event.
    pub(super) fn run_batch(
        &mut self,
        max_ticks: u64,
        should_continue: impl Fn() -> bool + Sync,
    ) -> u64 {
        self.truncate_future();
        let (start, extant_species) = (self.sea.ticks(), self.list_extant_species());
        let lesson_tick = self.lesson_run.as_ref().and_then(LessonRun::next_event_tick);
        let end = start + max_ticks.min(TimeSeries::ticks_until_sample(start));
        let end = end.min(lesson_tick.unwrap_or(u64::MAX));
        self.sea.run_while(|tick, _| tick == start || tick < end && should_continue());
        let tick_count = self.sea.ticks() - start;
        self.report_extinctions(&extant_species, None);
        self.report_events();
        if self.history.is_due(self.sea.ticks()) {
            Arc::make_mut(&mut self.history).record(&mut self.sea);
        }
        self.checkpoints.add_if_due(&self.sea, &self.history);
        self.record_change(Change::Time);
        if let Err(error) = self.advance_lesson() {
            self.notice = Some(Notice::Text(error.to_string()));
        }
        tick_count
    }

    /// Executes `action`, and returns the text to show for it. An error leaves the sea unchanged.
    pub fn execute(&mut self, action: &Action) -> Result<String, SessionError> {
        match action {
            Action::Apply(command) | Action::Continue(command) => {
                if let Action::Apply(_) = action {
                    self.begin_gesture();
                }
                self.apply_command(command, describe_command(command))?;
            }
            Action::Undo => self.apply_undo_entry(Direction::Undo)?,
            Action::Redo => self.apply_undo_entry(Direction::Redo)?,
            Action::Step(tick_count) => self.run(*tick_count),
            Action::Rewind(index) => self.rewind(*index)?,
            Action::RewindTo(tick) => self.rewind(self.checkpoints.find_at_or_before(*tick)?)?,
            Action::Start { name, scenario } => self.start(name, scenario)?,
            Action::Restart { seed, total } => self.restart(*seed, *total)?,
            Action::Open(path) => return self.open_and_advance(path, ImportOptions::default()),
            Action::Import(path, options) => return self.open_and_advance(path, *options),
            Action::Save(path) => return self.save(path),
            Action::AllowDiscard => self.provenance.may_discard = true,
            Action::Lesson(lesson_action) => self.execute_lesson_action(lesson_action)?,
            Action::Select(tag) => {
                self.selected_tag = *tag;
                self.sea.select_animal(*tag);
            }
            Action::CreateLink => {
                let lesson = self.lesson_progress().map(|progress| &*progress.lesson);
                return Ok(create_link(&self.name, &self.sea.to_authored_scenario(), lesson)?);
            }
            Action::Status => {
                let mut status = self.sea.to_summary_json();
                status["name"] = self.name.as_str().into();
                return Ok(status.to_string());
            }
        }
        Ok(String::new())
    }

    /// A file may bring a lesson, whose first commands are then due.
    fn open_and_advance(
        &mut self,
        path: &Path,
        options: ImportOptions,
    ) -> Result<String, SessionError> {
        let message = self.open(path, options)?;
        self.advance_lesson()?;
        Ok(message)
    }

    pub fn start_lesson(&mut self, lesson_run: LessonRun) -> Result<(), SessionError> {
        self.lesson_run = Some(lesson_run);
        self.advance_lesson()
    }

    fn execute_lesson_action(&mut self, action: &LessonAction) -> Result<(), SessionError> {
        self.record_change(Change::Edit);
        match (action, &mut self.lesson_run) {
            (LessonAction::Start { name, text }, _) => {
                let source = Source { name: name.clone(), text: text.clone() };
                return self.start_lesson(LessonRun::new(Lesson::parse(&source)?));
            }
            (_, None) => return Err(SessionError::NoLesson),
            (LessonAction::Predict(choice), Some(lesson_run)) => lesson_run.predict(*choice),
            (LessonAction::RunStep, Some(lesson_run)) => {
                lesson_run.run_step(&self.sea, &self.history);
            }
            (LessonAction::NextStep, Some(lesson_run)) => lesson_run.select_next_step(),
            (LessonAction::Leave, Some(_)) => self.end_lesson(),
        }
        self.advance_lesson()
    }

    /// Executes the lesson's commands that are due. They do not count as the user's edits. An error
    /// ends the lesson, whose later steps would be wrong.
    fn advance_lesson(&mut self) -> Result<(), SessionError> {
        // Taken out, so that its own `preset` command does not end it.
        let Some(mut lesson_run) = self.lesson_run.take() else { return Ok(()) };
        while let Some(action) = lesson_run.poll(&self.sea, &self.history) {
            let (run, provenance) = (self.run, self.provenance);
            self.execute(&action).map_err(|cause| SessionError::LessonStopped(Box::new(cause)))?;
            if self.run == run {
                self.provenance = provenance;
            }
        }
        self.playback_request = lesson_run.playback_request.take().or(self.playback_request);
        match lesson_run.progress.step() {
            Some(_) => self.lesson_run = Some(lesson_run),
            None => self.end_lesson(),
        }
        Ok(())
    }
}
