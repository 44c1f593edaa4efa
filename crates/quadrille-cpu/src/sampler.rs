//! Reads a texture, through its mip levels if it asks for them.

use quadrille_draw::{
    Color, ColorSpace, Sampling, TexelFormat, Texture,
    glam::{UVec2, Vec2, Vec4},
};

pub(crate) struct Sampler<'a> {
    texture: &'a Texture,
    /// Level 1 and those after it.
    smaller: Vec<Texture>,
    space: ColorSpace,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(texture: &'a Texture, space: ColorSpace) -> Self {
        let mut smaller = Vec::new();
        for _ in 1..texture.level_count() {
            smaller.extend(halved(smaller.last().unwrap_or(texture), space));
        }
        Self { texture, smaller, space }
    }

    pub(crate) fn texture(&self) -> &Texture {
        self.texture
    }

    /// `derivatives` gives the change of `uv` over a pixel in x and in y.
    pub(crate) fn sample(&self, page: u32, uv: Vec2, derivatives: impl Fn() -> [Vec2; 2]) -> Vec4 {
        if self.smaller.is_empty() {
            return self.sample_level(0, page, uv);
        }
        let size = UVec2::from(self.texture.size()).as_vec2();
        let [across, down] = derivatives().map(|step| (step * size).length());
        let level = across.max(down).log2().clamp(0.0, self.smaller.len() as f32);
        let [finer, coarser] =
            [level.floor(), level.ceil()].map(|level| self.sample_level(level as usize, page, uv));
        finer.lerp(coarser, level.fract())
    }

    fn sample_level(&self, level: usize, page: u32, uv: Vec2) -> Vec4 {
        let texture = level.checked_sub(1).map_or(self.texture, |index| &self.smaller[index]);
        texture.sample(page, uv, self.texture.sampling(), self.space)
    }
}

/// The next mip level, as a linear `vkCmdBlitImage` makes it.
fn halved(texture: &Texture, space: ColorSpace) -> Option<Texture> {
    let (size, format) = (texture.size().map(|side| (side / 2).max(1)), texture.format());
    let space = if format == TexelFormat::Color { space } else { ColorSpace::Gamma };
    let mut texels = Vec::new();
    for page in 0..texture.page_count() {
        for texel in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| UVec2::new(x, y))) {
            let uv = (texel.as_vec2() + 0.5) / UVec2::from(size).as_vec2();
            let mean = space.encode(texture.sample(page, uv, Sampling::Linear, space));
            texels.extend(&Color::from_vec4(mean).to_array()[..format.bytes()]);
        }
    }
    Texture::new(size, format, texels).ok()
}
