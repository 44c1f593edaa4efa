//! Merges the outlines of translucent glyphs into one picture, so that they do not darken where
//! they overlap.
//!
//! The picture is cut along a fixed grid, and each tile is cached by what lies on it. So a long
//! label that scrolls or types itself makes only the tiles at its edge again.

use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_draw::{
    Rect, Textures,
    glam::{IVec2, Vec2},
};
use quadrille_text::{Coverage, internal::CoverageInternals};

use crate::{
    cache::{Key, Pixels, Raster},
    paint::Inked,
    pictures::Pictures,
    sprite::Sprite,
};

/// The side of a tile of the grid. With a border of one texel, it is the largest tile that the
/// cache stores.
const GRID: i32 = 254;
/// The grid starts above and left of the label, so that a short label and its outline lie on one
/// tile.
const GRID_ORIGIN: i32 = -32;
/// Further from the origin, single precision no longer tells pixels apart.
const MAX_DISTANCE: f32 = (1 << 22) as f32;

/// The outline of one glyph or rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) ink: Inked,
    /// What tells it from other pictures; none if it cannot be merged.
    pub(crate) identity: Option<Identity>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Identity {
    /// A tile of the cache, by the number of its entry.
    Cached(u64),
    /// A solid rectangle around this one, in units.
    Rule(Rect),
}

/// Keeps its memory from one label to the next.
#[derive(Debug, Default)]
pub(crate) struct Merger {
    /// Each tile of the grid with each outline that touches it.
    touches: Vec<([i32; 2], usize)>,
    tiles: Vec<Sprite>,
}

impl Merger {
    /// Appends the merged picture of outlines in one colour.
    pub(crate) fn merge(
        &mut self,
        outlines: &[Outline],
        pictures: &mut Pictures<'_>,
        out: &mut Vec<Inked>,
    ) {
        let scale = pictures.pixels_per_unit;
        let mergeable = || outlines.iter().enumerate().filter(|(_, one)| one.identity.is_some());
        let is_near = |(_, one): (usize, &Outline)| {
            (one.ink.sprite.patch.rect.min * scale).abs().max_element() < MAX_DISTANCE
        };
        if outlines.len() == 1 || !mergeable().all(is_near) {
            return out.extend(outlines.iter().map(|one| one.ink));
        }
        out.extend(outlines.iter().filter(|one| one.identity.is_none()).map(|one| one.ink));

        self.touches.clear();
        for (index, one) in mergeable() {
            let [min, max] = pixels(one.ink.sprite.patch.rect, scale);
            let [first, last] =
                [min, max - 1].map(|at| (at - GRID_ORIGIN).div_euclid(IVec2::splat(GRID)));
            let tiles = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| [x, y]));
            self.touches.extend(tiles.map(|tile| (tile, index)));
        }
        self.touches.sort_unstable();
        self.tiles.clear();
        for touching in self.touches.chunk_by(|one, next| one.0 == next.0) {
            let corner = IVec2::from(touching[0].0) * GRID + GRID_ORIGIN;
            let parts = touching.iter().map(|&(_, index)| &outlines[index]);
            let key = Key::Merged(hash(corner, parts.clone(), scale));
            let make = |textures: &Textures| draw(corner, parts, scale, textures);
            pictures.cache.hold(key, pictures.textures, &mut self.tiles, make);
        }
        let placed = |tile: &Sprite| tile.placed(scale.recip(), Vec2::ZERO);
        out.extend(self.tiles.iter().map(|tile| Inked { sprite: placed(tile), ..outlines[0].ink }));
    }
}

/// The corners of the pixels whose centres a rectangle covers.
fn pixels(rect: Rect, scale: f32) -> [IVec2; 2] {
    [rect.min, rect.max].map(|at| (at * scale - 0.5).ceil().as_ivec2())
}

fn hash<'a>(corner: IVec2, parts: impl Iterator<Item = &'a Outline>, scale: f32) -> u64 {
    let mut hasher = DefaultHasher::new();
    corner.hash(&mut hasher);
    for part in parts {
        pixels(part.ink.sprite.patch.rect, scale).hash(&mut hasher);
        match part.identity {
            Some(Identity::Cached(entry)) => entry.hash(&mut hasher),
            Some(Identity::Rule(rule)) => pixels(rule, scale).hash(&mut hasher),
            None => {}
        }
    }
    hasher.finish()
}

/// Blends the outlines on one tile as they would be blended if they were opaque.
fn draw<'a>(
    corner: IVec2,
    parts: impl Iterator<Item = &'a Outline> + Clone,
    scale: f32,
    textures: &Textures,
) -> Raster {
    let bounds = parts.clone().map(|part| pixels(part.ink.sprite.patch.rect, scale));
    let [min, max] =
        bounds.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]).unwrap_or_default();
    let (min, max) = (min.max(corner), max.min(corner + GRID));
    let mut shapes = Coverage::blank((max - min).max(IVec2::ZERO).as_uvec2().to_array());
    let mut silhouette = shapes.clone();
    let fill = |picture: &mut Coverage, rect: Rect| {
        let [from, to] = pixels(rect, scale).map(|at| at.clamp(min, max.max(min)) - min);
        (from.y..to.y).for_each(|y| (from.x..to.x).for_each(|x| picture.cover(x, y, u8::MAX)));
    };
    for Outline { ink: Inked { sprite, .. }, identity } in parts {
        if let Some(Identity::Rule(rule)) = identity {
            fill(&mut shapes, *rule);
            fill(&mut silhouette, sprite.patch.rect);
        } else if let Some(texture) = textures.get(sprite.texture) {
            let own = pixels(sprite.patch.rect, scale)[0] - min;
            sprite.for_each_level(texture, |x, y, level| {
                let doubled = 2 * u16::from(level);
                shapes.cover(own.x + x, own.y + y, doubled.saturating_sub(255) as u8);
                silhouette.cover(own.x + x, own.y + y, doubled.min(255) as u8);
            });
        }
    }
    Raster { pixels: Pixels::Encoded(shapes.encoded_with(silhouette)), corner: min.to_array() }
}
