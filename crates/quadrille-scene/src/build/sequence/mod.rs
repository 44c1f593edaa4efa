//! What is in or near view, in painter's order, and where each piece of it is drawn.
//!
//! A walk *claims* an entry for each piece and *fills* it. During a layout that appends. During a
//! patch it finds the piece's old entry, and blanks those that the walk has passed over.

mod layout;
mod soundness;

use std::ops::Range;

use quadrille_batch::{BoxTree, Item};
use quadrille_draw::{Draw, QuadRef, Rect, Table};

use layout::Layout;

const NO_DRAW: u32 = u32::MAX;

/// Consecutive quads with one material. One whose bounds are empty is given room, but not drawn.
pub(super) struct Piece {
    pub(super) item: Item,
    pub(super) first: QuadRef,
    pub(super) quads: u32,
    /// How many quads a layout should leave room for.
    pub(super) room: u32,
}

/// Whose piece an entry is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key(u32);

impl Key {
    pub(super) fn content(node: u32) -> Self {
        Self(node << 2)
    }

    pub(super) fn open(owner: u32) -> Self {
        Self(owner << 2 | 1)
    }

    pub(super) fn close(owner: u32) -> Self {
        Self(owner << 2 | 2)
    }
}

/// The entries of a subtree. It holds only until the next layout.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    layout: u32,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Key,
    /// [`Rect::NOTHING`] while it is blank.
    bounds: Rect,
    first: QuadRef,
    /// 0 while it is blank.
    quads: u32,
    draw: u32,
    /// Where its room in the order begins.
    at: u32,
    room: u32,
    /// Whether it is drawn after every earlier entry and before every later one.
    is_pinned: bool,
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    entries: Vec<Entry>,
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
        (self.cursor..self.range(span).end).for_each(|index| self.blank(index, order));
    }

    /// The entry for the next piece with this key, of the node that has `span`.
    #[inline]
    pub(super) fn claim(
        &mut self,
        key: Key,
        span: Span,
        order: &mut Table<QuadRef>,
    ) -> Option<usize> {
        let index = if self.is_laying_out {
            let (bounds, first) = (Rect::NOTHING, QuadRef::BLANK);
            self.entries.push(Entry {
                key,
                bounds,
                first,
                quads: 0,
                draw: NO_DRAW,
                at: 0,
                room: 0,
                is_pinned: false,
            });
            self.layout.items.push(Item::new(Default::default(), bounds));
            self.cursor
        } else {
            let Range { start, end } = self.range(span);
            let found =
                (start.max(self.cursor)..end).find(|&index| self.entries[index].key == key)?;
            (self.cursor..found).for_each(|passed| self.blank(passed, order));
            found
        };
        self.cursor = index + 1;
        Some(index)
    }

    #[inline]
    pub(super) fn fill(
        &mut self,
        claimed: Option<usize>,
        piece: &Piece,
        order: &mut Table<QuadRef>,
    ) {
        let Item { material, bounds } = piece.item;
        let Some(index) = claimed else {
            self.is_broken |= !bounds.is_empty();
            return;
        };
        let entry = &mut self.entries[index];
        if self.is_laying_out {
            (entry.first, entry.quads, entry.room) = (piece.first, piece.quads, piece.room);
            self.layout.items[index] = piece.item;
            return;
        }
        if bounds.is_empty() {
            return self.blank(index, order);
        }
        let draw = self.draws.get(entry.draw as usize);
        if piece.quads > entry.room
            || !draw.is_some_and(|(draw, _)| draw.material.covers(&material))
        {
            self.is_broken = true;
            return;
        }
        // A pinned entry is in order with every other, so its bounds are never asked for.
        if !entry.is_pinned && entry.bounds != bounds {
            if !entry.bounds.contains(bounds) {
                self.moved.push(index as u32);
            }
            entry.bounds = bounds;
            self.boxes.invalidate(index);
        }
        self.show(index, piece.first, piece.quads, order);
    }

    /// Blanks the entries claimed since the cursor was at `start`.
    pub(super) fn clear_from(&mut self, start: usize, order: &mut Table<QuadRef>) {
        if self.is_laying_out {
            self.layout.items[start..].iter_mut().for_each(|item| item.bounds = Rect::NOTHING);
        } else {
            (start..self.cursor).for_each(|index| self.blank(index, order));
        }
    }

    /// Gives up those entries, of which none is a descendant's.
    pub(super) fn retract(&mut self, start: usize, order: &mut Table<QuadRef>) {
        self.clear_from(start, order);
        if self.is_laying_out {
            self.entries.truncate(start);
            self.layout.items.truncate(start);
            self.cursor = start;
        }
    }

    /// Whether a patch has left `span` as one quad, drawn in order with all others.
    #[inline]
    pub(super) fn is_pinned_quad(&self, span: Span) -> bool {
        let entries = self.entries.get(self.range(span));
        !self.is_laying_out && matches!(entries, Some([Entry { is_pinned: true, quads: 1, .. }]))
    }

    #[inline]
    fn blank(&mut self, index: usize, order: &mut Table<QuadRef>) {
        if self.entries[index].quads != 0 {
            self.entries[index].bounds = Rect::NOTHING;
            self.boxes.invalidate(index);
            self.show(index, QuadRef::BLANK, 0, order);
        }
    }

    #[inline]
    fn show(&mut self, index: usize, first: QuadRef, quads: u32, order: &mut Table<QuadRef>) {
        let entry = &mut self.entries[index];
        let unchanged = if entry.first == first { entry.quads.min(quads) } else { 0 };
        for quad in unchanged..entry.quads.max(quads) {
            order
                .set(entry.at + quad, if quad < quads { nth(first, quad) } else { QuadRef::BLANK });
        }
        let drawn = &mut self.draws[entry.draw as usize].1;
        let before = std::mem::replace(drawn, *drawn - entry.quads + quads);
        self.draws_changed |= before == 0 || *drawn == 0;
        self.quads = self.quads - entry.quads + quads;
        (entry.first, entry.quads) = (first, quads);
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (u32, Draw)> {
        self.entries.iter().filter(|entry| entry.quads != 0).map(|entry| {
            let material = self.draws[entry.draw as usize].0.material;
            (entry.key.0 >> 2, Draw::new(material, entry.at..entry.at + entry.quads))
        })
    }

    /// Lists the draws that are not wholly blank.
    pub(super) fn write_draws(&mut self, draws: &mut Vec<Draw>) {
        if std::mem::take(&mut self.draws_changed) {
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
