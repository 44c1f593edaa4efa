//! What the walk needs of a subtree that it does not enter.

use quadrille_batch::PieceId;
use quadrille_draw::Rect;

/// A subtree, or a run of siblings, as the last build left it. It holds while none of them changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Encloses all that it could draw, in the parent's space, to within a few pixels.
    pub(crate) bounds: Rect,
    /// The topmost of its pieces.
    pub(super) last_piece: Option<PieceId>,
    /// Whether any of its nodes cannot be drawn.
    pub(super) has_fault: bool,
}

impl Default for Summary {
    #[inline]
    fn default() -> Self {
        Self::blank(Rect::NOTHING)
    }
}

impl Summary {
    /// Something that draws nothing at present.
    #[inline]
    pub(super) const fn blank(bounds: Rect) -> Self {
        Self { bounds, last_piece: None, has_fault: false }
    }

    /// This, and a sibling over it.
    #[inline]
    pub(crate) fn then(self, later: Self) -> Self {
        Self {
            bounds: self.bounds.union(later.bounds),
            last_piece: later.last_piece.or(self.last_piece),
            has_fault: self.has_fault | later.has_fault,
        }
    }

    /// Whether it has left a piece or a fault, which must follow it when it moves or goes.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.last_piece.is_some() || self.has_fault
    }
}
