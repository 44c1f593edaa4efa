//! How a texture is read between texels, and below its size.
//!
//! A filter must weight each texel's colour by its alpha, or the colour of clear texels, which most
//! tools leave black, shows as a rim. Hardware does that only for premultiplied texels.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::{TexelFormat, Texture, TextureRegion};
use crate::{Blend, Color, ColorSpace, color::srgb_to_linear};

/// With more texels than this to a pixel, a quad needs `RESAMPLED`. That shader takes a second
/// sample only from 1.15 texels on, so a quad under this limit looks the same whether or not its
/// draw has the keyword.
const MOST_TEXELS_PER_PIXEL: f32 = 1.1;

/// How a texture is read between texels. Edges clamp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// Bilinear, with each texel weighted by its alpha. An image below its size shows the mean of the
    /// texels under each pixel. For a texture that is no [`TexelFormat::Color`], this is `Linear`.
    #[default]
    Smooth,
    /// Plain bilinear, on straight colour.
    Linear,
    /// The nearest texel.
    Nearest,
    /// `Smooth` for the images of a scene, and trilinear for all else, such as glyphs.
    Mipmapped,
}

/// How a backend keeps the colour of clear texels out of a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weighting {
    /// It does not: the texels are filtered as they are.
    None,
    /// It filters those of [`Texture::premultiply`], and divides the result by its alpha.
    Premultiplied,
    /// The texels cannot be changed, so `RESAMPLED` reads four and weights them itself.
    InShader,
}

impl Texture {
    fn is_smooth(&self) -> bool {
        self.format == TexelFormat::Color
            && matches!(self.sampling, Sampling::Smooth | Sampling::Mipmapped)
    }

    /// How it is filtered under a blend mode. One that adds colour whatever the alpha, as
    /// [`Blend::PREMULTIPLIED`] does, gets the texels as they are.
    #[inline]
    pub fn weighting(&self, blend: Blend) -> Weighting {
        let is_unlike = |alpha: &Self| alpha.size != self.size || alpha.blocks.is_some();
        match (self.blocks, self.alpha_texture()) {
            _ if !(self.is_smooth() && blend.weights_color()) => Weighting::None,
            (Some((format, _)), None) if !format.has_alpha() => Weighting::None,
            (None, alpha) if !alpha.is_some_and(is_unlike) => Weighting::Premultiplied,
            _ => Weighting::InShader,
        }
    }

    /// Whether an image with this many texture coordinates to a pixel needs `RESAMPLED`.
    #[inline]
    pub fn needs_resampling(&self, density: f32, blend: Blend) -> bool {
        // One texel is the placeholder for an image of the host's, whose true size is that of its
        // coordinates.
        let scale = match self.size {
            [1, 1] => 1.0,
            size => (UVec2::from(size).as_vec2() / self.uv_size).max_element(),
        };
        self.is_smooth()
            && (density * scale > MOST_TEXELS_PER_PIXEL
                || self.sampling == Sampling::Mipmapped
                || self.weighting(blend) == Weighting::InShader)
    }

    /// The number of mip levels, counting the texture itself. Unless it is compressed, a backend
    /// makes them: each texel is the mean of four, and an odd last row or column is left out.
    pub fn level_count(&self) -> u32 {
        match self.blocks {
            Some((_, levels)) => levels,
            None if self.sampling == Sampling::Mipmapped || self.is_smooth() && self.pages == 1 => {
                self.size[0].max(self.size[1]).ilog2() + 1
            }
            None => 1,
        }
    }

    /// How far filtering reaches, as a share of the texture's size: half a texel of the texture
    /// or of its alpha texture, whichever is coarser.
    #[inline]
    pub fn half_texel(&self) -> Vec2 {
        let own = 0.5 / Vec2::from(self.size.map(|side| side as f32));
        self.alpha.as_ref().map_or(own, |alpha| own.max(alpha.half_texel()))
    }

