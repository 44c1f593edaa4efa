//! The entries that nodes hold in the draw list's tables. Entry 0 of each is neutral, and means none.
//!
//! A node gives its entries back as soon as it has no piece. The exception is a leaf with a state
//! of its own, such as a shape or a long label, which is costly to mesh again. It keeps its records
//! and is *idle*, until enough others have gone idle after it. Its cached glyphs may be evicted
//! meanwhile.

use std::collections::VecDeque;

use quadrille_batch::internal::PieceId;
use quadrille_draw::{
    ColorMatrix, DrawList, Rect, Variant,
    internal::{Block, Blocks, Record, Table, Tables},
};
use quadrille_typeset::{Typesetter, internal::TypesetterInternals};

use crate::{
    Scene,
    content::Content,
    tree::{Slot, Tree},
};

/// The filter entry that all nodes share whose only filter is grey.
pub(super) const GRAY_ENTRY: u32 = 1;
/// Idle leaves keep this many records in all, which take 4 MiB.
const MOST_IDLE_RECORDS: u32 = 1 << 17;

/// What any node may hold.
#[derive(Debug, Default)]
pub(crate) struct Holdings {
    /// Its own state. A leaf without one is baked into its parent's space.
    pub(super) state: u32,
    pub(crate) records: Block,
    pub(super) form: Form,
    /// Whether the idle queue has counted its present records.
    pub(super) is_in_idle_queue: bool,
}

/// What is known of a leaf's pieces without meshing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Unknown,
    /// It is baked, and when it is seen it is one piece with the bounds of its summary.
    OnePiece,
    /// As `OnePiece`, and it is a label whose bounds may be larger than its text; see `counter`.
    Counter,
    /// As `OnePiece`, and the piece is one upright quad.
    OneRecord,
}

/// What a node with effects may hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct RareHoldings {
    /// The first record of its clip, then the links for its tilt, its corners and its texture.
    pub(super) clips: [u32; 4],
    pub(super) filter: u32,
    /// The keywords that it last passed down.
    pub(super) variant: Variant,
    /// The pieces that open and close its mask.
    pub(super) covers: [Option<PieceId>; 2],
    pub(super) cover_record: Block,
    /// The bounds of its mask's shape, in UI units.
    pub(super) mask_area: Rect,
}

#[derive(Debug)]
pub(super) struct Storage {
    pub(super) states: Entries,
    pub(super) clips: Entries,
    pub(super) filters: Entries,
    records: Blocks,
    /// Leaves that went idle, with the records that they held then; the oldest first. A leaf stays
    /// here when it is drawn again or removed.
    idle: VecDeque<(u32, u32)>,
    idle_records: u32,
}

impl Storage {
    /// Hands out the entries that `list` does not have yet.
    pub(super) fn after(list: &mut DrawList) -> Self {
        list.filters_mut().set(GRAY_ENTRY, ColorMatrix::GRAY);
        let from = |end: usize| Entries { end: end as u32, free: Vec::new() };
        Self {
            states: from(list.states().len()),
            clips: from(list.clips().len()),
            filters: from(list.filters().len()),
            records: Blocks::starting_at(list.records().len() as u32),
            idle: VecDeque::new(),
            idle_records: 0,
        }
    }

    pub(super) fn held_states(&self) -> u32 {
        self.states.end - self.states.free.len() as u32
    }

    #[inline]
    pub(super) fn held_records(&self) -> u32 {
        self.records.held()
    }

    /// Whether a node that holds `block` cannot have this many records.
    #[inline]
    pub(super) fn refuses(&self, block: Block, records: usize) -> bool {
        self.records.held() >= Scene::MAX_RECORDS && records > block.capacity() as usize
    }

    /// Writes records to `block`, which moves only if it is too small or far too large.
    #[inline(always)]
    pub(super) fn store(&mut self, block: &mut Block, records: &[Record], to: &mut Table<Record>) {
        let count = records.len() as u32;
        if count > block.capacity() || block.capacity() > 4 * count + 64 {
            self.records.free(*block);
            *block = self.records.allocate(count);
        }
        to.write(block.start(), records);
    }

