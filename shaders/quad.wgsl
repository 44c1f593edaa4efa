// What images and text share: everything but where the colour comes from.
// The tables are read per vertex and passed on, which costs far less than reading them per fragment.

#include "clip.wgsl"
#include "output.wgsl"
#include "tables.wgsl"

#if SOFT_CLIPPED || ALPHA_MASK
#define FADES
#endif

struct Varyings {
    @builtin(position) position: vec4f,
    // The texture is sampled at xy / z. All corners have the same w: see `source_and_page`.
    @location(0) texcoord: vec4f,
    // Under MSAA a pixel's centre may lie outside the triangle, where a colour would overshoot.
    @location(1) @interpolate(perspective, centroid) color: vec4f,
#ifndef NOT_CLIPPED
    // A value that is affine in UI units is passed on multiplied by the depth, so that it interpolates
    // correctly across a tilted quad. The fragment stage divides it by the depth again.
    @location(3) clip_inside: vec4f,
#endif
#ifdef FADES
    @location(4) clip_fade: vec4f,
#endif
#if FADES || CUSTOM
    @location(13) depth: f32,
#endif
#if CLIP_CHAIN || CUSTOM
    @location(5) ui_position: vec2f,
#endif
#ifdef CLIP_CHAIN
    @location(6) @interpolate(flat) next_clip: u32,
#endif
#ifdef COLOR_FILTER
    @location(7) @interpolate(flat) from_red: vec4f,
    @location(8) @interpolate(flat) from_green: vec4f,
    @location(9) @interpolate(flat) from_blue: vec4f,
    @location(10) @interpolate(flat) from_alpha: vec4f,
    @location(11) @interpolate(flat) color_offset: vec4f,
#endif
#ifdef CONFINED
    // The least and the greatest texture coordinates to sample at.
    @location(12) @interpolate(flat) readable: vec4f,
#endif
}

// The source and the page are packed into `texcoord.w`, because a varying of their own would add a
// fifth to the data that the rasteriser keeps for each triangle.
fn source_and_page(in: Varyings) -> vec2u {
    let both = u32(in.texcoord.w);
    return vec2(both & 31u, both >> 5u);
}

fn shade_corner(corner: Corner) -> Varyings {
    var out: Varyings;
    out.position = draw.projection * vec4(corner.position + corner.offset * corner.depth, 0.0, corner.depth);
    out.texcoord = vec4(vec3(corner.uv, 1.0) * corner.q, f32((corner.page << 5u) | corner.source) + 0.5);
    let rgb = select(corner.color.rgb, srgb_to_linear(corner.color.rgb), is_fixed(FIXED_LINEAR));
    out.color = vec4(rgb, corner.color.a * corner.state.alpha);
#ifdef CONFINED
    out.readable = corner.limits * draw.texel_size.xyxy + vec4(draw.half_texel, -draw.half_texel);
#endif
#ifndef NOT_CLIPPED
    let clip = sample_clip(corner.state.clip, vec3(corner.position, corner.depth));
    out.clip_inside = clip.inside;
#endif
#ifdef FADES
    out.clip_fade = clip.fade;
#endif
#if FADES || CUSTOM
    out.depth = corner.depth;
#endif
#if CLIP_CHAIN || CUSTOM
    out.ui_position = corner.position;
#endif
#ifdef CLIP_CHAIN
    out.next_clip = clip_link(corner.state.clip).x;
#endif
#ifdef COLOR_FILTER
    let matrix = corner.state.filter_index;
    out.from_red = filter_row(matrix, 0u);
    out.from_green = filter_row(matrix, 1u);
    out.from_blue = filter_row(matrix, 2u);
    out.from_alpha = filter_row(matrix, 3u);
    out.color_offset = filter_row(matrix, 4u);
#endif
    return out;
}

fn unpremultiplied(texel: vec4f) -> vec4f {
    return vec4(texel.rgb / max(texel.a, 1e-6), texel.a);
}

// A filtered texel of a colour texture, with straight alpha.
fn straightened(texel: vec4f) -> vec4f {
    return select(texel, unpremultiplied(texel), has_option(OPTION_TEXELS_PREMULTIPLIED));
}

// From the textured, tinted colour to what is blended. `coverage` is a glyph's, and otherwise 1.
fn finish_fragment(in: Varyings, textured: vec4f, coverage: f32) -> vec4f {
    var color = textured;
    // The product of every alpha except the texture's, which a premultiplied texture has applied already.
    var opacity = in.color.a * coverage;
#if CLIP_CHAIN || CUSTOM
    let ui_position = in.ui_position / in.depth;
#endif
#ifdef CLIP_CHAIN
    // Derivatives are undefined after a discard, so they are taken first.
    let pixel = Pixel(ui_position, dpdx(ui_position), dpdy(ui_position));
#endif
#ifdef CUSTOM
    // The user's `shade`, by way of custom.wgsl.
    let parameters = array(draw.first_parameters, draw.second_parameters);
    color = quadrille_shade(color, in.color, in.texcoord.xy / in.texcoord.z, ui_position, parameters);
#endif
#ifdef GRAYED
    color = vec4(vec3(0.299 * color.r + 0.587 * color.g + 0.114 * color.b), color.a);
#endif
#ifdef COLOR_FILTER
    color = saturate(in.from_red * color.r + in.from_green * color.g + in.from_blue * color.b
        + in.from_alpha * color.a + in.color_offset);
#endif
#ifdef ALPHA_MASK
    // Before the fade, so that a soft clip around a mask does not change the mask's shape.
    if color.a < 0.001 {
        discard;
    }
#endif

#ifndef NOT_CLIPPED
    var clip = ClipSample(in.clip_inside, vec4(1.0));
#ifdef FADES
    clip.fade = vec4(least_of(in.clip_fade) / in.depth);
#endif
#ifdef CLIP_CHAIN
    clip = follow_clip_chain(clip, in.next_clip, pixel);
#endif
    // Zero alpha would not do: some blend modes, and the stencil, act on such fragments too.
    if least_of(clip.inside) < 0.0 {
        discard;
    }
#ifdef FADES
    let fade = saturate(least_of(clip.fade));
    color.a *= fade;
    opacity *= fade;
#endif
#endif

    let color_scale = select(select(1.0, opacity, has_option(OPTION_FADE_COLOR)), color.a, has_option(OPTION_PREMULTIPLY));
    return vec4(encode_output(color.rgb) * color_scale, color.a);
}
