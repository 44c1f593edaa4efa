//! Explicit stencil state.

/// The stencil test, read as `reference OP stored`. The numbers are `VkCompareOp`'s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Compare {
    /// Always fails.
    Never = 0,
    /// `reference < stored`.
    Less = 1,
    /// `reference == stored`.
    Equal = 2,
    /// `reference <= stored`.
    LessEqual = 3,
    /// `reference > stored`.
    Greater = 4,
    /// `reference != stored`.
    NotEqual = 5,
    /// `reference >= stored`.
    GreaterEqual = 6,
    /// Always passes.
    #[default]
    Always = 7,
}

/// What becomes of the stored value. The numbers are `VkStencilOp`'s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StencilOp {
    /// It stays.
    #[default]
    Keep = 0,
    /// It becomes 0.
    Zero = 1,
    /// It becomes the reference.
    Replace = 2,
    /// It rises by 1, to at most 255.
    IncrementClamp = 3,
    /// It falls by 1, to at least 0.
    DecrementClamp = 4,
    /// Its bits flip.
    Invert = 5,
    /// It rises by 1, from 255 to 0.
    IncrementWrap = 6,
    /// It falls by 1, from 0 to 255.
    DecrementWrap = 7,
}

/// The test and the operations for triangles that face one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StencilFace {
    /// The test.
    pub compare: Compare,
    /// Applied where the stencil and depth tests pass.
    pub pass: StencilOp,
    /// Applied where the stencil test fails.
    pub fail: StencilOp,
    /// Applied where the stencil test passes and the depth test fails.
    pub depth_fail: StencilOp,
}

/// Stencil state. The default neither tests nor writes.
///
/// A quad faces front while its corners run clockwise on screen, so mirroring shows its back.
///
/// ```
/// # use quadrille_draw::{Compare, Stencil, StencilOp};
/// let write = Stencil::new(Compare::Always, 1).on_pass(StencilOp::Replace);
/// let test = Stencil::new(Compare::Equal, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stencil {
    /// The left side of the test, and the value that [`StencilOp::Replace`] writes.
    pub reference: u8,
    /// The bits that the test compares.
    pub read_mask: u8,
    /// The bits that the operations change.
    pub write_mask: u8,
    /// For front faces.
    pub front: StencilFace,
    /// For back faces.
    pub back: StencilFace,
}

impl Stencil {
    /// Neither tests nor writes.
    pub const OFF: Self = Self::new(Compare::Always, 0);

    /// A test of all eight bits, on both faces, that writes nothing.
    pub const fn new(compare: Compare, reference: u8) -> Self {
        let keep = StencilOp::Keep;
        let face = StencilFace { compare, pass: keep, fail: keep, depth_fail: keep };
        Self { reference, read_mask: 255, write_mask: 255, front: face, back: face }
    }

    /// Sets [`StencilFace::pass`] on both faces.
    #[must_use]
    pub const fn on_pass(mut self, op: StencilOp) -> Self {
        self.front.pass = op;
        self.back.pass = op;
        self
    }

    /// Sets [`StencilFace::fail`] on both faces.
    #[must_use]
    pub const fn on_fail(mut self, op: StencilOp) -> Self {
        self.front.fail = op;
        self.back.fail = op;
        self
    }

    /// Sets [`StencilFace::depth_fail`] on both faces.
    #[must_use]
    pub const fn on_depth_fail(mut self, op: StencilOp) -> Self {
        self.front.depth_fail = op;
        self.back.depth_fail = op;
        self
    }

    /// Sets which bits are compared and which are written.
    #[must_use]
    pub const fn with_masks(self, read_mask: u8, write_mask: u8) -> Self {
        Self { read_mask, write_mask, ..self }
    }

    /// Whether the state needs a stencil buffer.
    #[inline]
    pub fn is_enabled(self) -> bool {
        self.front != Self::OFF.front || self.back != Self::OFF.back
    }
}

impl Default for Stencil {
    fn default() -> Self {
        Self::OFF
    }
}
