// Glyphs. Each names its own page and channel, so a font is one draw however it is packed.

#pragma multi_compile _ NGUI_CHANNELS RICH_GLYPHS
#pragma multi_compile NOT_GRAYED GRAYED COLOR_FILTER
#pragma multi_compile NOT_CLIPPED CLIPPED SOFT_CLIPPED ALPHA_MASK
#pragma multi_compile _ CLIP_CHAIN
#pragma skip_if CLIP_CHAIN && (NOT_CLIPPED || CLIPPED)

#ifdef RICH_GLYPHS
#define CONFINED
#endif
#include "quad.wgsl"

@group(1) @binding(0) var texture_sampler: sampler;
@group(1) @binding(3) var pages: texture_2d_array<f32>;

#ifdef CUSTOM
// A font's pages are data, so there is no picture to sample.
fn quadrille_host_sample_texture(uv: vec2f) -> vec4f {
    return vec4(1.0);
}
#endif

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    var corner = fetch_corner(index);
#ifdef NGUI_CHANNELS
    // Decoded before alpha and linear colour touch it, which would destroy the mark.
    if corner.source == SOURCE_NGUI_CHANNEL {
        let mark = vec4f(corner.color > vec4(0.5));
        corner.color = saturate((corner.color - 0.51 * mark) / 0.49);
        corner.source = min(u32(dot(mark, vec4(0.0, 1.0, 2.0, 3.0))), 3u);
    }
#endif
    return shade_corner(corner);
}

#ifdef RICH_GLYPHS
// An outline is drawn under its glyph. Leaving out as much as the glyph will let through makes
// the two add up to `alpha` times the silhouette, so faded text does not darken.
fn outline_coverage(silhouette: f32, glyph: f32, alpha: f32) -> f32 {
    return select(saturate((silhouette - glyph) / (1.0 - glyph * alpha)), silhouette, alpha > 0.999);
}

// `value` is the channel that the source names.
fn rich_coverage(in: Varyings, texel: vec4f, value: f32) -> f32 {
    let uv = in.texcoord.xy / draw.texel_size;
    let texels_per_pixel = sqrt(0.5 * (dot(dpdx(uv), dpdx(uv)) + dot(dpdy(uv), dpdy(uv))));
    let sharpness = draw.distance_range / texels_per_pixel;
    let median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    let glyph = saturate(2.0 * value - 1.0);

    let source = source_and_page(in).x;
    switch select(source, source & ~3u, source < SOURCE_MULTI_DISTANCE) {
        case SOURCE_DISTANCE_CHANNELS: { return saturate((value - 0.5) * sharpness + 0.5); }
        case SOURCE_MULTI_DISTANCE: { return saturate((median - 0.5) * sharpness + 0.5); }
        case SOURCE_ENCODED_GLYPH_CHANNELS: { return glyph; }
        case SOURCE_ENCODED_OUTLINE_CHANNELS: { return outline_coverage(saturate(2.0 * value), glyph, in.color.a); }
        case SOURCE_OUTLINE: { return outline_coverage(texel.a, texel.r, in.color.a); }
        default: { return value; }
    }
}
#endif

// Near enough to the sRGB curve, and exact at both ends.
fn darkened(level: f32) -> f32 {
    return level * (level * (level * 0.31 + 0.67) + 0.02);
}

// Blending in linear light makes dark text thin and light text heavy. This corrects the coverage
// so that text has the weight of gamma blending. It assumes a background of the opposite lightness.
fn weighted(coverage: f32, color: vec3f) -> f32 {
    let lightness = saturate(2.5 * sqrt(dot(color, vec3(0.2126, 0.7152, 0.0722))) - 0.5);
    return mix(1.0 - darkened(1.0 - coverage), darkened(coverage), lightness);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let source = source_and_page(in).x;
    var uv = in.texcoord.xy;
#ifdef CONFINED
    uv = min(max(uv, in.readable.xy), in.readable.zw);
#endif
    let texel = textureSample(pages, texture_sampler, uv, source_and_page(in).y);
    var coverage = dot(texel, vec4f(vec4(0u, 1u, 2u, 3u) == vec4(source & 3u)));
#ifdef RICH_GLYPHS
    coverage = rich_coverage(in, texel, coverage);
#endif
    if is_fixed(FIXED_LINEAR) {
        coverage = weighted(coverage, in.color.rgb);
    }
    var glyph = vec4(1.0, 1.0, 1.0, select(coverage, 1.0, source == SOURCE_SOLID));
    glyph = select(glyph, straightened(texel), source == SOURCE_COLOR);
#ifdef RICH_GLYPHS
    let icon = select(texel.rgb, srgb_to_linear(texel.rgb), is_fixed(FIXED_LINEAR));
    glyph = select(glyph, vec4(icon, texel.a), source == SOURCE_ICON);
#endif
    let is_picture = source == SOURCE_COLOR || source == SOURCE_ICON;
    return finish_fragment(in, glyph * in.color, select(glyph.a, 1.0, is_picture));
}
