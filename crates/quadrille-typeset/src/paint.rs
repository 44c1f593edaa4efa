//! Draws a label's sprites in passes, so that no shadow or outline covers a neighbouring glyph.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_mesh::Mesh;

use crate::{label::Effects, sprite::Sprite};

/// A sprite, and the colours of its corners.
pub(crate) type Colored = (Sprite, [Color; 4]);

#[derive(Debug, Default)]
pub(crate) struct Painting {
    /// Sprites whose texels hold an outline.
    pub(crate) outlines: Vec<Colored>,
    /// Glyphs, and the lines under and through them.
    pub(crate) glyphs: Vec<Colored>,
    /// Inline images, which take no effects.
    pub(crate) images: Vec<Colored>,
}

impl Painting {
    pub(crate) fn clear(&mut self) {
        self.outlines.clear();
        self.glyphs.clear();
        self.images.clear();
    }

    pub(crate) fn draw(&self, effects: &Effects, mesh: &mut Mesh) {
        let ngui = effects.ngui_encoding;
        if let Some((offset, color)) = effects.shadow {
            self.draw_outlines(offset, Some(color), mesh);
            for (sprite, _) in &self.glyphs {
                sprite.draw(&sprite.brush(sprite.reading.shape(), ngui), offset, [color; 4], mesh);
            }
        }
        self.draw_outlines(Vec2::ZERO, None, mesh);
        for (sprite, colors) in self.glyphs.iter().chain(&self.images) {
            sprite.draw(&sprite.fill(ngui), Vec2::ZERO, *colors, mesh);
        }
    }

    fn draw_outlines(&self, offset: Vec2, color: Option<Color>, mesh: &mut Mesh) {
        for (sprite, own) in &self.outlines {
            if let Some(source) = sprite.reading.outline() {
                let colors = color.map_or(*own, |color| [color; 4]);
                sprite.draw(&sprite.brush(source, false), offset, colors, mesh);
            }
        }
    }
}
