//! Textures as plain CPU data, so that any backend, or a new device, can make its own copy.

mod bleed;
mod block_format;
mod filtering;
mod updates;

use std::{collections::VecDeque, fmt};

use glam::Vec2;

use crate::{Color, Picture};
use bleed::bleed;
pub use block_format::{BlockFormat, Compression};
pub use filtering::{Sampling, Weighting};

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TexelFormat {
    /// Four bytes of sRGB colour with straight alpha, decoded in linear colour.
    Color,
    /// Four bytes that are never decoded, such as the channels of a packed font.
    Data,
    /// One byte that is never decoded. It samples as red.
    Coverage,
}

impl TexelFormat {
    /// The size of a texel.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Color | Self::Data => 4,
            Self::Coverage => 1,
        }
    }
}

/// Texels that do not make a texture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum TextureError {
    #[error("a texture of {width}×{height} is not from 1 to {} texels a side", Texture::MAX_SIZE)]
    #[non_exhaustive]
    Size { width: u32, height: u32 },
    #[error("{pages} pages are not from 1 to {}", Texture::MAX_PAGES)]
    #[non_exhaustive]
    Pages { pages: usize },
    #[error(
        "a page or region of this size and format takes {expected} bytes, but {actual} were given"
    )]
    #[non_exhaustive]
    Length { expected: usize, actual: usize },
    #[error("{region:?} lies outside the texture")]
    #[non_exhaustive]
    Region { region: TextureRegion },
    #[error("the texture was removed, or belongs to another scene")]
    Removed,
    #[error("this needs the texture's texels, which are compressed or were released")]
    Unreadable,
    #[error("the texels are not of the texture's size, pages and format")]
    Unlike,
    #[error("a font draws from the texture, and needs its texels for outlines and bold strokes")]
    InFont,
}

