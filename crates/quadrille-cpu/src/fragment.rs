//! The fragment stage, as in `shaders/image.wgsl` and `finish_fragment` of `shaders/quad.wgsl`.

use quadrille_draw::{
    Blend, ClipMode, ColorMatrix, ColorMode, ColorSpace, GlyphMode, Shader, Source, Variant,
    glam::Vec4,
};

use crate::{
    glyph,
    raster::Fragment,
    resample::resample,
    sampler::Sampler,
    vertex::{PlacedQuad, Triangle},
};

/// `ALPHA_MASK` drops fragments with less alpha.
const MASK_THRESHOLD: f32 = 0.001;

/// A shader variant, with what one draw binds to it.
pub(crate) struct FragmentShader<'a> {
    pub(crate) space: ColorSpace,
    pub(crate) variant: Variant,
    pub(crate) main: &'a Sampler<'a>,
    /// For `COMBINED`, unless it is merged into the main texture.
    pub(crate) alpha: Option<&'a Sampler<'a>>,
    pub(crate) blend: Blend,
}

impl FragmentShader<'_> {
    /// What is blended, or nothing if the fragment is discarded.
    pub(crate) fn shade(
        &self,
        quad: &PlacedQuad,
        triangle: &Triangle,
        at: &Fragment,
    ) -> Option<Vec4> {
        let weights = at.weights();
        let position = triangle.position(weights);
        let steps = || at.neighbours().map(|weights| triangle.position(weights) - position);
        let fade = quad.inherited.clip(position, steps)?;
        let tint = triangle.color(weights);
        let texel = match quad.source {
            Source::Solid => Vec4::ONE,
            _ => self.texel(quad, triangle, at, tint),
        };
        let textured = tint * texel;
        let mut color = match self.variant.color {
            ColorMode::Grayed => ColorMatrix::GRAY.apply(textured),
            ColorMode::ColorFilter => {
                quad.inherited.filter.apply(textured).clamp(Vec4::ZERO, Vec4::ONE)
            }
            _ => textured,
        };
        if self.variant.clip == ClipMode::AlphaMask && color.w < MASK_THRESHOLD {
            return None;
        }
        color.w *= fade;
        let is_glyph = matches!(self.variant.shader, Shader::Text(_))
            && !matches!(quad.source, Source::Color | Source::Icon);
        // A premultiplied texture has applied its own alpha to the colour already.
        let color_scale = match self.blend {
            Blend::PREMULTIPLIED => tint.w * fade * if is_glyph { texel.w } else { 1.0 },
            blend if blend.premultiplies() => color.w,
            _ => 1.0,
        };
        Some((color * color_scale).with_w(color.w))
    }

    fn texel(&self, quad: &PlacedQuad, triangle: &Triangle, at: &Fragment, tint: Vec4) -> Vec4 {
        let uv = triangle.uv(at.weights());
        let derivatives = || at.neighbours().map(|weights| triangle.uv(weights) - uv);
        if self.variant.is_resampled() {
            return resample(self.main, self.alpha, uv, derivatives(), quad.readable);
        }
        let confined = uv.max(quad.readable.min).min(quad.readable.max);
        let (page, uv) = match self.variant.shader {
            Shader::Text(GlyphMode::Rich) => (quad.page, confined),
            Shader::Text(_) => (quad.page, uv),
            _ => (0, confined),
        };
        let texel = self.main.straightened(self.main.sample(page, uv, derivatives));
        let glyph = match self.variant.shader {
            _ if let Some(alpha) = self.alpha => {
                return texel.with_w(texel.w * alpha.sample(0, uv, derivatives).y);
            }
            Shader::Text(GlyphMode::Rich) => {
                let sharpness = || glyph::sharpness(self.main.texture(), derivatives());
                glyph::rich(quad.source, texel, tint.w, self.space, sharpness)
            }
            Shader::Text(_) => glyph::plain(quad.source, texel),
            _ => return texel,
        };
        match self.space {
            ColorSpace::Linear => glyph::weighted(quad.source, glyph, tint.truncate()),
            _ => glyph,
        }
    }
}
