//! Gives each entry a draw, and room in it.

use quadrille_batch::{Batcher, Batches, Order};
use quadrille_draw::{Draw, QuadRef, Rect, Table};

use super::{Sequence, nth};

const NO_DRAW: u32 = Batches::NO_DRAW;
/// How many drawn entries each way a blank one looks at for its like.
const LOOK_AROUND: usize = 32;
/// The order is compared with the list's in runs of this many, and only runs that differ are uploaded.
const COMPARED_RUN: usize = 32;

/// The working memory of a layout.
#[derive(Debug, Default)]
pub(super) struct Layout {
    batcher: Batcher,
    /// The kind of material and the draw of each entry that is not blank.
    drawn: Vec<(u32, u32)>,
    order: Vec<QuadRef>,
}

impl Sequence {
    pub(in crate::build) fn begin_layout(&mut self) {
        self.entries.clear();
        self.items.truncate(0);
        self.moved.clear();
        // Layout 0 is that of the spans which were never set.
        self.layouts = self.layouts.wrapping_add(1).max(1);
        (self.cursor, self.is_laying_out, self.is_broken) = (0, true, false);
    }

    pub(in crate::build) fn finish_layout(&mut self, order: Order, table: &mut Table<QuadRef>) {
        self.layout.batcher.batch(&self.items, order, &mut self.batches);
        if self.batches.draw_of_items.contains(&NO_DRAW) {
            self.place_blanks(order);
        }
        self.allot_room();
        for (start, run) in (0..).step_by(COMPARED_RUN).zip(self.layout.order.chunks(COMPARED_RUN))
        {
            table.write(start, run);
        }
        self.pin();
        self.boxes.reset(self.entries.len());
        self.quads = self.draws.iter().map(|(_, quads)| quads).sum();
        (self.quads_at_layout, self.draws_changed, self.is_laying_out) = (self.quads, true, false);
    }

    /// Blank entries are left out of the batching, so they never cost a draw or widen one. Each gets
    /// the draw of a neighbour like it, which is a guess that is checked when it is shown.
    fn place_blanks(&mut self, order: Order) {
        let (kinds, draws) = (self.items.kinds(), &mut self.batches.draw_of_items);
        let drawn = &mut self.layout.drawn;
        drawn.clear();
        if order == Order::Batched {
            let all = kinds.iter().copied().zip(draws.iter().copied());
            drawn.extend(all.filter(|&(_, draw)| draw != NO_DRAW));
        }
        let mut next = 0usize;
        for ((entry, draw), &kind) in self.entries.iter_mut().zip(draws).zip(kinds) {
            if *draw != NO_DRAW {
                next += 1;
                continue;
            }
            let around =
                (0..LOOK_AROUND).flat_map(|step| [next.wrapping_sub(step + 1), next + step]);
            let like = around.filter_map(|near| drawn.get(near)).find(|like| like.0 == kind);
            *draw = like.map_or(NO_DRAW, |like| like.1);
            (entry.first, entry.quads) = (QuadRef::BLANK, 0);
        }
    }

    fn allot_room(&mut self) {
        let Batches { materials, draw_of_items, .. } = &self.batches;
        self.draws.clear();
        self.draws.extend(materials.iter().map(|&material| (Draw::new(material, 0..0), 0)));
        for (entry, &draw) in self.entries.iter_mut().zip(draw_of_items) {
            if let Some((draw, quads)) = self.draws.get_mut(draw as usize) {
                entry.at = draw.quads.end;
                draw.quads.end += entry.room;
                *quads += entry.quads;
            }
        }
        let mut end = 0;
        for (draw, _) in &mut self.draws {
            draw.quads = end..end + draw.quads.end;
            end = draw.quads.end;
        }
        let order = &mut self.layout.order;
        order.clear();
        order.resize(end as usize, QuadRef::BLANK);
        for (entry, &draw) in self.entries.iter_mut().zip(draw_of_items) {
            let Some((draw, _)) = self.draws.get(draw as usize) else { continue };
            entry.at += draw.quads.start;
            for quad in 0..entry.quads {
                order[(entry.at + quad) as usize] = nth(entry.first, quad);
            }
        }
    }

    fn pin(&mut self) {
        let draws = &self.batches.draw_of_items;
        let (mut latest, mut earliest) = (0, NO_DRAW);
        for (entry, &draw) in
            self.entries.iter_mut().zip(draws).filter(|(_, draw)| **draw != NO_DRAW)
        {
            latest = latest.max(draw);
            entry.set_pinned(draw == latest);
        }
        let bounds = self.items.bounds_mut();
        for ((entry, &draw), bounds) in self.entries.iter_mut().zip(draws).zip(bounds).rev() {
            earliest = earliest.min(draw);
            entry.set_pinned(entry.is_pinned() && draw == earliest);
            if entry.is_pinned() {
                *bounds = Rect::NOTHING;
            }
        }
    }
}
