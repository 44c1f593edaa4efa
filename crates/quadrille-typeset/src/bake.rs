//! Draws sprites on the CPU, to make outlines, bold strokes and small copies. They are measured in
//! pixels.

use quadrille_draw::{Color, ColorSpace, Rect, Sampling, Textures, glam::Vec2};
use quadrille_text::{
    Coverage,
    internal::{CoverageInternals, resample},
};

use crate::{
    Label,
    cache::{Pixels, Raster},
    sprite::{Reading, Sprite},
};

/// The coverage at which an enlarged glyph is taken to begin. Thin strokes reach little more.
const FAINT: f32 = 0.3;

/// The outline around the sprites of one glyph, encoded together with its shape.
pub(crate) fn outline(sprites: &[Sprite], width: f32, textures: &Textures) -> Raster {
    let Some(area) = area(sprites, width) else { return Raster::default() };
    let shape = draw(sprites, area, textures, |_, [glyph, _]| glyph);
    // An outline around the faint rim of an enlarged glyph would be too wide, and ragged.
    let silhouette = if sprites.iter().any(|sprite| sprite.edge_width() > 1.01) {
        let sharpened =
            |sprite: &Sprite, [glyph, _]: [f32; 2]| (glyph - FAINT) * sprite.edge_width() + FAINT;
        draw(sprites, area, textures, sharpened).silhouette(width)
    } else {
        shape.silhouette(width)
    };
    Raster { pixels: Pixels::Encoded(shape.encoded_with(silhouette)), corner: corner(area) }
}

/// A sprite with thicker strokes. A baked outline comes out encoded.
pub(crate) fn bold(sprite: Sprite, width: u8, textures: &Textures) -> Raster {
    let Some(area) = area(&[sprite], 0.0) else { return Raster::default() };
    let is_outlined = sprite.reading.outline().is_some();
    let level = |_: &Sprite, [glyph, silhouette]: [f32; 2]| {
        if is_outlined { glyph.midpoint(silhouette) } else { glyph }
    };
    let shape = draw(&[sprite], area, textures, level).smeared(width);
    let pixels = if is_outlined { Pixels::Encoded(shape) } else { Pixels::Coverage(shape) };
    Raster { pixels, corner: corner(area) }
}

/// A sprite that is smaller than its texels, with each pixel the mean of those under it.
pub(crate) fn shrunk(sprite: Sprite, bold: u8, textures: &Textures) -> Raster {
    let Some(area) = area(&[sprite], 0.0) else { return Raster::default() };
    let Some(texture) = textures.get(sprite.texture) else { return Raster::default() };
    let rect = sprite.patch.rect;
    let texels = sprite.patch.texels;
    let whole = Vec2::from(texture.size().map(|side| side as f32));
    let count = (texels.size() * whole / texture.uv_size()).round().clamp(Vec2::ONE, whole);
    let places = (0..count.y as u32)
        .flat_map(|y| (0..count.x as u32).map(move |x| Vec2::new(x as f32, y as f32)));
    let premultiplied = Vec::from_iter(places.map(|at| {
        let uv = (texels.min + (at + 0.5) / count * texels.size()) / texture.uv_size();
        let texel = texture.sample(sprite.page.into(), uv, Sampling::Nearest, ColorSpace::Gamma);
        let alpha = if let Reading::Coverage(channel) = sprite.reading {
            texel[channel as usize]
        } else {
            texel.w
        };
        Color::from_vec4(texel.with_w(1.0) * alpha).to_array()
    }));

    let scale = (rect.size() / count).to_array();
    let shift = (rect.min - area.min).to_array();
    let size = area.size().as_uvec2().to_array();
    let small = resample((&premultiplied, count.x as usize), scale, shift, size);
    let pixels = if sprite.reading.is_colored() {
        let straight = |[r, g, b, a]: [u8; 4]| {
            let color = Color::rgba(r, g, b, a).to_vec4();
            Color::from_vec4((color / color.w.max(f32::EPSILON)).with_w(color.w)).to_array()
        };
        Pixels::Color(small.into_iter().map(straight).collect(), size)
    } else {
        let levels = small.into_iter().map(|[.., alpha]| alpha).collect();
        Pixels::Coverage(Coverage::from_levels(size, levels).smeared(bold))
    };
    Raster { pixels, corner: corner(area) }
}

/// The pixels that sprites touch, and a margin, unless that is none or too many.
fn area(sprites: &[Sprite], margin: f32) -> Option<Rect> {
    let all = sprites.iter().map(pixels_of).reduce(Rect::union)?.inflated(margin.ceil());
    (!all.is_empty() && all.size().element_product() <= Label::MAX_BAKED_PIXELS as f32)
        .then_some(all)
}

fn pixels_of(sprite: &Sprite) -> Rect {
    let Rect { min, max } = sprite.bounds();
    Rect { min: min.floor(), max: max.ceil() }
}

fn corner(area: Rect) -> [i32; 2] {
    area.min.as_ivec2().to_array()
}

/// `level` is given how much a sprite's glyph and its silhouette cover of a pixel.
fn draw(
    sprites: &[Sprite],
    area: Rect,
    textures: &Textures,
    level: impl Fn(&Sprite, [f32; 2]) -> f32,
) -> Coverage {
    let mut picture = Coverage::blank(area.size().as_uvec2().to_array());
    for sprite in sprites {
        let texture = textures.get(sprite.texture);
        let own = pixels_of(sprite).translated(-area.min);
        let (min, max) = (own.min.as_ivec2(), own.max.as_ivec2());
        let mut cover =
            |x, y, covered| picture.cover(x, y, (level(sprite, covered) * 255.0 + 0.5) as u8);
        match texture.filter(|texture| {
            matches!(sprite.reading, Reading::Coverage(_)) && sprite.is_aligned(texture)
        }) {
            Some(texture) => sprite.for_each_level(texture, |x, y, level| {
                cover(min.x + x, min.y + y, [f32::from(level) / 255.0; 2]);
            }),
            None => {
                for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
                    cover(
                        x,
                        y,
                        sprite.coverage(texture, area.min + Vec2::new(x as f32, y as f32) + 0.5),
                    );
                }
            }
        }
    }
    picture
}
