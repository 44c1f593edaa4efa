// Sprites and solid quads. The first three axes are FairyGUI's 24 sets.

#pragma multi_compile NOT_COMBINED COMBINED
#pragma multi_compile NOT_GRAYED GRAYED COLOR_FILTER
#pragma multi_compile NOT_CLIPPED CLIPPED SOFT_CLIPPED ALPHA_MASK
#pragma multi_compile _ CLIP_CHAIN
#pragma multi_compile _ RESAMPLED
#pragma skip_if CLIP_CHAIN && (NOT_CLIPPED || CLIPPED)

#define CONFINED
#include "quad.wgsl"

@group(1) @binding(0) var texture_sampler: sampler;
@group(1) @binding(1) var main_texture: texture_2d<f32>;
@group(1) @binding(2) var alpha_texture: texture_2d<f32>;

#ifdef RESAMPLED
#include "resample.wgsl"
#endif

#ifdef CUSTOM
fn quadrille_host_sample_texture(uv: vec2f) -> vec4f {
    return straightened(textureSample(main_texture, texture_sampler, uv));
}
#endif

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    return shade_corner(fetch_corner(index));
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
#ifdef RESAMPLED
    let texel = mean_under_pixel(in.texcoord.xy / in.texcoord.z, in.readable);
#else
    let uv = min(max(in.texcoord.xy / in.texcoord.z, in.readable.xy), in.readable.zw);
    var texel = straightened(textureSample(main_texture, texture_sampler, uv));
#ifdef COMBINED
    texel.a *= textureSample(alpha_texture, texture_sampler, uv).g;
#endif
#endif
    return finish_fragment(in, select(texel, vec4(1.0), source_and_page(in).x == SOURCE_SOLID) * in.color, 1.0);
}
