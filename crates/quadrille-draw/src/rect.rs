//! Upright rectangles and their four sides.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

/// An upright rectangle between two corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Overlaps nothing, and leaves a union unchanged.
    pub const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    /// Contains every other rectangle.
    pub const EVERYTHING: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// A rectangle from its top left corner and size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// A rectangle at the origin.
    #[inline]
    pub fn from_size(size: impl Into<Vec2>) -> Self {
        Self { min: Vec2::ZERO, max: size.into() }
    }

    /// The smallest rectangle around some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, at| rect.union(Self { min: at, max: at }))
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// Whether there is no area, which is also so when a corner is not a number.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.sides().cmplt(self.sides().zwzw()).bitmask() != 0b0011
    }

    /// Whether two rectangles, each with an area, share some of it. Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        pair(self.min, other.min).cmplt(pair(other.max, self.max)).all()
    }

    /// Whether a point is inside. Only the top and left edges count, so neighbours share no point.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    /// Whether `other` lies wholly inside. All four edges count.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        pair(self.min, other.max).cmple(pair(other.min, self.max)).all()
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (ours, theirs) = (self.sides(), other.sides());
        Self::from_sides(pair(ours.min(theirs).xy(), ours.max(theirs).zw()))
    }

    /// The area that both share, or [`Rect::NOTHING`].
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (ours, theirs) = (self.sides(), other.sides());
        let shared = Self::from_sides(pair(ours.max(theirs).xy(), ours.min(theirs).zw()));
        if shared.is_empty() { Self::NOTHING } else { shared }
    }

    /// The rectangle with every side moved outwards.
    #[inline]
    #[must_use]
    pub fn inflated(self, margin: f32) -> Self {
        Self::from_sides(self.sides() + Vec4::new(-1.0, -1.0, 1.0, 1.0) * margin)
    }

    /// The rectangle moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self::from_sides(self.sides() + pair(offset, offset))
    }

    /// The bounds of the transformed rectangle; [`Rect::NOTHING`] unless finite and with an area.
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: &Affine2) -> Self {
        let (x_axis, y_axis) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let along_x = pair(x_axis, x_axis) * pair(self.min, self.max).xxzz();
        let along_y = pair(y_axis, y_axis) * pair(self.min, self.max).yyww();
        let bounds = Self {
            min: along_x.min(along_x.zwxy()).xy() + along_y.min(along_y.zwxy()).xy(),
            max: along_x.max(along_x.zwxy()).xy() + along_y.max(along_y.zwxy()).xy(),
        }
        .translated(transform.translation);
        let finite = (along_x + along_y + pair(bounds.min, bounds.max)).is_finite();
        if finite && !self.is_empty() && !bounds.is_empty() { bounds } else { Self::NOTHING }
    }
}

#[inline]
fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::from((first, second))
}

impl From<[f32; 4]> for Rect {
    /// From `[x, y, width, height]`.
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

/// A distance inwards from each side of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    /// From the left side.
    pub left: f32,
    /// From the top side.
    pub top: f32,
    /// From the right side.
    pub right: f32,
    /// From the bottom side.
    pub bottom: f32,
}

impl Insets {
    /// No distance on any side.
    pub const ZERO: Self = Self { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };

    /// `[left, top, right, bottom]`.
    pub const fn to_array(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

impl From<f32> for Insets {
    /// The same distance on every side.
    fn from(all: f32) -> Self {
        [all; 4].into()
    }
}

impl From<[f32; 4]> for Insets {
    /// From `[left, top, right, bottom]`.
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

/// What only Quadrille's own crates need of a [`Rect`].
pub trait RectInternals {
    /// Left, top, right and bottom, for arithmetic on all four at once.
    fn sides(self) -> Vec4;

    /// The reverse of [`RectInternals::sides`].
    fn from_sides(sides: Vec4) -> Self;
}

impl RectInternals for Rect {
    #[inline]
    fn sides(self) -> Vec4 {
        pair(self.min, self.max)
    }

    #[inline]
    fn from_sides(sides: Vec4) -> Self {
        Self { min: sides.xy(), max: sides.zw() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);

    #[test]
    fn touching_is_not_overlapping() {
        assert!(!SQUARE.overlaps(Rect::new(100.0, 0.0, 10.0, 10.0)));
        assert!(SQUARE.overlaps(Rect::new(99.9, 0.0, 10.0, 10.0)));
        assert!(!Rect::EVERYTHING.overlaps(Rect::NOTHING));
        assert!(SQUARE.contains([0.0, 0.0]) && !SQUARE.contains([100.0, 0.0]));
        assert_eq!(SQUARE.intersection(Rect::new(100.0, 0.0, 10.0, 10.0)), Rect::NOTHING);
    }

    #[test]
    fn a_turned_square_has_its_diagonal_as_width() {
        let turned = SQUARE.transformed(&Affine2::from_angle(45f32.to_radians()));
        assert!(turned.min.abs_diff_eq(Vec2::new(-70.71, 0.0), 0.01));
        assert!(turned.size().abs_diff_eq(Vec2::splat(141.42), 0.01));
    }

    #[test]
    fn what_is_not_finite_has_no_bounds() {
        for wrong in [f32::NAN, f32::INFINITY] {
            let moved = Affine2::from_translation(Vec2::new(wrong, 0.0));
            assert_eq!(SQUARE.transformed(&moved), Rect::NOTHING);
            let wide = Rect::new(0.0, 0.0, wrong, 1.0);
            assert_eq!(wide.transformed(&Affine2::IDENTITY), Rect::NOTHING);
        }
        assert_eq!(Rect::NOTHING.transformed(&Affine2::IDENTITY), Rect::NOTHING);
    }
}
