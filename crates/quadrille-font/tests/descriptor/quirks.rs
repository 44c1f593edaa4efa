//! What real generators write. Each test holds one quirk, in an input of a few lines.

use quadrille_font::{ChannelContent, Channels, DistanceField, FieldKind, Font, Place, Syntax};

const HEAD: &str = "common lineHeight=14 base=11 scaleW=64 scaleH=32\npage id=0 file=\"p.png\"\n";
const A: &str =
    "char id=65 x=1 y=2 width=6 height=9 xoffset=-1 yoffset=2 xadvance=7 page=0 chnl=15\n";

fn parse(file: impl AsRef<[u8]>) -> Font {
    Font::parse(file.as_ref()).unwrap()
}

fn with_head(records: &str) -> Font {
    parse(format!("{HEAD}{records}"))
}

fn advance(font: &Font, character: char) -> Option<f32> {
    font.glyph(character).map(|glyph| glyph.advance)
}

fn kerning(font: &Font, first: char, second: char) -> f32 {
    font.kerning(font.glyph(first).unwrap(), font.glyph(second).unwrap())
}

/// A version 3 file with the glyph `A` and these flag bytes.
fn binary(info_flags: u8, common_flags: u8, chnl: u8, pages: &[u8]) -> Vec<u8> {
    let info = [&[12, 0, info_flags, 0, 100, 0, 1, 0, 0, 0, 0, 1, 1, 0][..], b"Face\0"].concat();
    let common = [14, 0, 11, 0, 64, 0, 32, 0, 1, 0, common_flags, 0, 4, 4, 4];
    let glyph = [65, 0, 0, 0, 1, 0, 2, 0, 6, 0, 9, 0, 0xff, 0xff, 2, 0, 28, 0, 0, chnl];
    blocks(3, &[(1, &info), (2, &common), (3, pages), (9, b"unknown"), (4, &glyph)])
}

fn blocks(version: u8, blocks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = vec![b'B', b'M', b'F', version];
    for &(kind, payload) in blocks {
        let length = payload.len() as u32 + if version < 3 { 4 } else { 0 };
        file.extend([&[kind][..], &length.to_le_bytes(), payload].concat());
    }
    file
}

#[test]
fn every_field_of_a_glyph_is_read_in_any_order_and_spacing() {
    let shuffled =
        "  char\tchnl=15 page=0  xadvance = 7 yoffset=2 xoffset=-1 height=9 width=6 y=2 x=1 id=65";
    for line in [A, shuffled] {
        let glyph = *with_head(line).glyph('A').unwrap();
        assert_eq!([glyph.origin, glyph.size, glyph.offset], [[1., 2.], [6., 9.], [-1., 2.]]);
        assert_eq!((glyph.advance, glyph.page, glyph.channels), (7.0, 0, Channels::ALL));
    }
}

#[test]
fn xml_gives_the_same_by_position_and_by_name() {
    let usual = r#"char id="65" x="1" y="2" width="6" height="9" xoffset="-1" yoffset="2" xadvance="7" page="0" chnl="15""#;
    for element in [usual.to_owned(), usual.replace('"', "'"), format!("{usual} letter=\"A\"")] {
        let font = parse(format!("<font><common/><{element} /></font>"));
        assert_eq!(font.glyphs, with_head(A).glyphs, "{element}");
    }
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let clean = with_head(A);
    for syntax in [Syntax::Text, Syntax::Xml, Syntax::Json] {
        let text = String::from_utf8(clean.to_bytes(syntax).unwrap()).unwrap();
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let line_ends = ["\r\n", "\r", " \n\n"].map(|end| text.replace('\n', end).into_bytes());
        for file in line_ends.into_iter().chain([marked.into_bytes(), utf16, text.trim().into()]) {
            assert_eq!(Syntax::detect(&file), syntax);
            assert_eq!(parse(file), clean, "{syntax}");
        }
    }
}