/// A rectangle of texels on one page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureRegion {
    /// The page.
    pub page: u32,
    /// The top left texel.
    pub origin: [u32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

/// One or more pages of texels, all of one size. Images show page 0; glyphs name theirs.
#[derive(Clone)]
pub struct Texture {
    size: [u32; 2],
    uv_size: Vec2,
    format: TexelFormat,
    sampling: Sampling,
    pages: u32,
    /// The format and the number of levels, if it is compressed.
    blocks: Option<(BlockFormat, u32)>,
    texels: Vec<u8>,
    is_render_target: bool,
    alpha: Option<Box<Self>>,
    distance_range: f32,
    name: String,
    revision: u64,
    updates: VecDeque<TextureRegion>,
}

impl Texture {
    /// The longest side. A device may allow less; Vulkan guarantees 4096.
    pub const MAX_SIZE: u32 = 16384;
    /// The most pages, which every Vulkan device allows.
    pub const MAX_PAGES: usize = 256;

    /// A texture from its rows, top first. Further pages follow the first in `texels`.
    pub fn new(
        [width, height]: [u32; 2],
        format: TexelFormat,
        texels: Vec<u8>,
    ) -> Result<Self, TextureError> {
        Self::check_size([width, height])?;
        let page_bytes = width as usize * height as usize * format.bytes();
        if !texels.len().is_multiple_of(page_bytes) {
            return Err(TextureError::Length { expected: page_bytes, actual: texels.len() });
        }
        let pages = texels.len() / page_bytes;
        if !(1..=Self::MAX_PAGES).contains(&pages) {
            return Err(TextureError::Pages { pages });
        }
        Ok(Self { pages: pages as u32, ..Self::checked([width, height], format, texels) })
    }

    /// A colour texture that goes to the device as it is. `blocks` holds one mip level or more,
    /// largest first, each half as large as the last and rounded down.
    pub fn compressed(
        size: [u32; 2],
        format: BlockFormat,
        blocks: Vec<u8>,
    ) -> Result<Self, TextureError> {
        Self::check_size(size)?;
        let mut levels = 0;
        let mut expected = 0;
        while levels == 0 || expected < blocks.len() && size.iter().any(|side| side >> levels > 0) {
            expected += format.bytes(size.map(|side| (side >> levels).max(1)));
            levels += 1;
        }
        if expected != blocks.len() {
            return Err(TextureError::Length { expected, actual: blocks.len() });
        }
        Ok(Self {
            blocks: Some((format, levels)),
            ..Self::checked(size, TexelFormat::Color, blocks)
        })
    }

    /// Whether a texture may have this size, to ask before decoding a picture.
    pub fn check_size([width, height]: [u32; 2]) -> Result<(), TextureError> {
        let is_allowed = [width, height].iter().all(|side| (1..=Self::MAX_SIZE).contains(side));
        if is_allowed { Ok(()) } else { Err(TextureError::Size { width, height }) }
    }

    /// A single texel.
    pub fn solid(color: Color) -> Self {
        Self::checked([1, 1], TexelFormat::Color, color.to_array().to_vec())
    }

    /// Magenta, with texture coordinates that run to `size`.
    ///
    /// Backends draw it for a texture that was removed. It also holds the place of an image that
    /// the host will supply.
    pub fn placeholder(size: [u32; 2]) -> Self {
        Self::solid(Color::PLACEHOLDER).with_uv_size(size.map(|side| side as f32))
    }

    /// Whether a backend makes its texels, by drawing the [layers](crate::Layer) that name it.
    pub const fn is_render_target(&self) -> bool {
        self.is_render_target
    }

    fn checked(size: [u32; 2], format: TexelFormat, texels: Vec<u8>) -> Self {
        Self {
            size,
            uv_size: size.map(|side| side as f32).into(),
            format,
            sampling: Sampling::default(),
            pages: 1,
            blocks: None,
            texels,
            is_render_target: false,
            alpha: None,
            distance_range: 1.0,
            name: String::new(),
            revision: 0,
            updates: VecDeque::new(),
        }
    }

    /// Sets how it is read between texels.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        let alpha = self.alpha.map(|alpha| Box::new(alpha.with_sampling(sampling)));
        Self { sampling, alpha, ..self }
    }

    /// Sets the name that [`DrawList::describe`](crate::DrawList::describe) shows.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Adds a texture of any size whose green channel, never decoded, multiplies alpha.
    #[must_use]
    pub fn with_alpha_texture(self, mut alpha: Self) -> Self {
        if alpha.format == TexelFormat::Coverage {
            alpha.texels = alpha.texels.iter().flat_map(|&level| [level; 4]).collect();
        }
        alpha.format = TexelFormat::Data;
        alpha.sampling = self.sampling;
        Self { alpha: Some(Box::new(alpha)), ..self }
    }

    /// Gives each wholly transparent texel the colour of the nearest one that is not, for a texture
    /// that is filtered without [`Weighting`].
    ///
    /// It is wrong for premultiplied colour, and does nothing to any format but an uncompressed
    /// [`TexelFormat::Color`].
    #[must_use]
    pub fn with_bled_edges(mut self) -> Self {
        if self.format == TexelFormat::Color && self.is_readable() {
            let [width, height] = self.size.map(|side| side as usize);
            let pages = self.texels.as_chunks_mut().0.chunks_mut(width * height);
            pages.for_each(|page| bleed(page, width));
        }
        self
    }

    /// Makes texture coordinates count as if it had this size: for an atlas that was resized.
    #[must_use]
    pub fn with_uv_size(self, uv_size: impl Into<Vec2>) -> Self {
        Self { uv_size: uv_size.into(), ..self }
    }

    /// Sets how many texels the values 0 to 1 span, in a texture that holds distance fields.
    #[must_use]
    pub fn with_distance_range(self, distance_range: f32) -> Self {
        Self { distance_range, ..self }
    }

    /// Marks four-byte texels as data or as colour. One-byte texels stay as they are.
    #[must_use]
    pub fn with_format(self, format: TexelFormat) -> Self {
        if format.bytes() == self.format.bytes() { Self { format, ..self } } else { self }
    }

    /// The range given to [`Texture::with_distance_range`].
    pub const fn distance_range(&self) -> f32 {
        self.distance_range
    }

    /// Width and height in texels.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The texture coordinates of its bottom right corner.
    pub const fn uv_size(&self) -> Vec2 {
        self.uv_size
    }

    /// The number of pages.
    pub const fn page_count(&self) -> u32 {
        self.pages
    }

    /// What a texel holds.
    pub const fn format(&self) -> TexelFormat {
        self.format
    }

    /// How it is read between texels.
    pub const fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Its format, if it is compressed.
    pub fn block_format(&self) -> Option<BlockFormat> {
        self.blocks.map(|(format, _)| format)
    }

    /// Every row of every page, or the blocks of every level. None once they are released.
    pub fn texels(&self) -> &[u8] {
        &self.texels
    }

    /// Whether the CPU can read its texels: they are neither compressed nor released.
    pub fn is_readable(&self) -> bool {
        self.blocks.is_none() && !self.texels.is_empty()
    }

    /// The texture given to [`Texture::with_alpha_texture`].
    pub fn alpha_texture(&self) -> Option<&Self> {
        self.alpha.as_deref()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rows of a region; none unless it is readable, and all of the region lies in it.
    pub fn rows(&self, region: TextureRegion) -> impl Iterator<Item = &[u8]> {
        let TextureRegion { page, origin: [x, y], size: [width, height] } = region;
        let rows = if self.holds(region) { y..y + height } else { 0..0 };
        rows.map(move |y| {
            &self.texels[self.offset(page, x, y)..][..width as usize * self.format.bytes()]
        })
    }

    fn holds(&self, TextureRegion { page, origin, size }: TextureRegion) -> bool {
        let fits =
            |axis: usize| (1..=self.size[axis].saturating_sub(origin[axis])).contains(&size[axis]);
        self.is_readable() && page < self.pages && fits(0) && fits(1)
    }

    #[inline]
    fn offset(&self, page: u32, x: u32, y: u32) -> usize {
        let [width, height] = self.size.map(|side| side as usize);
        ((page as usize * height + y as usize) * width + x as usize) * self.format.bytes()
    }
}

impl TryFrom<Picture> for Texture {
    type Error = TextureError;

    fn try_from(picture: Picture) -> Result<Self, TextureError> {
        Self::new(picture.size(), TexelFormat::Color, picture.into_rgba())
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        let pages = self.page_count();
        write!(f, "Texture({:?}, {width}×{height}×{pages}, {:?})", self.name, self.format)
    }
}

/// What only Quadrille's own crates need of a [`Texture`].
pub trait TextureInternals: Sized {
    /// A texture without texels, for [layers](crate::Layer) to be drawn to.
    fn render_target(size: [u32; 2]) -> Result<Self, TextureError>;
}

impl TextureInternals for Texture {
    fn render_target(size: [u32; 2]) -> Result<Self, TextureError> {
        Self::check_size(size)?;
        Ok(Self { is_render_target: true, ..Self::checked(size, TexelFormat::Color, Vec::new()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texels_must_fill_whole_pages() {
        let new = |size, bytes| Texture::new(size, TexelFormat::Coverage, vec![0; bytes]);
        assert_eq!(new([4, 2], 24).unwrap().page_count(), 3);
        assert_eq!(new([4, 2], 9).unwrap_err(), TextureError::Length { expected: 8, actual: 9 });
        assert_eq!(new([0, 2], 0).unwrap_err(), TextureError::Size { width: 0, height: 2 });
        assert_eq!(new([1, 1], 257).unwrap_err(), TextureError::Pages { pages: 257 });
    }

    #[test]
    fn an_update_changes_and_reports_only_its_region() {
        let mut texture = Texture::new([2, 2], TexelFormat::Coverage, vec![0; 8]).unwrap();
        let region = TextureRegion { page: 1, origin: [1, 0], size: [1, 2] };
        texture.update(region, &[5, 6]).unwrap();
        assert_eq!(texture.texels(), [0, 0, 0, 0, 0, 5, 0, 6]);
        assert_eq!(texture.updates_since(0).unwrap().collect::<Vec<_>>(), [region]);
        assert_eq!(texture.updates_since(1).unwrap().count(), 0);
        let too_wide = TextureRegion { size: [2, 1], ..region };
        assert!(texture.update(too_wide, &[5, 6]).is_err());
        assert_eq!([region, too_wide].map(|region| texture.rows(region).count()), [2, 0]);
    }
}
