//! The fonts, the glyph cache, and the way from a label to its quads.

use quadrille_draw::{Color, TextureId, Textures, glam::Vec2};
use quadrille_mesh::{Mesh, Sprite};
use quadrille_text::{Face, Layout};

use crate::{
    BitmapFont, Culled, FontId, GlyphCacheStatistics, Label, PageContent, TextError, Viewport,
    cache::{DEFAULT_BUDGET, GlyphCache},
    compose::{Composer, Composition},
    cull::{Culler, Selection},
    error::Warnings,
    fonts::{Chain, Fonts, InlineImage},
    layouts::Layouts,
    pictures::Pictures,
    plain::PlainGlyphs,
    typeface::Typeface,
};

/// The pictures of a label may take this many times the pixels that can be seen, or
/// [`Label::MAX_BAKED_PIXELS`] if that is more. Only glyphs that are piled up take as much.
const MAX_OVERLAP: f32 = 3.0;
/// The pixels of an 8K screen, which is the most that is taken to be seen.
const MAX_VISIBLE_PIXELS: f32 = 7680.0 * 4320.0;
/// No picture of a larger size in pixels is made ahead of need.
const MAX_PREPARED_SIZE: f32 = 128.0;

/// Fonts and a glyph cache, which turn labels into quads. Their textures are in a [`Textures`] of
/// yours: give the same one to every call.
///
/// Each mesh has an *owner*, a number of your choice. The cached glyphs that it shows stay in place
/// until that owner is meshed again or [released](Typesetter::release). A change of fonts, names,
/// images or the budget outdates every mesh.
#[derive(Debug, Default)]
pub struct Typesetter {
    fonts: Fonts,
    cache: GlyphCache,
    layouts: Layouts,
    warnings: Warnings,
    /// Scratch space, kept so that meshing a label does not allocate.
    selection: Selection,
    composition: Composition,
}

/// # Fonts
impl Typesetter {
    /// The most fonts that one may fall back on.
    pub const MAX_FALLBACKS: usize = 64;
    /// The bytes that the glyph cache may grow to, unless it is told otherwise.
    pub const DEFAULT_GLYPH_CACHE_BUDGET: usize = DEFAULT_BUDGET;

    /// A typesetter with no fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a bitmap font.
    pub fn add_font(
        &mut self,
        font: BitmapFont,
        textures: &mut Textures,
    ) -> Result<FontId, TextError> {
        let loaded = font.load(textures)?;
        let plain = PlainGlyphs::new(&loaded);
        Ok(self.fonts.add(Typeface::Bitmap(Box::new(loaded), plain)))
    }

    /// Adds a TrueType or OpenType face. Its glyphs are rasterised when they are first seen.
    #[cfg(feature = "outline-fonts")]
    pub fn add_outline_font(&mut self, face: quadrille_text::OutlineFace) -> FontId {
        self.fonts.add(Typeface::Outline(Box::new(quadrille_text::Rasterizer::new(face))))
    }

    /// Removes a font and the texture that was made for it. Chains of fallbacks pass over it.
    pub fn remove_font(&mut self, font: FontId, textures: &mut Textures) {
        let removed = self.fonts.remove(font);
        if let Some(texture) = removed.and_then(|face| face.bitmap()?.own_texture) {
            textures.remove(texture);
        }
        self.layouts.forget_all();
    }

    /// What the pages of a bitmap font were found, or declared, to hold.
    pub fn font_content(&self, font: FontId) -> Option<PageContent> {
        Some(self.fonts.face(font)?.bitmap()?.content)
    }

    /// Sets the fonts that supply, in this order, the graphemes that `font` lacks. Their own
    /// fallbacks are not followed.
    pub fn set_fallbacks(&mut self, font: FontId, fallbacks: &[FontId]) -> Result<(), TextError> {
        if fallbacks.len() > Self::MAX_FALLBACKS {
            return Err(TextError::TooManyFallbacks);
        }
        self.layouts.forget_all();
        self.fonts.set_fallbacks(font, fallbacks)
    }

    /// Gives a font a name by which a span can ask for it.
    pub fn set_font_name(
        &mut self,
        name: impl Into<String>,
        font: FontId,
    ) -> Result<(), TextError> {
        self.fonts.face(font).ok_or(TextError::UnknownFont)?;
        self.fonts.names.insert(name.into(), font);
        self.layouts.forget_all();
        Ok(())
    }

