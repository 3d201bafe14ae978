//! Text in PNG charts. Plotters draws a string from left to right in one font, so this adds font
//! fallback, right-to-left order and Arabic's joined letter forms.

use std::convert::Infallible;

use ab_glyph::{Font, FontRef, Glyph, GlyphId, PxScale, ScaleFont, point};
use plotters_backend::text_anchor::Pos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily,
    FontTransform,
};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_width::UnicodeWidthChar;

use crate::platform::fonts::{BUILT_IN_FONTS, find_fallback_fonts};

/// Plotters' ratio of a font's size to the height of its layout box.
const SIZE_PER_BOX_HEIGHT: f64 = 1.24;

/// One line of text, positioned in pixels from the top left of its layout box.
pub struct TextLayout {
    glyphs: Vec<(&'static FontRef<'static>, Glyph)>,
    pub width: f32,
}

impl TextLayout {
    /// `size` is the line height of the first built-in font. The others get the same em size.
    pub fn new(text: &str, size: f32) -> Self {
        let text = to_visual_order(text);
        let fallback_fonts = find_fallback_fonts(&text).into_iter().map(|font| &font.face);
        let fonts: Vec<_> = BUILT_IN_FONTS.iter().chain(fallback_fonts).collect();
        let get_height_per_em =
            |font: &FontRef| font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
        let em_size = size / get_height_per_em(fonts[0]);
        let mut layout = Self { glyphs: Vec::new(), width: 0.0 };
        let mut previous: Option<(usize, GlyphId)> = None;
        for character in text.chars() {
            let font_index = match fonts.iter().position(|font| font.glyph_id(character).0 != 0) {
                Some(index) => index,
                None if character.is_whitespace() => {
                    layout.width += em_size / 4.0;
                    continue;
                }
                None if character.width().unwrap_or(0) == 0 => continue,
                // Draws the missing-glyph box.
                None => 0,
            };
            let font = fonts[font_index];
            let scaled_font = font.as_scaled(PxScale::from(em_size * get_height_per_em(font)));
            let mut glyph = scaled_font.scaled_glyph(character);
            if let Some((previous_index, previous_id)) = previous.replace((font_index, glyph.id))
                && previous_index == font_index
            {
                layout.width += scaled_font.kern(previous_id, glyph.id);
            }
            glyph.position = point(layout.width.round(), (size / 2.0).round());
            layout.width += scaled_font.h_advance(glyph.id);
            layout.glyphs.push((font, glyph));
        }
        layout
    }
}

/// The characters in left-to-right drawing order, with Arabic letters in their contextual forms.
fn to_visual_order(text: &str) -> String {
    // `reshape_line` indexes out of bounds if a zero-width joiner precedes a ligature.
    let text = ar_reshaper::reshape_line(text.replace('\u{200d}', ""));
    if text.is_empty() {
        return text;
    }
    ParagraphBidiInfo::new(&text, Some(Level::ltr())).reorder_line(0..text.len()).into_owned()
}

/// A raster backend whose text is drawn through [`TextLayout`].
pub struct UnicodeBackend<B>(pub B);

impl<B: DrawingBackend> DrawingBackend for UnicodeBackend<B> {
    type ErrorType = B::ErrorType;

    fn get_size(&self) -> (u32, u32) {
        self.0.get_size()
    }

    fn ensure_prepared(&mut self) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.0.ensure_prepared()
    }

    fn present(&mut self) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.0.present()
    }

    fn draw_pixel(
        &mut self,
        position: BackendCoord,
        color: BackendColor,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.0.draw_pixel(position, color)
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        position: BackendCoord,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.0.draw_text(text, &UnicodeStyle(style), position)
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<B::ErrorType>> {
        self.0.estimate_text_size(text, &UnicodeStyle(style))
    }
}

struct UnicodeStyle<'a, S>(&'a S);

impl<S: BackendTextStyle> BackendTextStyle for UnicodeStyle<'_, S> {
    type FontError = Infallible;

    fn transform(&self) -> FontTransform {
        self.0.transform()
    }

    fn anchor(&self) -> Pos {
        self.0.anchor()
    }

    fn family(&self) -> FontFamily<'_> {
        self.0.family()
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        let width = TextLayout::new(text, self.0.size() as f32).width;
        Ok(((0, 0), (width as i32, (self.0.size() / SIZE_PER_BOX_HEIGHT) as i32)))
    }

    fn draw<E, F: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        text: &str,
        (left, top): BackendCoord,
        mut draw_pixel: F,
    ) -> Result<Result<(), E>, Infallible> {
        let (color, mut result) = (self.0.color(), Ok(()));
        let glyphs = TextLayout::new(text, self.0.size() as f32).glyphs.into_iter();
        for outline in glyphs.filter_map(|(font, glyph)| font.outline_glyph(glyph)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                if result.is_ok() {
                    result = draw_pixel(
                        left + corner.x as i32 + x as i32,
                        top + corner.y as i32 + y as i32,
                        BackendColor { alpha: color.alpha * f64::from(coverage), ..color },
                    );
                }
            });
        }
        Ok(result)
    }
}
