//! Where each piece's quads are in the order table.
//!
//! A draw owns a region of the table, and keeps its pieces there in painter's order with blank
//! slots among them: a packed-memory array. A new piece takes the blanks at its place. If those are
//! too few, its neighbours shift towards the nearest. Failing that, the smallest window around it
//! that has plenty is spread out again, or the draw moves to a larger region. No other draw is touched.

use std::ops::Range;

use quadrille_draw::internal::{Block, Blocks, QuadRef, Table, reserve_gently};

use super::sequence::{PieceId, Sequence, Stored};
use crate::chunk_tree::Place;

/// Spreading leaves one blank for this many quads. Each blank costs the GPU four vertices.
const QUADS_PER_BLANK: u32 = 32;
/// How far the first window reaches to either side.
const LEAST_REACH: u32 = 16;
/// This many slots are cheap enough to shift for the sake of one piece.
const MOST_SHIFTED: u32 = 128;
/// This many blanks in a draw are never worth moving its pieces for.
const HARMLESS_BLANKS: u32 = 128;

/// A draw's part of the order table.
#[derive(Clone, Debug, Default)]
pub(super) struct Region {
    block: Block,
    /// From its first quad to its last. The table may hold anything in the rest of the block.
    pub(super) drawn: Range<u32>,
    /// How many of those slots are not blank.
    pub(super) quads: u32,
}

impl Region {
    /// Whether its blanks are more than one for `quads_per_blank` quads, and enough to matter.
    #[inline]
    pub(super) fn is_sparser_than(&self, quads_per_blank: u32) -> bool {
        self.drawn.len() as u32 - self.quads > HARMLESS_BLANKS + self.quads / quads_per_blank
    }
}

#[derive(Debug, Default)]
pub(super) struct Slots {
    /// The piece in each slot of the table.
    owners: Vec<Option<PieceId>>,
    blocks: Blocks,
    /// The pieces of a window while it is spread.
    window_pieces: Vec<PieceId>,
}

/// All that moving a piece within a draw changes, apart from [`Slots`].
pub(super) struct Edit<'a> {
    pub(super) region: &'a mut Region,
    pub(super) sequence: &'a mut Sequence,
    pub(super) table: &'a mut Table<QuadRef>,
}

impl Slots {
    /// Forgets every region.
    pub(super) fn clear(&mut self) {
        self.owners.clear();
        self.blocks.clear();
    }

    /// Takes back an empty region.
    pub(super) fn free(&mut self, region: &mut Region) {
        debug_assert!(region.quads == 0);
        self.blocks.free(std::mem::take(region).block);
    }

    /// Readies an empty region for [`Slots::append`] of this many quads.
    pub(super) fn reserve(&mut self, region: &mut Region, quads: u32) {
        debug_assert!(region.quads == 0);
        let wanted = quads + quads / QUADS_PER_BLANK;
        if !(wanted..=4 * wanted + HARMLESS_BLANKS).contains(&region.block.capacity()) {
            self.free(region);
            region.block = self.allocate(wanted + quads / 16 + 8);
        }
        region.drawn = region.block.start()..region.block.start();
    }

    /// The first and the last piece of a region.
    #[inline]
    pub(super) fn ends(&self, region: &Region) -> Option<[PieceId; 2]> {
        let owners = &self.owners[indices(&region.drawn)];
        Some([(*owners.first()?)?, (*owners.last()?)?])
    }

    /// The pieces of a region, in order.
    pub(super) fn pieces(&self, region: &Region) -> impl Iterator<Item = PieceId> {
        distinct(&self.owners[indices(&region.drawn)])
    }

    /// Adds a piece after all those of a reserved region. [`Slots::write`] must follow the last.
    #[inline]
    pub(super) fn append(&mut self, id: PieceId, piece: &mut Stored, region: &mut Region) {
        piece.slot = region.drawn.start + region.quads + region.quads / QUADS_PER_BLANK;
        region.drawn.end = span(piece).end;
        region.quads += piece.quads;
        debug_assert!(region.drawn.end <= region.block.end());
        self.owners[indices(&span(piece))].fill(Some(id));
    }

    /// Writes some slots to the order table.
    pub(super) fn write(&self, slots: Range<u32>, sequence: &Sequence, table: &mut Table<QuadRef>) {
        let owners = &self.owners[indices(&slots)];
        table.fill(slots.clone(), |index| match owners[index as usize] {
            Some(id) => sequence[id].first.nth(slots.start + index - sequence[id].slot),
            None => QuadRef::BLANK,
        });
    }

    /// Adds a piece where painter's order puts it. `previous` is the piece before it in the region,
    /// if the caller knows that.
    #[inline]
    pub(super) fn insert(
        &mut self,
        (id, place): (PieceId, Place),
        previous: Option<PieceId>,
        to: &mut Edit,
    ) {
        let slot = match previous {
            Some(previous) => span(&to.sequence[previous]).end,
            None => self.slot_after_earlier(place, to.region, to.sequence),
        };
        self.insert_at(id, slot, to);
    }

