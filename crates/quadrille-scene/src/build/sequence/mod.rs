//! What is in or near view, in painter's order, and where each piece of it is drawn.
//!
//! A walk *claims* an entry for each piece and *fills* it. During a layout that appends. During a
//! patch it finds the piece's old entry, and blanks those that the walk has passed over.

mod entry;
mod layout;
mod soundness;

use std::ops::Range;

use quadrille_batch::{Batches, BoxTree, Item, Items};
use quadrille_draw::{Draw, DrawList, Material, QuadRef, Rect, Table};

use entry::Entry;
pub(super) use entry::{Key, Piece};
use layout::Layout;

/// The entries of a subtree. It holds only until the next layout.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    layout: u32,
    start: u32,
    end: u32,
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    entries: Vec<Entry>,
    /// Each entry's material at the last layout, and its bounds unless it is blank or pinned.
    items: Items,
    /// Each entry's draw.
    batches: Batches,
    /// Each draw, and how many of its quads are not blank.
    draws: Vec<(Draw, u32)>,
    draws_changed: bool,
    /// The first entry that the walk has not reached.
    cursor: usize,
    layouts: u32,
    is_laying_out: bool,
    layout: Layout,
    /// Whether a patch met a piece that it could not put in.
    is_broken: bool,
    /// The entries that a patch has moved, and that may now be out of order.
    moved: Vec<u32>,
    boxes: BoxTree,
    quads: u32,
    quads_at_layout: u32,
}

impl Sequence {
    pub(super) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(super) fn is_laying_out(&self) -> bool {
        self.is_laying_out
    }

    #[inline]
    fn range(&self, span: Span) -> Range<usize> {
        if span.layout == self.layouts { span.start as usize..span.end as usize } else { 0..0 }
    }

    /// During a layout, records that a subtree has the entries from `start` on.
    #[inline]
    pub(super) fn note_span(&self, start: usize, span: &mut Span) {
        if self.is_laying_out {
            *span = Span { layout: self.layouts, start: start as u32, end: self.cursor as u32 };
        }
    }

    /// Begins to patch a subtree.
    #[inline]
    pub(super) fn seek(&mut self, span: Span) {
        self.cursor = self.range(span).start;
    }

    /// Blanks what is left of a subtree.
    #[inline]
    pub(super) fn skip_past(&mut self, span: Span, order: &mut Table<QuadRef>) {
        self.blank_up_to(self.range(span).end, order);
    }

    /// Claims an entry and fills it.
    #[inline]
    pub(super) fn put(&mut self, key: Key, span: Span, piece: &Piece, order: &mut Table<QuadRef>) {
        if self.is_laying_out {
            self.append(key, piece);
        } else {
            let claimed = self.claim(key, span, order);
            self.fill(claimed, piece, order);
        }
    }

    /// The entry for the next piece with this key, of the node that has `span`.
    #[inline]
    pub(super) fn claim(
        &mut self,
        key: Key,
        span: Span,
        order: &mut Table<QuadRef>,
    ) -> Option<usize> {
        if self.is_laying_out {
            let item = Item::new(Material::default(), Rect::NOTHING);
            self.append(key, &Piece { item, first: QuadRef::BLANK, quads: 0, room: 0 });
        } else {
            let Range { start, end } = self.range(span);
            let found =
                (start.max(self.cursor)..end).find(|&index| self.entries[index].key() == key)?;
            self.blank_up_to(found, order);
            self.cursor = found + 1;
        }
        Some(self.cursor - 1)
    }

    #[inline]
    fn append(&mut self, key: Key, piece: &Piece) {
        self.entries.push(Entry::new(key, piece));
        self.items.push(&piece.item);
        self.cursor += 1;
    }

    pub(super) fn fill(
        &mut self,
        claimed: Option<usize>,
        piece: &Piece,
        order: &mut Table<QuadRef>,
    ) {
        let Item { material, bounds, .. } = &piece.item;
        let Some(index) = claimed else {
            self.is_broken |= !bounds.is_empty();
            return;
        };
        let entry = &mut self.entries[index];
        if self.is_laying_out {
            *entry = Entry::new(entry.key(), piece);
            return self.items.set(index, &piece.item);
        }
        if bounds.is_empty() {
            return self.blank(index, order);
        }
        let draw = self.draws.get(self.batches.draw_of_items[index] as usize);
        if piece.quads > entry.room || !draw.is_some_and(|(draw, _)| draw.material.covers(material))
        {
            self.is_broken = true;
            return;
        }
        self.set_bounds(index, *bounds);
        self.show(index, piece.first, piece.quads, order);
    }

    /// The entry of a leaf that has exactly one, if that is drawn.
    #[inline]
    pub(super) fn sole_entry(&self, span: Span) -> Option<usize> {
        let range = self.range(span);
        (range.len() == 1 && self.entries[range.start].quads != 0).then_some(range.start)
    }

