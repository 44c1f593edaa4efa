//! Blurs a layer, as in `shaders/blur.wgsl`.

use quadrille_draw::{
    Blur, Color, ColorSpace, Sampling, Texture,
    glam::{UVec2, Vec2, Vec4},
};

/// The texels of a layer of this size. `source` is the target that it reads.
pub(crate) fn blurred(
    blur: &Blur,
    source: &Texture,
    size: [u32; 2],
    space: ColorSpace,
) -> Vec<[u8; 4]> {
    let [corner, extent] =
        [blur.region.origin, blur.region.size].map(|pair| UVec2::from(pair).as_vec2());
    let sample = |mut at: Vec2| {
        // Beyond its edges the source is mirrored, or else transparent.
        let mut share = 1.0;
        if blur.is_mirrored {
            at = extent - (at.rem_euclid(2.0 * extent) - extent).abs();
        } else {
            share = (at.min(extent - at) + 0.5).clamp(Vec2::ZERO, Vec2::ONE).element_product();
        }
        let uv = (corner + at.clamp(Vec2::splat(0.5), extent - 0.5)) / source.uv_size();
        share * source.sample(0, uv, Sampling::Linear, space)
    };
    let samples = blur.samples();
    let total: f32 = samples.iter().map(|(_, weight)| weight).sum();
    let texel = |place: UVec2| {
        let center = blur.origin + (place.as_vec2() + 0.5) * blur.stride;
        let sum: Vec4 =
            samples.iter().map(|&(offset, weight)| weight * sample(center + offset)).sum();
        Color::from_vec4(space.encode(sum / total)).to_array()
    };
    (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| UVec2::new(x, y))).map(texel).collect()
}
