//! Where the pixels lie in a node's space.

use quadrille_draw::glam::Vec2;

/// Slightly over a half, so that an exact half rounds up even if float error has put it just below.
const HALF: f32 = 0.5 + 1.0 / 512.0;

/// The pixels under an upright node, for snapping its edges to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelGrid {
    pixels_per_unit: Vec2,
    /// How far, in pixels, the node was moved to put its origin on the grid.
    shift: Vec2,
}

impl PixelGrid {
    /// A grid with the corner of a pixel at the origin; none unless both scales are positive.
    pub fn new(pixels_per_unit: Vec2) -> Option<Self> {
        let is_valid = pixels_per_unit.is_finite() && pixels_per_unit.min_element() > 0.0;
        is_valid.then_some(Self { pixels_per_unit, shift: Vec2::ZERO })
    }

    /// The pixels to a unit along each axis.
    pub fn pixels_per_unit(self) -> Vec2 {
        self.pixels_per_unit
    }

    /// The nearest corner of a pixel.
    pub fn snap(self, point: Vec2) -> Vec2 {
        (point * self.pixels_per_unit + HALF).floor() / self.pixels_per_unit
    }

    /// The nearest whole number of pixels, but at least one for a length above 0.
    pub(crate) fn snap_length(self, length: Vec2) -> Vec2 {
        Self { shift: Vec2::ZERO, ..self }.snap_size(length)
    }
}

/// What only Quadrille's own crates need of a [`PixelGrid`].
pub trait PixelGridInternals {
    /// Says how far the node was moved to put its origin on the grid, in its own units.
    #[must_use]
    fn with_shift(self, shift: Vec2) -> Self;

    /// The size that puts the far edges on the pixels nearest to where they were before the shift,
    /// so that neighbours still touch. It is at least a pixel if `size` is above 0.
    fn snap_size(self, size: Vec2) -> Vec2;
}

impl PixelGridInternals for PixelGrid {
    fn with_shift(self, shift: Vec2) -> Self {
        // Coarse, so that float error does not make equal grids differ.
        Self { shift: (shift * self.pixels_per_unit * 256.0).round() / 256.0, ..self }
    }

    fn snap_size(self, size: Vec2) -> Vec2 {
        let snapped = self.snap(size - self.shift / self.pixels_per_unit);
        Vec2::select(size.cmpgt(Vec2::ZERO), snapped.max(self.pixels_per_unit.recip()), size)
    }
}
