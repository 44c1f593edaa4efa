//! Text that runs both ways. In these tests a capital stands for a Hebrew letter, and every
//! character is 10 wide.

use quadrille_font::Font;
use quadrille_text::{
    Align, Direction, Layout, LayoutOptions, Markup, Overflow, Style, StyledText,
};

const ALEF: u32 = 0x5d0;

fn hebrew(text: &str) -> String {
    let letter = |c: char| char::from_u32(ALEF + c as u32 - 'A' as u32).unwrap();
    text.chars().map(|c| if c.is_ascii_uppercase() { letter(c) } else { c }).collect()
}

fn font() -> Font {
    let glyph = |id: u32| format!("char id={id} xadvance=10\n");
    let glyphs = String::from_iter(
        (32..127).chain(ALEF..ALEF + 26).chain([0x2026, 0x661, 0x662]).map(glyph),
    );
    Font::parse(format!("info size=10\ncommon lineHeight=10\n{glyphs}").as_bytes()).unwrap()
}

fn options() -> LayoutOptions {
    LayoutOptions::default()
}

fn styled(text: &StyledText, options: LayoutOptions) -> Layout {
    let mut layout = Layout::default();
    layout.set_styled(text, &[&font()], &options, |_| None);
    layout
}

fn lay_out(text: &str, options: LayoutOptions) -> Layout {
    styled(&hebrew(text).into(), options)
}

/// Each line from left to right, without the spaces that hang over its edge.
fn seen(layout: &Layout) -> Vec<String> {
    let font = font();
    let character = |index: u32| match font.glyphs[index as usize].id {
        id @ ALEF..0x600 => char::from_u32(id - ALEF + 'A' as u32),
        id => char::from_u32(id),
    };
    let lines = layout.lines().iter().map(|line| {
        let mut glyphs = layout.glyphs()[line.glyphs.clone()].to_vec();
        glyphs.retain(|placed| (line.left..line.left + line.width).contains(&placed.x));
        glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
        glyphs.iter().filter_map(|placed| character(placed.glyph?.1)).collect()
    });
    lines.collect()
}

fn lefts(layout: &Layout) -> Vec<f32> {
    layout.lines().iter().map(|line| line.left).collect()
}

#[test]
fn a_paragraph_takes_the_direction_of_its_first_letter_unless_told() {
    let text = "1 AB (cd) 23!\n1 ab (CD)!";
    assert_eq!(seen(&lay_out(text, options())), ["!23 (cd) BA 1", "1 ab (DC)!"]);
    let told = |direction| seen(&lay_out("ab CD!", options().with_direction(direction)));
    assert_eq!(
        [Direction::LeftToRight, Direction::RightToLeft].map(told),
        [["ab DC!"], ["!DC ab"]]
    );
    assert_eq!(
        seen(&lay_out("a 12!", options().with_direction(Direction::RightToLeft))),
        ["!a 12"]
    );
}

#[test]
fn lines_break_in_the_order_of_reading_and_align_to_their_start() {
    let boxed = options().with_width(60.0);
    let layout = lay_out("AB CD ef gh IJ\nab", boxed);
    assert_eq!(seen(&layout), ["DC BA", "ef gh", "JI", "ab"]);
    assert_eq!(lefts(&layout), [10.0, 10.0, 40.0, 0.0]);
    let aligned = |align| lefts(&lay_out("AB\nab", boxed.with_align(align)));
    assert_eq!(
        [Align::End, Align::Left, Align::Right].map(aligned),
        [[0.0, 40.0], [0.0; 2], [40.0; 2]]
    );
    // What is too long begins in the box.
    assert_eq!(lefts(&lay_out("ABCDEFGH\nabcdefgh", boxed.with_wrap(false))), [-20.0, 0.0]);
}

#[test]
fn an_ellipsis_and_shrinking_keep_the_start_of_the_text() {
    let narrow = options().with_width(60.0).with_wrap(false);
    let cut = |text| seen(&lay_out(text, narrow.with_overflow(Overflow::Ellipsis)));
    assert_eq!(["ABCDEFGH", "AB cdefg", "ab CDEFG"].map(cut), [["…EDCBA"], ["…cd BA"], ["ab DC…"]]);
    let shrunk = lay_out("ABCDE fghijk", narrow.with_overflow(Overflow::Shrink));
    assert_eq!((seen(&shrunk), shrunk.text_size()), (vec!["fghijk EDCBA".to_owned()], 5.0));
}

#[test]
fn letter_spacing_lies_between_all_neighbours_on_screen() {
    let layout = lay_out("ab CD ef", options().with_letter_spacing(2.0));
    let pens = Vec::from_iter(layout.glyphs().iter().map(|placed| placed.x / 12.0));
    assert_eq!((pens, layout.size()[0]), (vec![0.0, 1.0, 2.0, 4.0, 3.0, 5.0, 6.0, 7.0], 94.0));
}

