//! `--benchmark`: plays for a fixed time, reports the frame rate, and exits.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::winit::WinitSettings;
use serde_json::json;

use super::exit::ResultSender;
use crate::viewer::render::RenderStats;
use crate::viewer::state::{Quality, SessionView};

/// Covers shader compilation and the refinement of the terrain's level of detail.
const WARM_UP: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct BenchmarkPlugin {
    pub duration: Duration,
    pub result_sender: ResultSender,
}

impl Plugin for BenchmarkPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(WinitSettings::continuous())
            .insert_resource(Benchmark { options: self.clone(), samples: Vec::new() })
            .add_systems(Last, record_frame);
    }
}

#[derive(Resource)]
struct Benchmark {
    options: BenchmarkPlugin,
    samples: Vec<FrameSample>,
}

struct FrameSample {
    frame_time: Duration,
    preparation_time: Duration,
    tick_time: Duration,
}

impl Benchmark {
    fn quantile_ms(&self, field: fn(&FrameSample) -> Duration, quantile: f64) -> f64 {
        let mut times: Vec<Duration> = self.samples.iter().map(field).collect();
        times.sort_unstable();
        1e3 * times[((times.len() - 1) as f64 * quantile) as usize].as_secs_f64()
    }
}

fn record_frame(
    mut benchmark: ResMut<Benchmark>,
    time: Res<Time<Real>>,
    session: SessionView,
    stats: Res<RenderStats>,
    quality: Res<Quality>,
    adapter: Res<RenderAdapterInfo>,
    mut exit: MessageWriter<AppExit>,
) {
    if time.elapsed() - time.delta() < WARM_UP {
        return;
    }
    benchmark.samples.push(FrameSample {
        frame_time: time.delta(),
        preparation_time: stats.instance_build_time + session.update().frame_time,
        tick_time: session.update().tick_time,
    });
    let total_time: Duration = benchmark.samples.iter().map(|sample| sample.frame_time).sum();
    if total_time < benchmark.options.duration {
        return;
    }
    let report = json!({
        "adapter": adapter.name,
        "quality": *quality,
        "animals": session.frame().census.alive(),
        "drawn": stats.drawn_count,
        "frames_per_second": benchmark.samples.len() as f64 / total_time.as_secs_f64(),
        "longest_frame_ms": benchmark.quantile_ms(|sample| sample.frame_time, 1.0),
        "ms_to_prepare_frame": benchmark.quantile_ms(|sample| sample.preparation_time, 0.5),
        "ms_per_tick": benchmark.quantile_ms(|sample| sample.tick_time, 0.5),
    });
    let _ = benchmark.options.result_sender.send(Ok(Some(report.to_string())));
    exit.write(AppExit::Success);
}
