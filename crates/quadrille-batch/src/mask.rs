//! The stencil passes of nested masks.
//!
//! The stencil counts the masks that let a pixel through, and content shows where the count is
//! its depth. A mask raises the count where it lets through, and lowers it again afterwards.

use quadrille_draw::{Blend, ColorMask, Compare, RenderState, Stencil, StencilOp};

/// A mask inside 255 others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("masks nest more than {} deep, which is all that an 8-bit stencil can count", u8::MAX)]
#[non_exhaustive]
pub struct MaskDepthError;

/// How many masks are around something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaskLevel(u8);

/// What to draw for one mask, in the order of the fields.
///
/// A *cover* is a solid rectangle. It must enclose the shape of a normal mask, and the content of
/// an inverted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaskPasses {
    /// The state of a cover that comes first, if one is needed.
    pub open: Option<RenderState>,
    /// The state of the mask's shape, which is drawn with `ALPHA_MASK`.
    pub shape: RenderState,
    /// The level of the content.
    pub content: MaskLevel,
    /// The state of the cover that leaves the stencil as it was found.
    pub close: RenderState,
}

impl MaskLevel {
    /// Under no mask.
    pub const UNMASKED: Self = Self(0);

    /// The test that content at this level needs.
    #[inline]
    pub fn stencil(self) -> Stencil {
        if self == Self::UNMASKED { Stencil::OFF } else { Stencil::new(Compare::Equal, self.0) }
    }

    /// The passes of a mask at this level.
    pub fn enter(self, inverted: bool) -> Result<MaskPasses, MaskDepthError> {
        let inner = self.0.checked_add(1).ok_or(MaskDepthError)?;
        // Testing for equality counts a pixel once, however often the shape covers it.
        let step = |from, op| {
            let stencil = Stencil::new(Compare::Equal, from).on_pass(op);
            RenderState::new(Blend::NORMAL, stencil, ColorMask::NONE)
        };
        let raise = step(self.0, StencilOp::IncrementClamp);
        let lower = step(inner, StencilOp::DecrementClamp);
        let (open, shape) = if inverted { (Some(raise), lower) } else { (None, raise) };
        Ok(MaskPasses { open, shape, content: Self(inner), close: lower })
    }
}
