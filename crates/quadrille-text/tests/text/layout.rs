//! In the font of these tests ASCII is 5 wide and anything else 10, on lines of 12.

use quadrille_font::{Descriptor, Font, Glyph, Kerning, Syntax};
use quadrille_text::{Align, Layout, LayoutOptions, Markup, Overflow, VerticalAlign, WordBreak};

const HANZI: &str = "勇者欢迎来到龙之谷";
const CLOSERS: &str = "，。！？）";

pub(crate) fn font_of(header: &str, characters: impl Iterator<Item = char>) -> Font {
    let glyph =
        |c: char| format!("char id={} xadvance={}\n", c as u32, [10, 5][c.is_ascii() as usize]);
    Font::parse(format!("{header}\n{}", characters.map(glyph).collect::<String>()).as_bytes())
        .unwrap()
}

fn font() -> Font {
    let header = "info size=10\ncommon lineHeight=12 base=9\nkerning first=65 second=86 amount=-2";
    let others = [HANZI, CLOSERS, "（…\u{a0}\u{ad}\u{200b}\u{2028}"].concat();
    font_of(header, ('\0'..='~').chain(others.chars()))
}

fn options() -> LayoutOptions {
    LayoutOptions::default()
}

fn lay_out(text: &str, options: LayoutOptions) -> Layout {
    let mut layout = Layout::default();
    layout.set(text, &[&font()], &options);
    layout
}

fn styled(source: &str, options: LayoutOptions) -> Layout {
    let mut layout = Layout::default();
    let image_size = |name: &str| (name == "coin").then_some([16.0, 20.0]);
    layout.set_styled(&Markup::Ubb.parse(source), &[&font()], &options, image_size);
    layout
}

fn wrapped(text: &str, width: f32) -> Vec<&str> {
    let layout = lay_out(text, options().with_width(width));
    layout.lines().iter().map(|line| &text[line.bytes.clone()]).collect()
}

fn pens(layout: &Layout) -> Vec<f32> {
    layout.glyphs().iter().map(|placed| placed.x).collect()
}

/// The characters of the glyphs that are drawn, line by line.
fn shown(layout: &Layout, font: &Font) -> Vec<String> {
    let character = |(_, index): (u8, u32)| char::from_u32(font.glyphs[index as usize].id);
    let lines = layout.lines().iter().map(|line| &layout.glyphs()[line.glyphs.clone()]);
    lines.map(|line| line.iter().filter_map(|placed| character(placed.glyph?)).collect()).collect()
}

#[test]
fn size_scales_advances_and_kerning_but_not_spacing() {
    assert_eq!(pens(&lay_out("AVA", options())), [0.0, 3.0, 8.0]);
    let spaced = options().with_size(25.0).with_letter_spacing(1.0).with_line_spacing(4.0);
    let layout = lay_out("AV\nV", spaced);
    assert_eq!(pens(&layout), [0.0, 8.5, 21.0, 0.0]);
    assert_eq!((layout.size(), layout.lines()[1].baseline), ([21.0, 64.0], 34.0 + 22.5));
}

#[test]
fn kerning_and_line_metrics_can_be_overridden() {
    let layout = lay_out("AV\nV", options().with_kerning(false).with_line_metrics([1.0, 1.25]));
    assert_eq!((pens(&layout)[1], layout.lines()[1].baseline, layout.size()[1]), (5.0, 22.0, 24.0));
}

#[test]
fn every_kind_of_line_end_is_one_break() {
    for end in ["\n", "\r\n", "\r", "\u{2028}", "\u{85}"] {
        let layout = lay_out(&format!("A{end}V{end}"), options());
        assert_eq!(shown(&layout, &font()), ["A", "V", ""], "{end:?}");
        assert_eq!(layout.size(), [5.0, 36.0]);
    }
    assert_eq!(lay_out("", options()).size(), [0.0, 12.0]);
}

#[test]
fn invisible_characters_stay_so_in_a_font_that_has_pictures_for_them() {
    let layout = lay_out("a\u{ad}b\u{200b}c\u{7}\td", options());
    assert_eq!((shown(&layout, &font()), layout.size()[0]), (vec!["abcd".to_owned()], 40.0));
}

