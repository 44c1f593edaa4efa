//! Clips that four straight edges cannot describe; see `sample_shaped_clip` in `shaders/clip.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{ClipRecord, ColorSpace, Homography, Insets, Rect, TexelFormat, Texture};

const SOFT: u32 = 1;
const ROUNDED: u32 = 2;
/// The clip texture's alpha; its red; its alpha times the green of its alpha texture.
const TEXTURE_ALPHA: u32 = 3;
const TEXTURE_RED: u32 = 4;
const TEXTURE_COMBINED: u32 = 5;

/// Less than this on a smooth edge or in a texture is outside.
const LEAST_ALPHA: f32 = 0.001;

/// A link of a clip chain that is worked out for each fragment, in the clip's own plane.
///
/// It takes the place of a [`ClipRecord`] in the table, but never begins a chain.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct ShapedClip {
    /// The rows of the map from UI units to offsets from the centre. The first two end in half the
    /// width and half the height.
    to_plane: [Vec4; 3],
    parameters: Vec4,
    next: u32,
    kind: u32,
    padding: [u32; 2],
}

impl ShapedClip {
    /// A rectangle with hard or soft edges, in a plane that may be tilted.
    pub fn soft(rect: Rect, softness: Insets, transform: &Homography) -> Self {
        let rates = softness.to_array().map(|soft| if soft > 1e-6 { soft.recip() } else { 0.0 });
        Self::new(SOFT, rect, transform, rates.into())
    }

    /// A rectangle with a smooth edge and these radii, clockwise from the top left.
    pub fn rounded(rect: Rect, radii: [f32; 4], transform: &Homography) -> Self {
        Self::new(ROUNDED, rect, transform, radii.into())
    }

    /// The alpha of a `region` of `texture`, which must be the draw's
    /// [`Material::clip_texture`](crate::Material::clip_texture). `transform` takes texels to UI units.
    pub fn textured(texture: &Texture, region: Rect, transform: &Homography) -> Self {
        let kind = match texture.alpha_texture() {
            Some(_) => TEXTURE_COMBINED,
            None if texture.format() == TexelFormat::Coverage => TEXTURE_RED,
            None => TEXTURE_ALPHA,
        };
        let size = texture.uv_size();
        let region = Rect { min: region.min / size, max: region.max / size };
        // An image of the host's is known only by the size of its coordinates.
        let margin = if texture.size() == [1, 1] { 0.5 / size } else { texture.half_texel() };
        let reach = (region.size() / 2.0 - margin).max(Vec2::ZERO);
        let transform = *transform * Affine2::from_scale(size).into();
        Self::new(kind, region, &transform, (region.center(), reach).into())
    }

    fn new(kind: u32, rect: Rect, transform: &Homography, parameters: Vec4) -> Self {
        let half = rect.size() / 2.0;
        let centered = *transform * Affine2::from_translation(rect.min + half).into();
        let matrix = centered.inverse().to_mat3();
        let to_plane = [0, 1, 2].map(|row| matrix.row(row).extend(half.extend(0.0)[row]));
        let clip = Self { to_plane, parameters, next: 0, kind, padding: [0; 2] };
        // With every point behind the eye, nothing passes.
        let nothing = Self { to_plane: [Vec4::ZERO; 3], parameters: Vec4::ZERO, ..clip };
        if matrix.is_finite() && parameters.is_finite() && !rect.is_empty() {
            clip
        } else {
            nothing
        }
    }

    /// Makes this the link after `first`, and returns the record to store as entry `index`.
    pub fn link_after(self, first: &mut ClipRecord, index: u32) -> ClipRecord {
        bytemuck::cast(Self { next: first.replace_next(index), ..self })
    }

    /// What alpha is multiplied by at `point`, or nothing outside. `steps` are the changes of
    /// `point` over a pixel in x and in y, and `texture` is the clip texture.
    pub fn sample(&self, point: Vec2, steps: [Vec2; 2], texture: Option<&Texture>) -> Option<f32> {
        let here = Some(self.homogeneous(point.extend(1.0))).filter(|here| here.z > 0.0)?;
        let at = here.xy() / here.z;
        let half = Vec2::new(self.to_plane[0].w, self.to_plane[1].w);
        let depths = half.xyxy() + Vec4::from((at, -at));
        if self.kind == ROUNDED {
            let (depth, outwards) = self.rounded_depth(at, half);
            let across = |step: Vec2| {
                let moved = self.homogeneous(step.extend(0.0));
                outwards.dot(moved.xy() - at * moved.z) / here.z
            };
            let coverage = 0.5 + depth / Vec2::from(steps.map(across)).length();
            return (coverage >= LEAST_ALPHA).then_some(coverage.min(1.0));
        }
        if self.kind >= TEXTURE_ALPHA {
            let (center, reach) = (self.parameters.xy(), self.parameters.zw());
            let uv = center + at.max(-reach).min(reach);
            let alpha = texture.map_or(1.0, |texture| self.alpha(texture, uv));
            return (depths.min_element() >= 0.0 && alpha >= LEAST_ALPHA).then_some(alpha);
        }
        let rates = self.parameters;
        let ramps = Vec4::select(rates.cmpgt(Vec4::ZERO), depths * rates, Vec4::ONE);
        (depths.min_element() >= 0.0).then_some(ramps.min_element().min(1.0))
    }

    fn alpha(&self, texture: &Texture, uv: Vec2) -> f32 {
        let sample = |from: &Texture| from.sample(0, uv, texture.sampling(), ColorSpace::Gamma);
        match self.kind {
            TEXTURE_RED => sample(texture).x,
            TEXTURE_COMBINED => {
                sample(texture).w * texture.alpha_texture().map_or(1.0, |alpha| sample(alpha).y)
            }
            _ => sample(texture).w,
        }
    }

    fn homogeneous(&self, ui: Vec3) -> Vec3 {
        self.to_plane.map(|row| row.xyz().dot(ui)).into()
    }

    /// How far inside the outline a point is, and the way out.
    fn rounded_depth(&self, at: Vec2, half: Vec2) -> (f32, Vec2) {
        let [left, right] =
            if at.y < 0.0 { self.parameters.xy() } else { self.parameters.wz() }.into();
        let radius = if at.x < 0.0 { left } else { right };
        let beyond = at.abs() - half + radius;
        let outwards = match beyond {
            _ if beyond.min_element() > 0.0 => beyond.normalize(),
            _ if beyond.x > beyond.y => Vec2::X,
            _ => Vec2::Y,
        };
        (radius - outwards.dot(beyond), outwards * at.signum())
    }
}
