//! The message by which panels and input change the session.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::scenario::{Edit, Setting};
use crate::session::{Action, ResponseCallback};
use crate::sim::Command;

#[derive(Message)]
pub enum ViewerAction {
    Session(Action, Option<ResponseCallback>),
    /// The commands of one drag form one undo step.
    Command(Command),
    SetDragging(bool),
    TogglePlayback,
    ScaleSpeed(f32),
    Notify(String),
    Quit,
    CancelQuit,
}

/// Sends actions, which take effect in order at the end of the frame.
#[derive(SystemParam)]
pub struct Actions<'w> {
    writer: MessageWriter<'w, ViewerAction>,
}

impl Actions<'_> {
    /// The response becomes a notification.
    pub fn send(&mut self, action: Action) {
        self.writer.write(ViewerAction::Session(action, None));
    }

    pub fn send_with_callback(&mut self, action: Action, callback: ResponseCallback) {
        self.writer.write(ViewerAction::Session(action, Some(callback)));
    }

    pub fn send_command(&mut self, command: Command) {
        self.writer.write(ViewerAction::Command(command));
    }

    pub fn send_edit(&mut self, edit: Edit) {
        self.send_command(Command::Edit(edit));
    }

    /// Sets one key of the scenario. A `value` of `None` removes it.
    pub fn set_key(&mut self, key: &str, value: Option<toml::Value>) {
        self.send_edit(Edit::Set(vec![Setting { key: key.to_owned(), value }]));
    }

    /// The commands that are sent while `is_dragging` are undone together.
    pub fn set_dragging(&mut self, is_dragging: bool) {
        self.writer.write(ViewerAction::SetDragging(is_dragging));
    }

    pub fn toggle_playback(&mut self) {
        self.writer.write(ViewerAction::TogglePlayback);
    }

    pub fn scale_speed(&mut self, factor: f32) {
        self.writer.write(ViewerAction::ScaleSpeed(factor));
    }

    /// Displays `message` for a few seconds.
    pub fn notify(&mut self, message: impl ToString) {
        self.writer.write(ViewerAction::Notify(message.to_string()));
    }

    pub fn request_quit(&mut self) {
        self.writer.write(ViewerAction::Quit);
    }

    pub fn cancel_quit(&mut self) {
        self.writer.write(ViewerAction::CancelQuit);
    }
}
