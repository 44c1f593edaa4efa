//! Names for draws, and the place of each in the order of drawing.

/// Names a draw while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DrawId(pub(super) u32);

impl DrawId {
    /// No real draw, but one that ranks under all of them.
    pub(super) const BEFORE_ALL: Self = Self(0);
    /// No real draw, but one that ranks over all of them.
    pub(super) const AFTER_ALL: Self = Self(1);
}

/// Each draw's place in the order of drawing, counted from 1. Opening or closing a draw renumbers
/// the later ones, but two draws never change places.
#[derive(Debug)]
pub(super) struct Ranks(pub(super) Vec<u32>);

impl Ranks {
    /// The floor of a piece that overlaps no earlier one.
    pub(super) const NO_FLOOR: u32 = 0;
    /// The ceiling of a piece that overlaps no later one.
    pub(super) const NO_CEILING: u32 = u32::MAX;
}

impl std::ops::Index<DrawId> for Ranks {
    type Output = u32;

    #[inline]
    fn index(&self, id: DrawId) -> &u32 {
        &self.0[id.0 as usize]
    }
}
