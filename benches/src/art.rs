//! The pictures and the font that every renderer is given.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use quadrille::{
    draw::{Color, Picture, Rect, TexelFormat, Texture, TextureId, glam::Vec2},
    scene::{BitmapFont, FontId, Image, Scene},
    text::{OutlineFace, PackOptions, Rasterizer},
};

/// The TrueType file of all text. It is proportional, and has kerning.
pub const FONT_FILE: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
/// Pixels to the em.
pub const FONT_SIZE: u16 = 9;
/// How many atlases there are. The first holds backgrounds, and the others icons.
pub const ATLASES: usize = 4;
/// The side of an atlas, in texels.
pub const ATLAS_SIZE: u32 = 256;
/// The side of a sprite, in texels.
pub const TILE_SIZE: u32 = 16;
const TILES_PER_ROW: u32 = ATLAS_SIZE / TILE_SIZE;

/// One of the 256 squares of an atlas.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Below [`ATLASES`].
    pub atlas: u8,
    /// Counted along the rows.
    pub tile: u8,
}

impl Sprite {
    /// Where it is in its atlas.
    #[inline]
    pub fn texels(self) -> Rect {
        let [x, y] = [u32::from(self.tile) % TILES_PER_ROW, u32::from(self.tile) / TILES_PER_ROW];
        Rect::from([x, y, 1, 1].map(|tiles| (tiles * TILE_SIZE) as f32))
    }
}

/// Dark plates in atlas 0, then discs, diamonds and rings.
pub fn atlas(index: usize) -> Picture {
    Picture::from_fn([ATLAS_SIZE; 2], |x, y| {
        let tile = x / TILE_SIZE + y / TILE_SIZE * TILES_PER_ROW;
        let at = Vec2::from([x, y].map(|texel| (texel % TILE_SIZE) as f32 - 7.5)).abs();
        let (depth, floor, range) = match index {
            0 => (8.5 - at.max_element(), 40, 24),
            1 => (7.0 - at.length(), 90, 165),
            2 => (7.5 - at.element_sum(), 90, 165),
            _ => (2.0 - (at.length() - 5.0).abs(), 90, 165),
        };
        let [r, g, b] = [37, 101, 59].map(|step| (floor + tile * step % range) as u8);
        Color::rgba(r, g, b, 255).faded(depth.clamp(0.0, 1.0))
    })
}

/// The printable ASCII of [`FONT_FILE`] as a channel-packed BMFont, on pages of this size.
pub fn bitmap_font(page_size: u32) -> Result<BitmapFont> {
    let mut options = PackOptions::default();
    options.page_size = page_size;
    let mut rasterizer = Rasterizer::new(OutlineFace::new(FONT_FILE, 0)?);
    let packed = rasterizer.bake(&(' '..='~').collect(), FONT_SIZE, &options, || {})?;
    let page = |texels| Texture::new([page_size; 2], TexelFormat::Data, texels);
    let pages = packed.pages.into_iter().map(page).collect::<Result<_, _>>()?;
    Ok(BitmapFont::new(packed.descriptor.into(), pages))
}

/// The atlases and the font, in a scene.
#[derive(Clone, Copy, Debug)]
pub struct Art {
    /// Each [`atlas`].
    pub atlases: [TextureId; ATLASES],
    /// The font.
    pub font: FontId,
}

impl Art {
    /// A scene that has the art, and no nodes.
    pub fn in_new_scene() -> Result<(Scene, Self)> {
        static MADE: LazyLock<([Picture; ATLASES], Result<BitmapFont>)> =
            LazyLock::new(|| (std::array::from_fn(atlas), bitmap_font(ATLAS_SIZE)));
        let (mut scene, (pictures, font)) = (Scene::new(), &*MADE);
        let mut atlases = [TextureId::default(); ATLASES];
        for (id, picture) in atlases.iter_mut().zip(pictures) {
            *id = scene.add_texture(picture.clone().try_into()?);
        }
        let font = scene.add_font(font.as_ref().map_err(|error| anyhow!("{error}"))?.clone())?;
        Ok((scene, Self { atlases, font }))
    }

    /// A sprite at its own size.
    #[inline]
    pub fn image(&self, sprite: Sprite) -> Image {
        Image::new(self.atlases[usize::from(sprite.atlas)]).with_region(sprite.texels())
    }
}