/// The text is seen as `ab EDC f`, and its bytes are a 0, b 1, C 3, D 5, E 7 and f 10.
#[test]
fn carets_hits_and_selections_follow_each_grapheme_s_direction() {
    let layout = lay_out("ab CDE f", options());
    let before = [0, 2, 3, 5, 7, 9, 11].map(|index| layout.caret(index).position[0]);
    assert_eq!(before, [0.0, 20.0, 60.0, 50.0, 40.0, 60.0, 80.0]);
    assert_eq!(
        [0, 3, 5, 9].map(|index| layout.caret_after(index).position[0]),
        [0.0, 30.0, 50.0, 30.0]
    );
    assert!(layout.caret(3).is_right_to_left && !layout.caret_after(3).is_right_to_left);

    let hit = |x: f32| (layout.index_at([x, 5.0]), layout.caret_at([x, 5.0]).position[0]);
    assert_eq!(
        [28.0, 32.0, 38.0, 58.0, 62.0].map(hit),
        [(3, 30.0), (9, 30.0), (7, 40.0), (3, 60.0), (9, 60.0)]
    );
    assert_eq!(layout.glyph_at([55.0, 5.0]).map(|placed| placed.byte), Some(3));

    assert_eq!(layout.selection(1..5), [[10.0, 0.0, 20.0, 10.0], [50.0, 0.0, 10.0, 10.0]]);
    assert_eq!(layout.selection(1..10), [[10.0, 0.0, 60.0, 10.0]]);
    assert!(layout.selection(5..5).is_empty());

    let wrapped = lay_out("AB CD", options().with_width(30.0));
    assert_eq!(wrapped.selection(2..7), [[0.0, 0.0, 20.0, 10.0], [20.0, 10.0, 10.0, 10.0]]);
    assert_eq!(
        [wrapped.caret(5).position, wrapped.caret_after(5).position],
        [[30.0, 10.0], [0.0, 0.0]]
    );
    let empty = lay_out("", options().with_width(30.0).with_direction(Direction::RightToLeft));
    assert_eq!(empty.caret(0).position, [30.0, 0.0]);
}

/// The places of what is around the name are compared with those around one as wide that is harmless.
#[test]
fn no_name_reorders_the_text_around_it() {
    let pieces = [
        "a", "A", "1", "\u{661}", " ", "!", "\u{202e}", "\u{202d}", "\u{202b}", "\u{202c}",
        "\u{2066}", "\u{2067}", "\u{2068}", "\u{2069}", "\u{200f}", "\u{1c}",
    ];
    let sentences = [
        ["", ": 12 gold, 3 gems"],
        ["", ": 250"],
        ["hit by ", " 3 times!"],
        ["", " AB 12 cd"],
        ["AB ", " 12 cd EF!"],
    ];
    let (mut random, gold) =
        (fastrand::Rng::with_seed(1), Style::default().with_color([255, 200, 0, 255]));
    for round in 0..6000 {
        let [before, after] = sentences[round % sentences.len()].map(hebrew);
        let name = hebrew(&String::from_iter(
            (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]),
        ));
        let harmless =
            "-".repeat((styled(&name.as_str().into(), options()).size()[0] / 10.0) as usize);
        let places = |name: &str| {
            let mut text = StyledText::from(&before);
            match round % 3 {
                0 => {
                    text =
                        Markup::Ubb.parse(&format!("{before}{}{after}", Markup::Ubb.escape(name)))
                }
                1 => text.push(name, &gold),
                _ => text.push_isolated(name, Style::PLAIN),
            }
            text.push(&after[text.as_str().len() - before.len() - name.len()..], Style::PLAIN);
            let own = before.len()..before.len() + name.len();
            let layout = styled(&text, options());
            let around =
                layout.glyphs().iter().filter(|placed| !own.contains(&(placed.byte as usize)));
            Vec::from_iter(around.map(|placed| placed.x))
        };
        assert_eq!(
            places(&name),
            places(&harmless),
            "{before:?} {name:?} {after:?} in round {round}"
        );
    }
}

#[test]
fn isolates_side_by_side_follow_their_paragraph() {
    let mut text = StyledText::from(hebrew("AB "));
    ["ab", "cd"].iter().for_each(|name| text.push_isolated(name, Style::PLAIN));
    assert_eq!(seen(&styled(&text, options())), ["cdab BA"]);
}

#[test]
fn markup_and_pieces_of_one_direction_are_ordered_as_one_text() {
    let markup = Markup::Ubb.parse(&hebrew("say AB [b]CD[/b] EF"));
    assert_eq!(seen(&styled(&markup, options())), ["say FE DC BA"]);
    let (mut text, bold) = (StyledText::default(), Style::default().with_italic(true));
    for (piece, style) in
        [("AB ", Style::PLAIN), ("1", &bold), (",250 ", Style::PLAIN), ("CD", &bold)]
    {
        text.push(&hebrew(piece), style);
    }
    assert_eq!(seen(&styled(&text, options())), ["DC 1,250 BA"]);
}