    /// Writes the texels of a region for [`Weighting::Premultiplied`], with those of any alpha
    /// texture merged in. Their colour is multiplied as it is in `space`.
    pub fn premultiply(&self, region: TextureRegion, space: ColorSpace, out: &mut [[u8; 4]]) {
        let products = products(space);
        let shares =
            self.alpha.iter().flat_map(|alpha| alpha.rows(TextureRegion { page: 0, ..region }));
        let rows = self.rows(region).zip(shares.map(Some).chain(std::iter::repeat(None)));
        for ((row, shares), out) in rows.zip(out.chunks_mut(region.size[0].max(1) as usize)) {
            for (x, (&[r, g, b, a], out)) in row.as_chunks().0.iter().zip(out).enumerate() {
                let share = shares.map_or(255, |shares: &[u8]| u32::from(shares[4 * x + 1]));
                let a = ((u32::from(a) * share + 127) / 255) as u8;
                let [r, g, b] = [r, g, b].map(|level| products[usize::from(a)][usize::from(level)]);
                *out = [r, g, b, a];
            }
        }
    }

    /// A texel as a shader sees it, with the coordinates clamped. It is white if the texture is
    /// not [readable](Texture::is_readable).
    #[inline]
    pub fn texel(&self, page: u32, x: i32, y: i32) -> Color {
        let [x, y] =
            [(x, 0), (y, 1)].map(|(at, axis)| at.clamp(0, self.size[axis] as i32 - 1) as u32);
        let start = self.offset(page.min(self.pages - 1), x, y);
        match self.texels.get(start..start + self.format.bytes()).filter(|_| self.blocks.is_none())
        {
            Some(&[r, g, b, a]) => Color::rgba(r, g, b, a),
            Some(&[level]) => Color::rgba(level, 0, 0, 255),
            _ => Color::WHITE,
        }
    }

    /// What a sampler returns from the largest level at `uv`, which runs from 0 to 1. Nothing is
    /// weighted by alpha.
    #[inline]
    pub fn sample(&self, page: u32, uv: Vec2, sampling: Sampling, space: ColorSpace) -> Vec4 {
        let decodes = self.format == TexelFormat::Color && space == ColorSpace::Linear;
        let texel = |at: Vec2| {
            let color = self.texel(page, at.x as i32, at.y as i32);
            if decodes { to_light(color) } else { color.to_vec4() }
        };
        let at = uv * Vec2::from(self.size.map(|side| side as f32));
        if sampling == Sampling::Nearest {
            return texel(at.floor());
        }
        let corner = (at - 0.5).floor();
        let weight = at - 0.5 - corner;
        let row = |left: Vec2| texel(left).lerp(texel(left + Vec2::X), weight.x);
        row(corner).lerp(row(corner + Vec2::Y), weight.y)
    }
}

/// [`ColorSpace::decode`] from a table: a bilinear sample would take twelve powers.
fn to_light(Color { r, g, b, a }: Color) -> Vec4 {
    static LIGHT: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| srgb_to_linear(level as f32 / 255.0)));
    Vec3::from([r, g, b].map(|level| LIGHT[level as usize])).extend(f32::from(a) / 255.0)
}

/// For each alpha, each level multiplied by it.
fn products(space: ColorSpace) -> &'static [[u8; 256]] {
    fn table(space: ColorSpace) -> Vec<[u8; 256]> {
        let product = |level: usize, alpha: u8| {
            let decoded = space.decode(Vec4::splat(level as f32 / 255.0));
            Color::from_vec4(space.encode(decoded * f32::from(alpha) / 255.0)).r
        };
        (0..=255).map(|alpha| std::array::from_fn(|level| product(level, alpha))).collect()
    }
    static GAMMA: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| table(ColorSpace::Gamma));
    static LINEAR: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| table(ColorSpace::Linear));
    if space == ColorSpace::Linear { &LINEAR } else { &GAMMA }
}
