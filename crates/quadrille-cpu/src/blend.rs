//! The blend equation.

use quadrille_draw::{AlphaBlend, Blend, BlendFactor, BlendFactors, glam::Vec4};

pub(crate) fn blend(mode: Blend, alpha_mode: AlphaBlend, src: Vec4, dst: Vec4) -> Vec4 {
    let sum = |factors: BlendFactors| {
        src * factor(factors.src, src, dst) + dst * factor(factors.dst, src, dst)
    };
    sum(mode.color_factors()).with_w(sum(mode.alpha_factors(alpha_mode)).w)
}

fn factor(factor: BlendFactor, src: Vec4, dst: Vec4) -> Vec4 {
    match factor {
        BlendFactor::One => Vec4::ONE,
        BlendFactor::SrcColor => src,
        BlendFactor::OneMinusSrcColor => 1.0 - src,
        BlendFactor::DstColor => dst,
        BlendFactor::OneMinusDstColor => 1.0 - dst,
        BlendFactor::SrcAlpha => Vec4::splat(src.w),
        BlendFactor::OneMinusSrcAlpha => Vec4::splat(1.0 - src.w),
        BlendFactor::DstAlpha => Vec4::splat(dst.w),
        BlendFactor::OneMinusDstAlpha => Vec4::splat(1.0 - dst.w),
        BlendFactor::SrcAlphaSaturate => Vec4::splat(src.w.min(1.0 - dst.w)).with_w(1.0),
        _ => Vec4::ZERO,
    }
}
