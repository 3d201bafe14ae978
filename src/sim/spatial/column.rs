use fearless_simd::prelude::*;

use super::entry::{Entry, SortedIndex};
use crate::memory::prefetch_all;
use crate::sim::parallel::clamp_floor_to_u32;

/// The lanes of the widest vector.
pub const MAX_LANES: usize = 16;

/// Ranking a bin is quadratic in its size. Above this, a comparison sort is faster.
const MAX_BIN_SIZE: u32 = 128;

/// Quantizes x to integer steps, from which a column of any length gets its bin with one product.
#[derive(Clone, Copy)]
pub struct Quantizer {
    steps_per_metre: f32,
}

impl Quantizer {
    const BITS: u32 = 22;
    pub const STEPS: f32 = (1 << Self::BITS) as f32;

    pub fn new(side: f32) -> Self {
        Self { steps_per_metre: Self::STEPS / side }
    }

    #[inline(always)]
    pub fn quantize(self, x: f32) -> u32 {
        clamp_floor_to_u32(x * self.steps_per_metre, Self::STEPS)
    }

    /// From 0 to `animal_count`.
    #[inline(always)]
    pub fn bin(steps: u32, animal_count: usize) -> usize {
        ((u64::from(steps) * animal_count as u64) >> Self::BITS) as usize
    }
}

/// The part of the index that one column fills.
pub struct Column<'a, E> {
    pub first: SortedIndex,
    pub entries: &'a mut [E],
    pub axes: [&'a mut [f32]; 3],
    /// The sorted index of each entry.
    pub sorted_indices: &'a mut [SortedIndex],
    /// The start of each bin along x, and then the end of the last. There is one more bin than
    /// there are animals, so this is two longer than `entries`.
    pub bins: &'a mut [u32],
}

pub struct Scratch<E> {
    entries: Vec<E>,
    bins: Vec<u32>,
    xs: Vec<f32>,
}

impl<E> Default for Scratch<E> {
    fn default() -> Self {
        // Enough for most columns, so that the buffers are rarely reallocated.
        const INITIAL_CAPACITY: usize = 256;
        let (bins, xs) =
            (Vec::with_capacity(INITIAL_CAPACITY), Vec::with_capacity(INITIAL_CAPACITY));
        Self { entries: Vec::with_capacity(INITIAL_CAPACITY), bins, xs }
    }
}

impl<E: Entry> Column<'_, E> {
    /// Sorts the animals into an order that depends only on their state.
    #[inline(always)]
    pub fn sort<S: Simd>(mut self, simd: S, quantizer: Quantizer, scratch: &mut Scratch<E>) {
        let length = self.entries.len();
        scratch.entries.clear();
        scratch.entries.extend_from_slice(self.entries);
        self.axes.iter().for_each(|axis| prefetch_all(axis));
        prefetch_all(self.sorted_indices);
        let max_bin_size = self.sort_into_bins(quantizer, scratch);
        if max_bin_size > MAX_BIN_SIZE || !self.rank_within_bins(simd, scratch) {
            self.rank_by_comparison_sort();
        }
        let [xs, ys, zs] = self.axes;
        let (xs, ys, zs) = (&mut xs[..length], &mut ys[..length], &mut zs[..length]);
        for (entry, sorted_index) in scratch.entries.iter().zip(self.sorted_indices) {
            let rank = *sorted_index as usize;
            self.entries[rank] = *entry;
            [xs[rank], ys[rank], zs[rank]] = entry.sort_key()[0].to_array();
            *sorted_index += self.first;
        }
    }

    /// A counting sort of the x coordinates. Returns the size of the largest bin.
    #[inline(always)]
    fn sort_into_bins(
        &mut self,
        quantizer: Quantizer,
        Scratch { bins, xs, .. }: &mut Scratch<E>,
    ) -> u32 {
        let (entries, starts) = (&*self.entries, &mut *self.bins);
        let length = entries.len();
        xs.clear();
        xs.extend(entries.iter().map(|entry| entry.sort_key()[0].x));
        bins.resize(length, 0);
        for (bin, &x) in bins.iter_mut().zip(&*xs) {
            *bin = Quantizer::bin(quantizer.quantize(x), length as u32 as usize) as u32;
        }
        starts.fill(0);
        bins.iter().for_each(|&bin| starts[bin as usize] += 1);
        let (mut total, max_bin_size) = (0, starts.iter().copied().fold(0, u32::max));
        for end in starts.iter_mut() {
            total += *end;
            *end = total;
        }
        xs.extend([f32::INFINITY; MAX_LANES]);
        let xs = &mut xs[..];
        for (&bin, entry) in bins.iter().zip(entries) {
            let start = &mut starts[bin as usize];
            *start -= 1;
            xs[*start as usize] = entry.sort_key()[0].x;
        }
        max_bin_size
    }

    /// An animal's rank is the number of smaller x coordinates, which is counted without a branch.
    /// Returns `false` if two are equal.
    #[inline(always)]
    fn rank_within_bins<S: Simd>(&mut self, simd: S, scratch: &Scratch<E>) -> bool {
        let (mut sum, xs) = (0, &scratch.xs[..]);
        for ((rank, entry), &bin) in
            self.sorted_indices.iter_mut().zip(&*self.entries).zip(&scratch.bins)
        {
            let mut offset = self.bins[bin as usize] as usize;
            let (mut smaller_count, end) = (offset, self.bins[bin as usize + 1] as usize);
            // Lanes past the end of the bin hold larger values, and so are not counted.
            while offset < end {
                let others = S::f32s::from_slice(simd, &xs[offset..offset + S::f32s::LEN]);
                smaller_count +=
                    others.simd_lt(entry.sort_key()[0].x).to_bitmask().count_ones() as usize;
                offset += S::f32s::LEN;
            }
            *rank = smaller_count as u32;
            sum += smaller_count;
        }
        2 * sum == self.entries.len() * self.entries.len().saturating_sub(1)
    }

    /// Animals that still tie after this are identical in everything that a neighbour reads.
    #[cold]
    fn rank_by_comparison_sort(&mut self) {
        // The bits of x sort as x does, and the entry's index is in the low half.
        let key = |(index, entry): (u64, &E)| {
            u64::from(entry.sort_key()[0].x.abs().to_bits()) << 32 | index
        };
        let mut order: Vec<u64> = (0..).zip(&*self.entries).map(key).collect();
        order.sort_unstable();
        for tie in order.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tie| tie.len() > 1) {
            tie.sort_unstable_by_key(|&key| {
                self.entries[key as u32 as usize]
                    .sort_key()
                    .map(|vector| vector.to_array().map(f32::to_bits))
            });
        }
        (0..).zip(order).for_each(|(rank, key)| self.sorted_indices[key as u32 as usize] = rank);
    }
}
