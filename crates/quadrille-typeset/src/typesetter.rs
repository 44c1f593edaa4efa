//! Typesetter, and the meshing of labels.
//!
//! A plain label goes straight from characters to records (`plain`). Any other is laid out, turned
//! into sprites (`compose`) and drawn in passes: shadow, outline, glyphs (`paint`). What no font
//! holds ready, such as outlines, bold strokes and TrueType glyphs, is made on the CPU (`bake`) and
//! kept while a label uses it (`cache`).

use quadrille_draw::{Color, Handle, Rect, Registry, TextureId, Textures, glam::Vec2};
use quadrille_mesh::Mesh;
use quadrille_text::Layout;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    BitmapFont, GlyphCacheStatistics, Label, PageContent, TextError, cache::GlyphCache,
    compose::Composer, paint::Painting, plain::PlainGlyphs, typeface::Typeface,
};

/// Names a font of one scene. It is never reused, it names none in any other scene, and the default
/// names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(pub(crate) Handle);

/// A font, then its fallbacks.
pub(crate) type Chain = SmallVec<[FontId; 4]>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InlineImage {
    pub(crate) texture: TextureId,
    pub(crate) region: Rect,
    pub(crate) size: Vec2,
}

/// What a scene knows of text.
#[derive(Debug, Default)]
pub struct Typesetter {
    pub(crate) faces: Registry<Typeface>,
    fallbacks: FxHashMap<FontId, Vec<FontId>>,
    images: FxHashMap<String, InlineImage>,
    cache: GlyphCache,
    /// Kept from one label to the next for their memory alone.
    pub(crate) layout: Layout,
    painting: Painting,
}

impl Typesetter {
    /// Appends a label's quads, in its own space. `owner` holds the cache entries that they show,
    /// in place of those it held before. After an error nothing has been added.
    #[inline]
    pub fn mesh(
        &mut self,
        owner: u32,
        label: &Label,
        color: Color,
        pixels_per_unit: f32,
        mesh: &mut Mesh,
        textures: &mut Textures,
    ) -> Result<(), TextError> {
        self.cache.release(owner);
        label.check_length()?;
        if let Some(Typeface::Bitmap(loaded, plain)) = self.faces.get(label.font.0)
            && plain.mesh(&loaded.font, label, color, mesh)
        {
            return Ok(());
        }
        self.mesh_in_passes(owner, label, color, pixels_per_unit, mesh, textures)
    }

    fn mesh_in_passes(
        &mut self,
        owner: u32,
        label: &Label,
        color: Color,
        pixels_per_unit: f32,
        mesh: &mut Mesh,
        textures: &mut Textures,
    ) -> Result<(), TextError> {
        let mut layout = std::mem::take(&mut self.layout);
        let chain = self.lay_out(label, &mut layout);
        self.layout = layout;
        let composer = Composer {
            owner,
            label,
            color,
            pixels_per_unit: if pixels_per_unit.is_normal() { pixels_per_unit.abs() } else { 1.0 },
            snaps: self.has_outline_font(label),
            follows_scale: self.follows_scale(label),
            chain: chain?,
            faces: &mut self.faces,
            images: &self.images,
            cache: &mut self.cache,
            textures,
            painting: &mut self.painting,
        };
        composer.compose(&self.layout).inspect_err(|_| self.cache.release(owner))?;
        self.painting.draw(&label.effects, mesh);
        Ok(())
    }

    /// Lets a new walk try again for what the cache had no room for.
    #[inline]
    pub fn forget_overflow(&mut self) {
        self.cache.forget_overflow();
    }

    /// Lets go of the cache entries that `owner` holds.
    #[inline]
    pub fn release(&mut self, owner: u32) {
        self.cache.forget(owner);
    }

    /// How many pixels of the cache labels hold.
    pub fn held_pixels(&self) -> u64 {
        self.cache.held()
    }

    /// Whether a label is rasterised for the view's scale, and so belongs on whole pixels.
    #[inline]
    pub fn follows_scale(&self, label: &Label) -> bool {
        label.effects.outline_width().is_some()
            || label.layout.bold
            || label.text.spans().iter().any(|span| span.style.bold)
            || self.has_outline_font(label)
    }

    #[inline]
    fn has_outline_font(&self, label: &Label) -> bool {
        let is_outline =
            |font: &FontId| self.faces.get(font.0).is_some_and(|face| face.bitmap().is_none());
        cfg!(feature = "outline-fonts")
            && (is_outline(&label.font)
                || self
                    .fallbacks
                    .get(&label.font)
                    .is_some_and(|fonts| fonts.iter().any(is_outline)))
    }