#[test]
fn decomposed_text_takes_the_composed_glyph_if_there_is_one() {
    let (font, mut layout) = (font_of("common", "ae\u{301}éệ한".chars()), Layout::default());
    layout.set("e\u{301}a\u{301}e\u{323}\u{302}\u{1112}\u{1161}\u{11ab}", &[&font], &options());
    assert_eq!(shown(&layout, &font), ["éa\u{301}ệ한"]);
}

#[test]
fn a_line_height_of_0_or_1_stands_for_the_size() {
    for (stated, height) in [(0, 16.0), (1, 16.0), (6, 6.0)] {
        let font = font_of(&format!("info size=16\ncommon lineHeight={stated} base=16"), 'a'..='a');
        let mut layout = Layout::default();
        layout.set("a\na", &[&font], &options());
        assert_eq!(layout.lines()[1].top, height);
    }
}

#[test]
fn lines_wrap_between_words_and_between_hanzi() {
    assert_eq!(wrapped("one two   three", 35.0), ["one two   ", "three"]);
    assert_eq!(wrapped("well-known", 35.0), ["well-", "known"]);
    assert_eq!(wrapped("a 10\u{a0}kg", 35.0), ["a ", "10\u{a0}kg"]);
    assert_eq!(wrapped("勇者hero来到", 30.0), ["勇者", "hero来", "到"]);
    assert_eq!(wrapped("勇者（来到）", 30.0), ["勇者", "（来", "到）"]);
    assert_eq!(wrapped("unbreakable", 25.0), ["unbre", "akabl", "e"]);
    assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
    assert_eq!(lay_out("one two", options().with_width(20.0).with_wrap(false)).lines().len(), 1);
}

#[test]
fn keep_all_breaks_only_at_spaces_and_punctuation_while_a_word_fits() {
    let lines = |text: &'static str, width: f32| {
        let layout = lay_out(text, options().with_width(width).with_word_break(WordBreak::KeepAll));
        Vec::from_iter(layout.lines().iter().map(|line| &text[line.bytes.clone()]))
    };
    assert_eq!(wrapped("勇者欢 迎来到", 55.0), ["勇者欢 迎来", "到"]);
    assert_eq!(lines("勇者欢 迎来到", 55.0), ["勇者欢 ", "迎来到"]);
    assert_eq!(lines("勇者，欢迎来到", 55.0), ["勇者，", "欢迎来到"]);
    assert_eq!(lines("勇者欢迎", 30.0), ["勇者欢", "迎"]);
}

#[test]
fn a_soft_hyphen_shows_where_the_line_breaks_and_must_fit_there() {
    let lines = |width| shown(&lay_out("ab\u{ad}cd\u{ad}ef", options().with_width(width)), &font());
    assert_eq!(lines(30.0), ["abcdef"]);
    assert_eq!(lines(25.0), ["abcd-", "ef"]);
    assert_eq!(lines(20.0), ["ab-", "cdef"]);
}

#[test]
fn a_letter_and_its_accent_come_from_one_face_and_stay_together() {
    let bare = font_of("info size=10\ncommon lineHeight=12", "ab.".chars());
    let accented = font_of("info size=10\ncommon lineHeight=12", "a\u{301}".chars());
    let (mut layout, text) = (Layout::default(), "aa\u{301}b\u{301}");
    layout.set(text, &[&bare, &accented], &options().with_width(6.0));
    let found = layout.glyphs().iter().map(|placed| (placed.byte, placed.glyph.unwrap().0));
    assert_eq!(Vec::from_iter(found), [(0, 0), (1, 1), (1, 1), (4, 0)]);
    assert_eq!(Vec::from_iter(layout.lines().iter().map(|line| line.bytes.start)), [0, 1, 4]);

    // The accent is 10 wide, and the dots are 15.
    let cut = options().with_wrap(false).with_overflow(Overflow::Ellipsis).with_width(30.0);
    layout.set("aa\u{301}aaaa", &[&bare, &accented], &cut);
    assert_eq!(Vec::from_iter(layout.grapheme_starts()), [0]);

    layout.set(&format!("a{}", "\u{301}".repeat(5000)), &[&accented], &options());
    assert_eq!(layout.glyphs().len(), 32);
}

