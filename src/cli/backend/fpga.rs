//! `--fpga`, `--vga` and `shoal fpga-sim`. A link error fails the command: there is no CPU fallback.

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use serde_json::json;

use super::hooks::{ObserverSummary, TerrainResult, TickObserver};
use crate::analysis::image::validate_png_extension;
use crate::cli::error::CliError;
use crate::cli::input::LoadedInput;
use crate::cli::output::print_diagnostic;
use crate::cli::path_guard::PathGuard;
use crate::fpga::protocol::{messages, server};
use crate::fpga::{
    Board, BoardWorker, CLOCK_FREQUENCY_HZ, CycleCounts, DisplayList, Harness, LinkError, Target,
    TerrainComparison, validate_levels,
};
use crate::platform::atomic_file::AtomicFile;
use crate::scenario::Terrain;
use crate::sim::Sea;
use crate::terrain::{DiamondSquareParams, Heightmap};

impl From<LinkError> for CliError {
    fn from(error: LinkError) -> Self {
        Self::other(error)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the simulated FPGA on the network, as a board's daemon would
    FpgaSim {
        /// Where to wait for `--fpga HOST:PORT`
        #[arg(long, value_name = "HOST:PORT", default_value = messages::DEFAULT_ADDRESS)]
        listen: String,
    },
}

impl Command {
    pub fn execute(&self) -> Result<(), CliError> {
        let Self::FpgaSim { listen } = self;
        print_build_notice();
        let mut harness = Harness::start().map_err(CliError::other)?;
        let listener = TcpListener::bind(listen)
            .map_err(|error| CliError::other(format!("cannot listen on {listen}: {error}")))?;
        server::serve(&listener, &mut harness, io::stderr())
    }
}

#[derive(Args)]
pub struct RunOptions {
    /// Make the seabed on an FPGA, and draw the sea on its VGA output
    #[arg(long, value_name = "sim|HOST:PORT")]
    fpga: Option<Target>,
    /// Write the last frame, as captured from the simulated FPGA's VGA pins
    #[arg(long, value_name = "FILE.png", requires = "fpga")]
    vga: Option<PathBuf>,
}

impl RunOptions {
    /// With `--fpga`, also generates the seabed of `input`.
    pub fn create_observer(
        &self,
        input: &mut LoadedInput,
        path_guard: &mut PathGuard,
    ) -> Result<Option<Box<dyn TickObserver>>, CliError> {
        let Some(target) = &self.fpga else { return Ok(None) };
        self.vga.as_deref().map_or(Ok(()), validate_png_extension).map_err(CliError::input)?;
        let capture_output = path_guard.reserve_output(self.vga.as_deref())?;
        let (worker, _) = connect(target, input)?;
        let is_simulated = worker.submit(|board| Ok(board.is_simulated())).wait()?;
        if capture_output.is_some() && !is_simulated {
            return Err(CliError::input(
                "--vga needs a simulated FPGA: a real board's picture is only on its monitor",
            ));
        }
        let tick_time = Duration::ZERO;
        Ok(Some(Box::new(FrameStreamer { worker, capture_output, frame_count: 0, tick_time })))
    }
}

#[derive(Args)]
pub struct TerrainOptions {
    /// Make the heights on an FPGA, which has up to 9 levels
    #[arg(long, value_name = "sim|HOST:PORT", conflicts_with = "from")]
    fpga: Option<Target>,
}

impl TerrainOptions {
    /// `None` without `--fpga`.
    pub fn generate(
        &self,
        terrain: &Terrain,
        seed: u64,
    ) -> Result<Option<TerrainResult>, CliError> {
        let Some(target) = &self.fpga else { return Ok(None) };
        let params = terrain.generator_params();
        let (worker, start) = (open_worker(target, Some(params))?, Instant::now());
        let (generated, CycleCounts { total, stall_cycles }) =
            worker.submit(move |board| board.generate_terrain(params, seed)).wait()?;
        let microseconds = f64::from(total) / CLOCK_FREQUENCY_HZ * 1e6;
        let mut description =
            format!("made by {target} in {total} clocks ({microseconds:.1} µs at 50 MHz)");
        if stall_cycles > 0 {
            description += &format!(", {stall_cycles} of them spent waiting to be read");
        }
        Ok(Some(TerrainResult {
            heightmap: Heightmap::unscaled(generated.field),
            elapsed: start.elapsed(),
            description,
            metrics: vec![("clocks", json!(total)), ("clocks_waited", json!(stall_cycles))],
        }))
    }
}

/// Connects to `target`, and generates the seabed of `input` there, unless it has none.
pub fn connect(
    target: &Target,
    input: &mut LoadedInput,
) -> Result<(BoardWorker, Option<TerrainComparison>), CliError> {
    let (params, seed) = (input.scenario.generator_params(), input.scenario.seed);
    let worker = open_worker(target, params)?;
    let generate = |params| {
        worker.submit(move |board| TerrainComparison::generate(board, params, seed)).wait()
    };
    let comparison = params.map(generate).transpose()?;
    input.seabed = comparison.as_ref().map(|comparison| comparison.fpga.clone());
    Ok((worker, comparison))
}

/// Validates `params` first, and blocks until the worker has connected.
fn open_worker(
    target: &Target,
    params: Option<DiamondSquareParams>,
) -> Result<BoardWorker, CliError> {
    params.map_or(Ok(()), |params| validate_levels(params.levels)).map_err(CliError::input)?;
    if *target == Target::Sim {
        print_build_notice();
    }
    let worker = BoardWorker::open(target.clone());
    worker.submit(|_| Ok(())).wait()?;
    Ok(worker)
}

fn print_build_notice() {
    if !Harness::is_built() {
        print_diagnostic("Building the simulated FPGA, which is needed only once");
    }
}

/// Sends a run's frames to the FPGA, and drops those that arrive while it is busy.
struct FrameStreamer {
    worker: BoardWorker,
    capture_output: Option<AtomicFile>,
    frame_count: u64,
    tick_time: Duration,
}

impl FrameStreamer {
    fn send_frame(&mut self, sea: &mut Sea) {
        let display_list = DisplayList::new(
            Arc::new(sea.render_state()),
            self.tick_time,
            crate::tone::DEFAULT_VOLUME,
        );
        self.worker.submit(move |board| board.draw(&display_list));
        self.frame_count += 1;
    }
}

impl TickObserver for FrameStreamer {
    fn on_ticks(&mut self, sea: &mut Sea, tick_time: Duration) -> Result<(), CliError> {
        self.tick_time = tick_time;
        if self.worker.is_idle() {
            self.send_frame(sea);
        }
        self.worker.error().map_or(Ok(()), |error| Err(error.clone().into()))
    }

    fn finish(&mut self, sea: &mut Sea) -> Result<ObserverSummary, CliError> {
        self.send_frame(sea);
        let circle_count = self.worker.submit(Board::wait_for_swap).wait()?;
        let frame_count = self.frame_count;
        Ok(ObserverSummary {
            description: format!(
                "pictures drawn by the FPGA: {frame_count}; discs in the last: {circle_count}"
            ),
            json_key: "fpga",
            metrics: json!({"pictures": frame_count, "discs": circle_count}),
        })
    }

    fn write_output(&self) -> Result<(), CliError> {
        let Some(output) = &self.capture_output else { return Ok(()) };
        let frame = self.worker.submit(Board::capture).wait()?;
        Ok(output.write(|file| frame.write_png(file))?)
    }
}