#[test]
fn a_face_name_that_is_not_utf8_is_read_lossily() {
    let font = parse([b"info face=\"\xbb\xaa\xce\xc4\" size=32\n", HEAD.as_bytes()].concat());
    assert!(font.info.face.contains('\u{fffd}'));
    assert_eq!(font.size(), 32.0);
}

#[test]
fn letter_may_hold_anything() {
    for letter in ["\"\"\"", "\" \"", "\"\t\"", "\"=\"", "\"\\\"", "\"space\"", "=", "x", "5"] {
        let last = with_head(&format!("char id=65 xadvance=7 letter={letter}\n"));
        let between = with_head(&format!("char id=65 letter={letter} xadvance=7\n"));
        assert_eq!([advance(&last, 'A'), advance(&between, 'A')], [Some(7.0); 2], "{letter}");
    }
}

#[test]
fn values_may_be_unquoted_or_empty() {
    let font = parse(
        "info face=Press Start 2P size=24 charset= unicode= bold=1\ncommon lineHeight=9\npage id=0 file=my page.png\n",
    );
    assert_eq!((&*font.info.face, font.size()), ("Press Start 2P", 24.0));
    assert!(font.info.unicode && font.info.bold && font.info.charset.is_empty());
    assert_eq!(font.pages, ["my page.png"]);
    assert!(parse(r#"<font><info unicode=""/><common lineHeight="9"/></font>"#).info.unicode);
}

#[test]
fn a_string_has_no_escapes_and_may_hold_quotes() {
    let font = parse("info face=\"A \"B\", C\" size=9\ncommon\npage id=0 file=\"C:\\new\\t.png\"");
    assert_eq!((&*font.info.face, &*font.pages[0]), ("A \"B\", C", "C:\\new\\t.png"));
}

#[test]
fn an_impossible_width_that_runs_into_the_next_key_drops_only_the_picture() {
    for width in ["2147483647", "-2147483000"] {
        let font = with_head(&format!("char id=65 x=0 y=0 width={width}height=9 xadvance=7\n"));
        assert_eq!((advance(&font, 'A'), font.glyphs[0].has_picture()), (Some(7.0), false));
    }
    assert_eq!(with_head("char id=65 width=6height=9").glyphs[0].size, [6.0, 9.0]);
}

#[test]
fn counts_are_ignored() {
    for count in ["chars count=0\n", "chars count=4000000000\nkernings count=-1\n", ""] {
        assert_eq!(with_head(&format!("{count}{A}")).glyphs.len(), 1);
    }
}

#[test]
fn size_and_spacing_may_be_negative() {
    let font = with_head("info size=-12 spacing=-8,-8");
    assert_eq!((font.info.size, font.size(), font.info.spacing), (-12.0, 12.0, [-8.0; 2]));
}

#[test]
fn unknown_keys_and_records_are_passed_over() {
    let font = with_head(&format!(
        "kernsmith version=\"1\"\ninfo chasrset=\"\"\n# note\n{}",
        A.replace("page", "new=x page")
    ));
    assert_eq!(font, with_head(A));
}

#[test]
fn chnl_counts_from_blue_and_none_means_all() {
    let index = |chnl: &str| with_head(&format!("char id=65 {chnl}")).glyphs[0].channels;
    assert_eq!(["chnl=0", "", "chnl=15"].map(index), [Channels::ALL; 3]);
    let single = ["chnl=1", "chnl=2", "chnl=4", "chnl=8"].map(|chnl| index(chnl).rgba_index());
    assert_eq!(single, [2, 1, 0, 3].map(Some));
}

#[test]
fn both_spellings_of_the_fallback_id_are_known() {
    for id in ["-1", "4294967295"] {
        let font = with_head(&format!("{A}char id={id} xadvance=9"));
        assert_eq!((font.fallback_index(), font.characters().collect()), (Some(1), vec!['A']));
    }
}

#[test]
fn ids_above_the_basic_plane_are_whole_in_kerning_too() {
    let font = with_head(&format!(
        "{A}char id=65601 xadvance=3\nkerning first=65601 second=65 amount=-2\n"
    ));
    assert_eq!([advance(&font, 'A'), advance(&font, '\u{10041}')], [Some(7.0), Some(3.0)]);
    assert_eq!([kerning(&font, '\u{10041}', 'A'), kerning(&font, 'A', 'A')], [-2.0, 0.0]);
}

#[test]
fn ids_are_remapped_only_for_a_known_charset_and_bytes() {
    let font = |charset: &str, more: &str| {
        with_head(&format!("info charset=\"{charset}\" unicode=0\nchar id=192 xadvance=5\n{more}"))
    };
    let russian = font("RUSSIAN", "char id=-1\nkerning first=192 second=192 amount=-1");
    assert_eq!([advance(&russian, 'А'), advance(&russian, 'À')], [Some(5.0), None]);
    assert_eq!(kerning(&russian, 'А', 'А'), -1.0);
    for unicode in [font("void", ""), font("", ""), font("RUSSIAN", "char id=20013")] {
        assert_eq!(advance(&unicode, 'À'), Some(5.0));
    }
}

#[test]
fn the_last_of_repeated_records_wins() {
    let pair = |amount| format!("kerning first=65 second=65 amount={amount}\n");
    let font = with_head(&format!("{A}char id=65 xadvance=9\n{}{}", pair(-1), pair(-2)));
    assert_eq!((font.glyphs.len(), font.kernings.len()), (1, 1));
    assert_eq!((advance(&font, 'A'), kerning(&font, 'A', 'A')), (Some(9.0), -2.0));
}

#[test]
fn pairs_in_any_order_are_found_as_in_a_map() {
    let mut random = fastrand::Rng::with_seed(1);
    let glyphs: String = ('0'..='z').map(|c| format!("char id={}\n", c as u32)).collect();
    for count in [0, 1, 5, 50, 3000] {
        let mut pair = |_| ([(); 2].map(|()| random.char('0'..='z')), random.i8(..));
        let pairs: Vec<_> = (0..count).map(&mut pair).collect();
        let line = |&([first, second], amount): &([char; 2], i8)| {
            format!("kerning first={} second={} amount={amount}\n", first as u32, second as u32)
        };
        let font = with_head(&(pairs.iter().map(line).collect::<String>() + &glyphs));
        let map = std::collections::HashMap::<_, _>::from_iter(pairs);
        assert_eq!(font.kernings.len(), map.len());
        for pair in ('0'..='z').flat_map(|first| ('0'..='z').map(move |second| [first, second])) {
            assert_eq!(
                kerning(&font, pair[0], pair[1]),
                map.get(&pair).map_or(0.0, |&by| by.into())
            );
        }
    }
}

#[test]
fn pages_are_in_id_order_and_a_blank_glyph_needs_none() {
    let font = parse(
        "common\npage id=2 file=b\npage id=1 file=a\nchar id=65 width=1 height=1 page=2\nchar id=32 page=-1",
    );
    assert_eq!((&font.pages[..], font.glyphs[0].page), (&["a", "b"].map(String::from)[..], 1));
}

#[test]
fn a_missing_base_is_the_line_height() {
    assert_eq!(parse("common lineHeight=30").common.base, 30.0);
}

#[test]
fn a_font_of_the_fairygui_editor_has_metrics_alone() {
    let font = parse(
        "info creator=UIBuilder\ncommon lineHeight=0\nchar id=48 img=duef6n xoffset=0 yoffset=0 xadvance=33\n",
    );
    assert_eq!((font.pages.len(), advance(&font, '0')), (0, Some(33.0)));
}

#[test]
fn xml_has_entities_and_comments_and_needs_no_declaration() {
    let font = parse(
        r#"<!-- made -- by hand --><font><info face="A &amp; B &#67;"/><common lineHeight='9'/>
        <chars><!-- <char id="1"/> --><char id="38" letter="&" xadvance="4"></char>
        <char id="62" letter=">" xadvance="5"/></chars></font>"#,
    );
    assert_eq!(
        (&*font.info.face, font.glyphs.len(), advance(&font, '>')),
        ("A & B C", 2, Some(5.0))
    );
}

#[test]
fn json_may_be_flat_and_have_strings_for_numbers() {
    let usual = r#"{"info": {"size": 12, "padding": [1, 2, 3, 4], "charset": ["a", "b"]},
        "common": {"lineHeight": 14.5, "packed": false}, "pages": ["p.png"],
        "chars": [{"id": 65, "xadvance": 7.25, "char": "A"}],
        "kernings": [{"first": 65, "second": 65, "amount": -0.5}]}"#;
    let flat = r#"{"size": "12", "padding": "1,2,3,4", "lineHeight": "14.5", "pages": 1,
        "file": "p.png", "chars": [{"id": "65", "xadvance": "7.25"}],
        "kerning": [{"first": "65", "second": "65", "amount": "-0.5"}]}"#;
    let from_xml = r#"{"info": {"size": "12", "padding": "1,2,3,4"}, "common": {"lineHeight": "14.5"},
        "pages": {"page": {"id": "0", "file": "p.png"}},
        "chars": {"count": "1", "char": [{"id": "65", "xadvance": "7.25"}]},
        "kernings": {"kerning": {"first": "65", "second": "65", "amount": "-0.5"}}}"#;
    let wrapped = format!(r#"{{"font": {from_xml}, "kernings": null}}"#);
    for font in [usual, flat, from_xml, &wrapped].map(parse) {
        assert_eq!(
            (font.size(), font.common.line_height, font.info.padding),
            (12.0, 14.5, [1., 2., 3., 4.])
        );
        assert_eq!((advance(&font, 'A'), kerning(&font, 'A', 'A')), (Some(7.25), -0.5));
        assert_eq!(font.pages, ["p.png"]);
    }
}