#[test]
fn no_line_starts_with_closing_punctuation_and_no_text_is_lost() {
    let mut random = fastrand::Rng::with_seed(1);
    let alphabet: Vec<char> = [HANZI, CLOSERS, "（abAV  "].concat().chars().collect();
    for _ in 0..2000 {
        let tail = (0..random.usize(..30)).map(|_| alphabet[random.usize(..alphabet.len())]);
        let text: String = ['勇'].into_iter().chain(tail).collect();
        let lines = wrapped(&text, random.u8(..80).into());
        assert_eq!(lines.concat(), text);
        assert!(!lines.iter().any(|line| line.starts_with(|c| CLOSERS.contains(c))), "{lines:?}");
    }
}

#[test]
fn wrapping_is_greedy_and_stays_in_the_box() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let words: Vec<_> = (0..12).map(|_| "x".repeat(random.usize(1..8))).collect();
        let columns = random.usize(7..30);
        let mut expected = vec![words[0].clone()];
        for word in &words[1..] {
            match expected.last_mut() {
                Some(line) if line.len() + 1 + word.len() <= columns => {
                    *line += &format!(" {word}")
                }
                _ => expected.push(word.clone()),
            }
        }
        let text = words.join(" ");
        let lines = wrapped(&text, columns as f32 * 5.0);
        assert_eq!(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn text_fits_the_width_that_it_was_measured_to_have() {
    for size in [7.3, 13.0, 17.7, 31.1] {
        let (text, sized) = ("AVA 勇者 and some more words", options().with_size(size));
        let width = lay_out(text, sized).size()[0];
        assert_eq!(lay_out(text, sized.with_width(width)).lines().len(), 1, "{size}");
    }
}

#[test]
fn alignment_is_by_whole_pixels_and_ignores_spaces_at_a_wrap() {
    let lefts =
        |options| lay_out("aaaa b", options).lines().iter().map(|l| l.left).collect::<Vec<_>>();
    let boxed = options().with_width(25.0);
    assert_eq!(lefts(boxed.with_align(Align::Center)), [2.0, 10.0]);
    assert_eq!(lefts(boxed.with_align(Align::Right)), [5.0, 20.0]);
    assert_eq!(pens(&lay_out("a\nbbb", options().with_align(Align::Right)))[0], 10.0);

    let top = |align, height| {
        lay_out("a\nb", options().with_height(height).with_vertical_align(align)).lines()[0].top
    };
    let aligns = [VerticalAlign::Top, VerticalAlign::Middle, VerticalAlign::Bottom];
    assert_eq!(aligns.map(|align| top(align, 45.0)), [0.0, 10.0, 21.0]);
    assert_eq!(aligns.map(|align| top(align, 10.0)), [0.0; 3]);
}

#[test]
fn shrinking_takes_the_largest_whole_size_that_fits() {
    let shrink = options().with_size(40.0).with_overflow(Overflow::Shrink);
    let size = |text, options| lay_out(text, options).text_size();
    assert_eq!(size("abcdefgh", shrink.with_width(70.0)), 17.0);
    assert_eq!(size("a\nb", shrink.with_height(50.0)), 20.0);
    assert_eq!(size("aaaa bbbb", shrink.with_width(70.0).with_height(60.0)), 25.0);
    assert_eq!(size("ab", shrink.with_width(400.0)), 40.0);
    assert_eq!(size("ab", shrink.with_width(0.0)), 1.0);
}

#[test]
fn an_ellipsis_is_measured_and_ends_the_last_line_that_fits() {
    let cut = options().with_width(40.0).with_overflow(Overflow::Ellipsis);
    let lines = |text, options| shown(&lay_out(text, options), &font());
    assert_eq!(lines("abcdefghi", cut.with_wrap(false)), ["abcdef…"]);
    assert_eq!(lines("abcdefgh", cut.with_wrap(false)), ["abcdefgh"]);
    assert_eq!(lines("one two three four", cut.with_height(30.0)), ["one two ", "three…"]);
    assert_eq!(lines("one\ntwo", cut.with_height(1.0)), ["one…"]);
    assert!(lay_out("one\ntwo", cut.with_height(12.0)).is_truncated());
    assert!(!lay_out("one\n", cut.with_height(12.0)).is_truncated());

    let (ascii, mut layout) = (font_of("common lineHeight=12", ' '..='~'), Layout::default());
    layout.set("abcdefghi", &[&ascii], &cut.with_wrap(false));
    assert_eq!(shown(&layout, &ascii), ["abcde..."]);
}

#[test]
fn fallbacks_share_the_size_and_the_baseline() {
    let latin = font_of("info size=10\ncommon lineHeight=12 base=9", "a?".chars());
    let chinese = font_of("info size=20\ncommon lineHeight=30 base=26", "a勇".chars());
    let mut layout = Layout::default();
    layout.set("a勇龙\na", &[&latin, &chinese], &options());
    let found: Vec<_> =
        layout.glyphs().iter().map(|placed| (placed.glyph, placed.advance)).collect();
    assert_eq!(found[..3], [(Some((0, 0)), 5.0), (Some((1, 1)), 5.0), (Some((0, 1)), 5.0)]);
    let lines = |layout: &Layout| {
        Vec::from_iter(layout.lines().iter().map(|line| [line.baseline, line.height]))
    };
    assert_eq!(lines(&layout), [[9.0, 12.0], [21.0, 12.0]]);
    layout.set("a勇龙\na", &[&latin, &chinese], &options().with_fit_fallbacks(true));
    assert_eq!(lines(&layout), [[13.0, 16.0], [25.0, 12.0]]);

    layout.set("龙", &[&latin], &options().with_substitute(None));
    assert_eq!(layout.glyphs()[0].glyph, None);
    let with_own = font_of("common lineHeight=12\nchar id=-1 xadvance=8", "?".chars());
    layout.set("龙", &[&with_own], &options());
    assert_eq!(layout.size()[0], 8.0);
}

#[test]
fn spans_change_size_weight_and_alignment_and_hold_images() {
    let layout = styled("a[size=20]b[/size][b]c[/b][img]coin[/img]d", options());
    assert_eq!(pens(&layout), [0.0, 5.0, 15.0, 21.0, 37.0]);
    assert_eq!([layout.lines()[0].baseline, layout.size()[1]], [18.0, 24.0]);
    assert_eq!(styled("[img]coin[/img]", options()).size(), [16.0, 20.0]);

    let layout = styled("a[align=right]b[/align]c", options().with_width(50.0));
    assert_eq!(layout.lines().iter().map(|line| line.left).collect::<Vec<_>>(), [0.0, 45.0, 0.0]);
    let scripts = styled("[sup]2[/sup][sub]2[/sub]", options());
    assert!(scripts.glyphs()[0].rise > 0.0 && scripts.glyphs()[1].rise < 0.0);
}

#[test]
fn carets_and_points_lead_back_to_each_other() {
    let text = "AV 勇者\nab cdef";
    let layout = lay_out(text, options().with_width(30.0).with_align(Align::Right));
    let carets = [0, 1, 6, 9, 10, text.len()].map(|index| layout.caret(index).position);
    assert_eq!(carets, [[7., 0.], [10., 0.], [20., 12.], [30., 12.], [20., 24.], [30., 36.]]);
    for index in text.char_indices().map(|(index, _)| index).chain([text.len()]) {
        let caret = layout.caret(index);
        let [x, y] = caret.position;
        assert_eq!(layout.index_at([x + 0.5, y + caret.height / 2.0]), index);
    }
    assert_eq!([[-99.0; 2], [999.0; 2]].map(|point| layout.index_at(point)), [0, text.len()]);
    assert_eq!(layout.glyph_at([25.0, 13.0]).map(|placed| placed.byte), Some(6));
    assert_eq!(layout.glyph_at([5.0, 13.0]), None);
}

#[test]
fn any_options_give_lines_that_cover_the_glyphs() {
    let mut random = fastrand::Rng::with_seed(3);
    let lengths = [f32::NAN, f32::INFINITY, -1e30, -5.0, 0.0, 1e-30, 1.0, 12.0, 40.0, 1e30];
    let pieces =
        ["a", " ", "\n", "\r", "勇", "。", "[b]", "[size=90]", "[img]coin[/img]", "\u{301}"];
    for _ in 0..5000 {
        let source: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..10)]).collect();
        let mut options = options().with_wrap(random.bool()).with_align(Align::Center);
        options.overflow =
            [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink][random.usize(..3)];
        let mut length = || lengths.get(random.usize(..16)).copied();
        [options.size, options.width, options.height] = [(); 3].map(|()| length());
        [options.letter_spacing, options.line_spacing] = [(); 2].map(|()| length().unwrap_or(0.0));
        let layout = styled(&source, options);
        let covered = layout.lines().iter().flat_map(|line| line.glyphs.clone());
        assert!(
            layout.glyphs().iter().all(|placed| (placed.x + placed.advance).is_finite()),
            "{options:?}"
        );
        assert!(covered.eq(0..layout.glyphs().len()), "{source:?} {options:?}");
        let index = layout.index_at(layout.caret(random.usize(..20)).position);
        assert!(Markup::Ubb.parse(&source).as_str().is_char_boundary(index));
    }
}

