// Glyphs. Each names its own page and channel, so a font is one draw however it is packed.

#pragma multi_compile _ NGUI_CHANNELS
#pragma multi_compile NOT_GRAYED GRAYED COLOR_FILTER
#pragma multi_compile NOT_CLIPPED CLIPPED SOFT_CLIPPED ALPHA_MASK
#pragma multi_compile _ CLIP_CHAIN
#pragma skip_if CLIP_CHAIN && (NOT_CLIPPED || CLIPPED)

#include "quad.wgsl"

@group(1) @binding(0) var texture_sampler: sampler;
@group(1) @binding(3) var pages: texture_2d_array<f32>;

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

fn channel(texel: vec4f, index: u32) -> f32 {
    return dot(texel, vec4f(vec4(0u, 1u, 2u, 3u) == vec4(index)));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let source = in.source.x;
    let texel = textureSample(pages, texture_sampler, in.texcoord.xy, in.source.y);
    let coverage = select(channel(texel, source), 1.0, source == SOURCE_SOLID);
    let glyph = select(vec4(1.0, 1.0, 1.0, coverage), texel, source == SOURCE_COLOR);
    return finish_fragment(in, glyph * in.color);
}
