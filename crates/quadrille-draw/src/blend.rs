//! How a fragment is combined with the target. The operation is always an addition.

/// What the source or destination is multiplied by. The numbers are `VkBlendFactor`'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendFactor {
    /// 0.
    Zero = 0,
    /// 1.
    One = 1,
    /// The fragment's colour.
    SrcColor = 2,
    /// 1 minus the fragment's colour.
    OneMinusSrcColor = 3,
    /// The target's colour.
    DstColor = 4,
    /// 1 minus the target's colour.
    OneMinusDstColor = 5,
    /// The fragment's alpha.
    SrcAlpha = 6,
    /// 1 minus the fragment's alpha.
    OneMinusSrcAlpha = 7,
    /// The target's alpha.
    DstAlpha = 8,
    /// 1 minus the target's alpha.
    OneMinusDstAlpha = 9,
    /// The lesser of the fragment's alpha and 1 minus the target's; 1 for the alpha channel.
    SrcAlphaSaturate = 14,
}

use BlendFactor::{
    DstAlpha, DstColor, One, OneMinusDstAlpha, OneMinusSrcAlpha, OneMinusSrcColor, SrcAlpha, Zero,
};

/// The result is `src` times the fragment plus `dst` times the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlendFactors {
    /// Multiplies the fragment.
    pub src: BlendFactor,
    /// Multiplies the target.
    pub dst: BlendFactor,
}

/// How the target's alpha channel is blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlphaBlend {
    /// As coverage, so a transparent target can be composited afterwards.
    #[default]
    Over,
    /// `One, One`, as FairyGUI does: two half-transparent layers become opaque.
    Additive,
}

/// A blend mode. The constants are FairyGUI's named modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    color: BlendFactors,
    premultiply: bool,
}

impl Blend {
    /// Covers the target in proportion to alpha.
    pub const NORMAL: Self = Self::new(SrcAlpha, OneMinusSrcAlpha);
    /// Adds, ignoring alpha. FairyGUI's name; it is [`Blend::OFF`] that disables blending.
    pub const NONE: Self = Self::new(One, One);
    /// Adds in proportion to alpha.
    pub const ADD: Self = Self::new(SrcAlpha, One);
    /// Darkens.
    pub const MULTIPLY: Self = Self::new(DstColor, OneMinusSrcAlpha).premultiplying();
    /// Lightens.
    pub const SCREEN: Self = Self::new(One, OneMinusSrcColor).premultiplying();
    /// Removes the target in proportion to alpha.
    pub const ERASE: Self = Self::new(Zero, OneMinusSrcAlpha);
    /// Keeps the target in proportion to alpha.
    pub const MASK: Self = Self::new(Zero, SrcAlpha);
    /// Shows only where the target is transparent.
    pub const BELOW: Self = Self::new(OneMinusDstAlpha, DstAlpha);
    /// Replaces the target.
    pub const OFF: Self = Self::new(One, Zero);
    /// [`Blend::NORMAL`] for textures that are already premultiplied. Every other alpha, such as a
    /// node's or a soft clip's, multiplies their colour too.
    pub const PREMULTIPLIED: Self = Self::new(One, OneMinusSrcAlpha);

    /// A mode from any two factors.
    pub const fn new(src: BlendFactor, dst: BlendFactor) -> Self {
        Self { color: BlendFactors { src, dst }, premultiply: false }
    }

    /// The same factors, with the shader multiplying colour by alpha first.
    #[must_use]
    pub const fn premultiplying(self) -> Self {
        Self { premultiply: true, ..self }
    }

    /// Whether the shader multiplies colour by alpha (FairyGUI's `_ColorOption`).
    pub const fn premultiplies(self) -> bool {
        self.premultiply
    }

    /// Whether a fragment's colour counts only in proportion to its alpha.
    pub(crate) fn weights_color(self) -> bool {
        self.premultiply || matches!(self.color.src, SrcAlpha | Zero)
    }

    /// The factors for red, green and blue.
    pub const fn color_factors(self) -> BlendFactors {
        self.color
    }

    /// The factors for alpha.
    pub fn alpha_factors(self, mode: AlphaBlend) -> BlendFactors {
        match mode {
            AlphaBlend::Additive => Self::NONE.color,
            // These take coverage away, so alpha follows the colour.
            AlphaBlend::Over if [Self::ERASE, Self::MASK, Self::OFF].contains(&self) => self.color,
            AlphaBlend::Over => Self::PREMULTIPLIED.color,
        }
    }
}

impl Default for Blend {
    fn default() -> Self {
        Self::NORMAL
    }
}

/// What only Quadrille's own crates need of a [`Blend`].
pub trait BlendInternals {
    /// Whether a quad whose colour has no alpha is known to leave the target as it is.
    fn ignores_transparent(self) -> bool;
}

impl BlendInternals for Blend {
    fn ignores_transparent(self) -> bool {
        [Self::NORMAL, Self::ADD, Self::MULTIPLY, Self::SCREEN, Self::ERASE, Self::PREMULTIPLIED]
            .contains(&self)
    }
}
