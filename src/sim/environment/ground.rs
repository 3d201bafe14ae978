//! The tick's queries on the seabed: its slope, and where a segment first touches it.
//!
//! Every height here is that of [`Basin::floor`], which is the ground plus [`Basin::MIN_GROUND_CLEARANCE`].

use bevy::math::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::basin::Basin;
use crate::sim::parallel::{BATCH_SIZE, Vec3Batch, clamp_floor_to_u32};

/// A view of a basin's heightfield as a grid of bilinear cells.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    heights: &'a [u16],
    column_count: usize,
    /// The column and row of the last grid point.
    last_point: Vec2,
    points_per_metre: Vec2,
    metres_per_unit: f32,
}

/// The side of the floor that a segment must stay on.
#[derive(Clone, Copy)]
pub enum Side {
    Above,
    Below,
}

/// Where a segment first touches the floor.
pub struct Contact {
    /// From 0 at the segment's start to 1 at its end.
    pub fraction: f64,
    /// Perpendicular to the floor and upward, with y = 1.
    pub normal: DVec3,
}

/// The cell under each point of a batch.
pub struct CellBatch {
    columns: [u32; BATCH_SIZE],
    rows: [u32; BATCH_SIZE],
    /// The point's x and z within its cell, each from 0 to 1.
    offsets: [[f32; BATCH_SIZE]; 2],
    /// The two heights of the cell's first row and of its second, each pair packed into a `u32`.
    corners: [[u32; BATCH_SIZE]; 2],
}

impl CellBatch {
    pub const ZERO: Self = Self {
        columns: [0; BATCH_SIZE],
        rows: [0; BATCH_SIZE],
        offsets: [[0.0; BATCH_SIZE]; 2],
        corners: [[0; BATCH_SIZE]; 2],
    };

    #[inline(always)]
    fn corner_heights(&self, row: usize) -> [f32; 4] {
        let [near, far] = [self.corners[0][row], self.corners[1][row]];
        let to_float = |height: u32| height as i32 as f32;
        [to_float(near & 0xFFFF), to_float(near >> 16), to_float(far & 0xFFFF), to_float(far >> 16)]
    }

    #[inline(always)]
    fn max_height(&self, row: usize) -> u32 {
        let [near, far] = [self.corners[0][row], self.corners[1][row]];
        (near & 0xFFFF).max(near >> 16).max(far & 0xFFFF).max(far >> 16)
    }
}

impl<'a> Ground<'a> {
    /// `None` in open water.
    pub fn new(basin: &'a Basin) -> Option<Self> {
        let seabed = basin.seabed.as_ref()?;
        let field = seabed.field();
        let last_point = Vec2::new(field.column_count() as f32, field.row_count() as f32) - 1.0;
        Some(Self {
            heights: field.heights(),
            column_count: field.column_count(),
            last_point,
            points_per_metre: last_point / basin.size.xz(),
            metres_per_unit: seabed.metres(1),
        })
    }

    #[inline(always)]
    fn convert_to_floor(&self, height: f32) -> f32 {
        height * self.metres_per_unit + Basin::MIN_GROUND_CLEARANCE
    }

    /// The column and row of the cell under `point`, and the point's offset within that cell.
    #[inline(always)]
    fn locate_cell(&self, point: Vec3) -> (u32, u32, Vec2) {
        let (grid, last_cell) = (point.xz() * self.points_per_metre, self.last_point - 1.0);
        let (column, row) =
            (clamp_floor_to_u32(grid.x, last_cell.x), clamp_floor_to_u32(grid.y, last_cell.y));
        (column, row, grid - Vec2::new(column as i32 as f32, row as i32 as f32))
    }

    #[inline(always)]
    fn load_corners(&self, column: usize, row: usize) -> [u16; 4] {
        let first = row * self.column_count + column;
        let heights = &self.heights[first..first + self.column_count + 2];
        [heights[0], heights[1], heights[self.column_count], heights[self.column_count + 1]]
    }

    /// Loads the cells under the first `row_count` of `points`. Only the second loop is scalar.
    #[inline(always)]
    pub fn load_cells(&self, points: &Vec3Batch, row_count: usize, cells: &mut CellBatch) {
        let row_count = row_count.min(BATCH_SIZE);
        for row in 0..row_count {
            let offset;
            (cells.columns[row], cells.rows[row], offset) = self.locate_cell(points.get(row));
            [cells.offsets[0][row], cells.offsets[1][row]] = offset.to_array();
        }
        for row in 0..row_count {
            let corners = self.load_corners(cells.columns[row] as usize, cells.rows[row] as usize);
            cells.corners[0][row] = u32::from(corners[0]) | u32::from(corners[1]) << 16;
            cells.corners[1][row] = u32::from(corners[2]) | u32::from(corners[3]) << 16;
        }
    }

    /// The floor's y under one point of a batch, and its upward normal with y = 1.
    #[inline(always)]
    pub fn sample_cell(&self, cells: &CellBatch, row: usize) -> (f32, Vec3) {
        let offset = Vec2::new(cells.offsets[0][row], cells.offsets[1][row]);
        self.interpolate(cells.corner_heights(row), offset)
    }

    /// The floor's y under `point`, and its upward normal with y = 1.
    pub fn sample(&self, point: Vec3) -> (f32, Vec3) {
        let (column, row, offset) = self.locate_cell(point);
        self.interpolate(self.load_corners(column as usize, row as usize).map(f32::from), offset)
    }