    /// Names a sprite for text to show at `size`.
    pub fn set_inline_sprite(
        &mut self,
        name: impl Into<String>,
        sprite: Sprite,
        size: impl Into<Vec2>,
    ) {
        self.fonts.images.insert(name.into(), InlineImage { sprite, size: size.into() });
        self.layouts.forget_all();
    }

    /// Takes the name of an inline sprite back. Returns whether there was one.
    pub fn remove_inline_sprite(&mut self, name: &str) -> bool {
        self.layouts.forget_all();
        self.fonts.images.remove(name).is_some()
    }

    /// Empties the glyph cache, and sets the most bytes that its texture may take: 16 KiB at least.
    pub fn set_glyph_cache_budget(&mut self, bytes: usize, textures: &mut Textures) {
        textures.remove(self.cache.texture());
        self.cache = GlyphCache::new(bytes);
        self.warnings = Warnings::default();
    }

    /// What the glyph cache holds and has done.
    pub fn glyph_cache_statistics(&self) -> GlyphCacheStatistics {
        self.cache.statistics()
    }

    /// Why some text was drawn coarser or left out. Each cause is told once, or once more after the
    /// budget is set.
    pub fn take_warning(&mut self) -> Option<TextError> {
        self.warnings.take()
    }
}

/// # Labels
impl Typesetter {
    /// Lays a label out without drawing it: for its size, its lines, carets and hit tests.
    pub fn measure(&self, label: &Label) -> Result<Layout, TextError> {
        let mut layout = Layout::default();
        self.fonts.lay_out(label, &mut layout, &mut Chain::new())?;
        Ok(layout)
    }

    /// Appends a label's quads to `mesh`, in the label's own space. Any earlier quads of `owner`
    /// must no longer be drawn, since their cached glyphs may now be evicted.
    ///
    /// # Errors
    /// Only if the label's font is not one of these.
    #[inline]
    pub fn mesh(
        &mut self,
        owner: u32,
        label: &Label,
        color: Color,
        viewport: &Viewport,
        mesh: &mut Mesh,
        textures: &mut Textures,
    ) -> Result<Culled, TextError> {
        self.cache.release(owner);
        if viewport.scale.is_none()
            && let Some(Typeface::Bitmap(loaded, plain)) = self.fonts.face(label.font)
            && plain.mesh(&loaded.font, label, color, mesh)
        {
            return Ok(Culled::default());
        }
        let culled = self.compose(owner, label, color, viewport, textures)?;
        self.composition.painting.draw(&label.effects, textures, mesh);
        Ok(culled)
    }

    /// Lets go of the layout of `owner`, and of the cached glyphs that its mesh shows.
    #[inline]
    pub fn release(&mut self, owner: u32) {
        self.cache.forget(owner);
        self.layouts.forget(owner);
    }

    /// The owners to mesh again before drawing, because the glyph cache was too full for them or
    /// has room again. Ask after meshing a frame's labels, until there are none.
    #[inline]
    pub fn take_stale(&mut self) -> Vec<u32> {
        let mut stale = Vec::new();
        while stale.is_empty() && self.cache.needs_rebalancing() {
            if !self.cache.rebalance(&mut stale) {
                break;
            }
        }
        if !stale.is_empty() && self.cache.share().is_finite() {
            self.warnings.give(TextError::CacheFull { budget: self.cache.limit() });
        }
        stale
    }

