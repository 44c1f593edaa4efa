//! Order and shaping against Unicode's own test data, and against HarfBuzz.

use std::{collections::BTreeSet, fs, path::Path};

use quadrille::text::{
    Direction, Face, FaceGlyph, FaceMetrics, Layout, LayoutOptions, OutlineFace,
};
use quadrille_tests::{Result, Suite, hb_shape, system_typeface, typeface, unicode_data};

pub fn register(suite: &mut Suite) {
    suite.plain(graphemes_lie_in_the_order_of_unicode_s_bidi_test);
    suite.plain(every_emoji_of_unicode_is_one_grapheme_and_one_glyph);
    suite.plain(glyphs_and_positions_are_those_of_harfbuzz);
    suite.plain(so_are_those_with_a_language_features_or_axes);
    suite.plain(a_bitmap_font_joins_arabic_as_harfbuzz_does);
}

/// Has every character, one unit wide.
struct Universal;

impl Face for Universal {
    fn metrics(&self) -> FaceMetrics {
        FaceMetrics::new(1.0, 1.0, 0.0)
    }

    fn find(&self, character: char) -> Option<FaceGlyph> {
        Some(FaceGlyph::new(character.into(), 1.0))
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        None
    }

    fn kerning(&self, _: u32, _: u32) -> f32 {
        0.0
    }
}

fn characters(codes: &str) -> String {
    let character = |code| char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap();
    codes.split_whitespace().map(character).collect()
}

/// A mark is drawn with its letter and a control not at all, so only the others have a place.
fn graphemes_lie_in_the_order_of_unicode_s_bidi_test() -> Result {
    let file = fs::read_to_string(unicode_data("BidiCharacterTest.txt")?)?;
    let (mut layout, mut compared) = (Layout::default(), 0);
    for case in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [codes, told, base, levels, order] = Vec::from_iter(case.split(';'))[..] else {
            panic!("{case}")
        };
        let text = characters(codes);
        let direction = [Direction::LeftToRight, Direction::RightToLeft, Direction::Auto]
            [told.parse::<usize>()?];
        layout.set(&text, &[&Universal], &LayoutOptions::default().with_direction(direction));
        assert_eq!(layout.lines()[0].is_right_to_left, base == "1", "{case}");

        let levels = Vec::from_iter(levels.split(' '));
        let index = |byte: u32| text[..byte as usize].chars().count();
        let mut seen = Vec::from_iter(layout.glyphs().iter().filter(|one| one.advance > 0.0));
        seen.sort_by(|one, other| one.x.total_cmp(&other.x));
        for placed in &seen {
            assert_eq!(
                placed.is_right_to_left(),
                levels[index(placed.byte)].parse::<u8>()? % 2 == 1,
                "{case}"
            );
        }
        let ours = Vec::from_iter(seen.iter().map(|placed| index(placed.byte)));
        let theirs = order.split_whitespace().map(|at| at.parse().unwrap());
        assert_eq!(ours, Vec::from_iter(theirs.filter(|at| ours.contains(at))), "{case}");
        compared += ours.len();
    }
    assert!(compared > 600_000, "{compared}");
    Ok(())
}

/// DejaVu Sans comes first, and has many of them in one colour.
fn every_emoji_of_unicode_is_one_grapheme_and_one_glyph() -> Result {
    let file = fs::read_to_string(unicode_data("emoji/emoji-test.txt")?)?;
    let faces = [
        face(&system_typeface("dejavu/DejaVuSans.ttf")?)?,
        face(&system_typeface("noto/NotoColorEmoji.ttf")?)?,
    ];
    let (mut layout, mut glyphs) = (Layout::default(), BTreeSet::new());
    for line in file.lines().filter(|line| line.contains("; fully-qualified")) {
        layout.set(
            &characters(line.split(';').next().unwrap()),
            &faces.each_ref(),
            &LayoutOptions::default(),
        );
        let found = Vec::from_iter(layout.glyphs().iter().map(|placed| placed.glyph));
        assert!(matches!(found[..], [Some((1, _))]), "{line}: {found:?}");
        glyphs.insert(found[0]);
    }
    assert!(glyphs.len() > 3600, "{}", glyphs.len());
    Ok(())
}

