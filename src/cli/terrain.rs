use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};

use super::backend::{self, TerrainResult};
use super::error::CliError;
use super::interrupt;
use super::output::print;
use super::path_guard::PathGuard;
use crate::scenario::{Import, MAX_SEED, Scenario, Terrain, ValidationError, World};
use crate::terrain::{
    Direction, Format, GeoTransform, Heightmap, ImportError, MissingCells, VerticalScale,
};

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Options {
    /// The grid has 2^N + 1 heights a side [default: 8]
    #[arg(long, value_name = "N")]
    levels: Option<u64>,
    /// A scenario with this seed has the same seabed
    #[arg(long, value_name = "N", default_value_t = Scenario::default().seed, value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
    /// What the amplitude is multiplied by at each level, from 0 to 1
    #[arg(long, value_name = "R", default_value_t = Terrain::default().roughness)]
    roughness: f64,
    /// The first level's largest offset, from 0 (no randomness) to 1
    #[arg(long, value_name = "A", default_value_t = Terrain::default().amplitude)]
    amplitude: f64,
    /// The first row's left and right heights, then the last row's, from 0 to 1 [default: all 0.5]
    #[arg(long, value_name = "A,B,C,D", value_parser = parse_corners)]
    corners: Option<[f64; 4]>,
    /// Read the heights from an ESRI ASCII grid, a GeoTIFF or a greyscale PNG
    #[arg(long, value_name = "FILE", conflicts_with = "corners")]
    from: Option<PathBuf>,
    /// Put this many levels of diamond-square between the heights that were read
    #[arg(long, value_name = "N", default_value_t = 0)]
    detail: u64,
    /// The direction in which the file's values increase [default: as it declares]
    #[arg(long, value_name = "up|down")]
    positive: Option<Direction>,
    /// What the file's blank areas become [default: small holes are filled]
    #[arg(long, value_name = "land|fill")]
    missing: Option<MissingCells>,
    /// The elevation of the water's surface above the file's zero
    #[arg(long, alias = "sea_level", value_name = "METRES", default_value_t = 0.0)]
    sea_level: f64,
    #[command(flatten)]
    backend: backend::TerrainOptions,
    /// Write the heights: .txt, .png or .r16 as integers, .asc or .glb in metres
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  shoal terrain --levels 9 --seed 4 --out sea.glb
  shoal terrain --from coast.tif --detail 3 --out fine.asc
  shoal terrain --from soundings.asc --positive down --missing land --out bay.glb";

fn parse_corners(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("write four numbers, such as 0.2,0.5,0.5,0.8")
}

fn generate_on_cpu(terrain: &Terrain, seed: u64, read_time: Duration) -> TerrainResult {
    let start = Instant::now();
    let (heightmap, elapsed) = (terrain.heightmap(seed), read_time + start.elapsed());
    let verb = if terrain.from.is_some() { "read" } else { "made" };
    let description = format!("{verb} in {:.2} ms", elapsed.as_secs_f64() * 1e3);
    TerrainResult { heightmap, elapsed, description, metrics: Vec::new() }
}

/// Gives an unscaled heightmap the scale that it would have in a default scenario.
fn assign_default_scale(heightmap: Heightmap) -> Heightmap {
    if heightmap.vertical_scale.is_some() {
        return heightmap;
    }
    let [width, height, _] = World::default().size.map(f64::from);
    let step = f64::from(Terrain::default().relief) / f64::from(u16::MAX);
    let cell = width / (heightmap.field.column_count().max(heightmap.field.row_count()) - 1) as f64;
    let geo_transform = GeoTransform { corner: [-cell / 2.0; 2], cell: [cell; 2], unit: Some(1.0) };
    Heightmap {
        vertical_scale: Some(VerticalScale { base: -height, step }),
        geo_transform: Some(geo_transform),
        ..heightmap
    }
}

/// Fails every write after Ctrl-C or a termination signal.
struct InterruptibleWriter<'a>(&'a mut dyn Write);

impl Write for InterruptibleWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Not `ErrorKind::Interrupted`, which callers retry.
        if interrupt::is_interrupted() {
            return Err(io::Error::other("interrupted; no file was written or changed"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Names the options of this command that stand for the keys in an ambiguity's message.
fn format_import_error(error: ImportError) -> CliError {
    let ImportError::Ambiguous { ambiguity, .. } = &error else {
        return CliError::input(error);
    };
    let flags = [
        ambiguity.positive.and(Some("--positive up|down")),
        ambiguity.missing.and(Some("--missing land|fill")),
    ];
    let flags: Vec<&str> = flags.into_iter().flatten().collect();
    CliError::input(format!("{error}. For this command, add {}", flags.join(" and ")))
}

fn format_option_error(error: ValidationError) -> CliError {
    CliError::input(format!("--{} {}", error.path[1].replace('_', "-"), error.cause))
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    let &Options { roughness, amplitude, seed, detail, positive, missing, sea_level, .. } = options;
    if options.from.is_some() && options.levels.is_some() {
        let message =
            "--levels cannot apply to heights from a file; --detail N adds N levels to them";
        return Err(CliError::input(message));
    }
    let format =
        options.out.as_deref().map(Format::from_path).transpose().map_err(CliError::input)?;
    let output = PathGuard::with_inputs(&options.from).reserve_output(options.out.as_deref())?;
    let mut terrain = Terrain {
        detail,
        positive,
        missing,
        sea_level,
        roughness,
        amplitude,
        ..Terrain::default()
    };
    terrain.levels = options.levels.unwrap_or(terrain.levels);
    terrain.corners = options.corners.unwrap_or(terrain.corners);
    terrain.validate_sea_level().map_err(format_option_error)?;
    let start = Instant::now();
    if let Some(path) = &options.from {
        let import = Import::read(path, terrain.import_options()).map_err(format_import_error)?;
        terrain.from = Some(import);
    }
    let read_time = start.elapsed();
    terrain.validate().map_err(format_option_error)?;

    let TerrainResult { heightmap, elapsed, description, metrics } =
        match options.backend.generate(&terrain, seed)? {
            Some(result) => result,
            None => generate_on_cpu(&terrain, seed, read_time),
        };
    let report = if options.json {
        let mut summary = create_summary(&heightmap);
        let run_metrics = [("ms", json!(elapsed.as_secs_f64() * 1e3)), ("seed", json!(seed))];
        run_metrics.into_iter().chain(metrics).for_each(|(key, value)| summary[key] = value);
        summary.to_string()
    } else {
        let hint = if options.out.is_none() { "; --out FILE saves them" } else { "" };
        format!("{heightmap}, {description}{hint}")
    };
    if let Some((format, output)) = format.zip(output) {
        // Until here a signal ends the process at once. From here that would leave a temporary file.
        if output.target_path().is_some() {
            interrupt::install_handlers();
        }
        let write = |file: &mut dyn Write| {
            format.write(&assign_default_scale(heightmap), InterruptibleWriter(file))
        };
        output.write(write)?;
    }
    print(&report)
}

fn create_summary(heightmap: &Heightmap) -> Value {
    let (columns, rows, min_max) =
        (heightmap.field.column_count(), heightmap.field.row_count(), heightmap.field.min_max());
    json!({
        "side": columns.max(rows),
        "columns": columns,
        "rows": rows,
        "lowest": min_max[0],
        "highest": min_max[1],
        "metres": heightmap.vertical_scale.map(|scale| min_max.map(|height| (scale.metres(height) * 1e4).round() / 1e4)),
        "extent": heightmap.extent(),
        "filled": heightmap.filled_cell_count,
    })
}