    fn compose(
        &mut self,
        owner: u32,
        label: &Label,
        color: Color,
        viewport: &Viewport,
        textures: &mut Textures,
    ) -> Result<Culled, TextError> {
        let Self { fonts, cache, layouts, warnings, selection, composition } = self;
        let text = layouts.of(owner, label, fonts)?;
        let scale = viewport.pixels_per_unit();
        let visible = viewport.visible.size().element_product() * scale * scale;
        let visible = if visible <= MAX_VISIBLE_PIXELS { visible } else { 0.0 };
        let most = (MAX_OVERLAP * visible).max(Label::MAX_BAKED_PIXELS as f32);
        let share = most.min(cache.share());

        let snaps = fonts.has_outline_font(label);
        let mut culler = Culler { label, text, viewport, fonts };
        let culled = culler.select(selection);
        let is_cached = snaps || viewport.scale.is_some() || label.has_baked_effects();
        let demand = culler.demand(selection, if is_cached { share } else { f32::INFINITY });
        let is_coarse = demand.is_cut
            || demand.raster_size < (text.largest_size * scale).min(Label::MAX_RASTER_SIZE);
        let is_ahead = cache.allowance.is_some();
        if is_ahead && (is_coarse || text.largest_size * scale > MAX_PREPARED_SIZE) {
            return Ok(culled);
        }

        cache.expect_color(fonts.has_color);
        let pictures = Pictures {
            fonts,
            cache,
            textures,
            pixels_per_unit: scale,
            follows_scale: is_cached,
            snaps,
            raster_size: demand.raster_size,
            outline: label.effects.outline_pixels(scale),
        };
        let composer = Composer { label, text, color, viewport, pictures, out: composition };
        let (is_whole, merged) = composer.compose(selection, if is_ahead { 0.0 } else { share });
        if is_ahead {
            cache.discard();
            return Ok(culled);
        }
        let pixels = demand.pixels.max(if merged <= share { merged } else { 0.0 });
        cache.assign(owner, pixels, share < most && (is_coarse || merged > share));

        if is_coarse && share == most {
            warnings.give(TextError::TooLarge { pixels: most.into() });
        }
        let last = text.layout.lines().last().map_or(0, |line| line.bytes.end);
        if !is_whole || last < label.text.as_str().len() && !text.layout.is_truncated() {
            warnings.give(TextError::TooManyGlyphs);
        }
        Ok(culled)
    }
}

/// What only a scene needs of a [`Typesetter`], to keep meshes that are out of view and to work ahead.
pub trait TypesetterInternals {
    /// Whether a font, or the glyph cache, needs the texels of a texture.
    fn reads(&self, texture: TextureId) -> bool;

    /// Whether a label is rasterised for its scale, and so needs that in its [`Viewport`].
    /// `is_scaled_down` if its node makes it much smaller than it was laid out.
    fn follows_scale(&self, label: &Label, pixels_per_unit: f32, is_scaled_down: bool) -> bool;

    /// Lets others take the room of an owner's glyphs, while its mesh is not seen.
    fn rest(&mut self, owner: u32);

    /// Ends a rest. Returns false if the mesh no longer holds.
    fn wake(&mut self, owner: u32) -> bool;

    /// [`Typesetter::release`] for an owner that is not seen, but may be again.
    fn release_glyphs(&mut self, owner: u32);

    /// Makes at most `allowance` of the pictures that a label will need once it is seen so, and
    /// returns how many more it could have made.
    fn prepare(
        &mut self,
        owner: u32,
        label: &Label,
        viewport: &Viewport,
        allowance: u32,
        textures: &mut Textures,
    ) -> u32;
}

impl TypesetterInternals for Typesetter {
    fn reads(&self, texture: TextureId) -> bool {
        self.cache.texture() == texture || self.fonts.any_reads(texture)
    }

    #[inline]
    fn follows_scale(&self, label: &Label, pixels_per_unit: f32, is_scaled_down: bool) -> bool {
        let is_shrunk = || {
            let Some(loaded) = self.fonts.face(label.font).and_then(Typeface::bitmap) else {
                return false;
            };
            (is_scaled_down || loaded.is_mipmapped) && {
                let size = label.layout.size.map_or(1.0, |size| size / loaded.font.metrics().units);
                loaded.is_shrunk(size * pixels_per_unit)
            }
        };
        label.has_baked_effects() || self.fonts.has_outline_font(label) || is_shrunk()
    }

    #[inline]
    fn rest(&mut self, owner: u32) {
        self.cache.rest(owner);
    }

    fn wake(&mut self, owner: u32) -> bool {
        self.cache.wake(owner)
    }

    #[inline]
    fn release_glyphs(&mut self, owner: u32) {
        if !self.cache.lacks_room(owner) {
            self.cache.forget(owner);
        }
    }

    fn prepare(
        &mut self,
        owner: u32,
        label: &Label,
        viewport: &Viewport,
        allowance: u32,
        textures: &mut Textures,
    ) -> u32 {
        if self.cache.needs_rebalancing() {
            return 0;
        }
        self.cache.allowance = Some(allowance);
        // A label without a font is reported when it is meshed.
        _ = self.compose(owner, label, Color::WHITE, viewport, textures);
        self.cache.allowance.take().unwrap_or(0)
    }
}
