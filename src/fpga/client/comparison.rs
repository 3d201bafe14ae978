use std::io;
use std::time::{Duration, Instant};

use super::{Board, CycleCounts};
use crate::terrain::{DiamondSquareParams, GeneratedHeightfield, Heightfield};

/// One seabed, made twice.
pub struct TerrainComparison {
    pub fpga: GeneratedHeightfield,
    pub clocks: CycleCounts,
    pub cpu: Heightfield,
    /// The best of three, since the window's threads may interrupt any one.
    pub cpu_time: Duration,
}

impl TerrainComparison {
    pub fn generate(board: &mut Board, recipe: DiamondSquareParams, seed: u64) -> io::Result<Self> {
        let (fpga, clocks) = board.generate_terrain(recipe, seed)?;
        let [(cpu, first), (_, second), (_, third)] = [(); 3].map(|()| {
            let start = Instant::now();
            (recipe.generate(seed), start.elapsed())
        });
        Ok(Self { fpga, clocks, cpu, cpu_time: first.min(second).min(third) })
    }

    /// How far apart the two are at each point, row by row.
    pub fn differences(&self) -> impl Iterator<Item = u16> {
        let pairs = self.cpu.heights().iter().zip(self.fpga.field.heights());
        pairs.map(|(cpu, &fpga)| cpu.abs_diff(fpga))
    }
}
