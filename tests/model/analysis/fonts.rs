//! Scripts that the built-in fonts lack. `make set-up-tests` installs the fonts for these tests.

use std::collections::HashSet;

use shoal::analysis::chart::{Figure, ImageFormat, Series};
use shoal::platform::fonts::find_fallback_fonts;

use crate::support::TestRng;

/// The pixels of a PNG chart with this title and one series of this name.
fn render_chart(title: &str, series_name: &str) -> Vec<u8> {
    let figure = Figure {
        axes: ["x", "y"].map(String::from),
        is_over_time: true,
        is_log: false,
        series: vec![Series { name: series_name.to_owned(), ..Series::default() }],
        marks: Vec::new(),
        category_ticks: Vec::new(),
    };
    let mut bytes = Vec::new();
    figure.write(ImageFormat::Png, title, &mut bytes).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn text_that_the_built_in_fonts_cover_needs_no_fallback() {
    assert!(find_fallback_fonts("Bläckfisk\tакула\u{a0}καρχαρίας 🐟").is_empty());
}

#[test]
fn fallback_fonts_cover_mixed_scripts() {
    use ab_glyph::{Font, FontRef};

    let text = "イワシ鲨鱼상어قرش";
    let fonts = find_fallback_fonts(text);
    for character in text.chars() {
        let mut faces =
            fonts.iter().map(|font| FontRef::try_from_slice_and_index(font.data, font.index));
        assert!(faces.any(|face| face.unwrap().glyph_id(character).0 != 0), "{character}");
    }
    assert!(find_fallback_fonts("\u{10fffd}").is_empty());
}

/// Missing-glyph boxes would give every name of two characters the same pixels.
#[test]
fn png_charts_draw_distinct_glyphs_for_each_script() {
    let names =
        ["\u{10fffd}\u{10fffd}", "鲨鱼", "鱼鲨", "イワ", "ワイ", "상어", "어상", "قر", "رق"];
    let titles = names.map(|name| render_chart(name, "cod"));
    let legends = names.map(|name| render_chart("cod", name));
    assert_eq!(titles.iter().chain(&legends).collect::<HashSet<_>>().len(), 2 * names.len());
}

#[test]
fn arabic_is_joined_and_drawn_from_right_to_left() {
    // U+202D and U+202C force left-to-right order: isolated sheen, final reh, initial qaf.
    let expected = render_chart("\u{202d}\u{feb5}\u{feae}\u{fed7}\u{202c}", "cod");
    assert!(render_chart("قرش", "cod") == expected);
}

#[test]
fn random_mixed_direction_text_is_drawn_without_a_panic() {
    let characters: Vec<char> = "لاأللهقـًّ\u{200d}\u{202e}\u{2067}א1( a鲨🐟\n".chars().collect();
    let (mut rng, blank) = (TestRng::new(1), render_chart("", ""));
    let random_texts =
        (0..20).map(|_| (0..rng.next_below(40)).map(|_| rng.choose(&characters)).collect());
    for text in random_texts.chain(["\u{200d}\u{200d}لا".to_owned()]) {
        assert!(render_chart(&format!("{text}x"), &text) != blank, "{text:?}");
    }
}
