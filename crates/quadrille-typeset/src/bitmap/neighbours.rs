//! Finds the glyphs that have other ink right beside them on their page.
//!
//! Filtering reaches one texel beyond a glyph. Keeping it inside costs the shader more, and squares
//! off the glyph's edge, so only these are drawn that way.

use quadrille_draw::{Rect, Texture, Textures, glam::Vec2};

use crate::sprite::{Reading, Sprite};

/// The glyphs of a real font have fewer texels around them than this. Any further ones are taken to
/// have neighbours.
const MAX_TEXELS_READ: i64 = 1 << 25;

pub(super) fn find(
    sprites: impl Iterator<Item = Option<Sprite>>,
    textures: &Textures,
) -> Vec<bool> {
    let mut budget = MAX_TEXELS_READ;
    let mut has_any =
        |sprite: Sprite| Some(has_ink_around(&sprite, textures.get(sprite.texture)?, &mut budget));
    sprites.map(|sprite| sprite.and_then(&mut has_any).unwrap_or(false)).collect()
}

fn has_ink_around(sprite: &Sprite, texture: &Texture, budget: &mut i64) -> bool {
    let page = Vec2::from(texture.size().map(|side| side as f32));
    let Rect { min, max } = sprite.patch.texels;
    let [min, max] = [min, max].map(|at| (at * page / texture.uv_size()).clamp(Vec2::ZERO, page));
    let (min, max) = (min.floor().as_ivec2() - 1, max.ceil().as_ivec2());
    *budget -= 2 * i64::from((max - min).element_sum());

    let across = (min.x..=max.x).flat_map(|x| [(x, min.y), (x, max.y)]);
    let ring = across.chain((min.y..=max.y).flat_map(|y| [(min.x, y), (max.x, y)]));
    let mut on_page =
        ring.filter(|&(x, y)| (0..page.x as i32).contains(&x) && (0..page.y as i32).contains(&y));
    *budget < 0
        || on_page.any(|(x, y)| {
            is_ink(sprite.reading, texture.texel(sprite.page.into(), x, y).to_array())
        })
}

fn is_ink(reading: Reading, texel: [u8; 4]) -> bool {
    match reading {
        Reading::Coverage(channel) | Reading::Encoded(channel) | Reading::Distance(channel) => {
            texel[channel as usize] > 0
        }
        // On a page of data, the colour of a clear texel is other glyphs.
        Reading::Icon | Reading::Outlined => texel != [0; 4],
        Reading::MultiDistance => texel[..3] != [0; 3],
        Reading::Color | Reading::Atlas { .. } | Reading::Solid => texel[3] > 0,
    }
}
