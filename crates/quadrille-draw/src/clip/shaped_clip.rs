//! Clips that four straight edges cannot describe; see `sample_shaped_clip` in `shaders/clip.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat3, Vec2, Vec4, Vec4Swizzles};

use super::ClipRecord;
use crate::{ClipLink, ClipShape, Insets, Rect, TexelFormat, Texture, homography::Homography};

const SOFT: u32 = 1;
const ROUNDED: u32 = 2;
/// The kinds of textured clip. They read the clip texture's alpha, its red, or its alpha times the
/// green of its alpha texture.
const TEXTURE_ALPHA: u32 = 3;
const TEXTURE_RED: u32 = 4;
const TEXTURE_COMBINED: u32 = 5;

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
        // One texel is the placeholder for an image of the host's, whose true size is that of its
        // coordinates.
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
        // A zero matrix gives every point a depth of 0, which counts as behind the eye, so nothing
        // passes.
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

    /// The clip as plain data.
    #[inline]
    pub fn link(&self) -> ClipLink {
        let [x, y, z] = self.to_plane.map(Vec4::truncate);
        let center = self.parameters.xy();
        let reach = self.parameters.zw();
        let shape = match self.kind {
            SOFT => ClipShape::Soft(self.parameters),
            ROUNDED => ClipShape::Rounded(self.parameters.into()),
            _ => ClipShape::Sprite {
                center,
                readable: Rect { min: center - reach, max: center + reach },
            },
        };
        let half_size = Vec2::new(self.to_plane[0].w, self.to_plane[1].w);
        ClipLink::InPlane { to_plane: Mat3::from_cols(x, y, z).transpose(), half_size, shape }
    }
}