#[test]
fn each_generator_s_distance_field_is_known() {
    let field = |kind, range| Some(DistanceField::new(kind, range));
    let cases = [
        ("distanceField fieldType=mtsdf distanceRange=6", field(FieldKind::Mtsdf, 6.0)),
        ("common distanceRange=3", field(FieldKind::Msdf, 3.0)),
        ("sdf mode=sdf size=8", field(FieldKind::Sdf, 8.0)),
        ("distanceField fieldType=none distanceRange=0", None),
    ];
    for (record, expected) in cases {
        assert_eq!(with_head(record).distance_field, expected, "{record}");
    }
}

#[test]
fn fixed_point_advances_are_divided() {
    let font = with_head(&format!("common xFpBits=2\n{A}kerning first=65 second=65 amount=-2\n"));
    assert_eq!((advance(&font, 'A'), kerning(&font, 'A', 'A')), (Some(1.75), -0.5));
    let snowb = parse(binary(0x03, 0x03, 15, b"p\0"));
    assert_eq!((advance(&snowb, 'A'), snowb.common.packed), (Some(3.5), false));
}

#[test]
fn binary_flags_count_from_either_end() {
    for (flags, expected) in [
        (0xf0, [true; 4]),
        (0x0f, [true; 4]),
        (0x50, [false, true, false, true]),
        (0x0a, [false, true, false, true]),
    ] {
        let info = parse(binary(flags, 0, 15, b"p\0")).into_descriptor().info;
        assert_eq!([info.smooth, info.unicode, info.italic, info.bold], expected, "{flags:#x}");
    }
}