#[test]
fn glyphs_lie_where_the_bmfont_crate_puts_them() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..100 {
        let mut font = Descriptor::default();
        let common = &mut font.common;
        [font.info.size, common.line_height, common.base] = [(); 3].map(|()| random.u8(1..).into());
        font.pages.push("page.png".to_owned());
        for id in 32..64 {
            let mut glyph = Glyph::default();
            (glyph.id, glyph.advance) = (id, random.u8(..40).into());
            glyph.offset = [(); 2].map(|()| random.i8(-9..9).into());
            font.glyphs.push(glyph);
            let pair = |second| Kerning { first: id, second, amount: random.i8(-5..5).into() };
            font.kernings.extend((32..64).step_by(3).map(pair));
        }
        let file = font.to_bytes(Syntax::Text).unwrap();
        let text: String = (0..60).map(|_| random.char('\x1e'..'@')).collect();
        let text = text.replace(['\x1e', '\x1f'], "\n");

        let theirs =
            bmfont::BMFont::new(&file[..], bmfont::OrdinateOrientation::TopToBottom).unwrap();
        let theirs =
            theirs.parse(&text).map(|at| [at.screen_rect.x as f32, at.screen_rect.y as f32]);
        let (font, mut layout) = (Font::parse(&file).unwrap(), Layout::default());
        layout.set(&text, &[&font], &options());
        let mut ours = Vec::new();
        for line in layout.lines() {
            for placed in &layout.glyphs()[line.glyphs.clone()] {
                let offset = placed.glyph.map(|(_, index)| font.glyphs[index as usize].offset);
                ours.extend(offset.map(|[x, y]| [placed.x + x, line.top + y]));
            }
        }
        assert_eq!(ours, theirs.collect::<Vec<_>>(), "{text:?}");
    }
}

