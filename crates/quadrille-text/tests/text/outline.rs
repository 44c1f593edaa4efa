//! TTF, OTF and TTC files. Expected kerning is HarfBuzz's, and areas and metrics are fontTools'.

use quadrille_font::Font;
use quadrille_text::{Face, OutlineFace, PackOptions, Rasterizer};

const DEJAVU: &[u8] = include_bytes!("../../../../tests/fonts/dejavu-sans.ttf");
const NOTO: &[u8] = include_bytes!("../../../../tests/fonts/noto-sans-cjk.otf");
/// DejaVu Sans with only the old `kern` table, then Noto Sans CJK.
const PAIR: &[u8] = include_bytes!("../../../../tests/fonts/pair.ttc");

fn face(file: &[u8], index: u32) -> OutlineFace {
    OutlineFace::new(file, index).unwrap()
}

#[test]
fn kerning_comes_from_either_table() {
    let dejavu = [-131.0, -348.0, 0.0, 0.0];
    for (file, expected) in [(DEJAVU, dejavu), (PAIR, dejavu), (NOTO, [-15.0, -74.0, -64.0, 0.0])] {
        let face = face(file, 0);
        let index = |character| face.find(character).unwrap().index;
        let pairs = [('A', 'V'), ('T', 'o'), ('o', 'T'), ('o', 'o')];
        assert_eq!(
            pairs.map(|(first, second)| face.kerning(index(first), index(second))),
            expected
        );
    }
}

/// DejaVu Sans with a `GPOS` in which this many glyphs share one set of as many pairs.
fn kerned(glyphs: u16) -> Vec<u8> {
    let coverage = 10 + 2 * glyphs;
    let (header, feature) = ([1, 0, 10, 12, 26, 0], [1, 0x6b65, 0x726e, 8, 0, 1, 0]);
    let table = [
        &header[..],
        &feature,
        &[1, 4, 2, 0, 1, 8],
        &[1, coverage, 4, 0, glyphs],
        &vec![coverage + 10; glyphs.into()],
        &[2, 1, 0, glyphs - 1, 0, glyphs],
        &Vec::from_iter((0..glyphs).flat_map(|second| [second, 10])),
    ];
    let mut file = DEJAVU.to_vec();
    let entry = file.windows(4).position(|tag| tag == b"GPOS").unwrap();
    file.extend(table.concat().into_iter().flat_map(u16::to_be_bytes));
    let place = [DEJAVU.len(), file.len() - DEJAVU.len()].map(|bytes| (bytes as u32).to_be_bytes());
    file[entry + 8..][..8].copy_from_slice(place.as_flattened());
    file
}

#[test]
fn kerning_that_shares_its_tables_is_limited() {
    assert_eq!(face(&kerned(100), 0).kerning(99, 98), 10.0);
    let error = OutlineFace::new(kerned(2048), 0).unwrap_err();
    assert_eq!(error.to_string(), "its kerning has over 4194304 entries");
}

#[test]
fn a_collection_gives_the_face_that_is_asked_for() {
    assert_eq!(
        [0, 1].map(|index| face(PAIR, index).name().to_owned()),
        ["DejaVu Sans", "Noto Sans CJK SC"]
    );
    assert!(OutlineFace::new(PAIR, 2).unwrap_err().to_string().contains("face 2"));
    assert!(OutlineFace::new(&DEJAVU[..100], 0).is_err());
}

#[test]
fn a_glyph_has_the_area_of_its_outline() {
    for (file, character, area) in [(DEJAVU, 'o', 538_210.0), (NOTO, '中', 228_941.0)] {
        let mut rasterizer = Rasterizer::new(face(file, 0));
        let (glyph, units) =
            (rasterizer.face().find(character).unwrap(), rasterizer.face().metrics().units);
        let picture = rasterizer.rasterize(glyph.index, 200.0, 0.25).coverage;
        let ink: f32 = picture.levels().iter().map(|&level| f32::from(level) / 255.0).sum();
        // Hinting moves horizontal edges by up to half a pixel.
        let ratio = ink / (area * (200.0 / units).powi(2));
        assert!((0.97..1.03).contains(&ratio), "{character}: {ratio}");
    }
}

