//! Reads a texture, through its mip levels where a draw asks for them.

use std::{borrow::Cow, cell::OnceCell};

use quadrille_draw::{
    Color, ColorSpace, Sampling, TexelFormat, Texture, TextureRegion, Weighting,
    glam::{UVec2, Vec2, Vec4},
};

pub(crate) struct Sampler<'a> {
    texture: &'a Texture,
    largest: Cow<'a, Texture>,
    /// Level 1 and those after it.
    smaller: OnceCell<Vec<Texture>>,
    pub(crate) weighting: Weighting,
    space: ColorSpace,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(texture: &'a Texture, weighting: Weighting, space: ColorSpace) -> Self {
        let largest = match weighting {
            Weighting::Premultiplied if let Some(copy) = premultiplied(texture, space) => {
                Cow::Owned(copy)
            }
            _ => Cow::Borrowed(texture),
        };
        Self { texture, largest, smaller: OnceCell::new(), weighting, space }
    }

    /// For texels that are premultiplied already.
    pub(crate) fn of_premultiplied(
        texture: &'a Texture,
        weighting: Weighting,
        space: ColorSpace,
    ) -> Self {
        Self { weighting, ..Self::new(texture, Weighting::None, space) }
    }

    pub(crate) fn texture(&self) -> &Texture {
        self.texture
    }

    /// `derivatives` gives the change of `uv` over a pixel in x and in y.
    pub(crate) fn sample(&self, page: u32, uv: Vec2, derivatives: impl Fn() -> [Vec2; 2]) -> Vec4 {
        if self.texture.sampling() != Sampling::Mipmapped {
            return self.sample_level(0, page, uv);
        }
        let size = UVec2::from(self.texture.size()).as_vec2();
        let [across, down] = derivatives().map(|step| (step * size).length());
        let level = across.max(down).log2().max(0.0);
        let [finer, coarser] =
            [level.floor(), level.ceil()].map(|level| self.sample_level(level as usize, page, uv));
        finer.lerp(coarser, level.fract())
    }

    pub(crate) fn sample_level(&self, level: usize, page: u32, uv: Vec2) -> Vec4 {
        // The smaller levels are made on first use, which a sample of level 0 must not cause.
        let smaller = if level == 0 { &[] } else { self.smaller() };
        let texture = smaller.iter().take(level).next_back().unwrap_or(&self.largest);
        texture.sample(page, uv, self.texture.sampling(), self.space)
    }

    /// A sample with straight alpha.
    pub(crate) fn straightened(&self, texel: Vec4) -> Vec4 {
        if self.weighting == Weighting::Premultiplied { unpremultiplied(texel) } else { texel }
    }

    fn smaller(&self) -> &[Texture] {
        self.smaller.get_or_init(|| {
            let mut levels = Vec::new();
            for _ in 1..self.texture.level_count() {
                levels.extend(halved(levels.last().unwrap_or(&*self.largest), self.space));
            }
            levels
        })
    }
}

pub(crate) fn unpremultiplied(texel: Vec4) -> Vec4 {
    (texel / texel.w.max(1e-6)).with_w(texel.w)
}

fn premultiplied(texture: &Texture, space: ColorSpace) -> Option<Texture> {
    let size = texture.size();
    let mut texels = vec![[0; 4]; texture.texels().len() / 4];
    for (page, out) in (0..).zip(texels.chunks_mut(size[0] as usize * size[1] as usize)) {
        texture.premultiply(TextureRegion { page, origin: [0, 0], size }, space, out);
    }
    Texture::new(size, TexelFormat::Color, texels.into_flattened()).ok()
}

/// The next mip level.
fn halved(texture: &Texture, space: ColorSpace) -> Option<Texture> {
    let size = texture.size().map(|side| (side / 2).max(1));
    let format = texture.format();
    let space = if format == TexelFormat::Color { space } else { ColorSpace::Gamma };
    let mut texels = Vec::new();
    for page in 0..texture.page_count() {
        for texel in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| UVec2::new(x, y))) {
            let uv = (2 * texel + 1).as_vec2() / UVec2::from(texture.size()).as_vec2();
            let mean = space.encode(texture.sample(page, uv, Sampling::Linear, space));
            texels.extend(&Color::from_vec4(mean).to_array()[..format.bytes()]);
        }
    }
    Texture::new(size, format, texels).ok()
}