#[test]
fn the_anchor_puts_a_point_of_the_box_at_the_origin() {
    let corners = |options: LayoutOptions| {
        let layout = lay_out("abcd\nab", options);
        assert_eq!(layout.index_at(layout.caret(6).position), 6);
        [0, 5].map(|index| layout.caret(index).position)
    };
    assert_eq!(corners(options().with_anchor([1.0, 0.0])), [[-20.0, 0.0], [-20.0, 12.0]]);
    let centred = options().with_anchor([0.5, 0.5]).with_align(Align::Center);
    assert_eq!(corners(centred), [[-10.0, -12.0], [-5.0, 0.0]]);
    let boxed = options().with_anchor([1.0, 1.0]).with_width(50.0).with_height(40.0);
    assert_eq!(corners(boxed), [[-50.0, -40.0], [-50.0, -28.0]]);
    assert_eq!(corners(options().with_width(f32::INFINITY)), [[0.0, 0.0], [0.0, 12.0]]);
}

#[test]
fn faces_of_any_type_make_a_chain() {
    let (letters, hanzi) = (font_of("info size=10\ncommon", 'a'..='z'), font());
    let mut layout = Layout::default();
    layout.set::<dyn quadrille_text::Face>("a勇", &[&letters, &hanzi], &options());
    let faces = layout.glyphs().iter().map(|placed| placed.glyph.map(|(face, _)| face));
    assert_eq!(Vec::from_iter(faces), [Some(0), Some(1)]);
}
