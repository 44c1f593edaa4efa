//! The methods of a scene that concern fonts.

use quadrille_draw::{Rect, TextureId, glam::Vec2, internal::Tables};
use quadrille_text::Layout;
#[cfg(feature = "outline-fonts")]
use quadrille_text::OutlineFace;
use quadrille_typeset::Typesetter;

use crate::{
    BitmapFont, FontId, GlyphCacheStatistics, Label, PageContent, Scene, Sprite, TextError,
    content::Content,
};

impl Scene {
    /// The most fonts that one may fall back on.
    pub const MAX_FALLBACKS: usize = Typesetter::MAX_FALLBACKS;

    /// Adds a bitmap font.
    pub fn add_font(&mut self, font: BitmapFont) -> Result<FontId, TextError> {
        self.fonts.add_font(font, self.list.textures_mut())
    }

    /// Adds a TrueType or OpenType face. Its glyphs are rasterised when a label first needs them,
    /// at its scale on screen, into the glyph cache.
    #[cfg(feature = "outline-fonts")]
    pub fn add_outline_font(&mut self, face: OutlineFace) -> FontId {
        self.fonts.add_outline_font(face)
    }

    /// Removes a font and the texture that was made for it. Labels in it can no longer be drawn,
    /// and chains of fallbacks pass over it.
    pub fn remove_font(&mut self, font: FontId) {
        self.fonts.remove_font(font, self.list.textures_mut());
        self.remesh_labels();
    }

    /// What the pages of a bitmap font were found, or declared, to hold.
    pub fn font_content(&self, font: FontId) -> Option<PageContent> {
        self.fonts.font_content(font)
    }

    /// Sets the fonts that supply, in this order, the graphemes that `font` lacks. They are drawn
    /// at the label's size and on its baseline. Their own fallbacks are not followed.
    pub fn set_fallbacks(&mut self, font: FontId, fallbacks: &[FontId]) -> Result<(), TextError> {
        self.fonts.set_fallbacks(font, fallbacks)?;
        self.remesh_labels();
        Ok(())
    }

    /// Gives a font a name by which a span can ask for it, as with `[font=name]`. A span that names
    /// no font has the label's.
    pub fn set_font_name(
        &mut self,
        name: impl Into<String>,
        font: FontId,
    ) -> Result<(), TextError> {
        self.fonts.set_font_name(name, font)?;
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
        self.set_inline_sprite(name, Sprite::new(texture, region), size);
    }

    /// [`Scene::set_inline_image`] for a sprite, which may be turned or trimmed.
    pub fn set_inline_sprite(
        &mut self,
        name: impl Into<String>,
        sprite: Sprite,
        size: impl Into<Vec2>,
    ) {
        let name = name.into();
        self.remesh_labels_showing(&name);
        self.fonts.set_inline_sprite(name, sprite, size);
    }

    /// Takes the name of an inline image or sprite back.
    pub fn remove_inline_image(&mut self, name: &str) {
        if self.fonts.remove_inline_sprite(name) {
            self.remesh_labels_showing(name);
        }
    }

    /// Lays a label out without drawing it: for its size, its lines, carets and hit tests.
    pub fn measure(&self, label: &Label) -> Result<Layout, TextError> {
        self.fonts.measure(label)
    }

    /// Empties the cache of run-time glyphs, outlines and bold strokes, and sets the most bytes
    /// that its texture may take: 64 MiB at first, and 16 KiB at least. A byte holds one pixel.
    ///
    /// What the labels in view use is never evicted. If they need more than this, those
    /// that take most are drawn coarser, with the warning [`TextError::CacheFull`].
    pub fn set_glyph_cache_budget(&mut self, bytes: usize) {
        self.fonts.set_glyph_cache_budget(bytes, self.list.textures_mut());
        self.remesh_labels();
    }

    /// Why some text was drawn coarser or left out, which is never an error of [`Scene::build`].
    /// Each cause is told once, or once more after the glyph cache's budget is set.
    pub fn take_text_warning(&mut self) -> Option<TextError> {
        self.fonts.take_warning()
    }

    /// What the glyph cache holds and has done.
    pub fn glyph_cache_statistics(&self) -> GlyphCacheStatistics {
        self.fonts.glyph_cache_statistics()
    }

    fn remesh_labels(&mut self) {
        self.remesh_labels_if(|_| true);
    }

    fn remesh_labels_showing(&mut self, image: &str) {
        self.remesh_labels_if(|label| {
            label.text().spans().iter().any(|span| span.style.image.as_deref() == Some(image))
        });
    }

    fn remesh_labels_if(&mut self, is_affected: impl Fn(&Label) -> bool) {
        for index in self.tree.indices() {
            if matches!(&self.tree[index].body.content, Content::Text(text) if is_affected(&text.label))
            {
                self.tree.remesh(index);
            }
        }
    }
}
