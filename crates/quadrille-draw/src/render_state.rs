//! The fixed-function state of a draw.

use std::ops::BitOr;

use crate::{Blend, Channel, Stencil};

/// The channels that a draw writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColorMask(u8);

impl ColorMask {
    /// No channel, as for a draw that only writes the stencil.
    pub const NONE: Self = Self(0);
    /// Red.
    pub const R: Self = Self(1);
    /// Green.
    pub const G: Self = Self(2);
    /// Blue.
    pub const B: Self = Self(4);
    /// Alpha.
    pub const A: Self = Self(8);
    /// Everything but alpha.
    pub const RGB: Self = Self(7);
    /// Every channel.
    pub const ALL: Self = Self(15);

    /// Whether `channel` is written.
    pub const fn writes(self, channel: Channel) -> bool {
        self.0 & (1 << channel as u8) != 0
    }

    /// The mask as `VkColorComponentFlags`.
    pub const fn bits(self) -> u8 {
        self.0
    }
}

impl Default for ColorMask {
    fn default() -> Self {
        Self::ALL
    }
}

impl BitOr for ColorMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Blending, stencil and colour mask. The default is plain alpha blending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RenderState {
    /// How fragments are combined with the target.
    pub blend: Blend,
    /// The stencil test and what it writes.
    pub stencil: Stencil,
    /// The channels written.
    pub color_mask: ColorMask,
}

impl RenderState {
    /// A state from its three parts.
    pub const fn new(blend: Blend, stencil: Stencil, color_mask: ColorMask) -> Self {
        Self { blend, stencil, color_mask }
    }
}