    #[inline]
    fn chain(&self, font: FontId) -> impl Iterator<Item = (FontId, &Typeface)> {
        let fallbacks = self.fallbacks.get(&font).into_iter().flatten().copied();
        [font].into_iter().chain(fallbacks).filter_map(|id| Some((id, self.faces.get(id.0)?)))
    }

    pub(crate) fn lay_out(&self, label: &Label, layout: &mut Layout) -> Result<Chain, TextError> {
        label.check_length()?;
        let (chain, faces): (Chain, SmallVec<[_; 4]>) = self.chain(label.font).unzip();
        if chain.first() != Some(&label.font) {
            return Err(TextError::UnknownFont);
        }
        let image_size = |name: &str| Some(self.images.get(name)?.size.to_array());
        layout.set_styled(&label.text, &faces, &label.layout, image_size);
        Ok(chain)
    }
}

impl Typesetter {
    /// The most fonts that one may fall back on.
    pub const MAX_FALLBACKS: usize = 64;

    /// Adds a bitmap font.
    pub fn add_font(
        &mut self,
        font: BitmapFont,
        textures: &mut Textures,
    ) -> Result<FontId, TextError> {
        let loaded = font.load(textures)?;
        let plain = PlainGlyphs::new(&loaded);
        Ok(FontId(self.faces.insert(Typeface::Bitmap(Box::new(loaded), plain))))
    }

    /// Adds a TrueType or OpenType face. Its glyphs are rasterised when a label first needs them,
    /// at the view's scale, into the glyph cache.
    #[cfg(feature = "outline-fonts")]
    pub fn add_outline_font(&mut self, face: quadrille_text::OutlineFace) -> FontId {
        FontId(
            self.faces.insert(Typeface::Outline(Box::new(quadrille_text::Rasterizer::new(face)))),
        )
    }

    /// Removes a font and the texture that was made for it. Labels in it can no longer be drawn,
    /// and chains of fallbacks pass over it.
    pub fn remove_font(&mut self, font: FontId, textures: &mut Textures) {
        let Some(removed) = self.faces.remove(font.0) else { return };
        if let Some(texture) = removed.bitmap().and_then(|loaded| loaded.own_texture) {
            textures.remove(texture);
        }
        self.fallbacks.remove(&font);
    }

    /// What the pages of a bitmap font were found, or declared, to hold.
    pub fn font_content(&self, font: FontId) -> Option<PageContent> {
        Some(self.faces.get(font.0)?.bitmap()?.content)
    }

    /// Sets the fonts that supply, in this order, the characters that `font` lacks. They are drawn
    /// at the label's size and on its baseline. Their own fallbacks are not followed.
    pub fn set_fallbacks(&mut self, font: FontId, fallbacks: &[FontId]) -> Result<(), TextError> {
        if fallbacks.len() > Self::MAX_FALLBACKS {
            return Err(TextError::TooManyFallbacks);
        }
        if !fallbacks.iter().chain([&font]).all(|&id| self.faces.get(id.0).is_some()) {
            return Err(TextError::UnknownFont);
        }
        self.fallbacks.insert(font, fallbacks.to_vec());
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
        self.images.insert(name.into(), image);
    }

    /// Lays a label out without drawing it: for its size, its lines, carets and hit tests.
    pub fn measure(&self, label: &Label) -> Result<Layout, TextError> {
        let mut layout = Layout::default();
        self.lay_out(label, &mut layout)?;
        Ok(layout)
    }

    /// Empties the cache of run-time glyphs, outlines and bold strokes, and sets the most bytes
    /// that its texture may take: 8 MiB at first, and 16 KiB at least. A byte holds one pixel.
    ///
    /// What the labels in view use is never evicted. If they need more than this, the first
    /// that does not fit, and any later one with new glyphs, fails with [`TextError::CacheFull`].
    pub fn set_glyph_cache_budget(&mut self, bytes: usize, textures: &mut Textures) {
        let old = std::mem::replace(&mut self.cache, GlyphCache::new(bytes));
        textures.remove(old.texture());
    }

    /// What the glyph cache holds and has done.
    pub fn glyph_cache_statistics(&self) -> GlyphCacheStatistics {
        self.cache.stats()
    }
}