fn face(path: &Path) -> Result<OutlineFace> {
    Ok(OutlineFace::new(fs::read(path)?, 0)?)
}

/// Lays a text out at one pixel to a design unit, and compares each glyph, its place and the width.
fn assert_as_harfbuzz(
    path: &Path,
    face: &OutlineFace,
    text: &str,
    options: LayoutOptions,
    arguments: &[&str],
) -> Result<Vec<u32>> {
    let (mut expected, mut pen) = (Vec::new(), 0);
    for glyph in hb_shape(path, text, arguments)? {
        expected.push((pen + glyph.offset[0], -glyph.offset[1], glyph.index));
        pen += glyph.advance;
    }
    let mut layout = Layout::default();
    layout.set(text, &[face], &options.with_size(face.metrics().units));
    let mut actual = Vec::from_iter(layout.glyphs().iter().filter_map(|placed| {
        let [x, y] = [placed.x + placed.offset[0], placed.offset[1]].map(|at| at.round() as i32);
        Some((x, y, placed.glyph?.1))
    }));
    actual.sort_unstable();
    expected.sort_unstable();
    assert_eq!((&actual, layout.size()[0].round() as i32), (&expected, pen), "{text}");
    assert!(
        actual.iter().all(|&(.., index)| index != 0),
        "{} lacks some of {text}",
        path.display()
    );
    Ok(actual.into_iter().map(|(.., index)| index).collect())
}

const TEXTS: [(&str, &str); 24] = [
    ("noto/NotoSans-Regular.ttf", "Wave 12: AVATAR took 350 HP"),
    (
        "noto/NotoSans-Regular.ttf",
        "Chie\u{302}\u{301}n tha\u{306}\u{301}ng! x\u{323}\u{302}\u{301}",
    ),
    ("noto/NotoSerif-Regular.ttf", "Победа! Золото: 250"),
    ("dejavu/DejaVuSans.ttf", "Νέο παιχνίδι: Επίπεδο 7"),
    ("dejavu/DejaVuSerif-Bold.ttf", "Difficult: the final flight"),
    ("dejavu/DejaVuSans.ttf", "سيف (نادر)"),
    ("noto/NotoSansArabic-Regular.ttf", "ابدأ لعبة جديدة"),
    ("noto/NotoSansArabic-Regular.ttf", "سکه\u{200c}ها را می\u{200c}خواهم"),
    ("noto/NotoNaskhArabic-Regular.ttf", "السلاح الأول لا يكفي"),
    ("noto/NotoNaskhArabic-Regular.ttf", "قُوَّةُ السَّيْفِ"),
    ("noto/NotoNastaliqUrdu-Regular.ttf", "نیا کھیل شروع کریں"),
    ("noto/NotoSansHebrew-Regular.ttf", "מִשְׂחָק חָדָשׁ"),
    ("noto/NotoSansDevanagari-Regular.ttf", "शक्ति क्षेत्र पूर्ण हुआ"),
    ("noto/NotoSansBengali-Regular.ttf", "কৌশল ও শক্তি বৃদ্ধি"),
    ("noto/NotoSansTamil-Regular.ttf", "விளையாட்டைத் தொடங்கு"),
    ("noto/NotoSansTelugu-Regular.ttf", "కొత్త ఆట ప్రారంభించండి"),
    ("noto/NotoSansKannada-Regular.ttf", "ಹೊಸ ಆಟ ಪ್ರಾರಂಭಿಸಿ"),
    ("noto/NotoSansMalayalam-Regular.ttf", "പുതിയ കളി തുടങ്ങുക"),
    ("noto/NotoSansGujarati-Regular.ttf", "શક્તિ પૂર્ણ થઈ"),
    ("noto/NotoSansSinhala-Regular.ttf", "නව ක්\u{200d}රීඩාව"),
    ("noto/NotoSansThai-Regular.ttf", "ผู้เล่นที่นี่ได้น้ำ"),
    ("noto/NotoSansLao-Regular.ttf", "ຜູ້ຫຼິ້ນໄດ້ນ້ຳ"),
    ("noto/NotoSansKhmer-Regular.ttf", "ចាប់ផ្តើមហ្គេមថ្មី"),
    ("noto/NotoSansMyanmar-Regular.ttf", "ရွှေဒင်္ဂါး ရပြီ"),
];

