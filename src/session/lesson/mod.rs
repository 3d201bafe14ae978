//! Guided experiments: their files, and their progress.

mod definition;
mod run;

pub use definition::{Check, Lesson, Measure, Step};
pub use run::{LessonPhase, LessonProgress, LessonRun};
