//! What is written reads back the same, here and in the `bmfont` crate.

use quadrille_font::{
    ChannelContent, Channels, Descriptor, DistanceField, FieldKind, Font, Glyph, Kerning, Syntax,
};

const SYNTAXES: [Syntax; 4] = [Syntax::Text, Syntax::Xml, Syntax::Json, Syntax::Binary];

/// A font in which every field is random. Lengths are multiples of `unit`.
fn random_font(seed: u64, unit: f32) -> Descriptor {
    use ChannelContent::*;
    let random = &mut fastrand::Rng::with_seed(seed);
    let length = |random: &mut fastrand::Rng, least: i8| f32::from(random.i8(least..100)) * unit;
    let mut font = Descriptor::default();
    let (info, common) = (&mut font.info, &mut font.common);
    info.face =
        ["文泉驿 <\"Hei\"> & 'co'", "a\\b\tc", "", " padded "][random.usize(..4)].to_owned();
    [info.bold, info.italic, info.unicode, info.smooth, info.fixed_height] =
        [(); 5].map(|()| random.bool());
    info.charset = if info.unicode { "" } else { "GREEK" }.to_owned();
    [info.stretch, info.supersampling, info.outline, common.line_height, common.base] =
        [(); 5].map(|()| length(random, 0));
    (info.size, common.page_size, common.packed) =
        (length(random, -99), [128.0, 256.0], random.bool());
    (info.padding, info.spacing) =
        ([(); 4].map(|()| length(random, 0)), [(); 2].map(|()| length(random, -9)));
    [common.alpha, common.red, common.green, common.blue] =
        [(); 4].map(|()| [Glyph, Silhouette, Encoded, Zero, One][random.usize(..5)]);
    font.pages = vec!["a.png".to_owned(), "pages/bb.png".to_owned()];
    let ids = [65, 32, 0x4e2d, 0x1f600, quadrille_font::Glyph::FALLBACK_ID];
    for (id, chnl) in ids.into_iter().zip([4, 15, 1, 2, 8]) {
        let mut glyph = quadrille_font::Glyph::default();
        (glyph.id, glyph.page, glyph.channels) = (id, random.u32(..2), Channels::from_chnl(chnl));
        [glyph.origin, glyph.size, glyph.offset] =
            [0, 0, -99].map(|least| [(); 2].map(|()| length(random, least)));
        glyph.advance = length(random, -9);
        font.glyphs.push(glyph);
        font.kernings.push(Kerning {
            first: id,
            second: ids[random.usize(..5)],
            amount: length(random, -99),
        });
    }
    font
}

#[test]
fn every_syntax_keeps_every_field() {
    for (seed, syntax) in (0..200).flat_map(|seed| SYNTAXES.map(|syntax| (seed, syntax))) {
        let font = random_font(seed, 1.0);
        let file = font.to_bytes(syntax).unwrap();
        assert_eq!(Syntax::detect(&file), syntax);
        assert_eq!(*Font::parse(&file).unwrap(), font, "{syntax}, seed {seed}");
    }
}

#[test]
fn fractions_and_distance_fields_are_kept_or_refused() {
    let mut font = random_font(1, 0.37);
    let refusal = |font: &Descriptor| font.to_bytes(Syntax::Binary).unwrap_err().to_string();
    assert!(refusal(&font).starts_with("the binary syntax cannot hold a position or size of"));
    font.distance_field = Some(DistanceField::new(FieldKind::Psdf, 2.5));
    assert_eq!(refusal(&font), "the binary syntax cannot hold a distance field");
    for syntax in [Syntax::Text, Syntax::Xml, Syntax::Json] {
        assert_eq!(*Font::parse(&font.to_bytes(syntax).unwrap()).unwrap(), font, "{syntax}");
    }
}

#[test]
fn a_name_that_text_would_misread_is_refused() {
    for face in ["a\" size=\"9", "two\nlines"] {
        let mut font = random_font(1, 1.0);
        font.info.face = face.to_owned();
        assert!(font.to_bytes(Syntax::Text).is_err());
        for syntax in [Syntax::Xml, Syntax::Json, Syntax::Binary] {
            assert_eq!(Font::parse(&font.to_bytes(syntax).unwrap()).unwrap().info.face, face);
        }
    }
}

#[test]
fn text_loads_in_the_bmfont_crate() {
    for seed in 0..50 {
        let font = random_font(seed, 1.0);
        assert!(font.glyphs.iter().any(|glyph| glyph.id == Glyph::FALLBACK_ID));
        let text = font.to_bytes(Syntax::Text).unwrap();
        let theirs =
            bmfont::BMFont::new(&text[..], bmfont::OrdinateOrientation::TopToBottom).unwrap();
        assert_eq!(theirs.pages().collect::<Vec<_>>(), font.pages);
        assert_eq!(
            [theirs.line_height(), theirs.base_height()].map(|px| px as f32),
            [font.common.line_height, font.common.base]
        );
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_font_that_can_be_written() {
    let mut random = fastrand::Rng::with_seed(7);
    for syntax in SYNTAXES {
        let whole = random_font(3, 1.0).to_bytes(syntax).unwrap();
        let mut refused = 0;
        for _ in 0..2000 {
            let mut file = whole
                [..if random.bool() { whole.len() } else { random.usize(1..whole.len()) }]
                .to_vec();
            for _ in 0..3 {
                let place = random.usize(..file.len());
                file[place] =
                    if random.bool() { random.u8(..) } else { whole[random.usize(..whole.len())] };
            }
            match Font::parse(&file) {
                Ok(font) => assert_eq!(
                    Font::parse(&font.to_bytes(Syntax::Json).unwrap()).unwrap().glyphs,
                    font.glyphs
                ),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0, "{syntax}");
    }
}