#[test]
fn a_binary_font_is_packed_by_either_bit_if_a_glyph_names_a_channel() {
    for (info, common, chnl, packed) in [
        (0xc0, 0x01, 4, true),
        (0x03, 0x80, 4, true),
        (0x03, 0x01, 4, true),
        (0xc0, 0x01, 15, false),
        (0xc0, 0, 4, false),
    ] {
        let font = parse(binary(info, common, chnl, b"p\0"));
        assert_eq!((font.common.packed, advance(&font, 'A')), (packed, Some(28.0)));
    }
}

#[test]
fn binary_page_names_may_differ_in_length_and_padding_may_follow() {
    let font = parse([binary(0xc0, 0, 15, b"p-9.png\0p-10.png\0"), b"\r\n\0".to_vec()].concat());
    assert_eq!(font.pages, ["p-9.png", "p-10.png"]);
    assert_eq!((font.glyphs[0].offset, &*font.info.face), ([-1.0, 2.0], "Face"));
}

/// A reader that looked for padding at each of these blocks would take hours.
#[test]
fn a_long_run_of_empty_blocks_is_passed_over() {
    let font = binary(0xc0, 0, 15, b"p.png\0");
    let (header, rest) = font.split_at(4);
    assert_eq!(parse([header, &vec![0; 5_000_000], rest].concat()).pages, ["p.png"]);
}