    /// Gives a piece other quads.
    #[inline]
    pub(super) fn replace(&mut self, id: PieceId, first: QuadRef, quads: u32, to: &mut Edit) {
        let old = to.sequence[id];
        if quads == old.quads {
            to.sequence[id].first = first;
            return write_quads(&to.sequence[id], to.table);
        }
        self.remove(id, to);
        to.sequence[id] = Stored { first, quads, ..old };
        self.insert_at(id, old.slot.clamp(to.region.drawn.start, to.region.drawn.end), to);
    }

    #[inline]
    pub(super) fn remove(&mut self, id: PieceId, to: &mut Edit) {
        let span = span(&to.sequence[id]);
        let region = &mut *to.region;
        debug_assert!(self.owners[indices(&span)].iter().all(|&owner| owner == Some(id)));
        self.owners[indices(&span)].fill(None);
        region.quads -= span.len() as u32;
        if region.quads == 0 {
            region.drawn = region.block.start()..region.block.start();
        } else if span.start == region.drawn.start {
            region.drawn.start = span.end + self.blanks(span.end..region.drawn.end);
        } else if span.end == region.drawn.end {
            let before = self.owners[indices(&(region.drawn.start..span.start))].iter().rev();
            region.drawn.end =
                span.start - before.take_while(|owner| owner.is_none()).count() as u32;
        } else {
            to.table.fill(span, |_| QuadRef::BLANK);
        }
    }

    /// Closes up a region that has grown sparse, and gives back the slots that it no longer needs.
    pub(super) fn compact(&mut self, to: &mut Edit) {
        self.relocate(to.region.drawn.end, 0, to);
    }

    /// Where the last piece of a region that comes before `place` ends, or where the first begins.
    fn slot_after_earlier(&self, place: Place, region: &Region, sequence: &Sequence) -> u32 {
        let Range { mut start, mut end } = region.drawn;
        if self.ends(region).is_none_or(|[_, last]| !sequence.precedes(place, last)) {
            return end;
        }
        while start < end {
            let middle = start.midpoint(end);
            match self.owners[indices(&(middle..end))].iter().flatten().next() {
                Some(&other) if sequence.precedes(place, other) => {
                    end = middle.min(sequence[other].slot);
                }
                Some(&other) => start = span(&sequence[other]).end,
                None => end = middle,
            }
        }
        start
    }

    /// `slot` lies between the pieces that come before and after, and within the drawn slots or at
    /// their end.
    #[inline]
    fn insert_at(&mut self, id: PieceId, slot: u32, to: &mut Edit) {
        let quads = to.sequence[id].quads;
        let region = &*to.region;
        let fits = slot + quads <= region.block.end() && self.blanks(slot..slot + quads) == quads;
        // Were a sparse draw to grow at its end, its blanks would never be used again.
        let is_wasteful = slot + quads > region.drawn.end && region.is_sparser_than(16);
        let slot = if fits && !is_wasteful {
            slot
        } else if slot == region.drawn.start && region.block.start() + quads <= slot {
            slot - quads
        } else {
            self.make_room(slot, quads, is_wasteful, to)
        };
        self.occupy(id, slot, to);
    }

    /// Moves pieces aside to free this many slots at `slot`, and returns where those begin.
    #[inline(never)]
    fn make_room(&mut self, slot: u32, quads: u32, is_sparse: bool, to: &mut Edit) -> u32 {
        let Region { block, drawn, .. } = to.region.clone();
        if let Some(window) = self.nearest_blanks(slot, quads, &drawn) {
            return self.spread(window.clone(), window, slot, quads, to);
        }
        let all = if is_sparse { drawn } else { block.start()..block.end() };
        let mut reach = LEAST_REACH.max(quads);
        loop {
            let mut window = slot.saturating_sub(reach).max(all.start)..all.end.min(slot + reach);
            if let Some(&[first, .., last]) = self.owners.get(indices(&window)) {
                window.start = first.map_or(window.start, |first| to.sequence[first].slot);
                window.end = last.map_or(window.end, |last| span(&to.sequence[last]).end);
            }
            let blanks =
                self.owners[indices(&window)].iter().filter(|owner| owner.is_none()).count();
            // Asking for more than is needed now pays for moving the window, over later insertions.
            if blanks >= 2 * quads as usize + window.len() / (2 * QUADS_PER_BLANK as usize) {
                return self.spread(window.clone(), window, slot, quads, to);
            }
            if window == all {
                return self.relocate(slot, quads, to);
            }
            reach *= 2;
        }
    }

