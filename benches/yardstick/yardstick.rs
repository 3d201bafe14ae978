//! The yardstick for speed: the flocking rules of docs/model.md for one species in a wrapping box,
//! written the plain way (one thread, scalar code, animals sorted into a grid of sight-sized cells).
//!
//!     rustc -O --edition 2021 benches/yardstick/yardstick.rs -o target/yardstick && target/yardstick ocean-100k

use std::time::Instant;

type V3 = [f32; 3];
const DT: f32 = 1.0 / 30.0;
const FLAT_BELOW: f32 = 0.1;

/// Mirrors the scenario file of the same name beside this one.
struct Workload {
    name: &'static str,
    size: V3,
    count: usize,
    ticks: usize,
    speed: f32,
    sight: f32,
    space: f32,
    cohesion: f32,
    alignment: f32,
    separation: f32,
}

const FLAT: Workload = Workload {
    name: "flat-400", size: [150.0, 0.01, 150.0], count: 400, ticks: 100,
    speed: 20.0, sight: 15.0, space: 1.0, cohesion: 27.0, alignment: 1.5, separation: 1.0,
};
const OCEAN: Workload = Workload {
    name: "ocean-100k", size: [120.0, 40.0, 120.0], count: 100_000, ticks: 100,
    speed: 1.5, sight: 3.0, space: 1.0, cohesion: 0.5, alignment: 1.5, separation: 8.0,
};
const WORKLOADS: [Workload; 5] = [
    FLAT,
    Workload { name: "flat-80k", size: [400.0, 0.01, 400.0], count: 80_000, sight: 5.0, ..FLAT },
    Workload { name: "ocean-1k", size: [24.0, 10.0, 24.0], count: 1_000, ..OCEAN },
    OCEAN,
    Workload { name: "ocean-1m", size: [380.0, 40.0, 380.0], count: 1_000_000, ticks: 20, ..OCEAN },
];

#[derive(Clone, Copy, Default)]
struct Boid {
    position: V3,
    velocity: V3,
}

struct Grid {
    cells: [i32; 3],
    starts: Vec<usize>,
    boids: Vec<Boid>,
}

impl Grid {
    fn new(w: &Workload, boids: &[Boid]) -> Self {
        let cells = w.size.map(|side| ((side / w.sight) as i32).max(1));
        let mut grid = Grid { cells, starts: Vec::new(), boids: vec![Boid::default(); boids.len()] };
        let keys: Vec<usize> = boids.iter().map(|b| grid.key(grid.cell(w, b.position))).collect();
        grid.starts = vec![0; cells.iter().product::<i32>() as usize + 1];
        keys.iter().for_each(|&key| grid.starts[key + 1] += 1);
        (1..grid.starts.len()).for_each(|i| grid.starts[i] += grid.starts[i - 1]);
        let mut next = grid.starts.clone();
        for (boid, &key) in boids.iter().zip(&keys) {
            grid.boids[next[key]] = *boid;
            next[key] += 1;
        }
        grid
    }

    fn cell(&self, w: &Workload, p: V3) -> [i32; 3] {
        [0, 1, 2].map(|a| ((p[a] / w.size[a] * self.cells[a] as f32) as i32).min(self.cells[a] - 1))
    }

    fn key(&self, c: [i32; 3]) -> usize {
        ((c[2] * self.cells[1] + c[1]) * self.cells[0] + c[0]) as usize
    }

    /// The cells beside `cell` along one axis, each with the shift that undoes the wrap.
    /// An axis has one cell (a flat world) or at least three.
    fn beside(&self, w: &Workload, cell: i32, axis: usize) -> impl Iterator<Item = (i32, f32)> {
        let (n, side) = (self.cells[axis], w.size[axis]);
        let reach = i32::from(n > 1);
        (cell - reach..=cell + reach).map(move |c| match c {
            -1 => (n - 1, -side),
            c if c == n => (0, side),
            c => (c, 0.0),
        })
    }
}

/// Boid `i` after one tick, and how many others it saw.
fn step(w: &Workload, grid: &Grid, i: usize) -> (Boid, usize) {
    let me = grid.boids[i];
    let cell = grid.cell(w, me.position);
    let (mut toward, mut heading, mut away, mut seen) = ([0.0f32; 3], [0.0f32; 3], [0.0f32; 3], 0);
    for (z, dz) in grid.beside(w, cell[2], 2) {
        for (y, dy) in grid.beside(w, cell[1], 1) {
            for (x, dx) in grid.beside(w, cell[0], 0) {
                let (key, shift) = (grid.key([x, y, z]), [dx, dy, dz]);
                for j in grid.starts[key]..grid.starts[key + 1] {
                    let other = &grid.boids[j];
                    let d = [0, 1, 2].map(|a| other.position[a] + shift[a] - me.position[a]);
                    let d2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
                    if d2 < w.sight * w.sight && j != i {
                        seen += 1;
                        for a in 0..3 {
                            toward[a] += d[a];
                            heading[a] += other.velocity[a] - me.velocity[a];
                            if d2 < w.space * w.space {
                                away[a] -= d[a];
                            }
                        }
                    }
                }
            }
        }
    }
    let n = seen.max(1) as f32;
    let v = [0, 1, 2].map(|a| {
        me.velocity[a] + DT * ((w.cohesion * toward[a] + w.alignment * heading[a]) / n + w.separation * away[a])
    });
    let velocity = with_speed(v, |speed| speed.clamp(w.speed, 2.0 * w.speed));
    let position = [0, 1, 2].map(|a| (me.position[a] + DT * velocity[a]).rem_euclid(w.size[a]));
    (Boid { position, velocity }, seen)
}

fn with_speed(v: V3, wanted: impl Fn(f32) -> f32) -> V3 {
    let speed = (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]).sqrt().max(1e-9);
    v.map(|c| c * wanted(speed) / speed)
}

fn main() {
    let name = std::env::args().nth(1).unwrap_or_default();
    let Some(w) = WORKLOADS.iter().find(|w| w.name == name) else {
        eprintln!("usage: yardstick {}", WORKLOADS.map(|w| w.name).join("|"));
        std::process::exit(2);
    };
    let mut state = 0x9E37_79B9_7F4A_7C15u64;
    let mut random = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    let mut boids: Vec<Boid> = (0..w.count)
        .map(|_| Boid {
            position: w.size.map(|side| side * if side < FLAT_BELOW { 0.5 } else { random() }),
            velocity: with_speed([random() - 0.5, 0.0, random() - 0.5], |_| 1.5 * w.speed),
        })
        .collect();

    let (start, mut pairs) = (Instant::now(), 0);
    for _ in 0..w.ticks {
        let grid = Grid::new(w, &boids);
        for (i, boid) in boids.iter_mut().enumerate() {
            let (next, seen) = step(w, &grid, i);
            *boid = next;
            pairs += seen;
        }
    }
    println!(
        "{{\"workload\": \"{}\", \"ticks\": {}, \"ms_per_tick\": {:.4}, \"mean_neighbours\": {:.1}}}",
        w.name,
        w.ticks,
        start.elapsed().as_secs_f64() * 1e3 / w.ticks as f64,
        pairs as f64 / (w.ticks * w.count) as f64
    );
}
