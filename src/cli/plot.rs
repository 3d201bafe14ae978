use std::path::{Path, PathBuf};

use clap::Args;

use super::error::CliError;
use super::path_guard::{ChartFile, PathGuard};
use crate::analysis::sweep::{Plot, SweepManifest};

#[derive(Args)]
pub struct PlotOptions {
    /// Draw an outcome against the varied keys, with its spread over the seeds, as a .png or a .svg
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    /// A column to plot, such as sardine.final; it can be repeated [default: the mean counts]
    #[arg(long, value_name = "COLUMN", requires = "plot")]
    outcome: Vec<String>,
}

/// A validated `--plot`, or `None` without that option.
pub struct PendingPlot(Option<(ChartFile, Plot)>);

impl PlotOptions {
    pub fn prepare(
        &self,
        manifest: &SweepManifest,
        path_guard: &mut PathGuard,
    ) -> Result<PendingPlot, CliError> {
        let Some(file) = path_guard.reserve_chart(self.plot.as_deref())? else {
            return Ok(PendingPlot(None));
        };
        Ok(PendingPlot(Some((file, Plot::new(manifest, &self.outcome).map_err(CliError::input)?))))
    }
}

impl PendingPlot {
    pub fn draw(self, manifest: &SweepManifest, result_paths: &[&Path]) -> Result<(), CliError> {
        let Some((file, plot)) = self.0 else { return Ok(()) };
        let (figure, title) = plot.create_figure(manifest, result_paths)?;
        file.draw(&figure, &title)
    }
}
