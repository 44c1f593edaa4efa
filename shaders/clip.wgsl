// Rectangle clips. Each vector has one value per edge: left, top, right, bottom.

#include "tables.wgsl"

const MAX_CLIP_CHAIN = 1024u;

struct ClipSample {
    // Negative outside a hard edge.
    inside: vec4f,
    // 0 on a soft edge, and 1 or more where its ramp has ended.
    fade: vec4f,
}

// Both results are affine in the position, so the rasteriser can interpolate them.
fn sample_clip(index: u32, position: vec2f) -> ClipSample {
    let axes = effect_row(index, 0u);
    let along = vec2(dot(axes.xy, position), dot(axes.zw, position));
    let depths = vec4(along, -along);
    let rate = effect_row(index, 3u);
    let ramps = (depths - effect_row(index, 2u)) * rate;
    return ClipSample(depths - effect_row(index, 1u), select(vec4(1.0), ramps, rate > vec4(0.0)));
}

fn next_clip(index: u32) -> u32 {
    return effects[index].rows[4].x;
}

// The smallest values under `first` and the chain of records from `next` on.
fn follow_clip_chain(first: ClipSample, next: u32, position: vec2f) -> ClipSample {
    var least = first;
    var index = next;
    for (var followed = 1u; index != 0u && followed < MAX_CLIP_CHAIN; followed++) {
        let outer = sample_clip(index, position);
        least = ClipSample(min(least.inside, outer.inside), min(least.fade, outer.fade));
        index = next_clip(index);
    }
    return least;
}

fn least_of(edges: vec4f) -> f32 {
    return min(min(edges.x, edges.y), min(edges.z, edges.w));
}