    /// The shortest window that begins or ends at a slot among the drawn ones, and has this many
    /// blanks.
    fn nearest_blanks(&self, slot: u32, blanks: u32, drawn: &Range<u32>) -> Option<Range<u32>> {
        let is_blank = |&slot: &u32| self.owners[slot as usize].is_none();
        let reach = MOST_SHIFTED + blanks;
        let nth = blanks as usize - 1;
        let after = (slot..drawn.end.min(slot + reach)).filter(is_blank).nth(nth);
        let before =
            (drawn.start.max(slot.saturating_sub(reach))..slot).rev().filter(is_blank).nth(nth);
        let windows = [after.map(|last| slot..last + 1), before.map(|first| first..slot)];
        windows.into_iter().flatten().min_by_key(Range::len).filter(|_| slot < drawn.end)
    }

    /// Like [`Slots::make_room`], in a new block.
    fn relocate(&mut self, slot: u32, quads: u32, to: &mut Edit) -> u32 {
        let needed = to.region.quads + quads;
        let block = self.allocate(needed + (needed / 4).max(needed.min(512)) + 8);
        let old = std::mem::replace(&mut to.region.block, block);
        self.blocks.free(old);
        self.spread(to.region.drawn.clone(), block.start()..block.end(), slot, quads, to)
    }

    /// Lays the pieces of `from` out over `onto`, with a gap of at least `needed` between those before
    /// `slot` and the rest. Returns where the gap begins, which then counts as drawn.
    fn spread(
        &mut self,
        from: Range<u32>,
        onto: Range<u32>,
        slot: u32,
        needed: u32,
        to: &mut Edit,
    ) -> u32 {
        let mut window_pieces = std::mem::take(&mut self.window_pieces);
        window_pieces.clear();
        window_pieces.extend(distinct(&self.owners[indices(&from)]));
        self.owners[indices(&from)].fill(None);

        // Up to half of the spare slots go evenly between the pieces. The gap gets more than it
        // needs, since insertions cluster.
        let quads: u32 = window_pieces.iter().map(|&id| to.sequence[id].quads).sum();
        let spare = onto.len() as u32 - quads - needed;
        let between = (spare / 2).min(quads / QUADS_PER_BLANK);
        let gap = needed + (spare - between).min(needed + quads / 16);
        let before = window_pieces.partition_point(|&id| to.sequence[id].slot < slot);
        let mut laid = 0;
        let mut end = onto.start;
        let mut gap_start = onto.start;
        for (index, &id) in window_pieces.iter().enumerate() {
            let blanks = (u64::from(laid) * u64::from(between) / u64::from(quads)) as u32;
            let piece = &mut to.sequence[id];
            piece.slot = onto.start + laid + blanks + if index < before { 0 } else { gap };
            laid += piece.quads;
            self.owners[indices(&span(piece))].fill(Some(id));
            end = span(piece).end;
            if index < before {
                gap_start = end;
            }
        }
        self.window_pieces = window_pieces;
        self.write(onto.start..end, to.sequence, to.table);

        let drawn = &mut to.region.drawn;
        if from.start <= drawn.start {
            drawn.start = onto.start;
        }
        if from.end >= drawn.end {
            drawn.end = end;
        } else {
            to.table.fill(end..onto.end, |_| QuadRef::BLANK);
        }
        gap_start
    }

    #[inline(always)]
    fn occupy(&mut self, id: PieceId, slot: u32, to: &mut Edit) {
        let piece = &mut to.sequence[id];
        piece.slot = slot;
        let span = span(piece);
        let region = &mut *to.region;
        debug_assert!(region.block.start() <= span.start && span.end <= region.block.end());
        debug_assert!(self.blanks(span.clone()) == piece.quads, "two pieces share a slot");
        self.owners[indices(&span)].fill(Some(id));
        write_quads(piece, to.table);
        region.drawn = region.drawn.start.min(span.start)..region.drawn.end.max(span.end);
        region.quads += piece.quads;
    }

    /// How many of some slots are blank, before the first that is not.
    #[inline]
    fn blanks(&self, slots: Range<u32>) -> u32 {
        self.owners[indices(&slots)].iter().take_while(|owner| owner.is_none()).count() as u32
    }

    fn allocate(&mut self, slots: u32) -> Block {
        let block = self.blocks.allocate(slots);
        if let Some(more) = (block.end() as usize).checked_sub(self.owners.len()) {
            reserve_gently(&mut self.owners, more);
            self.owners.resize(block.end() as usize, None);
        }
        block
    }
}

#[inline]
fn write_quads(piece: &Stored, table: &mut Table<QuadRef>) {
    table.fill(span(piece), |index| piece.first.nth(index));
}

#[inline]
fn span(piece: &Stored) -> Range<u32> {
    piece.slot..piece.slot + piece.quads
}

#[inline]
fn indices(slots: &Range<u32>) -> Range<usize> {
    slots.start as usize..slots.end as usize
}

fn distinct(owners: &[Option<PieceId>]) -> impl Iterator<Item = PieceId> {
    owners.chunk_by(PartialEq::eq).filter_map(|run| run[0])
}
