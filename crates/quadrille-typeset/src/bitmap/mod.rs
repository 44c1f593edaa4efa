//! Bitmap fonts: a descriptor, and pages in the form that is cheapest to draw.

mod content;
mod load;
mod neighbours;
mod pixels;
mod repack;

use quadrille_draw::{Channel, Rect, Sampling, Texture, TextureId, glam::Vec2};
use quadrille_font::{Font, Glyph};
use quadrille_mesh::Patch;
use quadrille_text::PackedFont;

use crate::{
    TextError,
    sprite::{Reading, Sprite, Surroundings},
};
pub use content::PageContent;

/// A BMFont and its pictures, for [`Typesetter::add_font`](crate::Typesetter::add_font) or a scene.
///
/// What the pages hold is worked out from the descriptor's channel settings and from the pixels.
#[derive(Clone, Debug)]
pub struct BitmapFont {
    font: Font,
    pictures: Pictures,
    content: Option<PageContent>,
    channel: Option<Channel>,
    sampling: Option<Sampling>,
}

#[derive(Clone, Debug)]
enum Pictures {
    Own(Vec<Texture>),
    Atlas(Vec<(TextureId, Rect)>),
}

impl BitmapFont {
    /// A font with a texture for each page. They become one array texture, sampled as the first
    /// of them is, so text is one draw however many pages it touches.
    pub fn new(font: Font, pages: Vec<Texture>) -> Self {
        Self { font, pictures: Pictures::Own(pages), content: None, channel: None, sampling: None }
    }

    /// A font whose pages are regions of textures that the scene, or the typesetter's `Textures`,
    /// already has.
    ///
    /// Colour and alpha glyphs are drawn from the atlas, in one draw with its sprites. Pages that
    /// the atlas would distort, such as packed channels in a colour texture, are copied out.
    pub fn in_atlas(font: Font, pages: impl IntoIterator<Item = (TextureId, Rect)>) -> Self {
        Self {
            pictures: Pictures::Atlas(pages.into_iter().collect()),
            ..Self::new(font, Vec::new())
        }
    }

    /// Says what the pages hold, for a file that misstates it or has no way to.
    #[must_use]
    pub fn with_content(self, content: PageContent) -> Self {
        Self { content: Some(content), ..self }
    }

    /// Says which channel holds every glyph, whatever the file says.
    #[must_use]
    pub fn with_channel(self, channel: Channel) -> Self {
        Self { channel: Some(channel), ..self }
    }

    /// Sets how pages are read between texels: `Nearest` suits a pixel font that is enlarged. Pages
    /// that are drawn from an atlas are read as it is.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }

    /// Says that `yoffset` counts from the baseline, as some MSDF generators have it.
    #[must_use]
    pub fn with_offsets_from_baseline(self) -> Self {
        let mut descriptor = self.font.into_descriptor();
        descriptor.glyphs.iter_mut().for_each(|glyph| glyph.offset[1] += descriptor.common.base);
        Self { font: descriptor.into(), ..self }
    }

    /// The descriptor.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// The pages that it was made with; none if they are in an atlas.
    pub fn pages(&self) -> &[Texture] {
        match &self.pictures {
            Pictures::Own(pages) => pages,
            Pictures::Atlas(_) => &[],
        }
    }

    /// Whether pages of these sizes are within [`PackedFont::MAX_TEXELS`], to ask before decoding
    /// them. Each counts as being as wide as the widest and as high as the highest.
    pub fn check_page_sizes(sizes: impl IntoIterator<Item = [u32; 2]>) -> Result<(), TextError> {
        let (pages, width, height) = sizes.into_iter().fold((0, 0, 0), |all, [width, height]| {
            (all.0 + 1, width.max(all.1), height.max(all.2))
        });
        let texels = (u64::from(width) * u64::from(height)).saturating_mul(pages as u64);
        let refusal = TextError::PagesTooLarge { pages, width, height };
        if texels > PackedFont::MAX_TEXELS { Err(refusal) } else { Ok(()) }
    }
}

