//! A piece, and what the sequence keeps of it.

use quadrille_batch::Item;
use quadrille_draw::QuadRef;

const ROLE_BITS: u32 = 2;
const PINNED: u32 = 1 << 31;

/// Consecutive quads with one material. One whose bounds are empty is given room, but not drawn.
pub(in crate::build) struct Piece {
    pub(in crate::build) item: Item,
    pub(in crate::build) first: QuadRef,
    pub(in crate::build) quads: u32,
    /// How many quads a layout should leave room for.
    pub(in crate::build) room: u32,
}

/// Whose piece an entry is: a node's content, or a cover that opens or closes its mask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::build) struct Key(u32);

impl Key {
    pub(in crate::build) fn content(node: u32) -> Self {
        Self(node << ROLE_BITS)
    }

    pub(in crate::build) fn open(owner: u32) -> Self {
        Self(owner << ROLE_BITS | 1)
    }

    pub(in crate::build) fn close(owner: u32) -> Self {
        Self(owner << ROLE_BITS | 2)
    }

    pub(super) fn node(self) -> u32 {
        self.0 >> ROLE_BITS
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    key_and_pin: u32,
    pub(super) first: QuadRef,
    /// 0 while it is blank.
    pub(super) quads: u32,
    /// Where its room in the order begins.
    pub(super) at: u32,
    pub(super) room: u32,
}

impl Entry {
    #[inline]
    pub(super) fn new(key: Key, &Piece { first, quads, room, .. }: &Piece) -> Self {
        Self { key_and_pin: key.0, first, quads, at: 0, room }
    }

    #[inline]
    pub(super) fn key(&self) -> Key {
        Key(self.key_and_pin & !PINNED)
    }

    /// Whether it is drawn after every earlier entry and before every later one.
    #[inline]
    pub(super) fn is_pinned(&self) -> bool {
        self.key_and_pin & PINNED != 0
    }

    #[inline]
    pub(super) fn set_pinned(&mut self, is_pinned: bool) {
        self.key_and_pin = self.key().0 | if is_pinned { PINNED } else { 0 };
    }
}
