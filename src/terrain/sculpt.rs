//! Brush stamps on a heightfield. Saved worlds store stamps and not heights, so the arithmetic here
//! must give the same heights in every release and at every vector width.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::heightfield::Heightfield;

/// What a stamp does at its centre. The effect falls to zero at its boundary.
#[derive(Clone, Copy)]
pub enum BrushOperation {
    Add(f32),
    /// Moves a height halfway to the mean of four others, each a third of a radius away.
    Smooth,
}

/// One application of a brush to an ellipse. `centre` and `radii` are in columns and rows.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub centre: [f32; 2],
    pub radii: [f32; 2],
    pub operation: BrushOperation,
}

impl Stamp {
    /// On a coarse grid, a smaller stamp would fall between the points.
    fn clamped_radii(&self) -> [f32; 2] {
        self.radii.map(|radius| radius.max(1.0))
    }

    /// The columns and the rows of `field` that the stamp can change. Neither is empty.
    fn find_bounds(&self, field: &Heightfield) -> [Range<usize>; 2] {
        let (radii, last) =
            (self.clamped_radii(), [field.column_count() - 1, field.row_count() - 1]);
        [0, 1].map(|axis| {
            let edge =
                |sign: f32| ((self.centre[axis] + sign * radii[axis]) as usize).min(last[axis]);
            edge(-1.0)..edge(1.0) + 1
        })
    }
}

/// The heights that the latest stamps replaced, oldest first. It holds no more heights than the
/// field itself, and its clones share them.
#[derive(Clone, Debug, Default)]
pub struct UndoLog {
    patches: VecDeque<Arc<Patch>>,
    height_count: usize,
}

/// A rectangle of heights, row by row.
#[derive(Debug)]
struct Patch {
    bounds: [Range<usize>; 2],
    heights: Vec<u16>,
}

impl UndoLog {
    /// How many of the latest stamps can be undone.
    pub fn stamp_count(&self) -> usize {
        self.patches.len()
    }

    /// Call this just before applying `stamp` to `field`.
    pub fn record(&mut self, field: &Heightfield, stamp: &Stamp) {
        let bounds = stamp.find_bounds(field);
        let [columns, rows] = bounds.clone();
        let heights = Vec::from_iter(rows.map(|row| &field.row(row)[columns.clone()])).concat();
        self.height_count += heights.len();
        self.patches.push_back(Arc::new(Patch { bounds, heights }));
        while self.height_count > field.heights().len()
            && let Some(oldest) = self.patches.pop_front()
        {
            self.height_count -= oldest.heights.len();
        }
    }

    /// Reverts the latest stamp in the log, if there is one.
    pub fn undo(&mut self, field: &mut Heightfield) {
        let Some(patch) = self.patches.pop_back() else { return };
        self.height_count -= patch.heights.len();
        let [columns, rows] = patch.bounds.clone();
        for (row, heights) in rows.zip(patch.heights.chunks_exact(columns.len())) {
            field.row_mut(row)[columns.clone()].copy_from_slice(heights);
        }
    }
}

