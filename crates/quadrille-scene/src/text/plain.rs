//! The short way to mesh most labels: one bitmap font, no spans, no effects and no box.
//!
//! It gives exactly the records of the general way, and declines whatever it does not know.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_font::Font;
use quadrille_mesh::{Brush, Mesh, Tile};
use quadrille_text::{Face, LayoutOptions, stands_alone};

use super::{Label, bitmap::LoadedFont, label::Effects};

const ASCII: usize = 128;

/// The glyphs of a font, ready to draw.
#[derive(Debug)]
pub(super) struct PlainGlyphs {
    brush: Brush,
    /// In the font's order; none for a glyph that needs layout, another brush or a second pass.
    glyphs: Vec<Option<PlainGlyph>>,
    /// The amount for each pair of ASCII characters; empty if the font has no kerning.
    ascii_kerning: Vec<[f32; ASCII]>,
}

#[derive(Clone, Copy, Debug)]
struct PlainGlyph {
    picture: Option<(Rect, Tile)>,
    advance: f32,
    begins_pair: bool,
}

impl PlainGlyphs {
    pub(super) fn new(loaded: &LoadedFont) -> Self {
        let font = &loaded.font;
        let sprites = || (0..font.glyphs.len() as u32).map(|index| loaded.sprite(index));
        // In a packed font with icons, the letters are the ones to be quick about.
        let usual = sprites().flatten().min_by_key(|sprite| sprite.reading.is_colored());
        let brush = usual.map_or(Brush::SOLID, |sprite| sprite.fill(false));
        let firsts: rustc_hash::FxHashSet<_> =
            font.kernings.iter().map(|pair| pair.first).collect();
        let glyphs = font.glyphs.iter().zip(sprites()).map(|(glyph, sprite)| {
            let picture = match sprite {
                Some(sprite) => {
                    let (own, rect) = (sprite.fill(false), sprite.patch.rect);
                    let is_usual = own.shares_draw(&brush) && sprite.reading.outline().is_none();
                    let tile = Tile::new(&own, sprite.patch.texels);
                    Some((rect, tile.filter(|_| is_usual && !rect.is_empty())?))
                }
                None => None,
            };
            Some(PlainGlyph {
                picture,
                advance: glyph.advance,
                begins_pair: firsts.contains(&glyph.id),
            })
        });
        let mut glyphs: Vec<_> = glyphs.collect();
        let special = font.characters().filter(|&character| !stands_alone(character));
        special
            .filter_map(|character| font.glyph_index(character))
            .for_each(|index| glyphs[index] = None);

        let glyph = |code: usize| font.glyph(char::from(code as u8));
        let amount = |first, second| Some(font.kerning(glyph(first)?, glyph(second)?));
        let rows = if font.kernings.is_empty() { 0 } else { ASCII };
        let row = |first| std::array::from_fn(|second| amount(first, second).unwrap_or(0.0));
        Self { brush, glyphs, ascii_kerning: (0..rows).map(row).collect() }
    }

    /// Adds the label's quads and returns true, or adds nothing.
    pub(super) fn mesh(&self, font: &Font, label: &Label, color: Color, mesh: &mut Mesh) -> bool {
        let mut usual_layout = LayoutOptions::default();
        usual_layout.size = label.layout.size;
        let metrics = font.metrics();
        let scale = label.layout.size.unwrap_or(metrics.default_size) / metrics.units;
        let is_plain = label.text.spans().is_empty()
            && label.effects == Effects::default()
            && label.layout == usual_layout;
        let (ascent, descent) = (metrics.ascent * scale, metrics.descent * scale);

        let mut characters = label.text.as_str().chars();
        let (mut pen, mut top) = (0.0, 0.0);
        let mut previous: Option<(char, usize)> = None;
        let quads = std::iter::from_fn(|| {
            loop {
                let character = characters.next()?;
                if character == '\n' {
                    (pen, top, previous) = (0.0, top + (ascent + descent), None);
                    continue;
                }
                let index = font.glyph_index(character);
                let Some((index, Some(glyph))) = index.map(|index| (index, &self.glyphs[index]))
                else {
                    return Some(None);
                };
                let gap = previous
                    .map_or(0.0, |first| self.kerning(font, first, (character, index)))
                    * scale;
                let origin = Vec2::new(gap + pen, top + ascent);
                pen += gap + glyph.advance * scale;
                previous = Some((character, index));
                if let Some((Rect { min, max }, tile)) = glyph.picture {
                    let rect = Rect { min: min * scale + origin, max: max * scale + origin };
                    return Some(Some((rect, tile)));
                }
            }
        });
        is_plain && scale > 0.0 && mesh.try_push_run(&self.brush, color, quads)
    }

    /// Each glyph is given as its character and its index.
    #[inline]
    fn kerning(&self, font: &Font, first: (char, usize), second: (char, usize)) -> f32 {
        let row = self.ascii_kerning.get(first.0 as usize);
        match row.and_then(|row| row.get(second.0 as usize)) {
            Some(&amount) => amount,
            None if self.glyphs[first.1].is_some_and(|glyph| glyph.begins_pair) => {
                font.kerning(&font.glyphs[first.1], &font.glyphs[second.1])
            }
            None => 0.0,
        }
    }
}
