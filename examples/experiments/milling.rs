//! One set of rules gives a swarm, a mill or a parallel school, and which depends on the past.

use shoal::sim::{Sea, Vec3};

use crate::plot::{BLUE, Panel, Series, VERMILION};
use crate::support::{self, Check, ExperimentResult, RunLength, SECOND};

/// The widest alignment range in metres, and the number of steps from 0 to it.
const MAX_RANGE: f64 = 4.0;
const STEP_COUNT: usize = 8;
/// A state has a polarisation and a rotation that are each below the first or above the second.
const THRESHOLDS: [f64; 2] = [0.35, 0.65];

#[derive(Clone, Copy)]
struct Order {
    /// The length of the mean heading.
    polarisation: f64,
    /// The length of the mean of (the direction from the centre) x (the heading).
    rotation: f64,
}

impl Order {
    fn measure(sea: &Sea) -> Self {
        let fish = sea.animals();
        let count = fish.len() as f32;
        let offsets = Vec::from_iter(
            fish.iter().map(|other| sea.basin().displacement(fish[0].position, other.position)),
        );
        let centre = offsets.iter().sum::<Vec3>() / count;
        let headings = || fish.iter().map(|fish| fish.velocity.normalize());
        let moments = offsets
            .iter()
            .zip(headings())
            .map(|(offset, heading)| (offset - centre).normalize_or_zero().cross(heading));
        Self {
            polarisation: f64::from(headings().sum::<Vec3>().length() / count),
            rotation: f64::from(moments.sum::<Vec3>().length() / count),
        }
    }

    fn is_swarm(&self) -> bool {
        self.polarisation.max(self.rotation) < THRESHOLDS[0]
    }

    fn is_mill(&self) -> bool {
        self.polarisation < THRESHOLDS[0] && self.rotation > THRESHOLDS[1]
    }

    fn is_parallel(&self) -> bool {
        self.polarisation > THRESHOLDS[1] && self.rotation < THRESHOLDS[0]
    }
}

fn compute_range(step: usize) -> f64 {
    MAX_RANGE * step as f64 / STEP_COUNT as f64
}

/// The order at each step while the range widens, and while it narrows again. Each is a mean over
/// the second half of the step's `seconds`.
fn sweep_range(mut sea: Sea, seconds: u64) -> [Vec<Order>; 2] {
    let mut measure_step = |step: usize| {
        support::send_command(
            &mut sea,
            &format!("set species.fish.alignment_range={}", compute_range(step)),
        );
        sea.run(seconds / 2 * SECOND);
        let samples = (0..seconds / 2).map(|_| {
            sea.run(SECOND);
            let order = Order::measure(&sea);
            (order.polarisation, order.rotation)
        });
        let (polarisations, rotations): (Vec<_>, Vec<_>) = samples.unzip();
        Order { polarisation: support::mean(&polarisations), rotation: support::mean(&rotations) }
    };
    let widening = Vec::from_iter((0..=STEP_COUNT).map(&mut measure_step));
    let mut narrowing = Vec::from_iter((0..=STEP_COUNT).rev().map(measure_step));
    narrowing.reverse();
    [widening, narrowing]
}

pub fn run(run_length: RunLength) -> ExperimentResult {
    let (seeds, seconds) = (run_length.select(1, 8), 60);
    let scenario = support::load_experiment("milling");
    let mut control = scenario.clone();
    let fish = &mut control.species["fish"];
    (fish.field_of_view, fish.turn_rate, fish.noise) = (None, None, None);
    let [runs, control_runs] = [&scenario, &control]
        .map(|scenario| support::map_seeds(scenario, seeds, |sea| sweep_range(sea, seconds)));
    let count_seeds = |runs: &[[Vec<Order>; 2]], is_state: fn(&Order) -> bool| {
        runs.iter().filter(|run| run.iter().flatten().any(is_state)).count() as u64
    };
    let [swarm_count, mill_count, parallel_count] =
        [Order::is_swarm, Order::is_mill, Order::is_parallel]
            .map(|is_state| count_seeds(&runs, is_state));
    let control_mill_count = count_seeds(&control_runs, Order::is_mill);
    // The narrowest range at which each seed's school is parallel.
    let [onsets, offsets] = [0, 1].map(|direction| {
        let steps = runs.iter().map(|run| run[direction].iter().position(Order::is_parallel));
        Vec::from_iter(steps.map(|step| step.map_or(f64::NAN, compute_range)))
    });
    let create_panel = |axis, get_value: fn(&Order) -> f64| Panel {
        title: format!("Mean and range of {seeds} seeds"),
        axes: ["Alignment range (m)", axis],
        series: Vec::from_iter([(0, "Widening", VERMILION), (1, "Narrowing", BLUE)].map(
            |(direction, name, colour)| {
                let get_sample = |step| {
                    (
                        compute_range(step),
                        runs.iter().map(|run| get_value(&run[direction][step])).collect(),
                    )
                };
                Series::measured(name, colour, (0..=STEP_COUNT).map(get_sample).collect())
            },
        )),
    };
    ExperimentResult {
        title: "One set of rules swarms, mills or schools",
        seeds,
        checks: vec![
            Check {
                expected: "a swarm, a mill and a parallel school, each in 3 seeds of 4",
                measured: format!("in {swarm_count}, {mill_count} and {parallel_count} of {seeds}"),
                passes: 4 * swarm_count.min(mill_count).min(parallel_count) >= 3 * seeds,
            },
            Check {
                expected: "a school stays parallel down to a narrower range than it needs to form",
                measured: format!(
                    "{} m against {}",
                    support::format_mean_and_range(&offsets, 2),
                    support::format_mean_and_range(&onsets, 2)
                ),
                passes: support::mean(&offsets) < support::mean(&onsets),
            },
            Check {
                expected: "no mill without the blind angle, the turning limit and the noise",
                measured: format!("a mill in {control_mill_count} of {seeds}"),
                passes: control_mill_count == 0,
            },
        ],
        panels: vec![
            create_panel("Rotation", |order| order.rotation),
            create_panel("Polarisation", |order| order.polarisation),
        ],
    }
}
