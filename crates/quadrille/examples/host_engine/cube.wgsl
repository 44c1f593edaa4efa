var<immediate> clip_from_cube: mat4x4f;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

// A strip of 14 corners covers a cube. Each constant holds one coordinate, a bit to a corner.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = vec3f((vec3(0x287au, 0x02afu, 0x31e3u) >> vec3(index)) & vec3(1u));
    return Varyings(clip_from_cube * vec4(2.0 * corner - 1.0, 1.0), corner);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    return vec4(0.05 + 0.6 * in.color * in.color, 1.0);
}
