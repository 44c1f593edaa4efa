//! The part of an image that a bar or a dial shows.

use std::f32::consts::{FRAC_PI_2, PI};

use quadrille_draw::{
    Rect,
    glam::{Vec2, Vec4},
};

use crate::cut::{Convex, split};

/// A side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    fn outwards(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y][self as usize]
    }
}

/// A corner of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

/// How much of an image is shown, and from where. The image is cropped, never squeezed.
///
/// An amount runs from 0 to 1, and is clamped to that; NaN shows nothing. Angles are true ones,
/// whatever the rectangle's proportions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    method: Method,
    amount: f32,
    clockwise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Linear(Side),
    Radial90(Corner),
    Radial180(Side),
    Radial360(Side),
}

impl Fill {
    /// A bar that grows from a side.
    pub fn linear(from: Side, amount: f32) -> Self {
        Self::new(Method::Linear(from), amount)
    }

    /// A quarter turn about a corner.
    pub fn radial_90(about: Corner, amount: f32) -> Self {
        Self::new(Method::Radial90(about), amount)
    }

    /// A half turn about the middle of a side.
    pub fn radial_180(about: Side, amount: f32) -> Self {
        Self::new(Method::Radial180(about), amount)
    }

    /// A full turn about the centre, which begins pointing at a side.
    pub fn radial_360(from: Side, amount: f32) -> Self {
        Self::new(Method::Radial360(from), amount)
    }

    fn new(method: Method, amount: f32) -> Self {
        Self { method, amount: 0.0, clockwise: true }.with_amount(amount)
    }

    /// Sets whether a radial fill turns clockwise, as it does by default.
    #[must_use]
    pub fn with_clockwise(self, clockwise: bool) -> Self {
        Self { clockwise, ..self }
    }

    /// The same fill, at another amount.
    #[must_use]
    pub fn with_amount(self, amount: f32) -> Self {
        Self { amount: if amount > 0.0 { amount.min(1.0) } else { 0.0 }, ..self }
    }

    /// How much is shown.
    pub fn amount(self) -> f32 {
        self.amount
    }

    pub(super) fn area(self, size: Vec2) -> Area {
        let whole = Rect::from_size(size);
        let (center, start, quarters) = match self.method {
            _ if self.amount == 0.0 => return Area::Box(Rect::NOTHING),
            _ if self.amount == 1.0 => return Area::Box(whole),
            Method::Linear(side) => {
                let shift = side.outwards() * size * (1.0 - self.amount);
                return Area::Box(whole.intersection(whole.translated(shift)));
            }
            Method::Radial90(corner) => {
                let start = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][corner as usize];
                (whole.corners()[corner as usize], start, 1)
            }
            Method::Radial180(side) => {
                ((side.outwards() + 1.0) * size / 2.0, side.outwards().perp(), 2)
            }
            Method::Radial360(side) => (size / 2.0, side.outwards(), 4),
        };
        let angle = self.amount * quarters as f32 * FRAC_PI_2;
        let (first, last) = if self.clockwise {
            (start, Vec2::from_angle(angle).rotate(start))
        } else {
            let end = (0..quarters).fold(start, |direction, _| direction.perp());
            (Vec2::from_angle(-angle).rotate(end), end)
        };
        Area::Sector(Sector { center, first, last, is_reflex: angle > PI })
    }
}

pub(super) enum Area {
    Box(Rect),
    Sector(Sector),
}

impl Area {
    pub(super) fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Box(rect) => rect.contains_rect(Rect { min: point, max: point }),
            Self::Sector(sector) => {
                sector.keeps(sector.after_first(point) >= 0.0, sector.before_last(point) >= 0.0)
            }
        }
    }
}

/// What lies clockwise from one direction to another.
pub(super) struct Sector {
    center: Vec2,
    first: Vec2,
    last: Vec2,
    is_reflex: bool,
}

impl Sector {
    /// Calls `keep` with the pieces of `polygon` that are inside.
    pub(super) fn cut(&self, polygon: &[Vec4], mut keep: impl FnMut(&Convex)) {
        // Both lines cut everything, so that all pieces have a corner at the centre.
        for (half, is_after) in split(polygon, |at| self.after_first(at)).iter().zip([false, true])
        {
            for (piece, is_before) in
                split(half, |at| self.before_last(at)).iter().zip([false, true])
            {
                if self.keeps(is_after, is_before) {
                    keep(piece);
                }
            }
        }
    }

    fn after_first(&self, point: Vec2) -> f32 {
        self.first.perp_dot(point - self.center)
    }

    fn before_last(&self, point: Vec2) -> f32 {
        (point - self.center).perp_dot(self.last)
    }

    fn keeps(&self, after_first: bool, before_last: bool) -> bool {
        if self.is_reflex { after_first || before_last } else { after_first && before_last }
    }
}