    #[inline]
    pub(super) fn free_records(&mut self, block: &mut Block) {
        self.records.free(std::mem::take(block));
    }

    /// Takes back what a node holds once it has no piece under it, or lets it go idle if it is a
    /// leaf with a state of its own.
    #[inline]
    pub(super) fn release_or_idle(&mut self, index: u32, slot: &mut Slot, fonts: &mut Typesetter) {
        let held = &mut slot.holdings;
        if held.state == 0 || held.records.capacity() == 0 {
            return self.release(index, slot, fonts);
        }
        if !held.is_in_idle_queue {
            held.is_in_idle_queue = true;
            self.idle.push_back((index, held.records.capacity()));
            self.idle_records += held.records.capacity();
        }
        if let Content::Text(_) = slot.body.content {
            fonts.rest(index);
        }
        self.release_rare(slot);
    }

    /// Takes back all that a node holds.
    #[inline(always)]
    pub(super) fn release(&mut self, index: u32, slot: &mut Slot, fonts: &mut Typesetter) {
        self.states.free(&mut slot.holdings.state);
        self.release_records(index, slot, fonts);
        self.release_rare(slot);
    }

    /// Takes back a leaf's records, and the cached glyphs that they show.
    #[inline]
    pub(super) fn release_records(&mut self, index: u32, slot: &mut Slot, fonts: &mut Typesetter) {
        self.free_records(&mut slot.holdings.records);
        if let Some(meshed) = slot.body.content.meshed_mut() {
            meshed.lose_records();
        }
        if let Content::Text(_) = slot.body.content {
            fonts.release_glyphs(index);
        }
    }

    #[inline]
    fn release_rare(&mut self, slot: &mut Slot) {
        if let Some(effects) = &mut slot.body.effects {
            let held = &mut effects.holdings;
            debug_assert!(held.covers == [None; 2], "a mask is drawn around nothing");
            for entry in &mut held.clips {
                self.clips.free(entry);
            }
            self.filters.free(&mut held.filter);
            self.free_records(&mut held.cover_record);
        }
    }

    /// Releases the leaves that have been idle longest, if they hold too much.
    #[inline]
    pub(super) fn trim_idle(&mut self, tree: &mut Tree, fonts: &mut Typesetter) {
        while self.idle_records > MOST_IDLE_RECORDS {
            self.release_oldest(tree, fonts);
        }
    }

    pub(super) fn release_idle(&mut self, tree: &mut Tree, fonts: &mut Typesetter) {
        while !self.idle.is_empty() {
            self.release_oldest(tree, fonts);
        }
    }

    fn release_oldest(&mut self, tree: &mut Tree, fonts: &mut Typesetter) {
        let Some((index, records)) = self.idle.pop_front() else { return };
        self.idle_records -= records;
        let slot = &mut tree[index];
        if std::mem::take(&mut slot.holdings.is_in_idle_queue)
            && slot.summary.last_piece().is_none()
        {
            self.release(index, slot, fonts);
        }
    }
}

/// Hands out single entries of a table.
#[derive(Debug)]
pub(super) struct Entries {
    end: u32,
    free: Vec<u32>,
}

impl Entries {
    /// The entry in `held`, which is given one if it has none.
    #[inline]
    pub(super) fn ensure(&mut self, held: &mut u32) -> u32 {
        if *held == 0 {
            *held = self.free.pop().unwrap_or(self.end);
            self.end = self.end.max(*held + 1);
        }
        *held
    }

    /// Takes back the entry in `held`, if there is one.
    #[inline]
    pub(super) fn free(&mut self, held: &mut u32) {
        match std::mem::take(held) {
            0 => {}
            last if last + 1 == self.end => self.end = last,
            entry => self.free.push(entry),
        }
    }
}
