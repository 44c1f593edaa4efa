//! Fonts, and the meshing of labels.
//!
//! A plain label goes straight from characters to records (`plain`). Any other is laid out, turned
//! into sprites (`compose`) and drawn in passes: shadow, outline, glyphs (`paint`). What no font
//! holds ready, such as outlines, bold strokes and TrueType glyphs, is made on the CPU (`bake`) and
//! kept while a label uses it (`cache`).

mod api;
mod bake;
mod bitmap;
mod cache;
#[cfg(feature = "bmfont")]
mod char_positions;
mod compose;
mod error;
mod label;
mod paint;
mod plain;
mod reach;
mod sprite;
mod typeface;

use quadrille_draw::{Color, Handle, Rect, Registry, TextureId, Textures, glam::Vec2};
use quadrille_mesh::Mesh;
use quadrille_text::Layout;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use bitmap::{BitmapFont, PageContent};
use cache::GlyphCache;
pub use cache::GlyphCacheStatistics;
use compose::Composer;
pub use error::TextError;
pub use label::Label;
use paint::Painting;
use typeface::Typeface;

/// Names a font of one scene. It is never reused, it names none in any other scene, and the default
/// names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(Handle);

/// A font, then its fallbacks.
type Chain = SmallVec<[FontId; 4]>;

#[derive(Clone, Copy, Debug)]
struct InlineImage {
    texture: TextureId,
    region: Rect,
    size: Vec2,
}

/// What a scene knows of text.
#[derive(Debug, Default)]
pub(crate) struct Fonts {
    faces: Registry<Typeface>,
    fallbacks: FxHashMap<FontId, Vec<FontId>>,
    images: FxHashMap<String, InlineImage>,
    cache: GlyphCache,
    /// Kept from one label to the next for their memory alone.
    layout: Layout,
    painting: Painting,
}

impl Fonts {
    /// Appends a label's quads, in its own space. `owner` holds the cache entries that they show,
    /// in place of those it held before. After an error nothing has been added.
    #[inline]
    pub(crate) fn mesh(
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
    pub(crate) fn forget_overflow(&mut self) {
        self.cache.forget_overflow();
    }

    /// Lets go of the cache entries that `owner` holds.
    #[inline]
    pub(crate) fn release(&mut self, owner: u32) {
        self.cache.forget(owner);
    }

    /// How many pixels of the cache labels hold.
    pub(crate) fn held_pixels(&self) -> u64 {
        self.cache.held()
    }

    /// Whether a label is rasterised for the view's scale, and so belongs on whole pixels.
    #[inline]
    pub(crate) fn follows_scale(&self, label: &Label) -> bool {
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

    fn lay_out(&self, label: &Label, layout: &mut Layout) -> Result<Chain, TextError> {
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
