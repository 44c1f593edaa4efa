//! Draws sprites on the CPU, at the resolution of the screen, to make outlines and bold strokes.

use quadrille_draw::{Rect, Textures, glam::Vec2};
use quadrille_text::Coverage;

use crate::{Label, TextError, cache::Raster, sprite::Sprite};

/// The coverage at which an enlarged glyph is taken to begin. Thin strokes reach little more.
const FAINT: f32 = 0.3;

/// The outline around all of `sprites`, encoded together with their shapes.
///
/// Being one picture, it does not overlap itself where glyphs are close, so it fades evenly.
pub(crate) fn outline(
    sprites: impl Iterator<Item = Sprite> + Clone,
    width: f32,
    pixels_per_unit: f32,
    textures: &Textures,
) -> Result<Raster, TextError> {
    let width = (width * pixels_per_unit).clamp(1.0, Coverage::MAX_OUTLINE);
    let draw = |level: &dyn Fn(&Sprite, f32) -> f32| {
        let of_glyph = |sprite: &Sprite, [glyph, _]: [f32; 2]| level(sprite, glyph);
        rasterize(sprites.clone(), pixels_per_unit, width, textures, of_glyph)
    };
    let (shapes, corner) = draw(&|_, glyph| glyph)?;
    // An outline around the faint rim of an enlarged glyph would be too wide, and ragged.
    let blur = |sprite: &Sprite| sprite.edge_width(pixels_per_unit);
    let silhouette = if sprites.clone().any(|sprite| blur(&sprite) > 1.01) {
        let sharpened = |sprite: &Sprite, glyph: f32| (glyph - FAINT) * blur(sprite) + FAINT;
        draw(&sharpened)?.0.silhouette(width)
    } else {
        shapes.silhouette(width)
    };
    Ok((shapes.encoded_with(silhouette), corner))
}

/// A sprite that is measured in pixels, with thicker strokes. A baked outline comes out encoded.
pub(crate) fn bold(sprite: Sprite, width: u8, textures: &Textures) -> Result<Raster, TextError> {
    let level = |sprite: &Sprite, [glyph, silhouette]: [f32; 2]| match sprite.reading.outline() {
        Some(_) => f32::midpoint(glyph, silhouette),
        None => glyph,
    };
    let (shape, corner) = rasterize([sprite].into_iter(), 1.0, 0.0, textures, level)?;
    Ok((shape.smeared(width), corner))
}

fn rasterize(
    sprites: impl Iterator<Item = Sprite> + Clone,
    pixels_per_unit: f32,
    margin: f32,
    textures: &Textures,
    level: impl Fn(&Sprite, [f32; 2]) -> f32,
) -> Result<Raster, TextError> {
    let in_pixels = |Rect { min, max }| Rect {
        min: (min * pixels_per_unit).floor(),
        max: (max * pixels_per_unit).ceil(),
    };
    let sprites = sprites.filter(|sprite| !sprite.bounds().is_empty());
    let all = sprites.clone().map(|sprite| in_pixels(sprite.bounds())).reduce(Rect::union);
    let Some(all) = all.map(|all| all.inflated(margin.ceil())) else {
        return Ok(Raster::default());
    };
    // Sprites can be piled up, so their own areas count too.
    let area = |rect: Rect| rect.size().element_product();
    let sampled: f32 = sprites.clone().map(|sprite| area(in_pixels(sprite.bounds()))).sum();
    if ![area(all), sampled].iter().all(|&area| area <= Label::MAX_BAKED_PIXELS as f32) {
        return Err(TextError::TooLarge { pixels: area(all).max(sampled).into() });
    }

    let mut picture = Coverage::blank(all.size().as_uvec2().to_array());
    for sprite in sprites {
        let texture = textures.get(sprite.texture);
        let own = in_pixels(sprite.bounds()).translated(-all.min);
        let (min, max) = (own.min.as_ivec2(), own.max.as_ivec2());
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let centre = (all.min + Vec2::new(x as f32, y as f32) + 0.5) / pixels_per_unit;
            let share = level(&sprite, sprite.coverage(texture, centre, pixels_per_unit.recip()));
            picture.cover(x, y, (share * 255.0 + 0.5) as u8);
        }
    }
    Ok((picture, all.min.as_ivec2().to_array()))
}
