//! The outline outside which a node changes no pixel.

use quadrille_draw::{Homography, Insets, Rect, ShapedClip, glam::Vec2};
use quadrille_mesh::Radii;

/// A rectangle, in a node's own space, outside which the node and its children change no pixel.
///
/// Under several clips, the smallest factor on alpha wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    rect: Rect,
    softness: Insets,
    radii: Radii,
}

impl Clip {
    /// A clip with hard edges.
    pub fn new(rect: impl Into<Rect>) -> Self {
        Self { rect: rect.into(), softness: Insets::ZERO, radii: Radii::default() }
    }

    /// Makes alpha rise from 0 at each edge to 1 this far inside it.
    #[must_use]
    pub fn with_softness(self, softness: impl Into<Insets>) -> Self {
        Self { softness: softness.into(), ..self }
    }

    /// Rounds the corners, and makes the whole outline smooth.
    #[must_use]
    pub fn with_radii(self, radii: impl Into<Radii>) -> Self {
        Self { radii: radii.into(), ..self }
    }

    /// The rectangle.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The width of each edge's ramp.
    pub fn softness(&self) -> Insets {
        self.softness
    }

    /// The corners' radii as drawn, clockwise from the top left.
    pub fn radii(&self) -> [f32; 4] {
        self.radii.fitted(self.rect.size())
    }

    pub(crate) fn with_rect(self, rect: Rect) -> Self {
        Self { rect, ..self }
    }

    /// The link that rounds the corners, if any is round.
    #[inline]
    pub(crate) fn rounded(&self, transform: &Homography) -> Option<ShapedClip> {
        let is_round =
            self.radii != Radii::default() && self.radii().iter().any(|&radius| radius > 0.0);
        is_round.then(|| ShapedClip::rounded(self.rect, self.radii(), transform))
    }

    /// Whether anything shows at a point in the node's space.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let passes =
            |link: ShapedClip| link.sample(point, Vec2::AXES).is_some_and(|alpha| alpha >= 0.5);
        crate::hit::holds(self.rect, point)
            && self.rounded(&Homography::IDENTITY).is_none_or(passes)
    }
}
