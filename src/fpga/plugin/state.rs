//! The link to the board, and the jobs in progress on it.

use std::io;

use bevy::prelude::*;

use crate::fpga::client::{
    Board, BoardWorker, DisplayList, JobHandle, LinkError, Target, TerrainComparison, VgaFrame,
};
use crate::scenario::Scenario;
use crate::session::SessionUpdate;
use crate::terrain::DiamondSquareParams;

#[derive(Resource)]
pub struct FpgaState {
    pub(super) target: Target,
    pub(super) link: BoardWorker,
    /// The last terrain that the FPGA generated.
    pub(super) comparison: Option<TerrainComparison>,
    pub(super) terrain_job: Option<JobHandle<TerrainComparison>>,
    /// A VGA frame that the panel has not yet taken.
    pub(super) vga_frame: Option<VgaFrame>,
    pub(super) capture_job: Option<JobHandle<Option<VgaFrame>>>,
    pub(super) last_sent: Option<DisplayList>,
    /// Whether a capture that shows `last_sent` has been requested.
    pub(super) is_last_sent_captured: bool,
    pub(super) sent_count: u64,
    pub(super) has_reported_error: bool,
}

impl FpgaState {
    pub fn new(target: Target, link: BoardWorker, comparison: Option<TerrainComparison>) -> Self {
        Self {
            target,
            link,
            comparison,
            terrain_job: None,
            vga_frame: None,
            capture_job: None,
            last_sent: None,
            is_last_sent_captured: false,
            sent_count: 0,
            has_reported_error: false,
        }
    }

    /// Blocks until the board displays `update`, so that the window's first frame includes it.
    pub fn draw_first_frame(&mut self, update: &SessionUpdate) -> Result<(), LinkError> {
        let display_list = DisplayList::new(update.frame.clone(), update.tick_time, 0.0);
        self.last_sent = Some(display_list.clone());
        (self.is_last_sent_captured, self.sent_count) = (true, 1);
        self.link.submit(move |board| board.draw(&display_list));
        self.vga_frame = self.link.submit(capture_after_swap).wait()?;
        Ok(())
    }

    pub(super) fn has_failed(&self) -> bool {
        self.link.error().is_some()
    }

    /// Opens a new link, and requests the terrain of `scenario`.
    pub(super) fn reconnect(&mut self, scenario: &Scenario) {
        let link = BoardWorker::open(self.target.clone());
        *self = Self::new(self.target.clone(), link, self.comparison.take());
        if let Some(params) = scenario.generator_params() {
            self.request_terrain(params, scenario.seed);
        }
    }

    pub(super) fn request_terrain(&mut self, params: DiamondSquareParams, seed: u64) {
        self.terrain_job =
            Some(self.link.submit(move |board| TerrainComparison::generate(board, params, seed)));
    }
}

/// Returns `None` for a physical board, whose VGA pins cannot be read.
pub fn capture_vga_frame(board: &mut Board) -> io::Result<Option<VgaFrame>> {
    board.is_simulated().then(|| board.capture()).transpose()
}

pub fn capture_after_swap(board: &mut Board) -> io::Result<Option<VgaFrame>> {
    board.wait_for_swap()?;
    capture_vga_frame(board)
}
