//! Fonts of one glyph, `H`, whose texels come from formulas.

use quadrille::{Texture, draw::TexelFormat, font::Font, glam::Vec2, scene::BitmapFont};

/// The size of the font, of its line and of the glyph's rectangle.
pub const CELL: u32 = 20;
pub const ADVANCE: u32 = 13;
pub const BASE: u32 = 16;
/// Where the glyph's rectangle begins on its page.
const CORNER: [u32; 2] = [3, 5];
pub const PAGE: u32 = 32;
pub const RANGE: f32 = 8.0;

/// `common` ends the record of that name, and may add other lines.
pub fn descriptor(common: &str, chnl: u8) -> Font {
    let [x, y] = CORNER;
    let text = format!(
        "info size={CELL} spacing=1,1\npage id=0 file=page.png
        char id=72 x={x} y={y} width={CELL} height={CELL} xadvance={ADVANCE} chnl={chnl}
        common lineHeight={CELL} base={BASE} scaleW={PAGE} scaleH={PAGE} {common}"
    );
    Font::parse(text.as_bytes()).unwrap()
}

/// A page whose texels are a function of their place in the glyph's rectangle.
pub fn page(texel: impl Fn(i32, i32) -> [u8; 4]) -> Texture {
    let place = |index: u32| {
        ((index % PAGE) as i32 - CORNER[0] as i32, (index / PAGE) as i32 - CORNER[1] as i32)
    };
    let texels = (0..PAGE * PAGE).map(place).flat_map(|(x, y)| texel(x, y));
    Texture::new([PAGE; 2], TexelFormat::Color, texels.collect()).unwrap()
}

pub fn font(common: &str, chnl: u8, texel: impl Fn(i32, i32) -> [u8; 4]) -> BitmapFont {
    BitmapFont::new(descriptor(common, chnl), vec![page(texel)])
}

/// A stem one pixel wide, a bar, and a thicker stem with a soft side.
pub fn glyph(x: i32, y: i32) -> u8 {
    match (x, y) {
        (4 | 11..=13, 4..16) | (4..=13, 9) => 255,
        (14, 4..16) => 100,
        _ => 0,
    }
}

/// A box around the glyph, with a soft top.
pub fn silhouette(x: i32, y: i32) -> u8 {
    match (x, y) {
        (3..16, 3..17) => 255,
        (3..16, 2) => 90,
        _ => 0,
    }
}

pub fn encoded(x: i32, y: i32) -> u8 {
    u8::midpoint(glyph(x, y), silhouette(x, y))
}

/// How far a point of the glyph's rectangle is inside a disc.
pub fn depth_in_disc(point: Vec2) -> f32 {
    5.0 - point.distance(Vec2::splat(10.0))
}

pub fn distance(x: i32, y: i32) -> u8 {
    let depth = depth_in_disc(Vec2::new(x as f32, y as f32) + 0.5);
    ((0.5 + depth / RANGE) * 255.0).round() as u8
}

/// The distance is the median: one channel is wrong, but not the same one throughout.
pub fn multi_distance(x: i32, y: i32) -> [u8; 4] {
    let mut texel = [distance(x, y); 4];
    texel[3] = 255;
    texel[if y < 10 { 0 } else { 2 }] = if x < 10 { 255 } else { 0 };
    if (9..=10).contains(&y) {
        [distance(x, y), distance(x, y), distance(x, y), 255]
    } else {
        texel
    }
}
