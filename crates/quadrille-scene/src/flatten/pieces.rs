//! The pieces of one leaf.

use quadrille_batch::internal::{DrawOrder, Piece, PieceId};
use quadrille_draw::internal::{QuadRef, Table};

use super::{Owner, storage::Form};
use crate::tree::Slot;

/// Replaces a leaf's old pieces, which follow the cursor, by its new ones. Each old piece is
/// updated in place, so only a difference in their number inserts or removes any.
pub(super) struct Pieces {
    pub(super) owner: Owner,
    pub(super) cursor: Option<PieceId>,
    /// The old piece that follows the cursor.
    old: Option<PieceId>,
    /// The leaf's last old piece, unless it is masked.
    last_old: Option<PieceId>,
}

impl Pieces {
    #[inline]
    pub(super) fn new(index: u32, slot: &Slot, cursor: Option<PieceId>, order: &DrawOrder) -> Self {
        let owner = Owner::content(index);
        let last_old = slot.summary.last_piece();
        let mut pieces = Self { owner, cursor, old: last_old, last_old };
        // With a known form the leaf has one piece, so its last is also its first.
        if last_old.is_some() && slot.holdings.form == Form::Unknown {
            pieces.old = pieces.own_after(cursor, order);
        }
        debug_assert!(
            pieces.old == pieces.own_after(cursor, order),
            "the cursor has lost its place"
        );
        pieces
    }

    #[inline]
    fn own_after(&self, after: Option<PieceId>, order: &DrawOrder) -> Option<PieceId> {
        order.following(after).filter(|&next| Owner(order.owner(next)) == self.owner)
    }

    /// The next old piece, which is then passed.
    #[inline]
    fn take_old(&mut self, order: &DrawOrder) -> Option<PieceId> {
        let old = self.old?;
        self.old = if self.old == self.last_old { None } else { self.own_after(self.old, order) };
        Some(old)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: &Piece, order: &mut DrawOrder, table: &mut Table<QuadRef>) {
        self.cursor = Some(match self.take_old(order) {
            Some(old) => {
                order.update(old, piece, table);
                old
            }
            None => order.insert(self.cursor, piece),
        });
    }

    #[inline]
    pub(super) fn remove_rest(&mut self, order: &mut DrawOrder, table: &mut Table<QuadRef>) {
        while let Some(old) = self.take_old(order) {
            order.remove(old, table);
        }
    }
}
