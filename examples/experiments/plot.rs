//! An experiment's panels, side by side in one SVG.

use std::error::Error;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::support::{ExperimentResult, mean, min_max};

// From Okabe and Ito's palette, whose colours stay distinct to the colour-blind.
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const GREEN: RGBColor = RGBColor(0, 158, 115);
const FOREGROUND: RGBColor = RGBColor(30, 30, 30);

const FONT: &str = "sans-serif";

pub struct Panel {
    pub title: String,
    /// The labels of x and y.
    pub axes: [&'static str; 2],
    pub series: Vec<Series>,
}

/// A line through the mean of the seeds, in a band from the minimum to the maximum.
pub struct Series {
    /// Empty to stay out of the legend.
    name: String,
    colour: RGBColor,
    /// Each x, with its y in each seed.
    samples: Vec<(f64, Vec<f64>)>,
    style: Annotation,
}

#[derive(PartialEq)]
enum Annotation {
    Line,
    Dots,
    Dashes,
}

impl Series {
    /// Runs that have a value each second, against minutes.
    pub fn over_time(name: &str, colour: RGBColor, runs: &[Vec<f64>]) -> Self {
        let get_sample =
            |second: usize| (second as f64 / 60.0, runs.iter().map(|run| run[second]).collect());
        let seconds = (0..runs[0].len()).step_by(runs[0].len().div_ceil(400));
        Self::line(name, colour, seconds.map(get_sample).collect())
    }

    pub fn line(name: &str, colour: RGBColor, samples: Vec<(f64, Vec<f64>)>) -> Self {
        Self { name: name.to_owned(), colour, samples, style: Annotation::Line }
    }

    pub fn measured(name: &str, colour: RGBColor, samples: Vec<(f64, Vec<f64>)>) -> Self {
        Self { name: name.to_owned(), colour, samples, style: Annotation::Dots }
    }

    /// What the measured lines are compared with.
    pub fn dashed(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let samples = points.into_iter().map(|(x, y)| (x, vec![y])).collect();
        Self { name: name.to_owned(), colour: FOREGROUND, samples, style: Annotation::Dashes }
    }
}

pub fn draw(result: &ExperimentResult, path: &Path) -> Result<(), Box<dyn Error>> {
    shoal::analysis::chart::load_font();
    let root = SVGBackend::new(path, (960, 500)).into_drawing_area();
    root.fill(&WHITE)?;
    let body = root.margin(10, 0, 0, 0).titled(result.title, (FONT, 26))?;
    for (area, panel) in body.split_evenly((1, result.panels.len())).iter().zip(&result.panels) {
        draw_panel(area, panel)?;
    }
    Ok(root.present()?)
}

fn draw_panel(area: &DrawingArea<SVGBackend, Shift>, panel: &Panel) -> Result<(), Box<dyn Error>> {
    let samples = || panel.series.iter().flat_map(|series| &series.samples);
    let (left, right) = min_max(samples().map(|(x, _)| *x));
    let (bottom, top) = min_max(samples().flat_map(|(_, ys)| ys).copied());
    let (upper, legend) = area.split_vertically(area.dim_in_pixel().1 - 36);
    let mut chart = ChartBuilder::on(&upper)
        .caption(&panel.title, (FONT, 18))
        .margin(8)
        .margin_right(24)
        .x_label_area_size(46)
        .y_label_area_size(66)
        .build_cartesian_2d(left.min(0.0)..right, (1.05 * bottom).min(0.0)..1.05 * top)?;
    let format_number = |number: &f64| ((number * 1e6).round() / 1e6 + 0.0).to_string();
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228))
        .x_desc(panel.axes[0])
        .y_desc(panel.axes[1])
        .x_label_formatter(&format_number)
        .y_label_formatter(&format_number)
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 18))
        .draw()?;
    for Series { colour, samples, .. } in
        panel.series.iter().filter(|series| series.samples[0].1.len() > 1)
    {
        let edges = samples.iter().map(|(x, ys)| (*x, min_max(ys.iter().copied())));
        let lower = edges.clone().map(|(x, (min, _))| (x, min));
        let outline: Vec<_> = lower.chain(edges.rev().map(|(x, (_, max))| (x, max))).collect();
        chart.draw_series([Polygon::new(outline, colour.mix(0.18))])?;
    }
    for Series { colour, samples, style, .. } in &panel.series {
        let (means, stroke) =
            (samples.iter().map(|(x, ys)| (*x, mean(ys))), colour.stroke_width(2));
        match style {
            Annotation::Line => chart.draw_series(LineSeries::new(means, stroke))?,
            Annotation::Dots => {
                chart.draw_series(LineSeries::new(means, stroke.filled()).point_size(4))?
            }
            Annotation::Dashes => chart.draw_series(DashedLineSeries::new(means, 6, 5, stroke))?,
        };
    }
    draw_legend(&legend, panel)
}

/// In a row under the chart, where it can hide no line.
fn draw_legend(area: &DrawingArea<SVGBackend, Shift>, panel: &Panel) -> Result<(), Box<dyn Error>> {
    let mut x = 74;
    for Series { name, colour, style, .. } in
        panel.series.iter().filter(|series| !series.name.is_empty())
    {
        let strokes: &[_] =
            if *style == Annotation::Dashes { &[(0, 9), (15, 24)] } else { &[(0, 24)] };
        for (from, to) in strokes {
            area.draw(&PathElement::new([(x + from, 14), (x + to, 14)], colour.stroke_width(3)))?;
        }
        area.draw(&Text::new(name.as_str(), (x + 30, 8), (FONT, 17)))?;
        x += 54 + 7 * name.len() as i32;
    }
    Ok(())
}
