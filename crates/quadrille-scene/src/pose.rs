//! From a node's own space to its parent's.

use quadrille_draw::{
    glam::{Affine2, Mat2, Vec2},
    tables::Homography,
};

use crate::node::Body;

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
    const NONE: Self = Self {
        scale: Vec2::ONE,
        pivot: Vec2::ZERO,
        skew: Vec2::ZERO,
        tilt: Vec2::ZERO,
        perspective: 2000.0,
        remainder: Vec2::ZERO,
    };
}

impl Body {
    #[inline]
    pub(crate) fn pose(&self) -> &Pose {
        self.pose.as_deref().unwrap_or(&Pose::NONE)
    }

    pub(crate) fn pose_mut(&mut self) -> &mut Pose {
        self.pose.get_or_insert_with(|| Box::new(Pose::NONE))
    }

    /// Whether its transform only scales and moves.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        let is_flat = |pose: &Pose| pose.skew == Vec2::ZERO && pose.tilt == Vec2::ZERO;
        self.rotation == 0.0 && self.pose.as_deref().is_none_or(is_flat)
    }

    /// Where the origin of an upright node goes.
    #[inline]
    pub(crate) fn offset(&self, position: Vec2) -> Vec2 {
        self.pose.as_ref().map_or(position, |pose| position + pose.pivot * (1.0 - pose.scale))
    }

    /// From its own space to its parent's, before it is moved to its position. Most nodes have none.
    #[inline]
    pub(crate) fn transform(&self) -> Option<Homography> {
        (self.rotation != 0.0 || self.pose.is_some()).then(|| self.rare_transform())
    }

    #[inline(never)]
    fn rare_transform(&self) -> Homography {
        let (right, pose) = (direction(self.rotation), self.pose());
        if self.pose.is_none() || [pose.pivot, pose.skew, pose.tilt] == [Vec2::ZERO; 3] {
            let axes = Mat2::from_cols(right * pose.scale.x, right.perp() * pose.scale.y);
            return Affine2::from_mat2(axes).into();
        }
        let skew = Mat2::from_cols(direction(pose.skew.y), direction(pose.skew.x).perp());
        let stretch = Mat2::from_diagonal(pose.scale) * skew;
        let before = Affine2::from_mat2_translation(stretch, stretch * -pose.pivot);
        let after = Affine2::from_cols(right, right.perp(), pose.pivot);
        if pose.tilt == Vec2::ZERO {
            return (after * before).into();
        }
        // No eye is at or behind the plane, so such a distance draws nothing.
        let distance = if pose.perspective > 0.0 { pose.perspective } else { f32::NAN };
        Homography::from(after) * Homography::tilt(pose.tilt, distance) * before.into()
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
