use serde::{Deserialize, Serialize};

use crate::memory::on_huge_pages;

/// Heights from 0 to 65,535. Rows run along z and columns along x.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(usize, Vec<u16>)")]
pub struct Heightfield {
    column_count: usize,
    heights: Vec<u16>,
}

impl Clone for Heightfield {
    /// Page faults are most of the cost of copying a large grid, so the copy is on huge pages.
    fn clone(&self) -> Self {
        let mut heights = on_huge_pages(self.heights.len());
        heights.extend_from_slice(&self.heights);
        Self { column_count: self.column_count, heights }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{height_count} heights do not make a grid of {column_count} columns and at least 2 x 2")]
pub struct NotAGrid {
    column_count: usize,
    height_count: usize,
}

impl TryFrom<(usize, Vec<u16>)> for Heightfield {
    type Error = NotAGrid;

    fn try_from((column_count, heights): (usize, Vec<u16>)) -> Result<Self, Self::Error> {
        let is_grid = column_count >= 2
            && heights.len() / column_count >= 2
            && heights.len().is_multiple_of(column_count);
        let error = NotAGrid { column_count, height_count: heights.len() };
        is_grid.then_some(Self { column_count, heights }).ok_or(error)
    }
}

impl Heightfield {
    /// `heights` holds whole rows, one after another. The grid is at least 2 x 2.
    pub fn new(column_count: usize, heights: Vec<u16>) -> Self {
        (column_count, heights).try_into().expect("whole rows")
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    pub fn row_count(&self) -> usize {
        self.heights.len() / self.column_count
    }

    /// Every height, row by row.
    pub fn heights(&self) -> &[u16] {
        &self.heights
    }

    /// The lowest height and the highest.
    pub fn min_max(&self) -> [u16; 2] {
        let heights = || self.heights.iter().copied();
        [heights().fold(u16::MAX, u16::min), heights().fold(0, u16::max)]
    }

    pub fn row(&self, row: usize) -> &[u16] {
        &self.heights[row * self.column_count..][..self.column_count]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u16] {
        &mut self.heights[row * self.column_count..][..self.column_count]
    }

    pub fn set(&mut self, column: usize, row: usize, height: u16) {
        self.heights[row * self.column_count + column] = height;
    }

    pub fn get(&self, column: usize, row: usize) -> u16 {
        self.heights[row * self.column_count + column]
    }
}
