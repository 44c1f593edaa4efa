//! The fragment stage, as in `shaders/image.wgsl` and `finish_fragment` of `shaders/quad.wgsl`.

use quadrille_draw::{
    ClipMode, ClipRecord, ColorMatrix, ColorMode, DrawList, GlyphMode, Shader, Source, Texture,
    Variant,
    glam::{Vec2, Vec4},
};

use crate::{
    glyph,
    raster::Fragment,
    sampler::Sampler,
    vertex::{Quad, Triangle},
};

/// `ALPHA_MASK` drops fragments with less alpha.
const MASK_THRESHOLD: f32 = 0.001;

/// A shader variant, with what one draw binds to it.
pub(crate) struct FragmentShader<'a> {
    pub(crate) list: &'a DrawList,
    pub(crate) variant: Variant,
    pub(crate) main: &'a Sampler<'a>,
    pub(crate) alpha: &'a Sampler<'a>,
    pub(crate) clip_texture: Option<&'a Texture>,
    pub(crate) premultiply: bool,
}

impl FragmentShader<'_> {
    /// What is blended, or nothing if the fragment is discarded.
    pub(crate) fn shade(&self, quad: &Quad, triangle: &Triangle, at: &Fragment) -> Option<Vec4> {
        let weights = at.weights();
        let position = triangle.position(weights);
        let steps = || at.neighbours().map(|weights| triangle.position(weights) - position);
        let fade = self.clip(quad.clip, position, steps)?;
        let tint = triangle.color(weights);
        let textured = match quad.source {
            Source::Solid => tint,
            _ => tint * self.texel(quad, triangle, at, tint.w),
        };
        let mut color = match self.variant.color {
            ColorMode::NotGrayed => textured,
            ColorMode::Grayed => ColorMatrix::GRAY.apply(textured),
            ColorMode::ColorFilter => quad.filter.apply(textured).clamp(Vec4::ZERO, Vec4::ONE),
        };
        if self.variant.clip == ClipMode::AlphaMask && color.w < MASK_THRESHOLD {
            return None;
        }
        color.w *= fade;
        Some(if self.premultiply { (color * color.w).with_w(color.w) } else { color })
    }

    fn texel(&self, quad: &Quad, triangle: &Triangle, at: &Fragment, alpha: f32) -> Vec4 {
        let uv = triangle.uv(at.weights());
        let derivatives = || at.neighbours().map(|weights| triangle.uv(weights) - uv);
        let (page, uv) = match self.variant.shader {
            Shader::Text(_) => (quad.page, uv),
            _ => (0, uv.max(quad.readable.min).min(quad.readable.max)),
        };
        let texel = self.main.sample(page, uv, derivatives);
        match self.variant.shader {
            Shader::CombinedImage => {
                texel.with_w(texel.w * self.alpha.sample(0, uv, derivatives).y)
            }
            Shader::Text(GlyphMode::Rich) => {
                let sharpness = || glyph::sharpness(self.main.texture(), derivatives());
                glyph::rich(quad.source, texel, alpha, self.list.color_space(), sharpness)
            }
            Shader::Text(_) => glyph::plain(quad.source, texel),
            _ => texel,
        }
    }

    /// What the clips multiply alpha by at `position`, or nothing outside them.
    fn clip(&self, first: u32, position: Vec2, steps: impl Fn() -> [Vec2; 2]) -> Option<f32> {
        let records = match self.variant.clip {
            ClipMode::NotClipped => 0,
            _ if self.variant.follows_clip_chain() => ClipRecord::MAX_CHAIN,
            _ => 1,
        };
        let (mut index, mut fade) = (first, 1.0_f32);
        for _ in 0..records {
            let Some(clip) = self.list.clips().get(index as usize).filter(|_| index != 0) else {
                break;
            };
            if let Some(shaped) = clip.as_shaped() {
                fade = fade.min(shaped.sample(position, steps(), self.clip_texture)?);
            } else if !clip.contains(position) {
                return None;
            } else if self.variant.clip >= ClipMode::SoftClipped {
                fade = fade.min(clip.fade(position));
            }
            index = clip.next();
        }
        Some(fade)
    }
}
