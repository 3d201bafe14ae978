//! The fields of a session, and the helpers that its operations share.

use std::sync::Arc;

use super::autosave::{Autosaver, Change};
use super::checkpoints::CheckpointHistory;
use super::descriptions::{describe_food_shortage, describe_habitat_warnings};
use super::executor::Executor;
use super::lesson::{LessonProgress, LessonRun};
use super::notice::Notice;
use super::playback::Playback;
use super::provenance::Provenance;
use super::restart::CountScaling;
use super::time_series::TimeSeries;
use super::undo::UndoStack;
use crate::sim::{Cause, EventRecord, Sea};
use crate::terrain::GeneratedHeightfield;

pub struct Session {
    pub(super) name: String,
    pub(super) sea: Sea,
    pub(super) history: Arc<TimeSeries>,
    pub(super) checkpoints: CheckpointHistory,
    pub(super) undo_stack: UndoStack,
    /// The undo stack of the latest checkpoint, while the sea is rewound to an earlier one.
    pub(super) future_undo_stack: UndoStack,
    pub(super) count_scaling: CountScaling,
    /// How many seas came before this one.
    pub(super) run: u64,
    pub(super) provenance: Provenance,
    pub(super) autosaver: Option<Autosaver>,
    /// From this `run` on, and during a lesson, a world is autosaved even if it has no edits.
    pub(super) first_kept_run: Option<u64>,
    pub(super) executor: Executor,
    pub(super) lesson_run: Option<LessonRun>,
    pub(super) playback_request: Option<Playback>,
    pub(super) selected_tag: Option<u32>,
    pub(super) pending_heightfield: Option<GeneratedHeightfield>,
    pub(super) notice: Option<Notice>,
}

impl Session {
    pub fn new(name: &str, mut sea: Sea, history: Option<TimeSeries>) -> Self {
        let mut history = history.unwrap_or_default();
        history.record(&mut sea);
        let mut session = Self {
            name: name.to_owned(),
            history: Arc::new(history),
            checkpoints: CheckpointHistory::default(),
            undo_stack: UndoStack::default(),
            future_undo_stack: UndoStack::default(),
            count_scaling: CountScaling::default(),
            run: 0,
            provenance: Provenance { is_derived: sea.ticks() > 0, ..Provenance::default() },
            autosaver: None,
            first_kept_run: None,
            executor: Executor::default(),
            lesson_run: None,
            playback_request: None,
            selected_tag: None,
            pending_heightfield: None,
            notice: describe_habitat_warnings(&sea)
                .or_else(|| describe_food_shortage(&sea))
                .map(Notice::Text),
            sea,
        };
        session.report_events();
        session.checkpoints.add(&session.sea, &session.history);
        session
    }

    pub fn sea(&self) -> &Sea {
        &self.sea
    }

    pub fn history(&self) -> &TimeSeries {
        &self.history
    }

    pub fn lesson_progress(&self) -> Option<&LessonProgress> {
        self.lesson_run.as_ref().map(|lesson_run| &lesson_run.progress)
    }

    /// The latest thing that the user should be told, such as an extinction.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    pub fn set_notice(&mut self, text: String) {
        self.notice = Some(Notice::Text(text));
    }

    /// The playback that a lesson has asked for since the last call.
    pub fn take_playback_request(&mut self) -> Option<Playback> {
        self.playback_request.take()
    }

    pub(super) fn end_lesson(&mut self) {
        (self.lesson_run, self.playback_request) = (None, Some(Playback::playing_at(1.0)));
    }

    pub(super) fn record_change(&mut self, change: Change) {
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.record_change(change));
    }

    /// Marks the scenario's latest events on the chart, or sets the notice if one failed.
    pub(super) fn report_events(&mut self) {
        for EventRecord { tick, command, result } in self.sea.take_event_log() {
            match result {
                Ok(settings) => {
                    Arc::make_mut(&mut self.history).annotate(tick, command);
                    if !settings.is_empty() {
                        self.undo_stack.rebase(settings);
                    }
                }
                Err(message) => self.notice = Some(Notice::Text(message)),
            }
        }
    }

    pub(super) fn list_extant_species(&self) -> Vec<String> {
        let species = self.sea.scenario().species.keys().zip(&self.sea.census().species);
        species.filter(|(_, tally)| tally.alive() > 0).map(|(name, _)| name.clone()).collect()
    }

    /// Sets the notice if any of `extant_species` has since died out.
    pub(super) fn report_extinctions(&mut self, extant_species: &[String], cause: Option<Cause>) {
        for name in extant_species {
            let Some(index) = self.sea.scenario().species.get_index_of(name) else { continue };
            let tally = &self.sea.census().species[index];
            if tally.alive() == 0 {
                let cause = cause.unwrap_or_else(|| self.history.main_cause(name, tally));
                self.notice = Some(Notice::Extinction { species: name.clone(), cause });
            }
        }
    }
}
