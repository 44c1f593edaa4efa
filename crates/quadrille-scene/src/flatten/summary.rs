//! What the walk needs of a subtree that it does not enter.

use quadrille_batch::internal::PieceId;
use quadrille_draw::Rect;

const FAULT: u32 = 1 << 31;

/// A subtree, or a run of siblings, as the last build left it. It is valid while none of them
/// changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Encloses all that it could draw, in the parent's space, to within a few pixels.
    pub(crate) bounds: Rect,
    /// The number of the last piece, and the bit [`FAULT`]. They share a word because a large group
    /// keeps a summary for each child.
    activity: u32,
}

impl Default for Summary {
    #[inline]
    fn default() -> Self {
        Self::blank(Rect::NOTHING)
    }
}

impl Summary {
    #[inline]
    pub(super) fn new(bounds: Rect, last_piece: Option<PieceId>) -> Self {
        Self { bounds, activity: last_piece.map_or(0, PieceId::number) }
    }

    /// Something that draws nothing at present.
    #[inline]
    pub(super) fn blank(bounds: Rect) -> Self {
        Self::new(bounds, None)
    }

    #[inline]
    pub(super) fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds, ..self }
    }

    #[inline]
    pub(super) fn with_fault(self, has_fault: bool) -> Self {
        Self { activity: self.activity & !FAULT | if has_fault { FAULT } else { 0 }, ..self }
    }

    /// The summary of this and a later sibling together.
    #[inline]
    pub(crate) fn then(self, later: Self) -> Self {
        let kept = if later.last_piece().is_some() { self.activity & FAULT } else { self.activity };
        Self { bounds: self.bounds.union(later.bounds), activity: kept | later.activity }
    }

    /// The topmost of its pieces.
    #[inline]
    pub(super) fn last_piece(&self) -> Option<PieceId> {
        PieceId::from_number(self.activity & !FAULT)
    }

    /// Whether any of its nodes cannot be drawn.
    #[inline]
    pub(super) fn has_fault(&self) -> bool {
        self.activity & FAULT != 0
    }

    /// Whether it has a piece or a fault. Either must be updated when it moves or is removed.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.activity != 0
    }
}