#[test]
fn binary_versions_1_and_2_have_short_ids() {
    let glyph = [65, 0, 1, 0, 2, 0, 6, 0, 9, 0, 0, 0, 2, 0, 7, 0, 0, 15];
    for (version, outline, flags, alpha) in
        [(1, &[][..], 0, ChannelContent::Glyph), (2, &[3], 0x02, ChannelContent::Encoded)]
    {
        let info = [&[12, 0, 0xc0, 0, 100, 0, 1, 0, 0, 0, 0, 1, 1][..], outline, b"Old\0"].concat();
        let common = [14, 0, 11, 0, 64, 0, 32, 0, 1, 0, flags];
        let pair = [65, 0, 65, 0, 0xfe, 0xff];
        let font = parse(blocks(
            version,
            &[(1, &info), (2, &common), (3, b"p\0"), (4, &glyph), (5, &pair)],
        ));
        assert_eq!((&*font.info.face, font.common.alpha), ("Old", alpha));
        assert_eq!((advance(&font, 'A'), kerning(&font, 'A', 'A')), (Some(7.0), -2.0));
    }
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let whole = binary(0xc0, 0, 15, b"p\0");
    let cases: [(&[u8], &str); 10] = [
        (b"", "this is not a BMFont descriptor: it has no `common` record"),
        (b"common\r\n\r\nchar id=65 x=ten", "line 3: `x` is \"ten\", which is not a number"),
        (b"common\nchar x=1", "line 2: this char has no `id`"),
        (
            b"common\nchar id=65 xadvance=NaN",
            "line 2: `xadvance` is \"NaN\", which is not a number",
        ),
        (
            b"common\npage id=0 file=p\nchar id=65 width=1 height=1 page=3",
            "char id=65: it is on page 3, which no `page` names",
        ),
        (b"<font>\n<common/>\n", "line 3: the file ends inside an element"),
        (
            br#"{"common": {}, "chars": [{"id": 1}, {"id": "a"}]}"#,
            "chars[1]: `id` is \"a\", which is not a whole number",
        ),
        (b"// mine\n{\"lineHeight\": 9}", "line 1: in JSON, nothing may come before the `{`"),
        (b"BMF\x04", "byte 3: version 4 is not 1, 2 or 3"),
        (&whole[..whole.len() - 3], "byte 72: the chars block has 17 of its 20 bytes"),
    ];
    for (file, message) in cases {
        assert_eq!(Font::parse(file).unwrap_err().to_string(), message);
    }
    assert_eq!(Font::parse(b"{\n\"common\": {]").unwrap_err().place(), &Place::Line(2));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let error = Font::parse(&vec![0; Font::MAX_FILE_BYTES + 1]).unwrap_err();
    assert_eq!(error.to_string(), "a descriptor may have 128 MiB at most");
}

#[test]
fn a_glyph_index_counts_in_the_order_of_the_file() {
    let font = parse("common lineHeight=9\nchar id=128512\nchar id=66\nchar id=65");
    assert_eq!(['😀', 'B', 'A'].map(|character| font.glyph_index(character)), [0, 1, 2].map(Some));
    assert_eq!(['@', 'C', '😁'].map(|character| font.glyph_index(character)), [None; 3]);
}

#[test]
fn a_kind_of_field_has_the_name_that_it_is_read_by() {
    for name in ["sdf", "psdf", "msdf", "mtsdf"] {
        let font = parse(format!("common lineHeight=9\ndistanceField fieldType={name}"));
        assert_eq!(font.distance_field.unwrap().kind.name(), name);
    }
}