    /// Claims a drawn entry whose piece has not changed, but lies elsewhere.
    #[inline]
    pub(super) fn slide(&mut self, index: usize, bounds: Rect, order: &mut Table<QuadRef>) {
        self.blank_up_to(index, order);
        self.cursor = index + 1;
        self.set_bounds(index, bounds);
    }

    /// Gives a drawn entry other quads within its bounds. Returns false if it has no room for them.
    #[inline]
    pub(super) fn refill(
        &mut self,
        index: usize,
        first: QuadRef,
        quads: u32,
        order: &mut Table<QuadRef>,
    ) -> bool {
        let has_room = quads <= self.entries[index].room;
        if has_room {
            self.show(index, first, quads, order);
        }
        has_room
    }

    /// Blanks the entries claimed since the cursor was at `start`.
    pub(super) fn clear_from(&mut self, start: usize, order: &mut Table<QuadRef>) {
        if self.is_laying_out {
            self.items.bounds_mut()[start..].fill(Rect::NOTHING);
        } else {
            (start..self.cursor).for_each(|index| self.blank(index, order));
        }
    }

    /// Gives up those entries, of which none is a descendant's.
    pub(super) fn retract(&mut self, start: usize, order: &mut Table<QuadRef>) {
        self.clear_from(start, order);
        if self.is_laying_out {
            self.entries.truncate(start);
            self.items.truncate(start);
            self.cursor = start;
        }
    }

    /// Whether a patch has left `span` as one quad, drawn in order with all others.
    #[inline]
    pub(super) fn is_pinned_quad(&self, span: Span) -> bool {
        let entry = || Some(&self.entries[self.sole_entry(span)?]);
        !self.is_laying_out && entry().is_some_and(|entry| entry.is_pinned() && entry.quads == 1)
    }

    #[inline]
    fn set_bounds(&mut self, index: usize, bounds: Rect) {
        // A pinned entry is in order with every other, so its bounds are never asked for.
        if self.entries[index].is_pinned() {
            return;
        }
        let before = std::mem::replace(&mut self.items.bounds_mut()[index], bounds);
        if before != bounds {
            self.boxes.invalidate(index);
            if !before.contains_rect(bounds) {
                self.moved.push(index as u32);
            }
        }
    }

    #[inline]
    fn blank_up_to(&mut self, end: usize, order: &mut Table<QuadRef>) {
        (self.cursor..end).for_each(|index| self.blank(index, order));
    }

    #[inline]
    fn blank(&mut self, index: usize, order: &mut Table<QuadRef>) {
        if self.entries[index].quads != 0 {
            self.items.bounds_mut()[index] = Rect::NOTHING;
            self.boxes.invalidate(index);
            self.rewrite(index, QuadRef::BLANK, 0, order);
        }
    }

    #[inline]
    fn show(&mut self, index: usize, first: QuadRef, quads: u32, order: &mut Table<QuadRef>) {
        let entry = &self.entries[index];
        if (entry.first, entry.quads) != (first, quads) {
            self.rewrite(index, first, quads, order);
        }
    }

    fn rewrite(&mut self, index: usize, first: QuadRef, quads: u32, order: &mut Table<QuadRef>) {
        let entry = &mut self.entries[index];
        let unchanged = if entry.first == first { entry.quads.min(quads) } else { 0 };
        for quad in unchanged..entry.quads.max(quads) {
            order
                .set(entry.at + quad, if quad < quads { nth(first, quad) } else { QuadRef::BLANK });
        }
        let drawn = &mut self.draws[self.batches.draw_of_items[index] as usize].1;
        let before = std::mem::replace(drawn, *drawn - entry.quads + quads);
        self.draws_changed |= before == 0 || *drawn == 0;
        self.quads = self.quads - entry.quads + quads;
        (entry.first, entry.quads) = (first, quads);
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (u32, Draw)> {
        let entries = self.entries.iter().zip(&self.batches.draw_of_items);
        entries.filter(|(entry, _)| entry.quads != 0).map(|(entry, &draw)| {
            let material = self.batches.materials[draw as usize];
            (entry.key().node(), Draw::new(material, entry.at..entry.at + entry.quads))
        })
    }

    /// Lists the draws that are not wholly blank.
    #[inline]
    pub(super) fn write_draws(&mut self, list: &mut DrawList) {
        if std::mem::take(&mut self.draws_changed) {
            let draws = list.draws_mut();
            draws.clear();
            draws.extend(
                self.draws.iter().filter(|(_, quads)| *quads != 0).map(|(draw, _)| draw.clone()),
            );
        }
    }
}

#[inline]
fn nth(first: QuadRef, quad: u32) -> QuadRef {
    first.offset(quad * first.records())
}
