//! How much of the user's work a world holds, which decides how it is kept.

#[derive(Clone, Copy, Default)]
pub struct Provenance {
    pub is_edited: bool,
    /// Whether it continues a saved world, or restarts an edited one.
    pub is_derived: bool,
    pub is_restart: bool,
    /// Whether it has edits since the user last saved it.
    pub has_unsaved_edits: bool,
    /// Whether the user has agreed to lose it if it cannot be autosaved.
    pub may_discard: bool,
}

impl Provenance {
    pub fn record_edit(&mut self) {
        (self.is_edited, self.has_unsaved_edits) = (true, true);
    }

    pub fn holds_user_work(self) -> bool {
        self.is_edited || self.is_derived
    }
}
