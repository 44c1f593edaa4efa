//! What a shape is meshed for.

use quadrille_draw::{
    ColorSpace,
    glam::{Mat2, Vec2},
};

use crate::PixelGrid;

/// Scales are rounded to this many steps in each doubling.
const STEPS: f32 = 128.0;
/// The most that one axis counts as squeezed against the other. Beyond that the fringe gets thinner
/// than a pixel, since its width in the shape's units would grow without limit.
const MAX_SQUEEZE: f32 = 16.0;

/// The pixels that a shape will be drawn on. A shape's mesh stays valid while its surface is equal,
/// and moving, turning or mirroring the shape does not change that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub(super) to_pixels: Mat2,
    pub(super) grid: Option<PixelGrid>,
    pub(super) color_space: ColorSpace,
    pub(super) is_smooth: bool,
}

impl Surface {
    /// A surface to whose pixels `to_pixels` maps steps in the shape's space.
    pub fn new(to_pixels: Mat2) -> Self {
        // Only lengths and angles matter, so the x axis is turned to point right.
        let (x_axis, y_axis) = (to_pixels.x_axis, to_pixels.y_axis);
        let along = x_axis.normalize_or(Vec2::X);
        let longest = x_axis.length().max(y_axis.length());
        let [width, height] = [x_axis.length(), along.perp_dot(y_axis).abs()].map(|length| {
            let length = length.max(longest / MAX_SQUEEZE);
            let step = length.log2().floor().exp2() / STEPS;
            (length / step).round() * step
        });
        let shear = (along.dot(y_axis) / height * STEPS).round() / STEPS * height;
        let to_pixels = Mat2::from_cols(Vec2::new(width, 0.0), Vec2::new(shear, height));
        Self { to_pixels, grid: None, color_space: ColorSpace::default(), is_smooth: true }
    }

    /// Makes the sizes and strokes of shapes that have a size whole pixels of `grid`.
    #[must_use]
    pub fn with_grid(self, grid: Option<PixelGrid>) -> Self {
        Self { grid, ..self }
    }

    /// Sets the space in which the backend interpolates colours.
    #[must_use]
    pub fn with_color_space(self, color_space: ColorSpace) -> Self {
        Self { color_space, ..self }
    }

    /// Sets whether edges may be smooth. A stencil would take a smooth edge for a larger shape.
    #[must_use]
    pub fn with_smooth_edges(self, is_smooth: bool) -> Self {
        Self { is_smooth, ..self }
    }

    /// The pixels to a unit, across edges that run along y and along x.
    pub(super) fn scales(&self) -> Vec2 {
        let (x_axis, y_axis) = (self.to_pixels.x_axis, self.to_pixels.y_axis);
        self.to_pixels.determinant() / Vec2::new(y_axis.length(), x_axis.length())
    }
}

/// What only Quadrille's own crates need of a [`Surface`].
pub trait SurfaceInternals {
    /// The pixels to a square unit.
    fn magnification(&self) -> f32;
}

impl SurfaceInternals for Surface {
    fn magnification(&self) -> f32 {
        self.to_pixels.determinant()
    }
}
