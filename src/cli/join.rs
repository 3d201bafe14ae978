use std::path::PathBuf;

use clap::Args;

use super::error::{CliError, combine_results};
use super::output::print;
use super::path_guard::PathGuard;
use super::plot::PlotOptions;
use crate::analysis::sweep::{Results, ShardSet};

#[derive(Args)]
#[command(after_help = "Example:\n  shoal join part-*.csv --out all.csv --plot all.png")]
pub struct Options {
    /// What `shoal sweep --shard` wrote, each with its record beside it
    #[arg(required = true, value_name = "SHARD.csv")]
    shards: Vec<PathBuf>,
    /// Write the rows of the whole sweep
    #[arg(long, value_name = "FILE.csv")]
    out: PathBuf,
    #[command(flatten)]
    plot_options: PlotOptions,
}

pub fn execute(options: &Options) -> Result<(), CliError> {
    let mut path_guard = PathGuard::with_inputs(&options.shards);
    let shards = ShardSet::load(&options.shards)?;
    Results::check_path(&options.out, shards.manifest())?;
    path_guard.reserve_output(Some(&options.out))?;
    let plot = options.plot_options.prepare(shards.manifest(), &mut path_guard)?;
    match shards.merge(&shards.scan_runs()?, &options.out) {
        Ok(results) => {
            plot.draw(shards.manifest(), &[&options.out])?;
            print(&format!("{} has all {} runs", options.out.display(), results.finished_count()))
        }
        // The shards hold the same rows, so the plot does not need the joined file.
        Err(error) if error.is_io() => {
            combine_results([Err(error.into()), plot.draw(shards.manifest(), &shards.paths())])
        }
        Err(error) => Err(error.into()),
    }
}
