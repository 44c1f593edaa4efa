//! Text fields. A glyph of the fixture's font is 4 wide and 10 high, and advances by 5.

use quadrille_draw::{Color, Texture};
use quadrille_fairygui::Event;
use quadrille_scene::Image;

use crate::{fixture::*, writer::*};

fn field(text: &str, size: [i32; 2], style: TextStyle) -> Screen {
    Screen::of(main_of([60, 60], [Child::text("it", text, style).at([0, 0, size[0], size[1]])]))
}

/// The left, top, right and bottom of what is drawn.
fn ink(screen: &mut Screen) -> [usize; 4] {
    let rows = screen.rows();
    let is_ink = |letter| letter != '.';
    let left = rows.iter().filter_map(|row| row.find(is_ink)).min().unwrap();
    let right = rows.iter().filter_map(|row| row.rfind(is_ink)).max().unwrap();
    let is_inked = |row: &String| row.contains(is_ink);
    [
        left,
        rows.iter().position(is_inked).unwrap(),
        right + 1,
        rows.iter().rposition(is_inked).unwrap() + 1,
    ]
}

#[test]
fn text_is_aligned_within_a_gutter_of_two() {
    let aligned = |align| ink(&mut field("ab", [41, 31], TextStyle { align, ..blocks() }));
    assert_eq!(
        [[0, 0], [1, 1], [2, 2]].map(aligned),
        [[2, 2, 11, 12], [15, 10, 24, 20], [29, 19, 38, 29]]
    );
}

#[test]
fn auto_size_takes_the_texts_size_or_its_height() {
    let both = TextStyle { auto_size: 1, ..blocks() };
    // Lines are their height and the leading, less 1, apart.
    assert_eq!(field("abc\nd", [1, 1], both).rect("it")[2..], [19.0, 26.0]);
    assert_eq!(field("", [7, 8], both).rect("it")[2..], [7.0, 8.0]);

    let mut screen = field("abc def", [24, 1], TextStyle { auto_size: 2, ..blocks() });
    assert_eq!(screen.rect("it")[2..], [24.0, 26.0]);
    screen.resize("it", [50.0, 26.0]);
    assert_eq!(screen.rect("it")[2..], [50.0, 14.0]);
}

#[test]
fn a_fixed_box_drops_whole_lines_and_glyphs_and_shrink_fits_them() {
    assert_eq!(ink(&mut field("a\nb\nc", [30, 30], blocks())), [2, 2, 6, 24]);
    assert_eq!(ink(&mut field("a\nb", [30, 5], blocks())), [2, 2, 6, 12]);
    let one_line = TextStyle { single_line: true, ..blocks() };
    assert_eq!(ink(&mut field("abcdef", [20, 14], one_line)), [2, 2, 16, 12]);
    // At half its size, the last of 8 glyphs ends at 2 + 7 × 2.5 + 2.
    assert_eq!(ink(&mut field("abcdefgh", [24, 14], TextStyle { auto_size: 3, ..one_line }))[3], 7);
}

#[test]
fn image_glyphs_stand_on_one_baseline_and_a_line_is_as_high_as_its_own() {
    let package = kit().image("tall", [0, 0, 4, 10]).font(
        "digits",
        false,
        4,
        &[('1', "red", [0; 7]), ('2', "tall", [0; 7])],
    );
    let style = TextStyle { font: "ui://P/digits", size: 4, auto_size: 1, ..blocks() };
    let mut screen =
        Screen::new(package.component(main_of([12, 14], [Child::text("it", "12", style)])));
    assert_eq!([&screen.rows()[7], &screen.rows()[8]], ["......wwww..", "..rrrrwwww.."]);
    screen.on("it", |ui, id| ui.set_text(id, "1"));
    assert_eq!((ink(&mut screen), screen.rect("it")), ([2, 2, 6, 6], [0.0, 0.0, 8.0, 8.0]));
}

#[test]
fn a_players_words_are_never_markup() {
    let words = r"[b]<i>{x}&lt;\[\{ \\";
    for flags in 0..8 {
        let style = TextStyle {
            ubb: flags & 1 > 0,
            is_rich: flags & 2 > 0,
            variables: flags & 4 > 0,
            ..blocks()
        };
        let mut screen = field("", [60, 60], style);
        screen.on("it", |ui, id| ui.set_text(id, words));
        assert_eq!(screen.words("it"), words, "{flags:03b}");
    }
}

#[test]
fn variables_expand_before_markup() {
    let mut screen = field(
        r"[b]{who}[/b] has {gold=no} \{x} {}",
        [60, 60],
        TextStyle { ubb: true, variables: true, ..blocks() },
    );
    assert_eq!(screen.words("it"), " has no {x} {}");
    screen.on("it", |ui, id| {
        ui.set_variable(id, "who", "[i]ann").and_then(|()| ui.set_variable(id, "gold", "7"))
    });
    assert_eq!(screen.words("it"), "[i]ann has 7 {x} {}");
}