impl Heightfield {
    /// The cost is proportional to the stamp's area. `buffer` is scratch space.
    pub fn apply_stamp(&mut self, stamp: &Stamp, buffer: &mut Vec<u16>) {
        let ([columns, rows], radii) = (stamp.find_bounds(self), stamp.clamped_radii());
        let [column_offset, row_offset] = radii.map(|radius| (radius as usize / 3).max(1));
        let squared_distance = |axis: usize, index: usize| {
            let distance = (index as f32 - stamp.centre[axis]) / radii[axis];
            distance * distance
        };
        let column_weights =
            Vec::from_iter(columns.clone().map(|column| 1.0 - squared_distance(0, column)));
        let centre = (stamp.centre[0].ceil() as usize).clamp(columns.start, columns.end);
        let (rising, falling) = column_weights.split_at(centre - columns.start);
        // The columns in which a row crosses the ellipse.
        let find_span = |row: usize| {
            let row_weight = squared_distance(1, row);
            columns.start + rising.partition_point(|&weight| weight <= row_weight)
                ..centre + falling.partition_point(|&weight| weight > row_weight)
        };
        // Smoothing reads the heights from before the stamp, so all are computed before any is set.
        let (stride, last_row) = (columns.len(), self.row_count() - 1);
        buffer.resize(buffer.len().max(stride * rows.len()), 0);
        let (mut west_buffer, mut east_buffer) = (Vec::new(), Vec::new());
        for (row, output) in rows.clone().zip(buffer.chunks_exact_mut(stride)) {
            let (line, span, row_weight) =
                (self.row(row), find_span(row), squared_distance(1, row));
            let (output, heights) = (&mut output[..span.len()], &line[span.clone()]);
            let weights = &column_weights[span.start - columns.start..];
            match stamp.operation {
                BrushOperation::Add(rise) => dispatch!(Level::new(), _simd => {
                    displace_row(output, heights, weights, row_weight, |_, _| rise)
                }),
                BrushOperation::Smooth => {
                    let offset = column_offset as isize;
                    let neighbours = [
                        shift_span(line, span.clone(), -offset, &mut west_buffer),
                        shift_span(line, span.clone(), offset, &mut east_buffer),
                        &self.row(row.saturating_sub(row_offset))[span.clone()],
                        &self.row(last_row.min(row + row_offset))[span],
                    ];
                    dispatch!(Level::new(), _simd => {
                        smooth_row(output, heights, weights, row_weight, neighbours)
                    });
                }
            }
        }
        for (row, heights) in rows.zip(buffer.chunks_exact(stride)) {
            let target = &mut self.row_mut(row)[find_span(row)];
            target.copy_from_slice(&heights[..target.len()]);
        }
    }
}

/// The heights of `line` at `offset` from `span`. An index past either end gives that end's height,
/// and then the result is in `buffer`.
fn shift_span<'a>(
    line: &'a [u16],
    span: Range<usize>,
    offset: isize,
    buffer: &'a mut Vec<u16>,
) -> &'a [u16] {
    let clamp = |index: usize| index.saturating_add_signed(offset).min(line.len());
    let inside = &line[clamp(span.start)..clamp(span.end)];
    if inside.len() == span.len() {
        return inside;
    }
    buffer.clear();
    buffer.resize(if offset < 0 { span.len() - inside.len() } else { 0 }, line[0]);
    buffer.extend_from_slice(inside);
    buffer.resize(span.len(), line[line.len() - 1]);
    buffer
}

#[inline(always)]
fn smooth_row(
    output: &mut [u16],
    heights: &[u16],
    column_weights: &[f32],
    row_weight: f32,
    neighbours: [&[u16]; 4],
) {
    let (width, [a, b, c, d]) = (output.len(), neighbours);
    let (a, b, c, d) = (&a[..width], &b[..width], &c[..width], &d[..width]);
    displace_row(output, heights, column_weights, row_weight, |i, height| {
        let sum = i32::from(a[i]) + i32::from(b[i]) + i32::from(c[i]) + i32::from(d[i]);
        (sum as f32 / 4.0 - height) / 2.0
    });
}

/// Adds `get_change(index, height)` to each height, times the square of its weight.
#[inline(always)]
fn displace_row(
    output: &mut [u16],
    heights: &[u16],
    column_weights: &[f32],
    row_weight: f32,
    get_change: impl Fn(usize, f32) -> f32,
) {
    let width = output.len();
    let (heights, column_weights) = (&heights[..width], &column_weights[..width]);
    for i in 0..width {
        let (height, weight) = (f32::from(heights[i]), column_weights[i] - row_weight);
        let weight = if weight > 0.0 { weight } else { 0.0 };
        output[i] = round_to_u16(height + get_change(i, height) * weight * weight);
    }
}

/// Equals `value.round() as u16`, in operations that vectorize.
#[inline(always)]
fn round_to_u16(value: f32) -> u16 {
    // Adding 2^23 leaves the nearest integer in the low bits, with ties to even.
    const SHIFT: f32 = (1 << 23) as f32;
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < 65_535.0 { value } else { 65_535.0 };
    let is_tie_rounded_down = value - (value + SHIFT - SHIFT) == 0.5;
    ((value + SHIFT).to_bits() + u32::from(is_tie_rounded_down)) as u16
}
