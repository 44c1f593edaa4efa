//! From a node's own space to its parent's.

use quadrille_draw::{
    glam::{Affine2, Mat2, Vec2},
    internal::Homography,
};

/// The parts of a transform that few nodes have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) scale: Vec2,
    pub(crate) pivot: Vec2,
    pub(crate) skew: Vec2,
    pub(crate) tilt: Vec2,
    pub(crate) perspective: f32,
    /// What single precision has lost of a precise position.
    pub(crate) remainder: Vec2,
}

impl Pose {
    pub(crate) const NONE: Self = Self {
        scale: Vec2::ONE,
        pivot: Vec2::ZERO,
        skew: Vec2::ZERO,
        tilt: Vec2::ZERO,
        perspective: 2000.0,
        remainder: Vec2::ZERO,
    };

    /// Skews, scales and tilts about the pivot, and then rotates about it by these degrees.
    #[inline(never)]
    pub(crate) fn transform(&self, rotation: f32) -> Homography {
        let right = direction(rotation);
        if [self.pivot, self.skew, self.tilt] == [Vec2::ZERO; 3] {
            let axes = Mat2::from_cols(right * self.scale.x, right.perp() * self.scale.y);
            return Affine2::from_mat2(axes).into();
        }
        let skew = Mat2::from_cols(direction(self.skew.y), direction(self.skew.x).perp());
        let stretch = Mat2::from_diagonal(self.scale) * skew;
        let before = Affine2::from_mat2_translation(stretch, stretch * -self.pivot);
        let after = Affine2::from_cols(right, right.perp(), self.pivot);
        if self.tilt == Vec2::ZERO {
            return (after * before).into();
        }
        // An eye at or behind the plane sees nothing, and a transform of NaN draws nothing.
        let distance = if self.perspective > 0.0 { self.perspective } else { f32::NAN };
        Homography::from(after) * Homography::tilt(self.tilt, distance) * before.into()
    }
}

/// Quarter turns are exact, so that they keep edges on pixels and clips upright.
#[inline]
fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 {
        return Vec2::X;
    }
    let direction = Vec2::from_angle((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 { direction.round() } else { direction }
}
