//! What layout makes of ligatures, joined letters and scripts without spaces. The glyphs themselves
//! are compared with HarfBuzz's in the tests that need it installed.

use quadrille_text::{
    Face, Features, Language, Layout, LayoutOptions, Markup, OutlineFace, Overflow,
};

use crate::layout::font_of;

const LATIN: &[u8] = include_bytes!("../../../../tests/fonts/noto-sans.ttf");
const ARABIC: &[u8] = include_bytes!("../../../../tests/fonts/noto-sans-arabic.ttf");
const EMOJI: &[u8] = include_bytes!("../../../../tests/fonts/noto-color-emoji.ttf");
const VARIABLE: &[u8] = include_bytes!("../../../../tests/fonts/boxes-variable.ttf");

fn lay_out(source: &str, options: LayoutOptions) -> Layout {
    let faces = [LATIN, EMOJI, ARABIC].map(|file| OutlineFace::new(file, 0).unwrap());
    let mut layout = Layout::default();
    layout.set_styled(&Markup::Ubb.parse(source), &faces.each_ref(), &options, |_| None);
    layout
}

fn options() -> LayoutOptions {
    LayoutOptions::default().with_size(1000.0)
}

fn glyphs(layout: &Layout) -> Vec<(u8, u32)> {
    layout.glyphs().iter().filter_map(|placed| placed.glyph).collect()
}

#[test]
fn the_caret_stops_inside_a_ligature_but_a_cut_does_not() {
    let layout = lay_out("ffi", options());
    let third = layout.size()[0] / 3.0;
    assert_eq!(glyphs(&layout).len(), 1);
    for index in 0..=3 {
        assert!((layout.caret(index).position[0] - index as f32 * third).abs() < 0.01);
        assert_eq!(layout.index_at([index as f32 * third + 5.0, 0.0]), index);
    }
    assert_eq!(layout.selection(1..2)[0][2].round(), third.round());

    assert_eq!(lay_out("ffi", options().with_width(third)).lines().len(), 1);
    let almost = lay_out("affi…", options()).size()[0] - 1.0;
    let cut = lay_out(
        "affixes",
        options().with_width(almost).with_wrap(false).with_overflow(Overflow::Ellipsis),
    );
    assert_eq!(glyphs(&cut), glyphs(&lay_out("a…", options())));
}

#[test]
fn letter_spacing_parts_ligatures_but_not_joined_letters() {
    let spaced = options().with_letter_spacing(10.0);
    assert_eq!(glyphs(&lay_out("ffi", spaced)).len(), 3);
    assert_eq!(lay_out("لعبة", spaced).size(), lay_out("لعبة", options()).size());
}

#[test]
fn a_change_of_colour_neither_parts_letters_nor_moves_them() {
    assert_eq!(
        glyphs(&lay_out("ل[color=#ff0000]عب[/color]ة", options())),
        glyphs(&lay_out("لعبة", options()))
    );
    let pens =
        |source| Vec::from_iter(lay_out(source, options()).glyphs().iter().map(|placed| placed.x));
    assert_eq!(pens("A[color=#ff0000]V[/color]A"), pens("AVA"));
    assert!(pens("AVA")[1] < lay_out("A", options()).size()[0]);
}

/// The emoji font comes before the Arabic one, and has a space too.
#[test]
fn an_emoji_is_one_step_of_the_caret_and_makes_no_line_taller() {
    let layout = lay_out("a🧑\u{200d}🚀🇧🇷👍🏿 ب", options());
    assert_eq!(Vec::from_iter(layout.grapheme_starts()), [0, 1, 12, 20, 28, 29]);
    assert_eq!(Vec::from_iter(glyphs(&layout).iter().map(|glyph| glyph.0)), [0, 1, 1, 1, 0, 2]);
    assert_eq!(layout.size()[1], lay_out("a", options()).size()[1]);
}

#[test]
fn thai_lao_khmer_and_burmese_break_between_words() {
    let sentences = [
        ["ผู้", "เล่น", "ได้", "รับ", "ดาบ"],
        ["ຂ້ອຍ", "ກິນ", "ເຂົ້າ", "ກັບ", "ແມ່"],
        ["ខ្ញុំ", "ទៅ", "ផ្សារ", "ជាមួយ", "ម្តាយ"],
        ["သူ", "ထမင်း", "စား", "ချင်", "တယ်"],
    ];
    for words in sentences {
        // Far longer than what the dictionary is given at a time.
        let (text, sentence) = (words.concat().repeat(200), words.concat().len());
        let font = font_of("info size=10\ncommon lineHeight=10", words.concat().chars());
        let starts = Vec::from_iter((0..words.len()).map(|count| words[..count].concat().len()));
        for width in [130.0, 170.0, 290.0] {
            let mut layout = Layout::default();
            layout.set(&text, &[&font], &LayoutOptions::default().with_width(width));
            assert!(layout.size()[0] <= width && layout.lines().len() > 100);
            let inside =
                layout.lines().iter().find(|line| !starts.contains(&(line.bytes.start % sentence)));
            assert_eq!(inside.map(|line| &text[line.bytes.clone()]), None);
        }
    }
}

/// `II` closes by a tenth of the weight.
#[test]
fn the_kerning_of_a_pair_follows_the_axes() {
    for weight in [100.0, 400.0, 900.0] {
        let face = OutlineFace::new(VARIABLE, 0).unwrap().with_weight(weight).unwrap();
        let stem = face.find('I').unwrap().index;
        assert_eq!(face.kerning(stem, stem), -weight / 10.0);
    }
}

#[test]
fn a_wrong_language_or_feature_is_named() {
    assert_eq!("zh_Hant".parse::<Language>().unwrap().as_str(), "zh-hant");
    for wrong in ["", "en--us", "日本語", "a-very-long-language-tag"] {
        assert!(
            wrong
                .parse::<Language>()
                .unwrap_err()
                .to_string()
                .starts_with(&format!("`{wrong}` is not"))
        );
    }
    for wrong in ["tabular", "tnum=x", "-tnum=1", "tn_m"] {
        assert!(
            format!("liga {wrong}")
                .parse::<Features>()
                .unwrap_err()
                .to_string()
                .starts_with(&format!("`{wrong}` is not"))
        );
    }
    assert_eq!(
        "tnum ".repeat(9).parse::<Features>().unwrap_err().to_string(),
        "a text may set 8 features at most"
    );
}
