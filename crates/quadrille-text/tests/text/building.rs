//! Text and styles that are put together in code, and the steps by which text is edited.

use quadrille_text::{
    Coverage, Layout, LayoutOptions, Markup, PackOptions, PackedFont, Script, Style, StyledText,
    composed_characters, graphemes, is_outline_font, words,
};

use crate::layout::font_of;

const HEADER: &str = "info size=10\ncommon lineHeight=12 base=9";

#[test]
fn appended_text_and_images_equal_their_markup() {
    let mut built = StyledText::default();
    let named = Style::default().with_font("title").with_script(Script::Super);
    built.append("a", Style::PLAIN);
    built.append("b", &named);
    built.append("c", &named);
    built.push_image("coin", Style::PLAIN);
    assert_eq!(built, Markup::Ubb.parse("a[font=title][sup]bc[/sup][/font][img]coin[/img]"));

    built.set_plain("[b]");
    assert_eq!(built, StyledText::from("[b]"));
    built.append("!", &Style::default().with_tint([255, 0, 0, 128]));
    assert_eq!(built, Markup::Ngui.parse("\\[b][ff000080]!"));
}

#[test]
fn a_span_tries_the_font_that_it_names_and_then_the_others() {
    let usual = font_of(HEADER, "ab".chars());
    let title = font_of(HEADER, "a".chars());
    let text = Markup::Ubb.parse("a[font=title]ab[/font][font=unknown]a");
    let mut layout = Layout::default();
    let named = |name: &str| (name == "title").then_some(1..2);
    layout.set_with_fonts(&text, &[&usual, &title], &LayoutOptions::default(), |_| None, named);
    let faces = Vec::from_iter(layout.glyphs().iter().map(|placed| placed.glyph.unwrap().0));
    assert_eq!(faces, [0, 1, 0, 0]);
}

#[test]
fn four_fifths_of_an_inline_image_are_above_the_baseline() {
    let font = font_of(HEADER, "a".chars());
    let text = Markup::Ubb.parse("[img]coin[/img]");
    let mut layout = Layout::default();
    layout.set_styled(&text, &[&font], &LayoutOptions::default(), |_| Some([16.0, 30.0]));
    assert_eq!(layout.glyphs()[0].image_ascent(30.0), 24.0);
    assert_eq!(layout.lines()[0].baseline, 24.0);
}

#[test]
fn bold_adds_a_whole_unit_for_every_24_of_size() {
    assert_eq!([10.0, 35.0, 48.0].map(Layout::bold_width), [1.0, 1.0, 2.0]);
    let mut layout = Layout::default();
    let options = LayoutOptions::default().with_size(50.0).with_bold(true);
    layout.set("aa", &[&font_of(HEADER, "a".chars())], &options);
    assert_eq!(layout.size()[0], 2.0 * (25.0 + 2.0));
}

#[test]
fn a_letter_is_revealed_together_with_its_accent() {
    let mut layout = Layout::default();
    let font = font_of(HEADER, "ax\u{301}".chars());
    layout.set("ax\u{301}a", &[&font], &LayoutOptions::default());
    assert_eq!([0, 1, 2, 3, 9].map(|count| layout.glyphs_of_first(count)), [0, 1, 3, 4, 4]);
}

#[test]
fn accents_and_jamo_compose_where_unicode_has_one_character() {
    let text = "e\u{301}x\u{301}\u{1112}\u{1161}\u{11ab}";
    assert_eq!(String::from_iter(composed_characters(text)), "éx\u{301}한");
}

#[test]
fn a_grapheme_has_its_accents_and_both_bytes_of_a_line_end() {
    let text = "e\u{301}\r\n龙";
    assert_eq!(
        Vec::from_iter(graphemes(text).map(|bytes| &text[bytes])),
        ["e\u{301}", "\r\n", "龙"]
    );
}

#[test]
fn words_keep_their_apostrophes_and_end_where_the_script_changes() {
    let text = "'don't  go_2!?\n\n勇者ですカード";
    let expected = ["'", "don't", "  ", "go_2", "!?", "\n", "\n", "勇者", "です", "カード"];
    assert_eq!(Vec::from_iter(words(text).into_iter().map(|bytes| &text[bytes])), expected);
}

#[test]
fn levels_are_cut_or_padded_to_the_size_of_their_picture() {
    assert_eq!(Coverage::from_levels([2, 2], vec![1, 2, 3]).levels(), [1, 2, 3, 0]);
    assert_eq!(Coverage::from_levels([1, 2], vec![1, 2, 3]).level(0, 1), 2);
}

#[test]
fn the_options_of_a_pack_show_in_its_descriptor() {
    let options = PackOptions::default()
        .with_page_size(32)
        .with_channel_pack(false)
        .with_outline(2)
        .with_name("hud");
    let descriptor = font_of(HEADER, "a".chars()).into_descriptor();
    let dot = Coverage::from_levels([1, 1], vec![255]);
    let packed = PackedFont::new(descriptor, vec![dot], &options).unwrap().descriptor;
    assert_eq!((packed.common.page_size, packed.common.packed), ([32.0; 2], false));
    assert_eq!(packed.glyphs[0].size, [5.0; 2]);
    assert_eq!(packed.pages, ["hud_0.png"]);
}

#[test]
fn a_typeface_is_told_from_a_descriptor_by_its_first_bytes() {
    assert!(is_outline_font(include_bytes!("../../../../tests/fonts/boxes-colr.ttf")));
    assert!(is_outline_font(include_bytes!("../../../../tests/fonts/noto-sans-cjk.otf")));
    assert!(is_outline_font(include_bytes!("../../../../tests/fonts/pair.ttc")));
    for other in [HEADER.as_bytes(), b"BMF\x03", b"OTT"] {
        assert!(!is_outline_font(other));
    }
}