    #[inline(always)]
    fn interpolate(&self, corners: [f32; 4], offset: Vec2) -> (f32, Vec3) {
        let (near_rise, far_rise) = (corners[1] - corners[0], corners[3] - corners[2]);
        let near = corners[0] + near_rise * offset.x;
        let rise_z = corners[2] + far_rise * offset.x - near;
        let rise_x = near_rise + (far_rise - near_rise) * offset.y;
        let slope = Vec2::new(rise_x, rise_z) * self.points_per_metre * self.metres_per_unit;
        (self.convert_to_floor(near + rise_z * offset.y), Vec3::new(-slope.x, 1.0, -slope.y))
    }

    /// Whether a segment from a point of `starts` to that of `ends`, no lower than `min_y`,
    /// certainly misses the floor: either no floor can be that high, or it stays over those two
    /// cells.
    #[inline(always)]
    pub fn is_step_clear(&self, [starts, ends]: [&CellBatch; 2], row: usize, min_y: f32) -> bool {
        let cell_distance = starts.columns[row].abs_diff(ends.columns[row])
            + starts.rows[row].abs_diff(ends.rows[row]);
        let max_height = starts.max_height(row).max(ends.max_height(row));
        let max_height = if cell_distance <= 1 { max_height } else { u16::MAX.into() };
        min_y > self.convert_to_floor(max_height as i32 as f32)
    }

    /// Bounds on the floor's y along a segment within the box: tight if the segment is short.
    pub fn floor_bounds(&self, start: Vec3, end: Vec3) -> [f32; 2] {
        const MAX_SPAN: u32 = 8;
        let (first_column, first_row, _) = self.locate_cell(start.min(end));
        let (last_column, last_row, _) = self.locate_cell(start.max(end));
        if (last_column - first_column).max(last_row - first_row) > MAX_SPAN {
            return [0.0, u16::MAX.into()].map(|height| self.convert_to_floor(height));
        }
        let (mut min, mut max) = (u16::MAX, 0);
        for row in first_row as usize..last_row as usize + 2 {
            let heights = &self.heights[row * self.column_count..];
            for &height in &heights[first_column as usize..last_column as usize + 2] {
                (min, max) = (min.min(height), max.max(height));
            }
        }
        [min, max].map(|height| self.convert_to_floor(height.into()))
    }

    /// The first point at which a segment within the box leaves `side` of the floor. It visits
    /// every cell under the segment, so the result holds for any ridge width and segment length.
    pub fn trace_segment(&self, start: DVec3, displacement: DVec3, side: Side) -> Option<Contact> {
        let scale = self.points_per_metre.as_dvec2();
        let (origin, direction) = (start.xz() * scale, displacement.xz() * scale);
        let last_cell = self.last_point.as_dvec2() - 1.0;
        let sign = match side {
            Side::Above => 1.0,
            Side::Below => -1.0,
        };
        let mut cell = origin.as_uvec2().as_dvec2().min(last_cell);
        let mut entry = 0.0;
        loop {
            let compute_exit = |axis: usize| {
                let edge = cell[axis] + f64::from(direction[axis] > 0.0);
                let has_next_cell = (direction[axis] > 0.0 && cell[axis] < last_cell[axis])
                    || (direction[axis] < 0.0 && cell[axis] > 0.0);
                if has_next_cell { (edge - origin[axis]) / direction[axis] } else { f64::MAX }
            };
            let exits = [compute_exit(0), compute_exit(1)];
            let exit = exits[0].min(exits[1]).clamp(entry, 1.0);

            let corners = self.load_corners(cell.x as usize, cell.y as usize);
            let corners = corners.map(|height| f64::from(height) * f64::from(self.metres_per_unit));
            let rise = DVec2::new(corners[1] - corners[0], corners[2] - corners[0]);
            let cross_term = corners[3] - corners[2] - rise.x;
            let compute_gradient =
                |offset: DVec2| rise + cross_term * DVec2::new(offset.y, offset.x);
            let offset = origin + direction * entry - cell;
            let floor = corners[0]
                + rise.dot(offset)
                + cross_term * offset.x * offset.y
                + f64::from(Basin::MIN_GROUND_CLEARANCE);
            // Within one cell, the segment's height over the floor is quadratic in the fraction.
            let clearance = [
                start.y + displacement.y * entry - floor,
                displacement.y - compute_gradient(offset).dot(direction),
                -cross_term * direction.x * direction.y,
            ];
            let root = find_descending_root(clearance.map(|coefficient| sign * coefficient));
            if let Some(root) = root.filter(|&root| root <= exit - entry) {
                let slope = compute_gradient(offset + direction * root) * scale;
                let normal = DVec3::new(-slope.x, 1.0, -slope.y);
                return Some(Contact { fraction: entry + root, normal });
            }
            if exit >= 1.0 {
                return None;
            }
            let axis = usize::from(exits[1] < exits[0]);
            cell[axis] += direction[axis].signum();
            entry = exit;
        }
    }
}

/// The least t >= 0 at which `constant + linear t + quadratic t²` falls through zero. A negative
/// `constant` is rounding error, and counts as zero.
fn find_descending_root([constant, linear, quadratic]: [f64; 3]) -> Option<f64> {
    let constant = constant.max(0.0);
    let discriminant = linear * linear - 4.0 * quadratic * constant;
    if linear < 0.0 {
        (discriminant >= 0.0).then(|| 2.0 * constant / (discriminant.sqrt() - linear))
    } else {
        (quadratic < 0.0).then(|| (linear + discriminant.sqrt()) / (-2.0 * quadratic))
    }
}