#[test]
fn a_baked_font_has_the_face_s_metrics_in_whole_pixels() {
    let (characters, mut calls) = ("ATVo 中".chars().collect(), 0);
    let mut rasterizer = Rasterizer::new(face(DEJAVU, 0));
    let baked = rasterizer.bake(&characters, 32, &PackOptions::default(), || calls += 1).unwrap();
    let font = Font::from(baked.descriptor);
    let [a, t, v, o] = ['A', 'T', 'V', 'o'].map(|character| font.glyph(character).unwrap());
    // At 64 units to the pixel: ascent 1901, descent 483, and an advance of 1401.
    assert_eq!([font.common.base, font.common.line_height, a.advance], [30.0, 38.0, 22.0]);
    assert_eq!([font.kerning(a, v), font.kerning(t, o), font.kerning(o, t)], [-2.0, -5.0, 0.0]);
    assert_eq!(a.offset[1] + a.size[1], font.common.base);
    assert_eq!((font.glyphs.len(), calls), (5, 5));
}

#[test]
fn a_damaged_face_is_an_error_or_draws_something() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut inked = 0;
    for whole in [DEJAVU, NOTO].repeat(100) {
        let mut file = whole.to_vec();
        (0..20).for_each(|_| file[random.usize(..whole.len())] = random.u8(..));
        let Ok(face) = OutlineFace::new(file, 0) else { continue };
        let index = face.find('A').map_or(0, |glyph| glyph.index);
        inked +=
            usize::from(!Rasterizer::new(face).rasterize(index, 16.0, 0.0).coverage.is_blank());
    }
    assert!(inked > 0);
}

#[test]
fn the_bounds_of_a_glyph_are_those_of_its_boxes_with_y_down() {
    let face = face(include_bytes!("../../../../tests/fonts/boxes-variable.ttf"), 0);
    // `L` has a stem from x = 125 that is 700 high, and a foot that ends at x = 600.
    let letter = face.find('L').unwrap().index;
    assert_eq!(face.bounds(), [0.0, -700.0, 600.0, 0.0], "the `head` table's, widened to the pen");
    let mut rasterizer = Rasterizer::new(face);
    assert_eq!(rasterizer.bounds(letter), Some([125.0, -700.0, 600.0, 0.0]));
    assert_eq!(rasterizer.bounds(0), None, "`.notdef` is empty");
}

#[test]
fn the_memory_of_a_face_counts_kerning_that_shares_its_tables() {
    let file = kerned(300);
    // Each pair is stored apart, in no less than its two glyphs and its amount.
    assert!(face(&file, 0).bytes() >= file.len() + 300 * 300 * 6);
    assert!((DEJAVU.len()..20 * DEJAVU.len()).contains(&face(DEJAVU, 0).bytes()));
}

#[test]
fn only_the_foreground_layers_of_a_colour_glyph_take_the_texts_colour() {
    const GREEN: [u8; 4] = [0, 255, 0, 255];
    const RED: [u8; 4] = [255, 0, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    let mut rasterizer =
        Rasterizer::new(face(include_bytes!("../../../../tests/fonts/boxes-colr.ttf"), 0));
    // Both are a blue em. The top half of `A` is red, and that of `F` is in the foreground.
    for (character, top) in [('A', RED), ('F', GREEN)] {
        let index = rasterizer.face().find(character).unwrap().index;
        assert_eq!(rasterizer.uses_foreground(index), top == GREEN);
        let glyph = rasterizer.rasterize_color(index, 4.0, GREEN).unwrap();
        assert_eq!((glyph.size, glyph.offset), ([4, 4], [0, -4]));
        assert_eq!(glyph.pixels, [[top; 8], [BLUE; 8]].concat());
    }
    assert_eq!(Rasterizer::new(face(DEJAVU, 0)).rasterize_color(5, 16.0, GREEN), None);
}
