//! The mean of a sprite's texels under a pixel, as in `shaders/resample.wgsl`.

use quadrille_draw::{
    Rect, Weighting,
    glam::{UVec2, Vec2, Vec4},
};

use crate::sampler::{Sampler, unpremultiplied};

// `shaders/resample.wgsl` explains these, and each step below.
const MOST_TEXELS_PER_PIXEL: f32 = 4.1;
const MOST_SAMPLES: f32 = 16.0;
const SAMPLE_SLACK: f32 = 0.15;

/// `steps` are the changes of `uv` over a pixel in x and in y.
pub(crate) fn resample(
    main: &Sampler,
    alpha: Option<&Sampler>,
    uv: Vec2,
    steps: [Vec2; 2],
    readable: Rect,
) -> Vec4 {
    let texture = main.texture();
    let whole = UVec2::from(texture.size());
    let size = whole.as_vec2();
    let is_confined = readable.min.x > -1.0;
    let steps = if is_confined { steps } else { [Vec2::ZERO; 2] };
    let reach = Vec2::from(steps.map(|step| (step * size).length())).max(Vec2::splat(1e-6));

    let [min, max] = [readable.min - texture.half_texel(), readable.max + texture.half_texel()]
        .map(|side| side.clamp(Vec2::ZERO, Vec2::ONE) * size);
    let last = (((max - min).min_element() + 1.01).max(2.0) / 2.0).log2() as u32;
    let wanted = (reach.min_element() / MOST_TEXELS_PER_PIXEL).log2().ceil() as u32;
    let level = wanted.min(last).min(texture.level_count() - 1);
    let stride = (1 << level) as f32;
    let level_size = (whole >> level).max(UVec2::ONE).as_vec2();
    let [min, max] = match level {
        0 => [readable.min, readable.max],
        _ => [(min / stride - 0.01).ceil() + 0.5, (max / stride + 0.01).floor() - 0.5]
            .map(|side| side / level_size),
    };

    let texel = |uv: Vec2| {
        let share = alpha.map_or(1.0, |alpha| alpha.sample_level(level as usize, 0, uv).y);
        main.sample_level(level as usize, 0, uv) * Vec4::ONE.with_w(share)
    };
    let weights = main.weighting == Weighting::InShader;
    let counts =
        (reach / stride - SAMPLE_SLACK).ceil().max(Vec2::ONE).min(Vec2::splat(MOST_SAMPLES));
    let spacing = (1.0 - stride / reach).max(Vec2::ZERO) / (counts - 1.0).max(Vec2::ONE);
    let sample = |place: UVec2| {
        let offset = (place.as_vec2() - 0.5 * (counts - 1.0)) * spacing;
        let moved =
            (uv + steps[0] * offset.x + steps[1] * offset.y) * (size / (stride * level_size));
        let at = moved.max(min).min(max);
        if weights { weighted(texel, at, level_size) } else { texel(at) }
    };
    let places =
        (0..counts.y as u32).flat_map(|y| (0..counts.x as u32).map(move |x| UVec2::new(x, y)));
    let mean = places.map(sample).sum::<Vec4>() / counts.element_product();
    if weights { unpremultiplied(mean) } else { main.straightened(mean) }
}

/// A bilinear sample that is weighted by alpha, and premultiplied, from a level of this size.
fn weighted(texel: impl Fn(Vec2) -> Vec4, uv: Vec2, size: Vec2) -> Vec4 {
    let at = uv * size - 0.5;
    let corner = |offset: Vec2| {
        let center = at.floor() + offset;
        let own = texel((center + 0.5) / size);
        own.with_w(1.0) * (1.0 - (at - center).abs()).element_product() * (own.w + 1e-4)
    };
    let sum: Vec4 = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().map(corner).sum();
    sum / sum.w * texel(uv).w
}
