//! The methods of a scene that concern fonts.

use quadrille_draw::{Rect, TextureId, glam::Vec2};
use quadrille_text::Layout;
#[cfg(feature = "outline-fonts")]
use quadrille_text::{OutlineFace, Rasterizer};

use super::{
    BitmapFont, FontId, GlyphCache, GlyphCacheStatistics, InlineImage, Label, PageContent,
    TextError, Typeface, plain::PlainGlyphs,
};
use crate::Scene;

impl Scene {
    /// The most fonts that one may fall back on.
    pub const MAX_FALLBACKS: usize = 64;

    /// Adds a bitmap font.
    pub fn add_font(&mut self, font: BitmapFont) -> Result<FontId, TextError> {
        let loaded = font.load(self.list.textures_mut())?;
        let plain = PlainGlyphs::new(&loaded);
        Ok(FontId(self.fonts.faces.insert(Typeface::Bitmap(Box::new(loaded), plain))))
    }

    /// Adds a TrueType or OpenType face. Its glyphs are rasterised when a label first needs them,
    /// at the view's scale, into the glyph cache.
    #[cfg(feature = "outline-fonts")]
    pub fn add_outline_font(&mut self, face: OutlineFace) -> FontId {
        FontId(self.fonts.faces.insert(Typeface::Outline(Box::new(Rasterizer::new(face)))))
    }

    /// Removes a font and the texture that was made for it. Labels in it can no longer be drawn,
    /// and chains of fallbacks pass over it.
    pub fn remove_font(&mut self, font: FontId) {
        let Some(removed) = self.fonts.faces.remove(font.0) else { return };
        if let Some(texture) = removed.bitmap().and_then(|loaded| loaded.own_texture) {
            self.list.remove_texture(texture);
        }
        self.fonts.fallbacks.remove(&font);
        self.remesh_labels();
    }

    /// What the pages of a bitmap font were found, or declared, to hold.
    pub fn font_content(&self, font: FontId) -> Option<PageContent> {
        Some(self.fonts.faces.get(font.0)?.bitmap()?.content)
    }

    /// Sets the fonts that supply, in this order, the characters that `font` lacks. They are drawn
    /// at the label's size and on its baseline. Their own fallbacks are not followed.
    pub fn set_fallbacks(&mut self, font: FontId, fallbacks: &[FontId]) -> Result<(), TextError> {
        if fallbacks.len() > Self::MAX_FALLBACKS {
            return Err(TextError::TooManyFallbacks);
        }
        if !fallbacks.iter().chain([&font]).all(|&id| self.fonts.faces.get(id.0).is_some()) {
            return Err(TextError::UnknownFont);
        }
        self.fonts.fallbacks.insert(font, fallbacks.to_vec());
        self.remesh_labels();
        Ok(())
    }

    /// Names a region of a texture for text to show, as with `[img]name[/img]`, at `size`. A name
    /// that has no image shows as a missing character.
    pub fn set_inline_image(
        &mut self,
        name: impl Into<String>,
        texture: TextureId,
        region: impl Into<Rect>,
        size: impl Into<Vec2>,
    ) {
        let image = InlineImage { texture, region: region.into(), size: size.into() };
        self.fonts.images.insert(name.into(), image);
        self.remesh_labels();
    }

    /// Lays a label out without drawing it: for its size, its lines, carets and hit tests.
    pub fn measure(&self, label: &Label) -> Result<Layout, TextError> {
        let mut layout = Layout::default();
        self.fonts.lay_out(label, &mut layout)?;
        Ok(layout)
    }

    /// Empties the cache of run-time glyphs, outlines and bold strokes, and sets the most bytes
    /// that its texture may take: 8 MiB at first, and 16 KiB at least. A byte holds one pixel.
    ///
    /// What the labels in view use is never evicted. If they need more than this, the first
    /// that does not fit, and any later one with new glyphs, fails with [`TextError::CacheFull`].
    pub fn set_glyph_cache_budget(&mut self, bytes: usize) {
        let old = std::mem::replace(&mut self.fonts.cache, GlyphCache::new(bytes));
        self.list.remove_texture(old.texture());
        self.remesh_labels();
    }

    /// What the glyph cache holds and has done.
    pub fn glyph_cache_statistics(&self) -> GlyphCacheStatistics {
        self.fonts.cache.stats()
    }
}
