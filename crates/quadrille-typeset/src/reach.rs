//! How far a label's ink may reach, found without rasterising it.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_text::PlacedGlyph;

use crate::{Label, TextError, Typesetter, typeface::Typeface};

/// Leaves room for italics and bold strokes.
const STYLE_FACTOR: f32 = 1.5;
/// Leaves room for snapping, hinting and the border of a baked picture.
const MARGIN_PIXELS: f32 = 4.0;

impl Typesetter {
    /// Encloses all that [`Typesetter::mesh`] would add, loosely.
    pub fn reach(&mut self, label: &Label, pixels_per_unit: f32) -> Result<Rect, TextError> {
        let mut layout = std::mem::take(&mut self.layout);
        let chain = self.lay_out(label, &mut layout);
        self.layout = layout;
        let (chain, layout) = (chain?, &self.layout);
        let mut ink = Rect::NOTHING;
        for line in layout.lines() {
            for placed in &layout.glyphs()[line.glyphs.clone()] {
                let own = placed.glyph.map_or(line.height, |(face, index)| {
                    glyph_reach(&self.faces[chain[usize::from(face)].0], index, placed)
                });
                let pen = Vec2::new(placed.x, line.baseline - placed.rise);
                let reach = STYLE_FACTOR * own.max(placed.size).max(placed.advance.abs());
                ink = ink.union(Rect { min: pen - reach, max: pen + reach });
            }
        }
        let outline = label.effects.outline_width().unwrap_or(0.0);
        let ink = ink.inflated(outline + 1.0 + MARGIN_PIXELS / pixels_per_unit);
        Ok(label.effects.shadow.map_or(ink, |(offset, _)| ink.union(ink.translated(offset))))
    }
}

/// How far a glyph's picture lies from its pen, along either axis.
fn glyph_reach(face: &Typeface, index: u32, placed: &PlacedGlyph) -> f32 {
    placed.scale
        * match face {
            Typeface::Bitmap(loaded, _) => loaded.sprite(index).map_or(0.0, |sprite| {
                let Rect { min, max } = sprite.patch.rect;
                min.abs().max(max.abs()).max_element()
            }),
            #[cfg(feature = "outline-fonts")]
            Typeface::Outline(rasterizer) => rasterizer.face().reach(),
        }
}
