//! A font's pages in one form, on their way from any texture to the one that is drawn.

use quadrille_draw::{
    Channel, ColorSpace, Rect, TexelFormat, Texture, TextureError, TextureRegion, glam::Vec2,
};

/// One page as RGBA.
pub(super) struct Pixels {
    pub(super) size: [u32; 2],
    pub(super) texels: Vec<[u8; 4]>,
}

impl Pixels {
    /// The texels of a region that is given in texture coordinates.
    pub(super) fn region(texture: &Texture, page: u32, region: Rect) -> TextureRegion {
        let whole = Vec2::from(texture.size().map(|side| side as f32));
        let [min, max] = [region.min, region.max].map(|at| {
            (at / texture.uv_size() * whole).round().max(Vec2::ZERO).min(whole).as_uvec2()
        });
        TextureRegion { page, origin: min.to_array(), size: max.saturating_sub(min).to_array() }
    }

    /// A region of a texture's page, in its texture coordinates. One channel reads as opaque grey.
    pub(super) fn cut(texture: &Texture, page: u32, region: Rect) -> Self {
        let region @ TextureRegion { origin, size, .. } = Self::region(texture, page, region);
        let mut texels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for row in texture.rows(region) {
            match texture.format() {
                TexelFormat::Coverage => {
                    texels.extend(row.iter().map(|&grey| [grey, grey, grey, 255]))
                }
                _ => texels.extend(row.as_chunks::<4>().0),
            }
        }
        if let Some(alpha) = texture.alpha_texture() {
            let whole = Vec2::from(texture.size().map(|side| side as f32));
            let along = |axis: usize| (origin[axis]..origin[axis] + size[axis]).map(|at| at as f32);
            let places = along(1).flat_map(|y| along(0).map(move |x| [x, y]));
            for (texel, at) in texels.iter_mut().zip(places) {
                let uv = (Vec2::from(at) + 0.5) / whole;
                let share = alpha.sample(0, uv, texture.sampling(), ColorSpace::Gamma).y;
                texel[3] = (f32::from(texel[3]) * share + 0.5) as u8;
            }
        }
        Self { size, texels }
    }

    /// Whether multiplying it by a colour gives glyphs of exactly that colour.
    pub(super) fn is_straight_white(&self) -> bool {
        self.texels.iter().all(|texel| matches!(texel, [255, 255, 255, _] | [.., 0]))
    }

    /// Whether a channel is high on most of the page and on nearly all of its rim. Heavy glyphs
    /// can fill most of a page, but they do not line its edges.
    pub(super) fn has_light_background(&self, channel: Channel) -> bool {
        let light_share = |texels: &mut dyn Iterator<Item = &[u8; 4]>| {
            let (light, all) = texels.fold((0, 0), |(light, all), texel| {
                (light + u32::from(texel[channel as usize] > 127), all + 1)
            });
            light as f32 / all as f32
        };
        let rows = || self.texels.chunks(self.size[0].max(1) as usize);
        let sides = rows().flat_map(|row| row.first().into_iter().chain(row.last()));
        let mut rim = rows().next().into_iter().chain(rows().next_back()).flatten().chain(sides);
        let has_ink = || self.texels.iter().any(|texel| texel[channel as usize] <= 127);
        light_share(&mut rim) > 0.8 && light_share(&mut self.texels.iter()) > 0.5 && has_ink()
    }
}

/// One array texture of converted texels. Pages that are smaller than others are padded.
pub(super) fn stack<const N: usize>(
    pages: &[Pixels],
    format: TexelFormat,
    convert: impl Fn([u8; 4]) -> [u8; N],
) -> Result<Texture, TextureError> {
    let size = [0, 1].map(|axis| pages.iter().map(|page| page.size[axis]).fold(1, u32::max));
    let [width, height] = size.map(|side| side as usize);
    let mut texels = vec![[0; N]; width * height * pages.len()];
    for (page, layer) in pages.iter().zip(texels.chunks_mut(width * height)) {
        for (from, to) in
            page.texels.chunks(page.size[0].max(1) as usize).zip(layer.chunks_mut(width))
        {
            from.iter().zip(to).for_each(|(from, to)| *to = convert(*from));
        }
    }
    Texture::new(size, format, texels.into_flattened())
}
