/// Shared with the window. The species' colours are chosen for a dark background.
pub const BACKGROUND: [u8; 3] = [10, 25, 40];
pub const FOREGROUND: [u8; 3] = [222, 236, 245];

pub struct Figure {
    /// The titles of the x axis and the y axis.
    pub axes: [String; 2],
    pub is_over_time: bool,
    /// Whether each y is a base-10 logarithm.
    pub is_log: bool,
    pub series: Vec<Series>,
    /// The time in seconds and the caption of each user action.
    pub marks: Vec<(f64, String)>,
    /// The positions and labels of a discrete x axis. Empty if x is continuous.
    pub category_ticks: Vec<(f64, String)>,
}

#[derive(Default)]
pub struct Series {
    pub name: String,
    pub colour: [u8; 3],
    /// Producers are dashed, so that lines do not differ by colour alone.
    pub is_dashed: bool,
    pub points: Vec<[f64; 2]>,
    /// The half-height of the error band at each point. Empty if there is no band.
    pub spread: Vec<f64>,
}

/// Formats `M:SS`, or `H:MM:SS` from one hour.
pub fn format_duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

impl Series {
    /// About `max_points` of the points, including the first, the last and the local extrema.
    pub fn downsample(&self, max_points: usize) -> Vec<[f64; 2]> {
        let compare_y = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        let bucket_size = (2 * self.points.len()).div_ceil(max_points.max(1)).max(1);
        let extrema = self
            .points
            .chunks(bucket_size)
            .flat_map(|bucket| [bucket.iter().min_by(compare_y), bucket.iter().max_by(compare_y)]);
        let endpoints = [self.points.first(), self.points.last()];
        let mut points: Vec<_> = extrema.chain(endpoints).flatten().copied().collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        points.dedup();
        points
    }

    /// The error band as a closed polygon, clamped at 0 because no metric is negative.
    pub(super) fn band_outline(&self) -> impl Iterator<Item = [f64; 2]> {
        let get_edge = |sign: f64| {
            let points = self.points.iter().zip(&self.spread);
            points.map(move |(&[x, y], spread)| [x, (y + sign * spread).max(0.0)])
        };
        get_edge(1.0).chain(get_edge(-1.0).rev())
    }
}

impl Figure {
    /// `axis` is 0 for x and 1 for y, here and below.
    pub fn format_value(&self, axis: usize, value: f64) -> String {
        match axis {
            0 if self.is_over_time => format_duration(value as u64),
            1 if self.is_log => format!("{:.0}", 10f64.powf(value)),
            _ => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
        }
    }

    /// The minimum and the maximum of an axis.
    pub fn bounds(&self, axis: usize) -> [f64; 2] {
        let extend = |[min, max]: [f64; 2], value: f64| [value.min(min), value.max(max)];
        let is_categorical = !self.category_ticks.is_empty();
        if axis == 0 && is_categorical {
            let positions = self.category_ticks.iter().map(|&(x, _)| x);
            let [min, max] = positions.fold([f64::MAX, f64::MIN], extend);
            let margin = if min < max { 0.03 * (max - min) } else { 1.0 };
            return [min - margin, max + margin];
        }
        let points = self.series.iter().flat_map(|series| series.points.iter().copied());
        let points = points.chain(self.series.iter().flat_map(Series::band_outline));
        let [min, max] = points.map(|point| point[axis]).fold([f64::MAX, 1.0], extend);
        let is_phase_plot = self.series.len() == 1 && !self.is_over_time && !is_categorical;
        match axis {
            0 if self.is_over_time => [0.0, max.max(30.0)],
            // A cycle's amplitude, or a varied key's effect, can be small relative to the counts.
            _ if is_phase_plot && min < max || is_categorical && min + 1.0 < max => [min, max],
            _ => [min.min(0.0), max],
        }
    }

    /// Round values along an axis, which divide it into at most `max_intervals` intervals.
    pub fn ticks(&self, axis: usize, max_intervals: f64) -> Vec<f64> {
        let base_steps: &[f64] = match axis {
            0 if self.is_over_time => &[10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0],
            1 if self.is_log => &[1.0],
            _ => &[0.1, 0.2, 0.5],
        };
        let [min, max] = self.bounds(axis);
        let mut steps =
            (0..20).flat_map(|power| base_steps.iter().map(move |step| step * 10f64.powi(power)));
        let Some(step) = steps.find(|step| (max - min) / step <= max_intervals) else {
            return Vec::new();
        };
        ((min / step).ceil() as i64..=(max / step) as i64)
            .map(|index| index as f64 * step)
            .collect()
    }
}
