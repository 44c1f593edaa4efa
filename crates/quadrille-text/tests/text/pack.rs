//! Laying pictures out on pages.

use quadrille_font::{ChannelContent, Descriptor, Glyph};
use quadrille_text::{
    Coverage, PackError, PackOptions, PackedFont,
    internal::{CoverageInternals, PackOptionsInternals},
};

fn pack(pictures: &[Coverage], set: impl Fn(&mut PackOptions)) -> Result<PackedFont, PackError> {
    let (mut font, mut options) = (Descriptor::default(), PackOptions::default());
    font.glyphs.resize(pictures.len(), Glyph::default());
    font.glyphs.iter_mut().zip(65..).for_each(|(glyph, id)| glyph.id = id);
    options.page_size = 64;
    set(&mut options);
    PackedFont::new(font, pictures.to_vec(), &options)
}

/// A glyph's rectangle with a border of one texel, from its channel or else from `channel`.
fn bordered(font: &PackedFont, glyph: &Glyph, channel: usize) -> Coverage {
    let [left, top] = glyph.origin.map(|at| at as u32 - 1);
    Coverage::from_fn(glyph.size.map(|side| side as u32 + 2), |x, y| {
        let texel = ((top + y) * 64 + left + x) as usize;
        font.pages[glyph.page as usize][texel * 4 + glyph.channels.rgba_index().unwrap_or(channel)]
    })
}

fn square(side: u32) -> Coverage {
    Coverage::from_fn([side; 2], |_, _| 255)
}

#[test]
fn every_picture_comes_back_with_a_clear_border_from_a_quarter_of_the_pages() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [1, 30, 100, 400] {
        let mut noise =
            |_| Coverage::from_fn([(); 2].map(|()| random.u32(1..30)), |_, _| random.u8(1..));
        let pictures: Vec<_> = (0..count).map(&mut noise).collect();
        let fonts =
            [true, false].map(|on| pack(&pictures, |options| options.channel_pack = on).unwrap());
        assert_eq!(fonts[0].pages.len(), fonts[1].pages.len().div_ceil(4));
        assert_eq!(fonts.each_ref().map(|font| font.descriptor.common.packed), [true, false]);
        for font in &fonts {
            for (glyph, picture) in font.descriptor.glyphs.iter().zip(&pictures) {
                assert_eq!(bordered(font, glyph, 3), picture.padded(1));
            }
        }
    }
}

#[test]
fn channels_fill_from_blue() {
    let font = pack(&vec![square(62); 5], |_| ()).unwrap().descriptor;
    let places: Vec<_> =
        font.glyphs.iter().map(|glyph| (glyph.page, glyph.channels.chnl())).collect();
    assert_eq!(places, [(0, 1), (0, 2), (0, 4), (0, 8), (1, 1)]);
    assert_eq!(font.pages, ["font_0.png", "font_1.png"]);
}

#[test]
fn an_outline_is_encoded_when_packed_and_in_alpha_when_not() {
    let baked = |channel_pack| {
        let set =
            |options: &mut PackOptions| (options.outline, options.channel_pack) = (2, channel_pack);
        pack(&[square(3), Coverage::default()], set).unwrap()
    };
    let middle_row = |font: &PackedFont, channel| {
        bordered(font, &font.descriptor.glyphs[0], channel).levels()[4 * 9..][..9].to_vec()
    };
    let (packed, plain) = (baked(true), baked(false));
    assert_eq!(middle_row(&packed, 0), [0, 128, 128, 255, 255, 255, 128, 128, 0]);
    assert_eq!(middle_row(&plain, 0), [0, 0, 0, 255, 255, 255, 0, 0, 0]);
    assert_eq!(middle_row(&plain, 3), [0, 255, 255, 255, 255, 255, 255, 255, 0]);
    let settings = [&packed, &plain].map(|font| font.descriptor.common.alpha);
    assert_eq!(settings, [ChannelContent::Encoded, ChannelContent::Silhouette]);
    let [inked, blank] = packed.descriptor.glyphs[..] else { panic!("two glyphs") };
    assert_eq!((inked.offset, blank.has_picture()), ([-2.0; 2], false));
}

#[test]
fn each_limit_is_named() {
    let refusal = |pictures: &[Coverage], set: fn(&mut PackOptions)| {
        pack(pictures, set).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[square(63)], |_| ()), "glyph 'A' needs 65 px, but pages are 64 px wide");
    assert_eq!(
        refusal(&[], |options| options.page_size = 0),
        "a page of 0 px is not from 1 to 8192 px"
    );
    let too_many = refusal(&vec![square(40); 257], |options| options.channel_pack = false);
    assert!(too_many.contains("257 pages, but a font has 256 at most"), "{too_many}");
    let huge = PackOptions::default().check_room([[1024; 2]; 1025]);
    assert_eq!(huge, Err(PackError::TooLarge));
}

#[test]
fn too_wide_an_outline_and_a_missing_picture_are_refused() {
    let wide = pack(&[square(2)], |options| options.outline = 65).unwrap_err();
    assert_eq!(wide.to_string(), "an outline of 65 px is wider than 64 px");
    let stray = PackedFont::new(Descriptor::default(), vec![square(2)], &PackOptions::default());
    assert_eq!(stray.unwrap_err().to_string(), "0 glyphs came with 1 pictures");
}
