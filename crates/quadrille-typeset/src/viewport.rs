//! How a label is seen, and for which other views its mesh holds.

use quadrille_draw::Rect;

use crate::Label;

/// How a label is seen. The default is all of it, opaque, at one pixel to a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub(crate) scale: Option<f32>,
    pub(crate) visible: Rect,
    pub(crate) is_translucent: bool,
    pub(crate) most_glyphs: usize,
}

impl Default for Viewport {
    #[inline]
    fn default() -> Self {
        Self {
            scale: None,
            visible: Rect::EVERYTHING,
            is_translucent: false,
            most_glyphs: Label::MAX_DRAWN_GLYPHS,
        }
    }
}

impl Viewport {
    /// Sets the pixels to a unit of the label. Draw its origin on a whole pixel, for sharp glyphs.
    #[inline]
    #[must_use]
    pub fn with_scale(self, pixels_per_unit: f32) -> Self {
        Self { scale: Some(pixels_per_unit), ..self }
    }

    /// Sets what can be seen, in the label's own space. Glyphs outside it may be left out.
    #[inline]
    #[must_use]
    pub fn with_visible(self, visible: Rect) -> Self {
        Self { visible, ..self }
    }

    /// Says that the quads will be faded, or blended other than normally. The outlines of the
    /// glyphs are then merged, so that they do not darken where they overlap.
    #[inline]
    #[must_use]
    pub fn with_translucency(self, is_translucent: bool) -> Self {
        Self { is_translucent, ..self }
    }

    pub(crate) fn pixels_per_unit(&self) -> f32 {
        self.scale.filter(|scale| scale.is_normal()).map_or(1.0, f32::abs)
    }
}

/// What a mesh leaves out of its label. The default is nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Culled {
    pub(crate) left_out: Rect,
    /// Nothing that reaches into this was left out for lying elsewhere.
    pub(crate) window: Rect,
}

impl Default for Culled {
    #[inline]
    fn default() -> Self {
        Self { left_out: Rect::NOTHING, window: Rect::NOTHING }
    }
}

impl Culled {
    /// Encloses the ink that has no quads, in the label's own space.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.left_out
    }

    /// Whether the mesh is still whole when this part of the label is what can be seen.
    #[inline]
    pub fn holds_for(&self, visible: Rect) -> bool {
        let missed = self.left_out.intersection(visible);
        missed.is_empty() || self.window.contains_rect(missed)
    }
}

/// What only Quadrille's own crates need of a [`Viewport`].
pub trait ViewportInternals {
    /// Lowers the most glyphs that are drawn from [`Label::MAX_DRAWN_GLYPHS`]. A plain label,
    /// which is always short, is drawn whole.
    #[must_use]
    fn with_most_glyphs(self, most_glyphs: usize) -> Self;
}

impl ViewportInternals for Viewport {
    #[inline]
    fn with_most_glyphs(self, most_glyphs: usize) -> Self {
        Self { most_glyphs: most_glyphs.min(Label::MAX_DRAWN_GLYPHS), ..self }
    }
}
