//! Draws a label's sprites in passes, so that no shadow or outline covers a neighbouring glyph.

use quadrille_draw::{Color, Rect, Textures, glam::Vec2};
use quadrille_mesh::Mesh;

use crate::{label::Effects, sprite::Sprite};

/// A sprite in its colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inked {
    pub(crate) sprite: Sprite,
    /// Clockwise from the top left.
    pub(crate) colors: [Color; 4],
    /// The alpha of its span, which its shadow takes.
    pub(crate) span_alpha: u8,
}

#[derive(Debug, Default)]
pub(crate) struct Painting {
    /// Sprites whose texels hold an outline, and solid ones around rules.
    pub(crate) outlines: Vec<Inked>,
    /// Glyphs, and the rules under and through them.
    pub(crate) glyphs: Vec<Inked>,
    /// Inline images, which take no effects.
    pub(crate) images: Vec<(quadrille_mesh::Sprite, Rect, Color)>,
}

impl Painting {
    pub(crate) fn clear(&mut self) {
        self.outlines.clear();
        self.glyphs.clear();
        self.images.clear();
    }

    pub(crate) fn draw(&self, effects: &Effects, textures: &Textures, mesh: &mut Mesh) {
        let ngui = effects.ngui_encoding;
        if let Some((offset, color)) = effects.shadow {
            let shade = |ink: &Inked| [color * Color::WHITE.with_alpha(ink.span_alpha); 4];
            for ink @ Inked { sprite, .. } in &self.outlines {
                sprite.draw(&sprite.outline_brush(), offset, shade(ink), mesh);
            }
            for ink @ Inked { sprite, .. } in &self.glyphs {
                sprite.draw(&sprite.brush(sprite.reading.shape(), ngui), offset, shade(ink), mesh);
            }
        }
        for Inked { sprite, colors, .. } in &self.outlines {
            sprite.draw(&sprite.outline_brush(), Vec2::ZERO, *colors, mesh);
        }
        for Inked { sprite, colors, .. } in &self.glyphs {
            sprite.draw(&sprite.fill(ngui), Vec2::ZERO, *colors, mesh);
        }
        for &(sprite, rect, color) in &self.images {
            mesh.push_sprite(sprite, rect, textures, color);
        }
    }
}
