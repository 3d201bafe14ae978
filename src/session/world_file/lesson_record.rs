//! A [`LessonRun`] as format 3 stores it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::WorldFileErrorKind;
use crate::scenario::Source;
use crate::session::lesson::{Lesson, LessonPhase, LessonProgress, LessonRun};

#[derive(Serialize, Deserialize)]
pub struct LessonRecord {
    /// The lesson's TOML.
    text: String,
    step_index: usize,
    prediction: Option<usize>,
    phase: PhaseRecord,
    /// How many of the current list of commands have yet to run.
    queued_action_count: usize,
    resume_tick: Option<u64>,
    initial_values: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
enum PhaseRecord {
    Starting,
    Predicting,
    Applying,
    Running { start_tick: u64, end_tick: u64 },
    Finished { results: Vec<String>, has_passed: bool },
}

impl LessonRecord {
    pub fn new(run: &LessonRun) -> Self {
        let LessonProgress { lesson, step_index, prediction, phase } = run.progress.clone();
        let phase = match phase {
            LessonPhase::Starting => PhaseRecord::Starting,
            LessonPhase::Predicting => PhaseRecord::Predicting,
            LessonPhase::Applying => PhaseRecord::Applying,
            LessonPhase::Running { ticks } => {
                PhaseRecord::Running { start_tick: ticks.start, end_tick: ticks.end }
            }
            LessonPhase::Finished { results, has_passed } => {
                PhaseRecord::Finished { results, has_passed }
            }
        };
        Self {
            text: lesson.text.clone(),
            step_index,
            prediction,
            phase,
            queued_action_count: run.queued_actions.len(),
            resume_tick: run.resume_tick,
            initial_values: run.initial_values.clone(),
        }
    }

    pub fn into_lesson_run(self) -> Result<LessonRun, WorldFileErrorKind> {
        let source = Source { name: "its lesson".to_owned(), text: self.text };
        let lesson =
            Lesson::parse_without_scenario(&source).map_err(WorldFileErrorKind::corrupt)?;
        let phase = match self.phase {
            PhaseRecord::Starting => LessonPhase::Starting,
            PhaseRecord::Predicting => LessonPhase::Predicting,
            PhaseRecord::Applying => LessonPhase::Applying,
            PhaseRecord::Running { start_tick, end_tick } => {
                LessonPhase::Running { ticks: start_tick..end_tick.max(start_tick) }
            }
            PhaseRecord::Finished { results, has_passed } => {
                LessonPhase::Finished { results, has_passed }
            }
        };
        let (step_index, prediction) = (self.step_index, self.prediction);
        let progress = LessonProgress { lesson: Arc::new(lesson), step_index, prediction, phase };
        LessonRun::resume(progress, self.queued_action_count, self.resume_tick, self.initial_values)
            .ok_or_else(|| {
                WorldFileErrorKind::Corrupt(format!("its lesson has no step at index {step_index}"))
            })
    }
}
