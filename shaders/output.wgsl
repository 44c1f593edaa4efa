// From the scene's colour to the target's.

#include "tables.wgsl"

fn srgb_to_linear(rgb: vec3f) -> vec3f {
    return select(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, rgb <= vec3(0.04045));
}

// ITU-R BT.2087.
fn to_bt2020(rgb: vec3f) -> vec3f {
    return rgb.r * vec3(0.6274, 0.0691, 0.0164) + rgb.g * vec3(0.3293, 0.9195, 0.0880) + rgb.b * vec3(0.0433, 0.0114, 0.8956);
}

// SMPTE ST 2084, where 1 is 10,000 nits.
fn to_pq(light: vec3f) -> vec3f {
    let raised = pow(max(light, vec3(1e-10)), vec3(0.1593017578125));
    return pow((0.8359375 + 18.8515625 * raised) / (1.0 + 18.6875 * raised), vec3(78.84375));
}

fn encode_output(rgb: vec3f) -> vec3f {
    if is_fixed(FIXED_HDR10) {
        return to_pq(to_bt2020(select(srgb_to_linear(rgb), rgb, is_fixed(FIXED_LINEAR))) * draw.white);
    }
    return rgb * draw.white;
}
