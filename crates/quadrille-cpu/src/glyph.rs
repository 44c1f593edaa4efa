//! From a font page's texel to a glyph's colour, as in `shaders/text.wgsl`.

use quadrille_draw::{
    Channel, ColorSpace, Source, Texture,
    glam::{Vec2, Vec3, Vec4},
};

/// What every text variant reads.
pub(crate) fn plain(source: Source, texel: Vec4) -> Vec4 {
    match source {
        Source::Channel(channel) => white(texel[channel as usize]),
        _ => texel,
    }
}

/// What `RICH_GLYPHS` reads. `alpha` is that of the quad's colour.
pub(crate) fn rich(
    source: Source,
    texel: Vec4,
    alpha: f32,
    space: ColorSpace,
    sharpness: impl Fn() -> f32,
) -> Vec4 {
    let value = |channel: Channel| texel[channel as usize];
    let from_distance = |distance: f32| white(saturate((distance - 0.5) * sharpness() + 0.5));
    let upper_half = |channel| saturate(2.0 * value(channel) - 1.0);
    match source {
        Source::Icon => space.decode(texel),
        Source::Distance(channel) => from_distance(value(channel)),
        Source::MultiDistance => {
            from_distance(texel.x.min(texel.y).max(texel.x.max(texel.y).min(texel.z)))
        }
        Source::EncodedGlyph(channel) => white(upper_half(channel)),
        Source::EncodedOutline(channel) => {
            white(outline(saturate(2.0 * value(channel)), upper_half(channel), alpha))
        }
        Source::Outline => white(outline(texel.w, texel.x, alpha)),
        _ => plain(source, texel),
    }
}

/// Corrects a glyph's coverage so that blending in linear light gives it the weight of gamma
/// blending. It assumes a background of the opposite lightness to `color`.
pub(crate) fn weighted(source: Source, glyph: Vec4, color: Vec3) -> Vec4 {
    if matches!(source, Source::Color | Source::Icon) {
        return glyph;
    }
    let darkened = |level: f32| level * (level * (level * 0.31 + 0.67) + 0.02);
    let lightness = saturate(2.5 * color.dot(Vec3::new(0.2126, 0.7152, 0.0722)).sqrt() - 0.5);
    let [dark, light] = [1.0 - darkened(1.0 - glyph.w), darkened(glyph.w)];
    white(dark + (light - dark) * lightness)
}

/// How many pixels the values 0 to 1 of a distance field span.
pub(crate) fn sharpness(texture: &Texture, uv_derivatives: [Vec2; 2]) -> f32 {
    let [across, down] = uv_derivatives.map(|step| (step * texture.uv_size()).length_squared());
    texture.distance_range() / (0.5 * (across + down)).sqrt()
}

/// The coverage that, with the glyph drawn over it, adds up to `alpha` times the silhouette.
fn outline(silhouette: f32, glyph: f32, alpha: f32) -> f32 {
    if alpha > 0.999 { silhouette } else { saturate((silhouette - glyph) / (1.0 - glyph * alpha)) }
}

fn white(coverage: f32) -> Vec4 {
    Vec4::ONE.with_w(coverage)
}

fn saturate(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}
