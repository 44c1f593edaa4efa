//! The stencil passes of nested masks.
//!
//! The stencil counts the masks that let a pixel through, and content shows where the count is
//! its depth. A mask raises the count where it lets through, and lowers it again afterwards.
//!
//! A mask on a part of another's shape cannot count, since that shape is changing the count. It
//! sets the highest bit that is free, which the part then tests.

use quadrille_draw::{Blend, ColorMask, Compare, RenderState, Stencil, StencilOp};

/// More masks than the stencil can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("masks nest deeper than an 8-bit stencil can count")]
#[non_exhaustive]
pub struct MaskDepthError;

/// How many masks are around something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MaskLevel {
    count: u8,
    /// How many of the highest bits are taken, inside a shape.
    flags: u8,
}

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
    pub const UNMASKED: Self = Self { count: 0, flags: 0 };

    /// The test that content at this level needs.
    #[inline]
    pub fn stencil(self) -> Stencil {
        if self == Self::UNMASKED { Stencil::OFF } else { Stencil::new(Compare::Equal, self.count) }
    }

    /// The passes of a mask at this level.
    pub fn enter(self, inverted: bool) -> Result<MaskPasses, MaskDepthError> {
        let inner = self.count.checked_add(1).ok_or(MaskDepthError)?;
        // Testing for equality counts a pixel once, however often the shape covers it.
        let step = |from, op| stencil_only(Stencil::new(Compare::Equal, from), op);
        let raise = step(self.count, StencilOp::IncrementClamp);
        let lower = step(inner, StencilOp::DecrementClamp);
        let (open, shape) = if inverted { (Some(raise), lower) } else { (None, raise) };
        Ok(MaskPasses { open, shape, content: Self { count: inner, ..self }, close: lower })
    }
}

/// State that writes only the stencil, whether or not the depth test passes. Where the UI cuts
/// through world geometry, a cover and a shape round their depths differently, and a count that one
/// raised would not be lowered again.
fn stencil_only(test: Stencil, op: StencilOp) -> RenderState {
    RenderState::new(Blend::NORMAL, test.on_pass(op).on_depth_fail(op), ColorMask::NONE)
}

/// What only Quadrille's own crates need of a [`MaskLevel`].
pub trait MaskLevelInternals {
    /// The passes of a mask on a part of the shape of a mask at this level. `part` is the state of
    /// that part, and is changed to test the new mask. The cover must enclose the new mask's shape.
    fn enter_in_shape(
        self,
        inverted: bool,
        part: &mut RenderState,
    ) -> Result<MaskPasses, MaskDepthError>;
}

impl MaskLevelInternals for MaskLevel {
    fn enter_in_shape(
        self,
        inverted: bool,
        part: &mut RenderState,
    ) -> Result<MaskPasses, MaskDepthError> {
        let flag = 0x80 >> self.flags;
        if flag - 1 <= self.count {
            return Err(MaskDepthError);
        }
        part.stencil.read_mask |= flag;
        part.stencil.reference |= if inverted { 0 } else { flag };
        let write = |op| stencil_only(Stencil::new(Compare::Equal, flag).with_masks(0, flag), op);
        let content = Self { flags: self.flags + 1, ..self };
        Ok(MaskPasses {
            open: None,
            shape: write(StencilOp::Replace),
            content,
            close: write(StencilOp::Zero),
        })
    }
}
