use std::ops::Range;

use bevy::math::{Vec3, Vec3A};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};

use super::column::Quantizer;
use crate::sim::parallel::clamp_floor_to_u32;

/// A column with fewer animals than this would leave many lanes empty.
const MIN_ANIMALS_PER_COLUMN: f32 = 48.0;

/// The division of the sea into columns along x, for one species.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The index of this grid's first column among those of all the grids.
    pub first_column: usize,
    layers: usize,
    rows: usize,
    /// The [`Quantizer`] steps, layers and rows in a metre, and the index of the last of each.
    cells_per_metre: Vec3A,
    last_cell: Vec3A,
}

/// A step along x, a layer and a row.
pub type Cell = [u32; 3];

impl Grid {
    /// `radius` is the range at which the species interacts with itself.
    pub fn new(first_column: usize, size: Vec3, animal_count: u64, radius: f32) -> Self {
        // Columns wider than `radius` leave only nine to search. They widen further when animals
        // are few, which keeps SIMD batches full and avoids iterating over empty columns.
        let max_columns = (animal_count as f32 / MIN_ANIMALS_PER_COLUMN).max(1.0);
        let width = (1.25 * radius).max((size.y * size.z / max_columns).sqrt());
        let count_cells = |side: f32, max: f32| (side / width).min(max).floor().max(1.0);
        let layers = count_cells(size.y, max_columns);
        let rows = count_cells(size.z, max_columns / layers);
        Self {
            first_column,
            layers: layers as usize,
            rows: rows as usize,
            cells_per_metre: Vec3A::new(Quantizer::STEPS, layers, rows) / Vec3A::from(size),
            last_cell: Vec3A::new(Quantizer::STEPS, layers - 1.0, rows - 1.0),
        }
    }

    pub fn column_count(&self) -> usize {
        self.layers * self.rows
    }

    #[inline(always)]
    pub fn compute_column_index(&self, position: Vec3) -> u32 {
        let compute_cell_index = |axis: usize| {
            clamp_floor_to_u32(position[axis] * self.cells_per_metre[axis], self.last_cell[axis])
        };
        self.column(compute_cell_index(1), compute_cell_index(2)) as u32
    }

    /// The cells that hold the corners of a box, or are nearest to them.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, corners: [Vec3A; 2]) -> [Cell; 2] {
        let mut cells = [[0; 3]; 2];
        for (cell, corner) in cells.iter_mut().zip(corners) {
            let clamped = (corner * self.cells_per_metre).max(Vec3A::ZERO).min(self.last_cell);
            let indices: i32x4<S> = f32x4::simd_from(simd, clamped.extend(0.0).to_array()).to_int();
            *cell = [indices[0] as u32, indices[1] as u32, indices[2] as u32];
        }
        cells
    }

    /// The columns from one cell to another, as ranges of consecutive indices.
    #[inline(always)]
    pub fn iter_column_ranges(
        &self,
        min_cell: Cell,
        max_cell: Cell,
    ) -> impl Iterator<Item = Range<usize>> {
        (min_cell[2]..max_cell[2] + 1)
            .map(move |row| self.column(min_cell[1], row)..self.column(max_cell[1], row) + 1)
    }

    #[inline(always)]
    fn column(&self, layer: u32, row: u32) -> usize {
        self.first_column + row as usize * self.layers + layer as usize
    }
}
