//! Sorts animals into columns, in three parallel passes: each batch of entities counts its animals
//! in each column, then scatters them, and then each column is sorted along x.

use std::ops::Range;
use std::slice::IterMut;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::ecs::prelude::*;
use bevy::math::Vec3;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::column::{Column, MAX_LANES, Quantizer, Scratch};
use super::entry::{BucketIndex, Entry, SortedIndex};
use super::grid::Grid;
use crate::memory::prefetch;
use crate::sim::components::{Position, SpeciesId, Velocity};
use crate::sim::parallel::{ANIMALS_PER_JOB, compute_items_per_job, par_resize_with};

/// Consecutive rows of one of Bevy's tables.
pub type TableSlice<'a> = (&'a [Entity], &'a [SpeciesId], &'a [Position], &'a [Velocity]);

pub struct SortedGrid<E> {
    pub(crate) grids: Vec<Grid>,
    pub(crate) quantizer: Quantizer,
    /// Each column's first sorted index, and then the end of the last column.
    pub(crate) column_starts: Vec<SortedIndex>,
    pub(crate) entries: Vec<E>,
    /// The entries' x, y and z as arrays, padded so that a whole vector can be loaded at any index.
    pub(crate) axes: [Vec<f32>; 3],
    /// Each column's bins along x, as in [`Column`].
    pub(crate) bins: Vec<u32>,
    /// By entity index. Atomic only so that threads may fill in different entries.
    bucket_indices: Vec<AtomicU32>,
    /// By bucket index.
    sorted_indices: Vec<SortedIndex>,
    batches: Vec<Batch>,
}

impl<E> Default for SortedGrid<E> {
    fn default() -> Self {
        Self {
            grids: Vec::new(),
            quantizer: Quantizer::new(1.0),
            column_starts: Vec::new(),
            entries: Vec::new(),
            axes: Default::default(),
            bins: Vec::new(),
            bucket_indices: Vec::new(),
            sorted_indices: Vec::new(),
            batches: Vec::new(),
        }
    }
}

#[derive(Default)]
struct Batch {
    /// Each animal's column.
    keys: Vec<u32>,
    /// By column.
    counts: Vec<u32>,
}

/// The entries that one batch fills in one column, and the bucket index of the next.
type WriteCursor<'a, E> = (IterMut<'a, E>, u32);

impl<E: Entry> SortedGrid<E> {
    #[inline(always)]
    pub fn entry(&self, sorted_index: SortedIndex) -> &E {
        &self.entries[sorted_index as usize]
    }

    #[inline(always)]
    pub fn entries(&self, sorted_indices: Range<usize>) -> &[E] {
        &self.entries[sorted_indices]
    }

    /// An entity that is not in the index may get another's bucket index.
    #[inline(always)]
    pub fn bucket_index(&self, entity: Entity) -> Option<BucketIndex> {
        Some(self.bucket_indices.get(entity.index_u32() as usize)?.load(Ordering::Relaxed))
    }

