// Burns holes in whatever it draws.
//
//   parameters[0].x    how much has gone, from 0 to 1
//   parameters[0].y    the size of the holes, in UI units
//   parameters[1].rgb  with GLOW, the colour of their edges

#pragma multi_compile _ GLOW

const EDGE = 0.12;

fn hash(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell)) * vec2(0x9e3779b9u, 0x85ebca6bu);
    let mixed = (bits.x ^ (bits.y >> 7u) ^ bits.y) * 0xc2b2ae35u;
    return f32(mixed >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let weight = smoothstep(vec2(0.0), vec2(1.0), fract(at));
    let upper = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), weight.x);
    let lower = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), weight.x);
    return mix(upper, lower, weight.y);
}

fn shade(fragment: Fragment) -> vec4f {
    let at = fragment.position / fragment.parameters[0].y;
    let toughness = 0.7 * noise(at) + 0.3 * noise(at * 3.1);
    let left = toughness + EDGE - fragment.parameters[0].x * (1.0 + EDGE);
    var rgb = fragment.color.rgb;
#ifdef GLOW
    rgb = mix(fragment.parameters[1].rgb, rgb, saturate(left / EDGE));
#endif
    return vec4(rgb, fragment.color.a * saturate(left / max(fwidth(left), 1e-6)));
}
