// Clips. Each vector has one value per edge: left, top, right, bottom.

#include "tables.wgsl"

const MAX_CLIP_CHAIN = 4096u;

// As in shaped_clip.rs.
const CLIP_EDGES = 0u;
const CLIP_ROUNDED = 2u;
const CLIP_TEXTURE_ALPHA = 3u;
const CLIP_TEXTURE_RED = 4u;
const CLIP_TEXTURE_COMBINED = 5u;

// Set 2 is bound only for a draw that follows a chain.
#ifdef CLIP_CHAIN
@group(2) @binding(0) var clip_sampler: sampler;
@group(2) @binding(1) var clip_texture: texture_2d<f32>;
@group(2) @binding(2) var clip_alpha_texture: texture_2d<f32>;
#endif

struct ClipSample {
    // Negative outside a hard edge.
    inside: vec4f,
    // 0 on a soft edge, and 1 or more where its ramp has ended.
    fade: vec4f,
}

// Both results are linear in the homogeneous position, so the rasteriser can interpolate them.
fn sample_clip(index: u32, position: vec3f) -> ClipSample {
    let axes = clip_row(index, 0u);
    let along = vec2(dot(axes.xy, position.xy), dot(axes.zw, position.xy));
    let depths = vec4(along, -along);
    let rate = clip_row(index, 3u);
    let ramps = (depths - clip_row(index, 2u) * position.z) * rate;
    let inside = depths - clip_row(index, 1u) * position.z;
    return ClipSample(inside, select(position.zzzz, ramps, rate > vec4(0.0)));
}

#ifdef CLIP_CHAIN
// A fragment's position in UI units, and its changes over a pixel in x and in y.
struct Pixel {
    position: vec2f,
    across: vec2f,
    down: vec2f,
}

// How far inside a rounded rectangle a point is, in pixels. `across` and `down` span a pixel in
// its plane. They are two vectors because some Adreno drivers miscompile a matrix parameter.
fn rounded_depth(at: vec2f, half: vec2f, radii: vec4f, across: vec2f, down: vec2f) -> f32 {
    let row = select(radii.wz, radii.xy, at.y < 0.0);
    let radius = select(row.y, row.x, at.x < 0.0);
    let beyond = abs(at) - half + radius;
    let along_an_axis = select(vec2(0.0, 1.0), vec2(1.0, 0.0), beyond.x > beyond.y);
    let outwards = select(along_an_axis, normalize(beyond), all(beyond > vec2(0.0)));
    let normal = select(outwards, -outwards, at < vec2(0.0));
    return (radius - dot(outwards, beyond)) / length(vec2(dot(normal, across), dot(normal, down)));
}

fn clip_texture_alpha(kind: u32, uv: vec2f) -> f32 {
    let texel = textureSampleLevel(clip_texture, clip_sampler, uv, 0.0);
    if kind == CLIP_TEXTURE_COMBINED {
        return texel.a * textureSampleLevel(clip_alpha_texture, clip_sampler, uv, 0.0).g;
    }
    return select(texel.a, texel.r, kind == CLIP_TEXTURE_RED);
}

// A clip that is worked out in its own plane, with the origin at its centre.
fn sample_shaped_clip(index: u32, kind: u32, pixel: Pixel) -> ClipSample {
    let rows = array(clip_row(index, 0u), clip_row(index, 1u), clip_row(index, 2u));
    let to_plane = mat3x3(rows[0].xyz, rows[1].xyz, rows[2].xyz);
    let half = vec2(rows[0].w, rows[1].w);
    let parameters = clip_row(index, 3u);
    let here = vec3(pixel.position, 1.0) * to_plane;
    if here.z <= 0.0 {
        return ClipSample(vec4(-1.0), vec4(0.0));
    }
    let at = here.xy / here.z;
    if kind == CLIP_ROUNDED {
        let across = vec3(pixel.across, 0.0) * to_plane;
        let down = vec3(pixel.down, 0.0) * to_plane;
        let steps = vec4(across.xy - at * across.z, down.xy - at * down.z) / here.z;
        let coverage = 0.5 + rounded_depth(at, half, parameters, steps.xy, steps.zw);
        return ClipSample(vec4(coverage - 0.001), vec4(coverage));
    }
    let depths = half.xyxy + vec4(at, -at);
    if kind >= CLIP_TEXTURE_ALPHA {
        let alpha = clip_texture_alpha(kind, parameters.xy + clamp(at, -parameters.zw, parameters.zw));
        return ClipSample(min(depths, vec4(alpha - 0.001)), vec4(alpha));
    }
    return ClipSample(depths, select(vec4(1.0), depths * parameters, parameters > vec4(0.0)));
}

// The smallest values under `first` and the chain of records from `next` on.
fn follow_clip_chain(first: ClipSample, next: u32, pixel: Pixel) -> ClipSample {
    var least = first;
    var index = next;
    for (var followed = 1u; index != 0u && followed < MAX_CLIP_CHAIN; followed++) {
        let link = clip_link(index);
        let kind = link.y;
        var outer: ClipSample;
        if kind == CLIP_EDGES {
            outer = sample_clip(index, vec3(pixel.position, 1.0));
        } else {
            outer = sample_shaped_clip(index, kind, pixel);
        }
        least = ClipSample(min(least.inside, outer.inside), min(least.fade, outer.fade));
        index = link.x;
    }
    return least;
}
#endif

fn least_of(edges: vec4f) -> f32 {
    return min(min(edges.x, edges.y), min(edges.z, edges.w));
}
