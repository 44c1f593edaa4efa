// Draws one layer from another: `Blur` in layer.rs. Lengths are texels of the source.

#pragma multi_compile MEAN GAUSSIAN

struct BlurConstants {
    // The source's region: its corner, and its size.
    corner: vec2f,
    extent: vec2f,
    texel_size: vec2f,
    // A fragment's position times the stride, plus the origin, is its place in that region.
    origin: vec2f,
    stride: vec2f,
    // Of a Gaussian. A sample's weight is 2 to the falloff times the square of its index.
    step: vec2f,
    falloff: f32,
    radius: f32,
    // 2 if one bilinear sample can serve two steps, and otherwise 1.
    steps_per_sample: f32,
    is_mirrored: u32,
}

var<immediate> blur: BlurConstants;
@group(1) @binding(0) var source_sampler: sampler;
@group(1) @binding(1) var source: texture_2d<f32>;

// One triangle that covers the viewport.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn source_at(place: vec2f) -> vec4f {
    let is_mirrored = blur.is_mirrored != 0u;
    let period = 2.0 * blur.extent;
    let at = select(place, abs(place - period * round(place / period)), is_mirrored);
    let inside = saturate(min(at, blur.extent - at) + 0.5);
    let uv = (blur.corner + clamp(at, vec2(0.5), blur.extent - 0.5)) * blur.texel_size;
    return textureSampleLevel(source, source_sampler, uv, 0.0) * select(inside.x * inside.y, 1.0, is_mirrored);
}

fn weight_of(index: f32) -> f32 {
    return select(0.0, exp2(blur.falloff * index * index), index <= blur.radius);
}

#ifdef GAUSSIAN
fn filtered(centre: vec2f) -> vec4f {
    var sum = vec4(0.0);
    var total = 0.0;
    for (var index = -blur.radius; index <= blur.radius; index += blur.steps_per_sample) {
        let next = weight_of(index + 1.0) * (blur.steps_per_sample - 1.0);
        let both = weight_of(index) + next;
        sum += both * source_at(centre + blur.step * (index + next / max(both, 1e-20)));
        total += both;
    }
    return sum / total;
}
#else
fn filtered(centre: vec2f) -> vec4f {
    let counts = ceil(blur.stride / 2.0);
    var sum = vec4(0.0);
    for (var row = 0.5; row < counts.y; row += 1.0) {
        for (var column = 0.5; column < counts.x; column += 1.0) {
            sum += source_at(centre + (vec2(column, row) / counts - 0.5) * blur.stride);
        }
    }
    return sum / (counts.x * counts.y);
}
#endif

@fragment
fn fragment_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return filtered(blur.origin + position.xy * blur.stride);
}
