//! Each way in which pages hold glyphs, against the formula T·g + O·(s − g).

use quadrille::{
    Color, Label, Node, NodeId, Scene, Texture, View,
    draw::{Channel, ColorSpace, Picture, Sampling},
    glam::Vec2,
    scene::{BitmapFont, PageContent},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{ORIGIN, SIZE, draw, fonts::*, sized};

const TEXT: Color = Color::hex(0xffc040);
const OUTLINE: Color = Color::hex(0x2040c0);

type Texel = fn(i32, i32) -> [u8; 4];

/// The name, the settings of alpha, red, green and blue, the outline, `chnl`, and the texels.
/// A packed page holds something else in its other channels.
const PRESETS: [(&str, &str, u8, u8, Texel); 17] = [
    ("white_with_alpha", "0444", 0, 15, |x, y| [255, 255, 255, glyph(x, y)]),
    ("black_with_alpha", "0333", 0, 15, |x, y| [0, 0, 0, glyph(x, y)]),
    ("premultiplied", "0000", 0, 15, |x, y| [glyph(x, y); 4]),
    ("white_on_black", "4000", 0, 15, |x, y| grey(glyph(x, y), 255)),
    ("black_on_white", "4000", 0, 15, |x, y| grey(255 - glyph(x, y), 255)),
    ("eight_bits", "0444", 0, 15, |x, y| grey(glyph(x, y), 255)),
    ("green_alone", "4303", 0, 15, |x, y| [0, glyph(x, y), 0, 255]),
    ("encoded_without_outline", "2222", 0, 15, |x, y| [glyph(x, y); 4]),
    ("packed_blue", "0444", 0, 1, |x, y| [glyph(y, x), 255, glyph(x, y), 0]),
    ("packed_green", "1000", 0, 2, |x, y| [glyph(y, x), glyph(x, y), 255, 0]),
    ("packed_red", "2444", 0, 4, |x, y| [glyph(x, y), 0, glyph(y, x), 0]),
    ("packed_alpha", "0000", 0, 8, |x, y| [glyph(y, x), 0, silhouette(x, y), glyph(x, y)]),
    ("outline_in_alpha", "1000", 1, 15, |x, y| grey(glyph(x, y), silhouette(x, y))),
    ("outline_in_green", "4013", 1, 15, |x, y| [glyph(x, y), silhouette(x, y), 0, 255]),
    ("encoded", "2222", 1, 15, |x, y| [encoded(x, y); 4]),
    ("encoded_in_eight_bits", "2444", 1, 15, |x, y| grey(encoded(x, y), 255)),
    ("packed_encoded", "2444", 1, 2, |x, y| [encoded(y, x), encoded(x, y), 0, 0]),
];

pub fn register(suite: &mut Suite) {
    for (name, settings, outline, chnl, texel) in PRESETS {
        suite.twins_named(&format!("text::presets::{name}"), move |canvas| {
            let font = font(&declare(settings, outline), chnl, texel);
            draws_the_formula(canvas, font, if outline > 0 { silhouette } else { glyph })
        });
    }
    suite.twins(the_caller_overrides_what_is_misdeclared);
    suite.twins(painted_colour_is_kept_whatever_is_declared);
    suite.twins(an_icon_in_a_packed_font_keeps_its_colours);
    suite.twins(a_page_may_have_been_resized);
    suite.plain(a_stray_glyph_is_blank_and_many_are_an_error);
    suite.twins(distance_fields_are_sharp_when_enlarged);
}

fn grey(level: u8, alpha: u8) -> [u8; 4] {
    [level, level, level, alpha]
}

fn declare(settings: &str, outline: u8) -> String {
    let keys = ["alpha", "red", "green", "blue"].iter().zip(settings.chars());
    let keys: String = keys.map(|(channel, setting)| format!("{channel}Chnl={setting} ")).collect();
    format!("{keys}\ninfo outline={outline}")
}

/// The picture of one glyph, from a function of the place in its rectangle.
fn expected(pixel: impl Fn(i32, i32) -> Color) -> Picture {
    Picture::from_fn(SIZE, |x, y| pixel(x as i32 - ORIGIN[0] as i32, y as i32 - ORIGIN[1] as i32))
}

/// The coverage that gives text of a colour the weight that it has in gamma.
fn weighted(coverage: f32, color: Color, space: ColorSpace) -> f32 {
    let curve = |level: f32| 0.31 * level.powi(3) + 0.67 * level.powi(2) + 0.02 * level;
    let [r, g, b, _] = space.decode(color.to_vec4()).to_array();
    let light = (2.5 * (0.2126 * r + 0.7152 * g + 0.0722 * b).sqrt() - 0.5).clamp(0.0, 1.0);
    match space {
        ColorSpace::Gamma => coverage,
        _ => light * curve(coverage) + (1.0 - light) * (1.0 - curve(1.0 - coverage)),
    }
}

fn draws_the_formula(canvas: &mut Canvas, font: BitmapFont, whole: fn(i32, i32) -> u8) -> Result {
    let mut scene = Scene::new();
    let label = Label::new(scene.add_font(font)?, "H").with_outline(0.0, OUTLINE);
    for (space, alpha) in
        [(ColorSpace::Gamma, 1.0), (ColorSpace::Gamma, 0.5), (ColorSpace::Linear, 1.0)]
    {
        scene.set_color_space(space);
        let node = Node::text(label.clone()).with_color(TEXT).with_alpha(alpha);
        let formula = expected(|x, y| {
            let [g, s] = [glyph(x, y), whole(x, y)].map(|level| f32::from(level) / 255.0);
            let g = weighted(g, TEXT, space);
            let s = if whole(x, y) == glyph(x, y) { g } else { weighted(s, OUTLINE, space) };
            let [text, outline] = [TEXT, OUTLINE].map(|color| space.decode(color.to_vec4()));
            let straight = (text * g + outline * (s - g)) / s.max(1e-6);
            Color::from_vec4(space.encode(straight).with_w(s * alpha))
        });
        assert_same(&draw(canvas, &mut scene, node)?, &formula, Tolerance::ROUNDING);
    }
    Ok(())
}

fn the_caller_overrides_what_is_misdeclared(canvas: &mut Canvas) -> Result {
    let undeclared = font("", 15, |x, y| [255, 255, 255, encoded(x, y)]);
    draws_the_formula(canvas, undeclared.with_content(PageContent::Encoded), silhouette)?;
    let wrong_chnl = font("packed=1", 4, |x, y| [glyph(y, x), 0, glyph(x, y), 0]);
    draws_the_formula(canvas, wrong_chnl.with_channel(Channel::Blue), glyph)?;

    let mut from_baseline = descriptor("", 15).into_descriptor();
    from_baseline.glyphs[0].offset[1] = -(BASE as f32);
    let font = BitmapFont::new(from_baseline.into(), vec![page(|x, y| [glyph(x, y); 4])]);
    draws_the_formula(canvas, font.with_offsets_from_baseline(), glyph)
}

fn painted(x: i32, y: i32) -> Color {
    Color::rgba(200, (x * 12) as u8, (y * 12) as u8, silhouette(x, y))
}

fn painted_colour_is_kept_whatever_is_declared(canvas: &mut Canvas) -> Result {
    for (settings, outline) in [("0000", 0), ("0444", 0), ("1000", 0), ("1000", 2), ("2000", 1)] {
        let mut scene = Scene::new();
        let font = font(&declare(settings, outline), 15, |x, y| painted(x, y).to_array());
        let node = Node::text(Label::new(scene.add_font(font)?, "H")).with_color(TEXT);
        let tinted = expected(|x, y| painted(x, y) * TEXT);
        assert_same(&draw(canvas, &mut scene, node)?, &tinted, Tolerance::ROUNDING);
    }
    Ok(())
}

fn an_icon_in_a_packed_font_keeps_its_colours(canvas: &mut Canvas) -> Result {
    let letter = "packed=1\npage id=1 file=b\nchar id=65 x=3 y=5 width=20 height=20 page=1 chnl=2";
    let pages = vec![page(|x, y| painted(x, y).to_array()), page(|x, y| [0, glyph(x, y), 0, 0])];
    let mut scene = Scene::new();
    let font = scene.add_font(BitmapFont::new(descriptor(letter, 15), pages))?;
    for space in [ColorSpace::Gamma, ColorSpace::Linear] {
        scene.set_color_space(space);
        let both = expected(|x, y| match y - CELL as i32 {
            ..0 => painted(x, y),
            y => Color::WHITE.faded(weighted(f32::from(glyph(x, y)) / 255.0, Color::WHITE, space)),
        });
        let picture = draw(canvas, &mut scene, Node::text(Label::new(font, "H\nA")))?;
        assert_same(&picture, &both, Tolerance::ROUNDING);
        assert_eq!(scene.draw_list().draws().len(), 1);
    }
    Ok(())
}

fn distance_fields_are_sharp_when_enlarged(canvas: &mut Canvas) -> Result {
    const ZOOM: f32 = 2.0;
    let declared = |kind: &str| format!("\ndistanceField fieldType={kind} distanceRange={RANGE}");
    let in_alpha: Texel = |x, y| [255, 255, 255, distance(x, y)];
    let inside_out: Texel = |x, y| {
        let [r, g, b, a] = multi_distance(x, y);
        [!r, !g, !b, a]
    };
    let fonts = [
        font(&declared("sdf"), 15, in_alpha),
        font(&declared("sdf"), 15, |x, y| grey(distance(x, y), 255)),
        font(&declared("sdf"), 1, |x, y| [glyph(x, y), 0, distance(x, y), 0]),
        font("", 15, in_alpha).with_content(PageContent::Distance { range: RANGE }),
        font(&declared("msdf"), 15, multi_distance),
        font(&declared("msdf"), 15, inside_out),
    ];
    for (index, font) in fonts.into_iter().enumerate() {
        let mut scene = Scene::new();
        let label = sized(Label::new(scene.add_font(font)?, "H"), CELL as f32 * ZOOM);
        for (x, y, color) in super::pixels(&draw(canvas, &mut scene, Node::text(label))?) {
            let point = (Vec2::new(x as f32, y as f32) + 0.5 - Vec2::from(ORIGIN)) / ZOOM;
            let coverage = (depth_in_disc(point) * ZOOM + 0.5).clamp(0.0, 1.0);
            // Eight bits and straight lines between texels move the edge by a tenth of a pixel.
            let error = (f32::from(color.a) / 255.0 - coverage).abs();
            assert!(error < 0.1, "font {index}: ({x}, {y}) is off by {error}");
        }
    }
    Ok(())
}

fn a_page_may_have_been_resized(canvas: &mut Canvas) -> Result {
    let small = page(|x, y| [glyph(x, y); 4]);
    let doubled =
        Picture::from_fn([2 * PAGE; 2], |x, y| small.texel(0, x as i32 / 2, y as i32 / 2));
    let font = BitmapFont::new(descriptor("", 15), vec![Texture::try_from(doubled)?]);
    draws_the_formula(canvas, font.with_sampling(Sampling::Nearest), glyph)
}

fn a_stray_glyph_is_blank_and_many_are_an_error() -> Result {
    let (stray, sound) = ("\nchar id=65 x=500 width=9 height=9", "\nchar id=66 width=9 height=9");
    let mut scene = Scene::new();
    let error = scene.add_font(font(stray, 15, |_, _| [255; 4])).unwrap_err();
    assert_eq!(error.to_string(), "char id=65 lies outside page 0, which is 32×32");
    let font = scene.add_font(font(&[stray, sound].concat(), 15, |_, _| [255; 4]))?;
    scene.add(NodeId::ROOT, Node::text(Label::new(font, "AB")))?;
    assert_eq!(scene.build(View::new(64, 64))?.quad_count(), 1);
    Ok(())
}
