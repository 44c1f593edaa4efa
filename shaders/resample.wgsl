// The mean of a sprite's texels under a pixel.
//
// Trilinear filtering would blur, most of all a sprite that is squeezed one way, and its levels mix
// the sprite with its neighbours. This takes a few samples from a finer level, and only from those of
// its texels that lie wholly in the sprite.

// The most texels of the chosen level to a pixel, along its shorter side. It is a little over 4
// so that a sprite at exactly a quarter of its size does not fall between two levels.
const MOST_TEXELS_PER_PIXEL = 4.1;
const MOST_SAMPLES = 16.0;
// A pixel takes one sample for each texel that it spans, but this share of a texel earns no further one.
const SAMPLE_SLACK = 0.15;

fn level_texel(uv: vec2f, level: f32) -> vec4f {
    var texel = textureSampleLevel(main_texture, texture_sampler, uv, level);
#ifdef COMBINED
    texel.a *= textureSampleLevel(alpha_texture, texture_sampler, uv, level).g;
#endif
    return texel;
}

// A bilinear sample that is weighted by alpha, and premultiplied, from a level of this size.
fn weighted_texel(uv: vec2f, level: f32, size: vec2f) -> vec4f {
    let at = uv * size - 0.5;
    var sum = vec4(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let centre = floor(at) + vec2f(vec2(corner & 1u, corner >> 1u));
        let near = 1.0 - abs(at - centre);
        let texel = level_texel((centre + 0.5) / size, level);
        // An alpha texture that is finer may have ink between four clear texels.
        sum += vec4(texel.rgb, 1.0) * near.x * near.y * (texel.a + 1e-4);
    }
    return vec4(sum.rgb / sum.a, 1.0) * level_texel(uv, level).a;
}

// `readable` is the least and the greatest `uv` for the largest level.
fn mean_under_pixel(uv: vec2f, readable: vec4f) -> vec4f {
    let whole = textureDimensions(main_texture);
    let size = vec2f(whole);
    let is_confined = readable.x > -1.0;
    let across = select(vec2(0.0), dpdx(uv) * size, is_confined);
    let down = select(vec2(0.0), dpdy(uv) * size, is_confined);
    let reach = max(vec2(length(across), length(down)), vec2(1e-6));

    let sides = saturate(readable + vec4(-draw.half_texel, draw.half_texel)) * size.xyxy;
    let shorter = min(sides.z - sides.x, sides.w - sides.y);
    // Up to this level, the sprite has a whole texel wherever it lies.
    let last = min(floor(log2(max(shorter + 1.01, 2.0) / 2.0)), f32(textureNumLevels(main_texture) - 1u));
    let level = clamp(ceil(log2(min(reach.x, reach.y) / MOST_TEXELS_PER_PIXEL)), 0.0, last);
    let stride = f32(1u << u32(level));
    let level_size = vec2f(max(whole >> vec2(u32(level)), vec2(1u)));
    let inner = vec4(ceil(sides.xy / stride - 0.01) + 0.5, floor(sides.zw / stride + 0.01) - 0.5);
    let limits = select(inner / level_size.xyxy, readable, level == 0.0);

    // A bilinear sample spans a texel, so the samples span the rest of the pixel.
    let counts = clamp(ceil(reach / stride - SAMPLE_SLACK), vec2(1.0), vec2(MOST_SAMPLES));
    let spacing = max(1.0 - stride / reach, vec2(0.0)) / max(counts - 1.0, vec2(1.0));
    let weights = is_fixed(FIXED_WEIGHT_TEXELS);
    var sum = vec4(0.0);
    for (var row = 0.0; row < counts.y; row += 1.0) {
        for (var column = 0.0; column < counts.x; column += 1.0) {
            let offset = (vec2(column, row) - 0.5 * (counts - 1.0)) * spacing;
            let moved = (uv + (across * offset.x + down * offset.y) / size) * (size / (stride * level_size));
            let at = min(max(moved, limits.xy), limits.zw);
            if weights {
                sum += weighted_texel(at, level, level_size);
            } else {
                sum += level_texel(at, level);
            }
        }
    }
    let mean = sum / (counts.x * counts.y);
    return select(straightened(mean), unpremultiplied(mean), weights);
}
