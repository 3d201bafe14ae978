//! Heightfields as images.

use bevy_egui::egui::{Color32, ColorImage};

use crate::terrain::Heightfield;
use crate::viewer::theme;

/// From the minimum height to the maximum.
const COLOUR_RAMP: [Color32; 4] = [
    Color32::from_rgb(12, 40, 86),
    Color32::from_rgb(20, 96, 142),
    Color32::from_rgb(78, 168, 172),
    Color32::from_rgb(226, 212, 164),
];

/// Colours a square heightfield by height, with hillshading from the top left.
pub fn render_relief_map(field: &Heightfield) -> ColorImage {
    let side = field.column_count();
    let [min, max] = field.min_max();
    let range = f32::from(max - min).max(1.0);
    let normalized_height =
        |column: usize, row: usize| f32::from(field.get(column, row) - min) / range;
    let shade_pixel = |index: usize| {
        let (column, row) = (index % side, index / side);
        let height = normalized_height(column, row);
        let ramp_position = height * (COLOUR_RAMP.len() - 1) as f32;
        let stop = (ramp_position as usize).min(COLOUR_RAMP.len() - 2);
        let colour =
            COLOUR_RAMP[stop].lerp_to_gamma(COLOUR_RAMP[stop + 1], ramp_position - stop as f32);
        let slope = height - normalized_height(column.saturating_sub(1), row.saturating_sub(1));
        let light = (slope * side as f32 * 0.04).clamp(-0.4, 0.4);
        colour.lerp_to_gamma(if light > 0.0 { Color32::WHITE } else { Color32::BLACK }, light.abs())
    };
    ColorImage::new([side; 2], (0..field.heights().len()).map(shade_pixel).collect())
}

/// Red where the square grid `differences` is nonzero, and black elsewhere.
pub fn render_difference_map(differences: &[u16]) -> ColorImage {
    let to_colour = |&difference: &u16| if difference > 0 { theme::RED } else { Color32::BLACK };
    ColorImage::new([differences.len().isqrt(); 2], differences.iter().map(to_colour).collect())
}
