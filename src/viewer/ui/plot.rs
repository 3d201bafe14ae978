//! Draws a chart's `Figure` with `egui_plot`.

use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_plot::{
    AxisHints, GridMark, HoverPosition, Line, LineStyle, MarkerShape, Plot, Points, VLine,
};

use super::theme;
use super::widgets::draw_labelled_row;
use crate::analysis::chart::{ChartData, Figure};
use crate::scenario::Scale;
use crate::viewer::state::SessionView;

/// Over all series. Each point lowers the frame rate on a software adapter.
const MAX_POINT_COUNT: usize = 3000;

pub fn get_chart_data<'a>(session: &'a SessionView) -> ChartData<'a> {
    let frame = session.frame();
    ChartData {
        history: &session.update().history,
        scenario: &frame.scenario,
        basin: &frame.basin,
        census: &frame.census,
        ticks: frame.ticks,
    }
}

pub fn draw_scale_selector(ui: &mut Ui, label: &str, selected: &mut Scale) {
    draw_labelled_row(ui, label, |ui| {
        for (scale, label, tooltip) in [
            (
                Scale::Relative,
                "% of peak",
                "Each population against its own peak, with the plankton in green",
            ),
            (Scale::Log, "Log", "Shows rare species beside common ones"),
            (Scale::Counts, "Counts", "The number alive"),
        ] {
            let button = Button::new(label).selected(*selected == scale);
            if ui.add(button).on_hover_text(tooltip).clicked() {
                *selected = scale;
            }
        }
    });
}

pub fn draw_plot_with_legend(ui: &mut Ui, figure: &Figure, height: f32) {
    ui.label(RichText::new(&figure.axes[1]).small().weak());
    draw_plot(ui, figure, height);
    ui.vertical_centered(|ui| ui.label(RichText::new(&figure.axes[0]).small().weak()));
    ui.horizontal_wrapped(|ui| {
        for series in &figure.series {
            let entry = RichText::new(format!("⏺\u{a0}{}", series.name.replace(' ', "\u{a0}")));
            ui.label(entry.small().color(theme::rgb(series.colour)));
        }
    });
}

pub fn draw_plot(ui: &mut Ui, figure: &Figure, height: f32) {
    let [[left, right], [bottom, top]] = [0, 1].map(|axis| figure.bounds(axis));
    let grid_marks = |axis: usize, max_count: f64| {
        let values = figure.ticks(axis, max_count);
        let step_size =
            if let [first, second, ..] = values[..] { second - first } else { right.max(top) };
        values.into_iter().map(|value| GridMark { value, step_size }).collect()
    };
    let axis_hints = |hints: AxisHints<'static>, axis: usize, spacing: f32| {
        let hints = hints.label_spacing(spacing..=spacing + 1.0);
        vec![hints.formatter(move |mark, _| figure.format_value(axis, mark.value))]
    };
    let plot = Plot::new(ui.id().with(&figure.axes))
        .height(height)
        .sense(egui::Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .set_margin_fraction(egui::vec2(0.0, 0.06))
        .include_x(left)
        .include_x(right + 0.08 * (right - left))
        .include_y(bottom)
        .include_y(top)
        .grid_spacing(4.0..=200.0)
        .grid_color(theme::TEXT_MUTED.gamma_multiply(0.35))
        .x_grid_spacer(|_| grid_marks(0, 4.5))
        .y_grid_spacer(|_| grid_marks(1, 7.0))
        .custom_x_axes(axis_hints(AxisHints::new_x(), 0, 20.0))
        .custom_y_axes(axis_hints(AxisHints::new_y(), 1, 8.0))
        .label_formatter(|hover| {
            let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else {
                return None;
            };
            let [x, y] = [figure.format_value(0, position.x), figure.format_value(1, position.y)];
            Some(if figure.marks.iter().any(|(_, caption)| caption == plot_name) {
                format!("{plot_name}, at {x}")
            } else {
                format!("{plot_name}: {y} at {x}")
            })
        });
    let max_series_length =
        (ui.available_width() as usize).min(MAX_POINT_COUNT / figure.series.len().max(1));
    plot.show(ui, |plot| {
        for (x, caption) in &figure.marks {
            plot.vline(VLine::new(caption, *x).color(theme::TEXT.gamma_multiply(0.3)));
            let marker = Points::new(caption, vec![[*x, bottom]]).shape(MarkerShape::Up);
            plot.points(marker.radius(5.0).color(theme::TEXT));
        }
        for series in &figure.series {
            let style = if series.is_dashed { LineStyle::dashed_dense() } else { LineStyle::Solid };
            let points = if figure.is_over_time && series.points.len() > max_series_length {
                series.downsample(max_series_length)
            } else {
                series.points.clone()
            };
            let line = Line::new(&series.name, points).color(theme::rgb(series.colour));
            plot.line(line.style(style).width(1.6));
        }
        if let ([series], false) = (&figure.series[..], figure.is_over_time) {
            let marker = Points::new("now", Vec::from_iter(series.points.last().copied()));
            plot.points(marker.radius(4.0).color(theme::TEXT));
        }
    });
}