/// A bitmap font whose pages are among the caller's textures.
#[derive(Debug)]
pub(crate) struct LoadedFont {
    pub(crate) font: Font,
    pub(crate) content: PageContent,
    /// The texture that was made for it, and goes when it does.
    pub(crate) own_texture: Option<TextureId>,
    pages: Vec<Page>,
    /// Whether glyphs that name a channel are read from it.
    is_packed: bool,
    /// For each glyph, whether other ink lies right beside it.
    has_neighbours: Vec<bool>,
    /// How far any glyph lies from its pen along either axis.
    pub(crate) reach: f32,
    pub(crate) is_mipmapped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Page {
    texture: TextureId,
    layer: u8,
    /// From the descriptor's rectangles to texture coordinates.
    scale: Vec2,
    origin: Vec2,
    /// In the units of the rectangles.
    size: Vec2,
    /// For glyphs that name no channel.
    reading: Reading,
}

impl LoadedFont {
    /// A glyph's picture, from the pen on the baseline; none if it has no ink or is off its page.
    pub(crate) fn sprite(&self, index: u32) -> Option<Sprite> {
        let glyph = self.font.glyphs.get(index as usize).filter(|glyph| glyph.has_picture())?;
        let page = self.pages.get(glyph.page as usize).filter(|page| lies_on(glyph, page.size))?;
        let reading = match Channel::from_chnl(glyph.channels.chnl()) {
            Some(channel) if self.is_packed => load::reading(self.content, channel),
            _ => page.reading,
        };
        let [x, y] = glyph.offset;
        let [width, height] = glyph.size;
        let rect = Rect::new(x, y - self.font.common.base, width, height);
        let min = page.origin + Vec2::from(glyph.origin) * page.scale;
        let texels = Rect { min, max: min + Vec2::from(glyph.size) * page.scale };
        let sprite = Sprite::new(Patch::new(rect, texels), page.texture, page.layer, reading);
        let surroundings = match self.has_neighbours.get(index as usize) {
            Some(true) => Surroundings::Neighbours,
            _ if self.font.info.spacing[0] >= 1.0 => Surroundings::Margin,
            _ => Surroundings::Clear,
        };
        Some(Sprite { surroundings, ..sprite })
    }

    pub(crate) fn reads(&self, texture: TextureId) -> bool {
        self.pages.iter().any(|page| page.texture == texture)
    }

    /// Whether glyphs with this many pixels to a texel are better drawn from small copies. Bilinear
    /// filtering would pass over some texels, and mipmaps mix in the neighbours.
    #[inline]
    pub(crate) fn is_shrunk(&self, pixels_per_texel: f32) -> bool {
        pixels_per_texel < if self.is_mipmapped { 1.0 } else { 0.5 }
    }

    /// Fills in what depends on the sprites and their textures.
    fn survey(&mut self, textures: &quadrille_draw::Textures) {
        let sprites = || (0..self.font.glyphs.len() as u32).map(|index| self.sprite(index));
        let corners =
            sprites().flatten().flat_map(|sprite| [sprite.patch.rect.min, sprite.patch.rect.max]);
        let reach = corners.map(|corner| corner.abs().max_element()).fold(0.0, f32::max);
        self.has_neighbours = neighbours::find(sprites(), textures);
        self.reach = reach;
        let texture = self.pages.first().and_then(|page| textures.get(page.texture));
        self.is_mipmapped =
            texture.is_some_and(|texture| texture.sampling() == Sampling::Mipmapped);
    }
}

fn lies_on(glyph: &Glyph, page_size: Vec2) -> bool {
    let [x, y] = glyph.origin;
    let [width, height] = glyph.size;
    Rect::new(x, y, width, height).overlaps(Rect::from_size(page_size))
}