fn glyphs_and_positions_are_those_of_harfbuzz() -> Result {
    TEXTS.into_iter().try_for_each(|(name, text)| {
        let path = system_typeface(name)?;
        assert_as_harfbuzz(&path, &face(&path)?, text, LayoutOptions::default(), &[]).map(drop)
    })
}

fn so_are_those_with_a_language_features_or_axes() -> Result {
    let (path, usual) = (system_typeface("noto/NotoSerif-Regular.ttf")?, LayoutOptions::default());
    let serif = face(&path)?;
    for (text, options, argument) in [
        ("бгдпт", usual.with_language("sr".parse()?), "--language=sr"),
        ("office 1017", usual.with_features("smcp,onum".parse()?), "--features=smcp,onum"),
        ("office", usual.with_features("-liga".parse()?), "--features=-liga"),
    ] {
        let asked = assert_as_harfbuzz(&path, &serif, text, options, &[argument])?;
        assert_ne!(
            asked,
            assert_as_harfbuzz(&path, &serif, text, usual, &[])?,
            "{argument} does nothing"
        );
    }
    assert_as_harfbuzz(&path, &serif, "AVATAR", usual.with_kerning(false), &["--features=-kern"])?;

    let path = typeface("boxes-variable.ttf");
    let narrow = face(&path)?.with_weight(650.0)?.with_axis("wdth", 80.0)?;
    assert_as_harfbuzz(&path, &narrow, "IILI", usual, &["--variations=wght=650,wdth=80"])?;
    assert_as_harfbuzz(&path, &face(&path)?, "IILI", usual, &["--variations=wght=400"]).map(drop)
}

/// An outline face without its OpenType tables, as a bitmap font that was made from it is.
struct Unshaped(OutlineFace);

impl Face for Unshaped {
    fn metrics(&self) -> FaceMetrics {
        self.0.metrics()
    }

    fn find(&self, character: char) -> Option<FaceGlyph> {
        self.0.find(character)
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        None
    }

    fn kerning(&self, _: u32, _: u32) -> f32 {
        0.0
    }
}

/// DejaVu's tables lead to the glyphs of the presentation forms. An isolated form is a copy of the
/// letter, so the two count as one.
fn a_bitmap_font_joins_arabic_as_harfbuzz_does() -> Result {
    let path = system_typeface("dejavu/DejaVuSans.ttf")?;
    let (face, mut layout) = (Unshaped(face(&path)?), Layout::default());
    let index = |character| face.find(character).map(|glyph| glyph.index);
    let isolated = |letter| {
        Some((
            index(
                quadrille::text::stand_ins(letter).find(|&form| !('\u{fef5}'..).contains(&form))?,
            )?,
            index(letter)?,
        ))
    };
    let letters = Vec::from_iter(('\u{621}'..='\u{6cc}').filter_map(isolated));
    let plain =
        |glyph: u32| letters.iter().find(|pair| pair.0 == glyph).map_or(glyph, |pair| pair.1);
    for text in [
        "ابدأ لعبة جديدة",
        "السلاح الأول لا يكفي (نادر)",
        "سکه\u{200c}ها را می\u{200c}خواهم",
        "پیچ ـبـ ب\u{200d} شيء كبير",
    ] {
        layout.set(text, &[&face], &LayoutOptions::default());
        let mut ours =
            Vec::from_iter(layout.glyphs().iter().filter_map(|one| Some((one.x, one.glyph?.1))));
        ours.sort_by(|one, other| one.0.total_cmp(&other.0));
        let theirs = hb_shape(&path, text, &[])?.into_iter().map(|glyph| plain(glyph.index));
        assert_eq!(
            Vec::from_iter(ours.into_iter().map(|(_, glyph)| plain(glyph))),
            Vec::from_iter(theirs),
            "{text}"
        );
    }
    Ok(())
}