#[test]
fn a_variable_cannot_reorder_the_text_around_it() {
    let rows = |source: &str, who: &str| {
        let style = TextStyle { ubb: true, variables: true, ..blocks() };
        let mut screen = field(&format!("{source}[color=#ff0000]a[/color]bc"), [60, 60], style);
        screen.on("it", |ui, id| ui.set_variable(id, "who", who));
        screen.rows()
    };
    assert_eq!(rows("{who}", "x\u{202e}"), rows("x", ""));
    assert_ne!(rows("x\u{202e}", ""), rows("x", ""));
}

#[test]
fn rich_text_reads_html() {
    let rich = TextStyle { is_rich: true, ..blocks() };
    for (html, shown) in [
        ("a<br/>b &lt; &#x41;&amp; [b]", "a\nb < A& [b]"),
        ("a<p>b</p><P align='center'>c</P>d", "a\nb\nc\nd"),
        ("<font color=blue size=\"+2\">a</font><marquee>b</u> 1 < 2 & 3", "ab 1 < 2 & 3"),
        ("a<select><option>b</option></select>", "a\u{fffc}"),
    ] {
        assert_eq!(field(html, [60, 60], rich).words("it"), shown);
    }
    let mut screen = field(
        "<font color='#0000ff'>a[color=#ff0000]b[/color]</font>c",
        [60, 60],
        TextStyle { ubb: true, ..rich },
    );
    assert_eq!(&screen.rows()[5][..17], "..bbbb.rrrr.wwww.");
}

#[test]
fn rich_text_holds_pictures_and_links() {
    let html = "<img src='ui://P/green' width='6' height='10'/><a href='item[7]'>a</a>";
    let mut screen = field(html, [60, 60], TextStyle { is_rich: true, ..blocks() });
    // The picture has a margin of 1, and 8 of its 10 rows above the baseline.
    assert_eq!([&screen.rows()[3][..10], &screen.rows()[13][..10]], ["..........", "...gggggg."]);
    assert_eq!(screen.pixel(11, 5), 0x3a67ccff);
    let [Event::LinkClicked { text, href, .. }] = &screen.click([11.0, 5.0])[..] else {
        panic!("no link was clicked")
    };
    assert_eq!((*text, &**href), (screen.get("it"), "item[7]"));
    screen.on("it", |ui, id| ui.set_text(id, ""));
    assert_eq!(screen.pixel(5, 8), CLEAR);
}

#[test]
fn rich_text_shows_a_picture_of_the_games_when_it_arrives() {
    let mut screen =
        field("<img src=emoji/cat>", [60, 60], TextStyle { is_rich: true, ..blocks() });
    assert_eq!(screen.warnings(), ["P/Main.it: `emoji/cat` was not found"]);
    let texture = screen.scene_mut().add_texture(Texture::solid(Color::WHITE));
    screen.set_external_image("emoji/cat", Image::new(texture).with_size([5.0, 10.0])).unwrap();
    assert_eq!(ink(&mut screen), [3, 2, 8, 12]);
}

#[test]
fn families_map_to_the_callers_fonts_with_fairyguis_line_height() {
    let style = TextStyle { font: "Fancy, Serif", size: 20, auto_size: 1, ..blocks() };
    let mut screen = field("a", [3, 3], style);
    assert_eq!(
        screen.warnings(),
        ["P/Main.it: no font is set for `Fancy, Serif`, so its text is not drawn"]
    );
    assert!(screen.rows().concat().chars().all(|letter| letter == '.'));

    let descriptor = b"info size=10\ncommon lineHeight=30 base=10\npage id=0 file=f.png\nchar id=97 width=4 height=10 xadvance=6";
    let mut files = loader(vec![("f.fnt", descriptor.into()), ("f.png", kit_atlas())]);
    let font = files.font(screen.scene_mut(), "f.fnt").unwrap();
    screen.set_family_font("serif", font).unwrap();
    assert_eq!(screen.rect("it")[2..], [12.0 + 4.0, 25.0 + 4.0]);
    assert_eq!((ink(&mut screen), screen.warnings()), ([2, 2, 10, 22], vec![]));
}

#[test]
fn a_packed_font_takes_each_glyph_from_its_channel_upright_or_turned() {
    // Red is the top left texel, green the top right, blue the middle left, alpha the bottom right.
    let upright = (&["RG", "B.", ".k"][..], [0, 0, 2, 3], false);
    let clockwise = (&[".BR", "k.G"][..], [0, 0, 2, 3], true);
    for (atlas, sprite, is_turned) in [upright, clockwise] {
        let text = Child::text("it", "rgba", TextStyle { auto_size: 1, ..blocks() });
        let package = Package::new("P")
            .atlas([atlas[0].len() as i32, atlas.len() as i32])
            .packed_font("font", [2, 3], &[('r', 4), ('g', 2), ('b', 1), ('a', 8)])
            .sprite("font", sprite, is_turned, None)
            .component(main_of([12, 7], [text]));
        let files = vec![("P.fui", package.bytes()), ("P_atlas0.png", png(atlas))];
        let mut screen = Screen::load(files).unwrap();
        screen.on("it", |ui, id| ui.set_color(id, Color::hex(0x00ff00)));
        let expected = ["..g..g......", "......g.....", ".........g.."];
        assert_eq!(screen.rows()[2..5], expected, "turned: {is_turned}");
    }
}
