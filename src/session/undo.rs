//! Undo and redo of scenario edits.

use std::collections::VecDeque;
use std::sync::Arc;

use super::error::SessionError;
use super::time_series::Columns;
use crate::scenario::{Edit, Scenario, Setting};
use crate::sim::Command;

const MAX_UNDO_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// The state to return to.
pub struct UndoEntry {
    pub scenario: Arc<Scenario>,
    pub columns: Columns,
    /// The current name of a species, and its name in `scenario`, if they differ.
    pub rename: Option<(String, String)>,
}

impl UndoEntry {
    /// `rename` is that of the command that follows `scenario`. The entry holds its inverse.
    pub fn new(scenario: Arc<Scenario>, columns: Columns, rename: Option<(&str, &str)>) -> Self {
        let rename = rename.map(|(from, to)| (to.to_owned(), from.to_owned()));
        Self { scenario, columns, rename }
    }

    pub fn to_command(&self) -> Command {
        let scenario = Box::new(Scenario::clone(&self.scenario));
        Command::Revise { scenario, renamed: self.rename.clone() }
    }
}

#[derive(Default)]
pub struct UndoStack {
    undo: VecDeque<UndoEntry>,
    redo: VecDeque<UndoEntry>,
    /// Whether the current mouse drag already has an entry.
    is_gesture_recorded: bool,
}

impl UndoStack {
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    pub fn begin_gesture(&mut self) {
        self.is_gesture_recorded = false;
    }

    /// Records a new edit. A rename always gets an entry of its own.
    pub fn push(&mut self, entry: UndoEntry) {
        self.redo.clear();
        let is_rename = entry.rename.is_some();
        if !std::mem::replace(&mut self.is_gesture_recorded, !is_rename) || is_rename {
            self.undo.push_front(entry);
            self.undo.truncate(MAX_UNDO_DEPTH);
        }
    }

    pub fn peek(&self, direction: Direction) -> Result<&UndoEntry, SessionError> {
        match direction {
            Direction::Undo => self.undo.front().ok_or(SessionError::NothingToUndo),
            Direction::Redo => self.redo.front().ok_or(SessionError::NothingToRedo),
        }
    }

    /// Applies an event's `settings` to every entry that accepts them, so that undoing an earlier
    /// edit does not also undo the event.
    pub fn rebase(&mut self, settings: Vec<Setting>) {
        let edit = Edit::Set(settings);
        for entry in self.undo.iter_mut().chain(&mut self.redo) {
            if let Ok(scenario) = entry.scenario.apply_edit(&edit) {
                entry.scenario = Arc::new(scenario);
            }
        }
    }

    /// Records that the entry from `peek` was applied, and that `inverse` reverses it.
    pub fn commit(&mut self, direction: Direction, inverse: UndoEntry) {
        let (source, destination) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        source.pop_front();
        destination.push_front(inverse);
        self.is_gesture_recorded = false;
    }
}
