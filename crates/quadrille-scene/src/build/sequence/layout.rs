//! Gives each entry a draw, and room in it.

use quadrille_batch::{Batcher, Item, Order};
use quadrille_draw::{Draw, Material, QuadRef, Rect, Table};

use super::{NO_DRAW, Sequence, nth};

/// How far each way a blank entry looks for a drawn one that is like it.
const LOOK_AROUND: usize = 32;
/// The order is compared with the list's in runs of this many, and only runs that differ are uploaded.
const COMPARED_RUN: usize = 32;

/// The working memory of a layout.
#[derive(Debug, Default)]
pub(super) struct Layout {
    /// One for each entry, until the blank ones are taken out.
    pub(super) items: Vec<Item>,
    /// The index and material of each blank entry.
    blanks: Vec<(usize, Material)>,
    batcher: Batcher,
    order: Vec<QuadRef>,
}

impl Sequence {
    pub(in crate::build) fn begin_layout(&mut self) {
        self.entries.clear();
        self.layout.items.clear();
        self.moved.clear();
        // Layout 0 is that of the spans which were never set.
        self.layouts = self.layouts.wrapping_add(1).max(1);
        (self.cursor, self.is_laying_out, self.is_broken) = (0, true, false);
    }

    pub(in crate::build) fn finish_layout(&mut self, order: Order, table: &mut Table<QuadRef>) {
        self.choose_draws(order);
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

    /// Blank entries are left out of the batching, so they never cost a draw or widen one.
    fn choose_draws(&mut self, order: Order) {
        let Layout { items, blanks, batcher, .. } = &mut self.layout;
        blanks.clear();
        let is_blank = |(_, item): &(usize, &Item)| item.bounds.is_empty();
        blanks.extend(
            items.iter().enumerate().filter(is_blank).map(|(index, item)| (index, item.material)),
        );
        if !blanks.is_empty() {
            items.retain(|item| !item.bounds.is_empty());
        }
        let batches = batcher.batch(items, order);
        let draw_of = batches.draw_of_items();
        self.draws.clear();
        self.draws
            .extend(batches.materials().iter().map(|&material| (Draw::new(material, 0..0), 0)));

        let (mut blanks, mut next) = (blanks.iter().peekable(), 0);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if let Some((_, material)) = blanks.next_if(|blank| blank.0 == index) {
                // A guess, which is checked when the entry is shown.
                let mut around = (0..LOOK_AROUND)
                    .flat_map(|step| [usize::wrapping_sub(next, step + 1), next + step]);
                let like = around
                    .find(|&near| items.get(near).is_some_and(|item| item.material == *material));
                entry.draw =
                    like.filter(|_| order == Order::Batched).map_or(NO_DRAW, |like| draw_of[like]);
                (entry.first, entry.quads) = (QuadRef::BLANK, 0);
            } else {
                (entry.draw, entry.bounds) = (draw_of[next], items[next].bounds);
                next += 1;
            }
        }
    }

    fn allot_room(&mut self) {
        for entry in &mut self.entries {
            if let Some((draw, quads)) = self.draws.get_mut(entry.draw as usize) {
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
        for entry in self.entries.iter_mut().filter(|entry| entry.draw != NO_DRAW) {
            entry.at += self.draws[entry.draw as usize].0.quads.start;
            for quad in 0..entry.quads {
                order[(entry.at + quad) as usize] = nth(entry.first, quad);
            }
        }
    }

    fn pin(&mut self) {
        let (mut latest, mut earliest) = (0, NO_DRAW);
        for entry in self.entries.iter_mut().filter(|entry| entry.draw != NO_DRAW) {
            latest = latest.max(entry.draw);
            entry.is_pinned = entry.draw == latest;
        }
        for entry in self.entries.iter_mut().rev() {
            earliest = earliest.min(entry.draw);
            entry.is_pinned &= entry.draw == earliest;
            if entry.is_pinned {
                entry.bounds = Rect::NOTHING;
            }
        }
    }
}
