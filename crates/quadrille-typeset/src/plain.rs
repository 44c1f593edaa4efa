//! The fast path for most labels: one bitmap font, no spans, no effects and no box.
//!
//! It gives exactly the records of the general path, and leaves any label that it cannot handle to
//! that.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_font::Font;
use quadrille_mesh::{
    Brush, Mesh,
    internal::{BrushInternals, MeshTables, Tile},
};
use quadrille_text::{
    Align, Direction, Face, Layout, LayoutOptions, Overflow, internal::stands_alone,
};

use crate::{Label, bitmap::LoadedFont, label::Effects, sprite::Surroundings};

const ASCII: usize = 128;
/// A longer label is culled, so that only what is seen of it takes records.
const MAX_BYTES: usize = 4096;

/// The glyphs of a font, ready to draw.
#[derive(Debug)]
pub(crate) struct PlainGlyphs {
    brush: Brush,
    /// In the font's order; none for a glyph that needs layout, another brush or a second pass.
    glyphs: Vec<Option<PlainGlyph>>,
    /// Those of the ASCII characters again, by their codes.
    ascii: Box<[Option<PlainGlyph>; ASCII]>,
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
    pub(crate) fn new(loaded: &LoadedFont) -> Self {
        let font = &loaded.font;
        let sprites = || (0..font.glyphs.len() as u32).map(|index| loaded.sprite(index));
        // The fast path has one brush. In a packed font with icons, it is that of the letters,
        // which are far more common.
        let usual = sprites().flatten().min_by_key(|sprite| sprite.reading.is_colored());
        let brush = usual.map_or(Brush::SOLID, |sprite| sprite.fill(false));
        let firsts: rustc_hash::FxHashSet<_> =
            font.kernings.iter().map(|pair| pair.first).collect();
        let glyphs = font.glyphs.iter().zip(sprites()).map(|(glyph, sprite)| {
            let picture = match sprite {
                Some(sprite) => {
                    let own = sprite.fill(false);
                    let rect = sprite.patch.rect;
                    let is_usual = own.shares_draw(&brush)
                        && sprite.reading.outline().is_none()
                        && sprite.surroundings != Surroundings::Neighbours;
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
        let plain = |code: usize| glyphs[font.glyph_index(char::from(code as u8))?];
        let ascii = Box::new(std::array::from_fn(plain));
        Self { brush, glyphs, ascii, ascii_kerning: (0..rows).map(row).collect() }
    }

    /// Adds the label's quads and returns true, or adds nothing.
    pub(crate) fn mesh(&self, font: &Font, label: &Label, color: Color, mesh: &mut Mesh) -> bool {
        let metrics = font.metrics();
        let scale = label.layout.size.unwrap_or(metrics.default_size) / metrics.units;
        let is_plain = label.text.spans().is_empty()
            && label.effects == Effects::default()
            && label.text.as_str().len() <= MAX_BYTES
            && is_usual(&label.layout);
        if !(is_plain && scale > 0.0 && scale * metrics.units < Layout::MAX_LENGTH) {
            return false;
        }
        let text = label.text.as_str();
        let line = Line { scale, ascent: metrics.ascent * scale, descent: metrics.descent * scale };
        if text.is_ascii() {
            let code = |character: char| character as usize % ASCII;
            let glyph = |character| self.ascii[code(character)].as_ref();
            let kerning = |first, _: &_, second| {
                self.ascii_kerning.get(code(first)).map_or(0.0, |row| row[code(second)])
            };
            let characters = text.bytes().map(char::from);
            mesh.try_push_run(&self.brush, color, line.quads(characters, glyph, kerning))
        } else {
            let glyph = |character| self.glyphs[font.glyph_index(character)?].as_ref();
            let kerning = |first, glyph: &PlainGlyph, second| {
                let amount = || Some(font.kerning(font.glyph(first)?, font.glyph(second)?));
                glyph.begins_pair.then(amount).flatten().unwrap_or(0.0)
            };
            mesh.try_push_run(&self.brush, color, line.quads(text.chars(), glyph, kerning))
        }
    }
}

/// Whether options leave a bitmap font's glyphs where they fall. The others need a box, a fallback
/// or an outline font to matter.
#[inline]
fn is_usual(options: &LayoutOptions) -> bool {
    (options.width, options.height, options.line_metrics) == (None, None, None)
        && (options.anchor, options.letter_spacing, options.line_spacing) == ([0.0; 2], 0.0, 0.0)
        && matches!(options.align, Align::Start | Align::Left)
        && options.direction != Direction::RightToLeft
        && options.overflow == Overflow::Visible
        && options.kerning
        && !options.bold
}

/// The scale of a font's lengths, and the measures of a line at that scale.
#[derive(Clone, Copy)]
struct Line {
    scale: f32,
    ascent: f32,
    descent: f32,
}

impl Line {
    /// The quad of each character that has ink, or `None` for one that is not plain. `kerning` is
    /// given the first character of a pair, its glyph, and the second.
    #[inline]
    fn quads<'font>(
        self,
        mut characters: impl Iterator<Item = char>,
        glyph_of: impl Fn(char) -> Option<&'font PlainGlyph>,
        kerning: impl Fn(char, &PlainGlyph, char) -> f32,
    ) -> impl Iterator<Item = Option<(Rect, Tile)>> {
        let Self { scale, ascent, descent } = self;
        let mut pen = 0.0;
        let mut top = 0.0;
        let mut previous = None;
        std::iter::from_fn(move || {
            loop {
                let character = characters.next()?;
                if character == '\n' {
                    pen = 0.0;
                    top += ascent + descent;
                    previous = None;
                    continue;
                }
                let Some(glyph) = glyph_of(character) else { return Some(None) };
                let pair = previous.replace((character, glyph));
                let gap = pair.map_or(0.0, |(first, its)| kerning(first, its, character)) * scale;
                let origin = Vec2::new(gap + pen, top + ascent);
                pen += gap + glyph.advance * scale;
                if let Some((Rect { min, max }, tile)) = glyph.picture {
                    let rect = Rect { min: min * scale + origin, max: max * scale + origin };
                    return Some(Some((rect, tile)));
                }
            }
        })
    }
}