    #[inline(always)]
    pub fn entry_by_bucket(&self, bucket_index: BucketIndex) -> Option<&E> {
        self.sorted_indices
            .get(bucket_index as usize)
            .map(|&sorted_index| &self.entries[sorted_index as usize])
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn entries_in_grid(&self, grid: usize) -> &[E] {
        let (first, columns) = (self.grids[grid].first_column, self.grids[grid].column_count());
        self.entries(
            self.column_starts[first] as usize..self.column_starts[first + columns] as usize,
        )
    }

    /// Each non-empty column, in order: its grid's index, and its range of sorted or bucket
    /// indices.
    pub fn iter_occupied_columns(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.grids.iter().enumerate().flat_map(|(grid_index, grid)| {
            let starts =
                self.column_starts[grid.first_column..][..=grid.column_count()].array_windows();
            starts
                .filter(|[start, end]| start < end)
                .map(move |&[start, end]| (grid_index, start as usize..end as usize))
        })
    }

    /// Permutes the results of the column that starts at `first` from sorted order to bucket order.
    #[inline(always)]
    pub fn permute_to_bucket_order<T: Copy>(
        &self,
        first: usize,
        sorted_results: &[T],
        bucket_results: &mut [T],
    ) {
        for (result, &sorted_index) in bucket_results.iter_mut().zip(&self.sorted_indices[first..])
        {
            *result = sorted_results[sorted_index as usize - first];
        }
    }

    /// Creates a grid for each pair of an animal count and an interaction radius.
    pub(crate) fn configure_grids(
        &mut self,
        size: Vec3,
        grids: impl IntoIterator<Item = (u64, f32)>,
    ) {
        self.quantizer = Quantizer::new(size.x);
        self.grids.clear();
        for (animal_count, radius) in grids {
            self.grids.push(Grid::new(self.column_count(), size, animal_count, radius));
        }
    }

    fn column_count(&self) -> usize {
        self.grids.last().map_or(0, |grid| grid.first_column + grid.column_count())
    }

    pub(crate) fn fill(&mut self, tables: &[TableSlice], entities: usize, level: Level) {
        let animal_count: usize = tables.iter().map(|rows| rows.0.len()).sum();
        let (bins, bucket_indices) =
            (animal_count + 2 * self.column_count(), if animal_count > 0 { entities } else { 0 });
        par_resize_with(&mut self.entries, animal_count, || E::PLACEHOLDER);
        par_resize_with(&mut self.sorted_indices, animal_count, || 0);
        self.axes
            .iter_mut()
            .for_each(|axis| par_resize_with(axis, animal_count + MAX_LANES, || 0.0));
        par_resize_with(&mut self.bins, bins, || 0);
        par_resize_with(&mut self.bucket_indices, bucket_indices, AtomicU32::default);

        // Enough for load balancing and no more, since each batch has a cost for every column.
        let batches = (animal_count / ANIMALS_PER_JOB).clamp(1, 8 + rayon::current_num_threads());
        let batch_slices = split_into_batches(tables, animal_count.div_ceil(batches));
        self.count_columns(&batch_slices, level);
        self.scatter_entries(&batch_slices);
        self.sort_columns(level);
    }

    fn count_columns(&mut self, batch_slices: &[Vec<TableSlice>], level: Level) {
        let (grids, columns) = (&self.grids, self.column_count());
        self.batches.resize_with(batch_slices.len(), Batch::default);
        (&mut self.batches, batch_slices).into_par_iter().with_max_len(1).for_each(|(Batch { keys, counts }, slices)| {
            keys.clear();
            for &(_, species, mut positions, _) in slices {
                // With one grid at a time, this loop is auto-vectorized.
                for same_grid in species.chunk_by(|a, b| E::grid(*a) == E::grid(*b)) {
                    let (grid, key_offset) = (grids[E::grid(same_grid[0])], keys.len());
                    let positions = positions.split_off(..same_grid.len()).unwrap_or_default();
                    keys.resize(key_offset + same_grid.len(), 0);
                    dispatch!(level, _simd => for (key, position) in keys[key_offset..].iter_mut().zip(positions) {
                        *key = grid.compute_column_index(position.0);
                    });
                }
            }
            counts.clear();
            counts.resize(columns, 0);
            keys.iter().for_each(|&key| counts[key as usize] += 1);
        });
    }

    fn scatter_entries(&mut self, batch_slices: &[Vec<TableSlice>]) {
        let columns = self.column_count();
        let Self { column_starts, entries, bucket_indices, batches, .. } = self;
        let mut cursors: Vec<Vec<WriteCursor<E>>> =
            batches.iter().map(|_| Vec::with_capacity(columns)).collect();
        let (mut remainder, mut offset) = (&mut entries[..], 0);
        column_starts.clear();
        for column in 0..columns {
            column_starts.push(offset);
            for (Batch { counts, .. }, cursors) in batches.iter().zip(&mut cursors) {
                cursors.push((
                    split_front(&mut remainder, counts[column] as usize).iter_mut(),
                    offset,
                ));
                offset += counts[column];
            }
        }
        column_starts.push(offset);

        let bucket_indices = &bucket_indices[..];
        (&*batches, cursors, batch_slices).into_par_iter().with_max_len(1).for_each(
            |(batch, mut cursors, slices)| {
                let mut keys = &batch.keys[..];
                for &(entities, species, positions, velocities) in slices {
                    let table_keys = keys.split_off(..entities.len()).unwrap_or_default();
                    let rows = entities.iter().zip(species).zip(positions).zip(velocities);
                    for (&key, (((&entity, &species), position), velocity)) in
                        table_keys.iter().zip(rows)
                    {
                        let (cursor, bucket_index) = &mut cursors[key as usize];
                        prefetch(cursor.as_slice(), 4);
                        cursor
                            .next()
                            .expect("`count_columns` reserved an entry for each animal")
                            .set(entity, species, position, velocity);
                        bucket_indices[entity.index_u32() as usize]
                            .store(*bucket_index, Ordering::Relaxed);
                        *bucket_index += 1;
                    }
                }
            },
        );
    }

    fn sort_columns(&mut self, level: Level) {
        let (quantizer, animal_count) = (self.quantizer, self.count());
        let (mut entries, mut sorted_indices, mut bins) =
            (&mut self.entries[..], &mut self.sorted_indices[..], &mut self.bins[..]);
        let mut axes = self.axes.each_mut().map(Vec::as_mut_slice);
        let columns = self.column_starts.array_windows().map(|&[first, end]| {
            let length = (end - first) as usize;
            Column {
                first,
                entries: split_front(&mut entries, length),
                axes: axes.each_mut().map(|axis| split_front(axis, length)),
                sorted_indices: split_front(&mut sorted_indices, length),
                bins: split_front(&mut bins, length + 2),
            }
        });
        let columns: Vec<_> = columns.collect();
        let min_length = compute_items_per_job(columns.len(), animal_count, ANIMALS_PER_JOB / 2);
        columns
            .into_par_iter()
            .with_min_len(min_length)
            .with_max_len(2 * min_length)
            .for_each_init(Scratch::default, |scratch, column| {
                dispatch!(level, simd => column.sort(simd, quantizer, scratch));
            });
    }
}

fn split_front<'a, T>(remainder: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    remainder.split_off_mut(..length).expect("the lengths add up")
}

/// The rows of all the tables, in batches of `length`.
fn split_into_batches<'a>(tables: &[TableSlice<'a>], length: usize) -> Vec<Vec<TableSlice<'a>>> {
    let (mut batch_slices, mut capacity) = (Vec::new(), 0);
    for &(entities, species, positions, velocities) in tables {
        let mut first = 0;
        while first < entities.len() {
            if capacity == 0 {
                batch_slices.push(Vec::new());
                capacity = length;
            }
            let row_range = || first..entities.len().min(first + capacity);
            let rows = (
                &entities[row_range()],
                &species[row_range()],
                &positions[row_range()],
                &velocities[row_range()],
            );
            batch_slices.last_mut().into_iter().for_each(|slices| slices.push(rows));
            (first, capacity) = (first + rows.0.len(), capacity - rows.0.len());
        }
    }
    batch_slices
}
