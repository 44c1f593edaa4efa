// The interface between a user's shader and the built-in ones. The user defines
// `fn shade(fragment: Fragment) -> vec4f`, and sees only this file, which has no directives.
// `quadrille-shader/src/plugin.rs` says how the two sides are joined.

struct Fragment {
    // The texel or the glyph, times `tint`. Alpha is straight.
    color: vec4f,
    // The vertex colour, with inherited alpha.
    tint: vec4f,
    // From 0 to 1 across the whole texture; 0 on a solid quad.
    uv: vec2f,
    // In UI units.
    position: vec2f,
    parameters: array<vec4f, 2>,
}

fn sample_texture(uv: vec2f) -> vec4f {
    return quadrille_host_sample_texture(uv);
}

// A stub. image.wgsl and text.wgsl have the real function.
fn quadrille_host_sample_texture(uv: vec2f) -> vec4f {
    return vec4f();
}

// What quad.wgsl calls.
fn quadrille_shade(color: vec4f, tint: vec4f, uv: vec2f, position: vec2f, parameters: array<vec4f, 2>) -> vec4f {
    return shade(Fragment(color, tint, uv, position, parameters));
}

// This never runs. It lets naga check the user's shader as part of a fragment stage.
@fragment
fn quadrille_check(@location(0) value: vec4f) -> @location(0) vec4f {
    return quadrille_shade(value, value, value.xy, value.xy, array(value, value));
}
