//! UBB and NGUI's codes.

use quadrille_text::{Align, Markup, Script, Style, StyledText};

/// Something of the style of each character.
fn each<T>(text: &StyledText, read: impl Fn(&Style) -> T) -> Vec<T> {
    text.as_str().char_indices().map(|(index, _)| read(text.style_at(index))).collect()
}

#[test]
fn a_string_is_never_read_as_markup() {
    let text = StyledText::from("[b]oss [ff0000]");
    assert_eq!((text.as_str(), text.spans()), ("[b]oss [ff0000]", &[][..]));
}

#[test]
fn ubb_closes_the_tag_of_the_same_name() {
    let text = Markup::Ubb.parse("[B]a[i]b[/b]c[/I]d[/u]");
    assert_eq!(text.as_str(), "abcd");
    let expected = [(true, false), (true, true), (false, true), (false, false)];
    assert_eq!(each(&text, |style| (style.bold, style.italic)), expected);
    let sizes = Markup::Ubb.parse("[size=20]a[size=30]b[/size]c[/size]d");
    assert_eq!(each(&sizes, |style| style.size), [Some(20.0), Some(30.0), Some(20.0), None]);
}

#[test]
fn ubb_colours_have_alpha_first_and_run_down_the_left_side_first() {
    let colors = |list| Markup::Ubb.parse(&format!("[color={list}]a")).style_at(0).colors.unwrap();
    assert_eq!(colors("#80102030"), [[0x10, 0x20, 0x30, 0x80]; 4]);
    let lists = ["#010000,#020000", "#010000,#020000,#030000", "#010000,#020000,#030000,#040000"];
    let reds = lists.map(|list| colors(list).map(|color| color[0]));
    assert_eq!(reds, [[1, 1, 2, 2], [1, 3, 3, 2], [1, 3, 4, 2]]);
}

#[test]
fn ubb_has_links_images_rules_and_paragraphs() {
    let text = Markup::Ubb.parse("[url=x]a[/url][url]b[/url][img] ui://c [/IMG]");
    assert_eq!(text.as_str(), "ab\u{fffc}");
    assert_eq!(each(&text, |style| style.link.clone()), [Some("x".into()), Some("b".into()), None]);
    assert_eq!(text.style_at(2).image.as_deref(), Some("ui://c"));

    let text = Markup::Ubb.parse("[u][strike][sub][font=x]a[align=center]b[/align]c");
    assert_eq!(text.as_str(), "a\nb\nc");
    let style = text.style_at(2);
    assert!(style.underline && style.strike);
    assert_eq!((style.script, style.align), (Script::Sub, Some(Align::Center)));
}

#[test]
fn ngui_colours_have_a_stack_and_alpha_last() {
    let text = Markup::Ngui.parse("[ff000080]a[00ff00]b[-]c[-][-]d[bb]e");
    let expected =
        [[255, 0, 0, 128], [0, 255, 0, 128], [255, 0, 0, 128], [255; 4], [255, 255, 255, 187]];
    assert_eq!(each(&text, |style| style.tint), expected);
}

#[test]
fn ngui_styles_are_switches() {
    let text = Markup::Ngui.parse("[b][b][s][y=2]a[/b][/y][c][t][sp=coin][/s][sup]b");
    assert_eq!(text.as_str(), "a\u{fffc}b");
    let switches = each(&text, |style| [style.bold, style.strike, style.tints_image]);
    assert_eq!(switches, [[true, true, false], [false, true, true], [false, false, true]]);
    assert_eq!(each(&text, |style| style.scale), [2.0, 1.0, 1.0]);
    let last = text.style_at(4);
    assert_eq!((last.colors, last.script), (Some([[255; 4]; 4]), Script::Super));
}

#[test]
fn what_is_no_tag_stays_text() {
    let long = format!("[url={}]", "x".repeat(Markup::MAX_TAG_BYTES));
    let both = ["[]", "[b", "a]b", "[hero]", "[勇者]", "[/hero]", "C:\\dir", "[img]x", &long];
    let past_limits =
        ["[size=1025]", "[size=NaN]", "[size=-1]", "[y=17]", "[sub=inf]", "[color=red]"];
    for source in both.into_iter().chain(past_limits) {
        for markup in [Markup::Ubb, Markup::Ngui] {
            assert_eq!(markup.parse(source), source.into(), "{markup:?}");
        }
    }
    assert_eq!(Markup::Ubb.parse(&"[b]".repeat(Markup::MAX_DEPTH + 2)).as_str(), "[b][b]");
}

#[test]
fn escaped_text_reads_as_itself_between_tags() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces =
        ["[", "]", "\\", "b", "/", "[i]", "[/b]", "[-]", "[ff0000]", "勇", "\u{2068}", "\u{2069}"];
    for markup in [Markup::Ubb, Markup::Ngui] {
        for _ in 0..2000 {
            let name: String = (0..random.usize(..8)).map(|_| pieces[random.usize(..12)]).collect();
            let text = markup.parse(&format!("[b]{}[/b]!", markup.escape(&name)));
            let (mut expected, mut bold) = (StyledText::default(), Style::default());
            bold.bold = true;
            expected.push(&name, &bold);
            expected.push("!", Style::PLAIN);
            assert_eq!((text.as_str(), text.spans()), (expected.as_str(), expected.spans()));
        }
    }
}

#[test]
fn a_built_style_equals_that_of_its_tags() {
    let built = Style::default().with_color([1, 2, 3, 255]).with_size(9.0).with_bold(true);
    let parsed = Markup::Ubb.parse("[color=#010203][size=9][b][url=x]a");
    assert_eq!(parsed.style_at(0), &built.with_link("x"));
}
