//! From a node's own space to UI units, without losing the fraction of a far position.

use quadrille_draw::{
    Rect,
    glam::{DVec2, DVec3, Mat2, Vec2},
    internal::Homography,
};

/// A node further than this many UI units from its parent's origin is *far*: single precision would
/// put its corners more than a thousandth of a unit off.
const FAR: f32 = 16384.0;

/// A transform whose origin is summed in double precision.
///
/// Row 100,000 of a list lies millions of units down, and the list is scrolled millions up. Each is
/// exact, but single precision would round their sum to a quarter of a unit or worse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    to_ui: Homography,
    /// In homogeneous coordinates.
    origin: DVec3,
    /// Whether it only moves, as most do.
    is_translation: bool,
}

impl Space {
    pub(crate) const UI: Self =
        Self { to_ui: Homography::IDENTITY, origin: DVec3::Z, is_translation: true };

    #[inline]
    pub(crate) fn transform(&self) -> &Homography {
        &self.to_ui
    }

    /// Becomes the space of a child with this position, and this transform about it.
    #[inline]
    pub(crate) fn enter(&mut self, position: DVec2, pose: Option<&Homography>) {
        if self.is_translation && pose.is_none() {
            self.origin += position.extend(0.0);
            self.to_ui = self.to_ui.with_origin(self.origin.as_vec3());
        } else {
            self.enter_any(position, pose);
        }
    }

    #[inline(never)]
    fn enter_any(&mut self, position: DVec2, pose: Option<&Homography>) {
        let axes = self.to_ui.to_mat3();
        let [x_axis, y_axis] = [axes.x_axis.as_dvec3(), axes.y_axis.as_dvec3()];
        self.origin += x_axis * position.x + y_axis * position.y;
        if let Some(pose) = pose {
            self.to_ui = self.to_ui.with_origin(self.origin.as_vec3()) * *pose;
            let shift = pose.to_mat3().z_axis.as_dvec3();
            self.origin = x_axis * shift.x + y_axis * shift.y + self.origin * shift.z;
        }
        self.to_ui = self.to_ui.with_origin(self.origin.as_vec3());
        self.is_translation =
            self.to_ui.as_affine().is_some_and(|flat| flat.matrix2 == Mat2::IDENTITY);
    }

    /// Encloses a rectangle of this space in UI units. It overlaps nothing if either is not finite.
    #[inline]
    pub(crate) fn bounds(&self, rect: Rect) -> Rect {
        if self.is_translation {
            rect.translated(self.to_ui.to_mat3().z_axis.truncate())
        } else {
            self.to_ui.bounds(rect)
        }
    }

    /// Encloses, in this space, a rectangle of UI units.
    #[inline]
    pub(crate) fn bounds_of_ui(&self, rect: Rect) -> Rect {
        if self.is_translation {
            rect.translated(-self.to_ui.to_mat3().z_axis.truncate())
        } else {
            self.to_ui.inverse().bounds(rect)
        }
    }

    /// The UI units to a unit of this space, near its origin, as one number.
    #[inline]
    pub(crate) fn magnification(&self) -> f32 {
        if self.is_translation { 1.0 } else { self.any_magnification() }
    }

    fn any_magnification(&self) -> f32 {
        /// A turn leaves rounding errors in a scale, so that goes by this many steps to a doubling.
        const STEPS: f32 = 32.0;
        let steps = self.to_ui.derivative(Vec2::ZERO);
        let axes = [steps.x_axis, steps.y_axis];
        let lengths = Vec2::from(axes.map(Vec2::length));
        // Filtering loses nothing up to two texels to a pixel, so a squeezed axis has a say.
        let longer = lengths.max_element();
        let length = (2.0 * lengths.min_element()).min(longer).max(longer / 2.0);
        let is_upright = self.to_ui.as_affine().is_some()
            && axes.iter().all(|axis| axis.x == 0.0 || axis.y == 0.0);
        match length.is_normal() {
            true if is_upright => length,
            true => ((length.log2() * STEPS).round() / STEPS).exp2(),
            false => 1.0,
        }
    }

    /// The move in UI units that takes this space to another, if a move does.
    pub(crate) fn shift_to(&self, other: &Self) -> Option<Vec2> {
        match self.to_ui.as_affine().zip(other.to_ui.as_affine()) {
            Some((from, to)) => Some(to.translation - from.translation)
                .filter(|shift| from.matrix2 == to.matrix2 && shift.is_finite()),
            None => (self.to_ui.to_mat3() == other.to_ui.to_mat3()).then_some(Vec2::ZERO),
        }
    }

    /// Moves the origin of a space that is not tilted.
    pub(crate) fn move_to(&mut self, origin: Vec2) {
        self.origin = origin.as_dvec2().extend(1.0);
        self.to_ui = self.to_ui.with_origin(origin.extend(1.0));
    }

    /// The position from which a child is far.
    #[inline]
    pub(crate) fn far(&self) -> f32 {
        let axes = self.to_ui.to_mat3();
        FAR / axes.x_axis.truncate().abs().max(axes.y_axis.truncate().abs()).max_element()
    }
}

/// More than the error of a few single-precision steps on numbers as large as `point`.
#[inline]
pub(crate) fn rounding_error(point: Vec2) -> f32 {
    point.abs().max_element() * 4.0 * f32::EPSILON
}
