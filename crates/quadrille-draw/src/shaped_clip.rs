//! Clips that four straight edges cannot describe; see `sample_shaped_clip` in `shaders/clip.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{ClipRecord, Homography, Insets, Rect};

const SOFT: u32 = 1;
const ROUNDED: u32 = 2;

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
    /// `point` over a pixel in x and in y.
    pub fn sample(&self, point: Vec2, steps: [Vec2; 2]) -> Option<f32> {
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
            return (coverage >= 0.001).then_some(coverage.min(1.0));
        }
        let rates = self.parameters;
        let ramps = Vec4::select(rates.cmpgt(Vec4::ZERO), depths * rates, Vec4::ONE);
        (depths.min_element() >= 0.0).then_some(ramps.min_element().min(1.0))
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
