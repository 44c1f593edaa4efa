// What a custom shader is given. It defines `fn shade(fragment: Fragment) -> vec4f`.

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
