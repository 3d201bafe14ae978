//! Changes to the open world: commands, undo and rewind.

use std::sync::Arc;

use super::autosave::Change;
use super::checkpoints::Checkpoint;
use super::error::SessionError;
use super::state::Session;
use super::undo::{Direction, UndoEntry, UndoStack};
use crate::sim::{Cause, Command, SeaFactory};

impl Session {
    pub(super) fn begin_gesture(&mut self) {
        self.undo_stack.begin_gesture();
        self.checkpoints.add(&self.sea, &self.history);
    }

    /// `caption` labels the change on the chart.
    pub(super) fn apply_command(
        &mut self,
        command: &Command,
        caption: String,
    ) -> Result<(), SessionError> {
        let inverse = self.capture_undo_entry(command);
        self.change_sea(command, caption)?;
        if !Arc::ptr_eq(&inverse.scenario, self.sea.scenario()) {
            let (before, after) = (&inverse.scenario, self.sea.scenario());
            Arc::make_mut(&mut self.history).remap_columns(before, after, command.renames());
            self.undo_stack.push(inverse);
        }
        Ok(())
    }

    pub(super) fn apply_undo_entry(&mut self, direction: Direction) -> Result<(), SessionError> {
        let entry = self.undo_stack.peek(direction)?;
        let (command, columns) = (entry.to_command(), entry.columns.clone());
        let inverse = self.capture_undo_entry(&command);
        self.begin_gesture();
        let caption = if direction == Direction::Undo { "undo" } else { "redo" };
        self.change_sea(&command, caption.to_owned())?;
        Arc::make_mut(&mut self.history).set_columns(columns);
        self.undo_stack.commit(direction, inverse);
        Ok(())
    }

    fn capture_undo_entry(&self, command: &Command) -> UndoEntry {
        UndoEntry::new(self.sea.scenario().clone(), self.history.columns(), command.renames())
    }

    /// A command that changes neither the scenario nor the census leaves the session as it was.
    fn change_sea(&mut self, command: &Command, caption: String) -> Result<(), SessionError> {
        let extant_species = self.list_extant_species();
        let (scenario, census) = (self.sea.scenario().clone(), self.sea.census().clone());
        if let Some(pending_heightfield) = self.pending_heightfield.take() {
            self.sea.set_pending_heightfield(pending_heightfield);
        }
        self.sea.apply(command)?;
        if Arc::ptr_eq(&scenario, self.sea.scenario()) && census == *self.sea.census() {
            return Ok(());
        }
        self.truncate_future();
        self.provenance.record_edit();
        self.record_change(Change::Edit);
        Arc::make_mut(&mut self.history).annotate(self.sea.ticks(), caption);
        self.report_extinctions(&extant_species, Some(Cause::Removed));
        Ok(())
    }

    /// Going on from a rewound state gives up the states that followed it.
    pub(super) fn truncate_future(&mut self) {
        if let Some(cursor) = self.checkpoints.truncate_future() {
            Arc::make_mut(&mut self.history).truncate_to(cursor);
            self.future_undo_stack = UndoStack::default();
        }
    }

    pub(super) fn rewind(&mut self, index: usize) -> Result<(), SessionError> {
        let was_at_latest = self.checkpoints.future().is_none();
        let Checkpoint { snapshot, cursor, .. } = self.checkpoints.get(index)?.clone();
        let factory = SeaFactory::new(&self.sea);
        let sea = self.executor.run_job(move || factory.resume(&snapshot))??;
        self.checkpoints.record_rewind(index, &self.sea, &self.history);
        self.sea = sea;
        self.sea.select_animal(self.selected_tag);
        Arc::make_mut(&mut self.history).set_columns(cursor.columns);
        if was_at_latest != self.checkpoints.future().is_none() {
            std::mem::swap(&mut self.undo_stack, &mut self.future_undo_stack);
        }
        self.record_change(Change::Edit);
        Ok(())
    }
}
