//! Maps from one plane to another that may be tilted against it.

use std::ops::Mul;

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

use crate::Rect;

/// Points nearer to the eye than this share of its distance count as behind it.
const NEAR: f32 = 1.0 / 256.0;

/// An affine map, divided by a depth that is itself affine: a plane seen in perspective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography {
    pub(crate) affine: Affine2,
    /// Its dot product with `(x, y, 1)` is the divisor.
    pub(crate) depth: Vec3,
}

impl Homography {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self { affine: Affine2::IDENTITY, depth: Vec3::Z };

    /// Tilts the plane about the origin, seen from `distance` in front of it.
    ///
    /// A positive `degrees.x` takes the top away from the eye, and `degrees.y` the right side.
    pub fn tilt(degrees: Vec2, distance: f32) -> Self {
        let [about_x, about_y] = (degrees % 360.0).to_array().map(f32::to_radians);
        let turn = Mat3::from_rotation_x(about_x) * Mat3::from_rotation_y(about_y);
        let depth = Vec2::new(turn.x_axis.z, turn.y_axis.z) / -distance;
        Self { affine: Affine2::from_mat2(Mat2::from_mat3(turn)), depth: depth.extend(1.0) }
    }

    /// The map, if it has no perspective.
    #[inline]
    pub fn as_affine(&self) -> Option<&Affine2> {
        (self.depth == Vec3::Z).then_some(&self.affine)
    }

    /// The matrix that takes `(x, y, 1)` to homogeneous coordinates.
    #[inline]
    pub fn to_mat3(&self) -> Mat3 {
        let Affine2 { matrix2, translation } = self.affine;
        let [x, y, w] = self.depth.to_array();
        Mat3::from_cols(matrix2.x_axis.extend(x), matrix2.y_axis.extend(y), translation.extend(w))
    }

    /// The same map, except that it takes the origin to these homogeneous coordinates.
    #[inline]
    #[must_use]
    pub fn with_origin(self, origin: Vec3) -> Self {
        let affine = Affine2 { translation: origin.truncate(), ..self.affine };
        Self { affine, depth: self.depth.with_z(origin.z) }
    }

    fn from_mat3(matrix: Mat3) -> Self {
        Self { affine: Affine2::from_mat3(matrix), depth: matrix.row(2) }
    }

    /// The map back. It is not finite if this one flattens the plane.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        match self.as_affine() {
            Some(affine) => affine.inverse().into(),
            None => Self::from_mat3(self.to_mat3().inverse()),
        }
    }

    /// Where a point goes, unless it is behind the eye.
    #[inline]
    pub fn point(&self, point: Vec2) -> Option<Vec2> {
        let depth = self.depth.dot(point.extend(1.0));
        (depth >= NEAR).then(|| self.affine.transform_point2(point) / depth)
    }

    /// How small steps from a point are mapped.
    pub fn derivative(&self, point: Vec2) -> Mat2 {
        let depth = self.depth.dot(point.extend(1.0));
        let mapped = self.affine.transform_point2(point) / depth;
        (self.affine.matrix2 - Mat2::from_cols(mapped * self.depth.x, mapped * self.depth.y))
            / depth
    }

    /// Like [`Rect::transformed`]; [`Rect::EVERYTHING`] if the rectangle reaches behind the eye.
    #[inline]
    pub fn bounds(&self, rect: Rect) -> Rect {
        match self.as_affine() {
            Some(affine) => rect.transformed(affine),
            None => self.tilted_bounds(rect),
        }
    }

    fn tilted_bounds(&self, rect: Rect) -> Rect {
        if rect.is_empty() || !(self.to_mat3().is_finite() && rect.size().is_finite()) {
            return Rect::NOTHING;
        }
        match rect.corners().map(|corner| self.point(corner)) {
            [Some(a), Some(b), Some(c), Some(d)] => {
                Rect::around([a, b, c, d]).transformed(&Affine2::IDENTITY)
            }
            _ => Rect::EVERYTHING,
        }
    }
}

impl From<Affine2> for Homography {
    #[inline]
    fn from(affine: Affine2) -> Self {
        Self { affine, depth: Vec3::Z }
    }
}

impl Mul for Homography {
    type Output = Self;

    /// The map that applies `first`, and then this one.
    #[inline]
    fn mul(self, first: Self) -> Self {
        match (self.as_affine(), first.as_affine()) {
            (Some(second), Some(first)) => (*second * *first).into(),
            _ => Self::from_mat3(self.to_mat3() * first.to_mat3()),
        }
    }
}

/// The least and the most that a matrix multiplies a length by: its singular values.
pub fn stretches(matrix: Mat2) -> [f32; 2] {
    let [a, b, c, d] = matrix.to_cols_array();
    let [turning, mirroring] = [Vec2::new(a + d, b - c), Vec2::new(a - d, b + c)].map(Vec2::length);
    [(turning - mirroring).abs() / 2.0, (turning + mirroring) / 2.0]
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn the_far_side_shrinks_by_distance_over_depth() {
        // At 30°, a point 200 to the right is 100 further away.
        let card = Homography::tilt(vec2(0.0, 30.0), 400.0);
        let seen = card.point(vec2(200.0, 50.0)).unwrap();
        assert!(seen.abs_diff_eq(vec2(173.205, 50.0) * 0.8, 1e-3), "{seen}");
        assert!(card.inverse().point(seen).unwrap().abs_diff_eq(vec2(200.0, 50.0), 1e-3));

        let lid = Homography::tilt(vec2(30.0, 0.0), 400.0).point(vec2(50.0, -200.0)).unwrap();
        assert!(lid.abs_diff_eq(vec2(50.0, -173.205) * 0.8, 1e-3), "{lid}");
    }

    #[test]
    fn what_passes_the_eye_has_no_bounds() {
        let card = Homography::tilt(vec2(0.0, 30.0), 400.0);
        assert_eq!(card.point(vec2(-801.0, 0.0)), None);
        assert_eq!(card.bounds(Rect::new(-900.0, 0.0, 900.0, 10.0)), Rect::EVERYTHING);
        let broken = Homography::tilt(vec2(f32::NAN, 0.0), 400.0);
        assert_eq!(broken.bounds(Rect::from_size([9.0, 9.0])), Rect::NOTHING);
    }
}
