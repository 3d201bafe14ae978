use bevy::math::Vec3;

use super::basin::Basin;
use crate::sim::components::AnimalRng;

/// The maximum number of tiles along one side of the seabed.
const MAX_TILES_PER_SIDE: usize = 128;

/// Samples the water by volume, so that the cost does not depend on the fraction of the basin that
/// is land.
pub struct WaterVolumeSampler<'a> {
    basin: &'a Basin,
    tiles: Vec<Tile>,
}

/// A box that holds all the water over one part of the seabed.
struct Tile {
    corner: Vec3,
    size: Vec3,
    deepest_point: Vec3,
    /// The volume of this tile and of all before it.
    cumulative_volume: f64,
}

impl<'a> WaterVolumeSampler<'a> {
    /// `None` if the whole seabed is land.
    pub fn new(basin: &'a Basin) -> Option<Self> {
        let mut sampler = Self { basin, tiles: Vec::new() };
        let Some(seabed) = &basin.seabed else {
            sampler.add_tile(Vec3::ZERO, basin.size, Vec3::ZERO);
            return Some(sampler);
        };
        let field = seabed.field();
        let split_into_spans = |points: usize| {
            let step = (points - 1).div_ceil(MAX_TILES_PER_SIDE);
            (0..points - 1).step_by(step).map(move |first| (first, (first + step).min(points - 1)))
        };
        let point = |column: usize, row: usize, y: f32| {
            let position = seabed.grid_position(column, row);
            Vec3::new(position.x, y, position.y).min(basin.size.with_y(y))
        };
        for (top, bottom) in split_into_spans(field.row_count()) {
            for (left, right) in split_into_spans(field.column_count()) {
                let row_heights = |row: usize| &field.row(row)[left..=right];
                let min_height = |row: usize| {
                    row_heights(row).iter().fold(u16::MAX, |min, &sample| min.min(sample))
                };
                let (height, row) = (top..=bottom).map(|row| (min_height(row), row)).min()?;
                let column = left + row_heights(row).iter().position(|&sample| sample == height)?;
                let deepest_point = point(column, row, 0.0);
                let floor = basin.floor(deepest_point);
                if floor < basin.surface() {
                    sampler.add_tile(
                        point(left, top, floor),
                        point(right, bottom, basin.surface()),
                        deepest_point.with_y(floor),
                    );
                }
            }
        }
        (!sampler.tiles.is_empty()).then_some(sampler)
    }

    pub fn basin(&self) -> &'a Basin {
        self.basin
    }

    /// A uniformly distributed point in the water.
    pub fn sample_position(&self, rng: &mut AnimalRng) -> Vec3 {
        const MAX_ATTEMPTS: usize = 64;
        let mut tile = &self.tiles[0];
        for _ in 0..MAX_ATTEMPTS {
            let volume = f64::from(rng.next_f32()) * self.volume();
            tile = &self.tiles[self.tiles.partition_point(|tile| tile.cumulative_volume < volume)];
            let point =
                tile.corner + tile.size * Vec3::from_array([(); 3].map(|()| rng.next_f32()));
            let point = point.min(self.basin.size);
            if point.y >= self.basin.floor(point) {
                return point;
            }
        }
        tile.deepest_point
    }

    fn add_tile(&mut self, corner: Vec3, far_corner: Vec3, deepest_point: Vec3) {
        let size = far_corner - corner;
        let cumulative_volume = self.volume() + size.as_dvec3().element_product();
        self.tiles.push(Tile { corner, size, deepest_point, cumulative_volume });
    }

    fn volume(&self) -> f64 {
        self.tiles.last().map_or(0.0, |tile| tile.cumulative_volume)
    }
}
