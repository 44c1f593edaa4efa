//! The pieces of one leaf.

use quadrille_batch::tables::{DrawOrder, Piece, PieceId};
use quadrille_draw::tables::{QuadRef, Table};

use super::{Owner, storage::Form};
use crate::tree::Slot;

/// Lays a leaf's new pieces over its old ones, which follow the cursor.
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
        let (owner, last_old) = (Owner::content(index), slot.summary.last_piece());
        let mut pieces = Self { owner, cursor, old: last_old, last_old };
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
