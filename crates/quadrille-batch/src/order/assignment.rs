//! Which draw each piece is in: the state that placing and rebatching both edit.

use std::ops::Range;

use quadrille_draw::{
    Draw,
    internal::{QuadRef, Table},
};

use super::{
    draws::Draws,
    ranks::DrawId,
    sequence::{PieceId, Sequence},
    slots::{Edit, Slots},
};
use crate::{
    chunk_tree::{Place, Side},
    palette::{Kind, Palette},
};

/// Its methods keep a piece's draw, that draw's material and the order table in step. They do not
/// look at overlaps.
#[derive(Debug, Default)]
pub(super) struct Assignment {
    pub(super) sequence: Sequence,
    pub(super) draws: Draws,
    pub(super) palette: Palette,
    pub(super) slots: Slots,
    /// Whether a draw may have changed its range since [`Assignment::tidy`].
    pub(super) ranges_changed: bool,
    /// Whether one may have changed its material, or lost its last piece.
    materials_changed: bool,
    /// The pieces of a draw while it is merged into another.
    moving: Vec<PieceId>,
}

impl Assignment {
    #[inline]
    pub(super) fn draw_at(&self, place: Place) -> Option<DrawId> {
        self.sequence.tree().summary(place).draw()
    }

    /// Puts a piece without a draw into one that accepts it.
    #[inline]
    pub(super) fn assign(&mut self, place: Place, draw: DrawId, table: &mut Table<QuadRef>) {
        let id = self.join(place, draw);
        let previous = self.sequence.tree().neighbour(place, Side::Earlier);
        let previous = previous.filter(|&previous| self.draw_at(previous) == Some(draw));
        let previous = previous.map(|previous| self.sequence.at(previous));
        let (slots, mut edit) = self.edit(draw, table);
        slots.insert((id, place), previous, &mut edit);
    }

    /// Like [`Assignment::assign`], after all the pieces of a draw whose region is reserved. It
    /// leaves the order table to [`Slots::write`].
    #[inline]
    pub(super) fn append(&mut self, place: Place, draw: DrawId) {
        let id = self.join(place, draw);
        self.slots.append(id, &mut self.sequence[id], &mut self.draws[draw].region);
        self.ranges_changed = true;
    }

    /// Takes a piece out of its draw, if it has one.
    #[inline]
    pub(super) fn unassign(&mut self, place: Place, table: &mut Table<QuadRef>) {
        let Some(draw) = self.draw_at(place) else { return };
        let id = self.sequence.at(place);
        self.sequence.set_draw(place, None);
        self.materials_changed |= self.draws[draw].remove_kind(self.sequence[id].kind);
        let (slots, mut edit) = self.edit(draw, table);
        slots.remove(id, &mut edit);
    }

    /// Closes every draw. Each piece must then be appended to a new one.
    pub(super) fn close_all(&mut self) {
        self.slots.clear();
        self.draws.close_if(|draw| {
            draw.region = Default::default();
            true
        });
        self.ranges_changed = true;
    }

    /// Gives a piece another kind. It leaves its draw if that does not accept the new one.
    pub(super) fn set_kind(&mut self, place: Place, kind: Kind, table: &mut Table<QuadRef>) {
        let id = self.sequence.at(place);
        match self.draw_at(place) {
            Some(draw) if self.draws[draw].accepts(kind, &self.palette) => {
                self.materials_changed |= self.draws[draw].add_kind(kind, &self.palette);
                self.materials_changed |= self.draws[draw].remove_kind(self.sequence[id].kind);
            }
            _ => self.unassign(place, table),
        }
        self.palette.release(std::mem::replace(&mut self.sequence[id].kind, kind));
    }

    pub(super) fn set_quads(
        &mut self,
        place: Place,
        first: QuadRef,
        quads: u32,
        table: &mut Table<QuadRef>,
    ) {
        let id = self.sequence.at(place);
        if let Some(draw) = self.draw_at(place) {
            let (slots, mut edit) = self.edit(draw, table);
            slots.replace(id, first, quads, &mut edit);
        } else {
            self.sequence[id].first = first;
            self.sequence[id].quads = quads;
        }
    }

    /// Narrows materials, closes empty draws, merges neighbours that can be one, and compacts sparse
    /// regions. None of that can put two pieces out of order.
    pub(super) fn tidy(&mut self, table: &mut Table<QuadRef>) {
        if std::mem::take(&mut self.materials_changed) {
            self.close_empty();
            if self.merge_neighbours(table) {
                self.close_empty();
            }
            self.materials_changed = false;
            self.ranges_changed = true;
        }
        if self.ranges_changed {
            for rank in 1..=self.draws.len() {
                let (slots, mut edit) = self.edit(self.draws.at(rank), table);
                if edit.region.is_sparser_than(4) {
                    slots.compact(&mut edit);
                }
            }
        }
    }

    /// How many draws have no piece outside some positions.
    pub(super) fn draws_within(&self, run: &Range<u32>) -> u32 {
        let position = |id| self.sequence.tree().position(self.sequence.place(id));
        let ends = self.draws.iter().filter_map(|draw| self.slots.ends(&draw.region));
        ends.filter(|ends| ends.iter().all(|&end| run.contains(&position(end)))).count() as u32
    }

    /// What a backend is given.
    pub(super) fn list(&self) -> impl Iterator<Item = Draw> {
        self.draws
            .iter()
            .map(|draw| quadrille_draw::internal::draw(draw.material, draw.region.drawn.clone()))
    }

    fn close_empty(&mut self) {
        self.draws.close_if(|draw| {
            draw.narrow(&self.palette);
            if draw.is_empty() {
                self.slots.free(&mut draw.region);
            }
            draw.is_empty()
        });
    }

    /// Moves the pieces of the smaller of each such pair into the larger. Returns whether any moved.
    fn merge_neighbours(&mut self, table: &mut Table<QuadRef>) -> bool {
        let mut has_merged = false;
        let mut previous: Option<DrawId> = None;
        for rank in 1..=self.draws.len() {
            let mut kept = self.draws.at(rank);
            if let Some(mut emptied) = previous
                && self.draws[emptied].material.merge(&self.draws[kept].material).is_some()
            {
                if self.draws[emptied].region.quads > self.draws[kept].region.quads {
                    std::mem::swap(&mut emptied, &mut kept);
                }
                let mut moving = std::mem::take(&mut self.moving);
                moving.extend(self.slots.pieces(&self.draws[emptied].region));
                for id in moving.drain(..) {
                    let place = self.sequence.place(id);
                    self.unassign(place, table);
                    self.assign(place, kept, table);
                }
                self.moving = moving;
                has_merged = true;
            }
            previous = Some(kept);
        }
        has_merged
    }

    #[inline(always)]
    fn join(&mut self, place: Place, draw: DrawId) -> PieceId {
        let id = self.sequence.at(place);
        self.sequence.set_draw(place, Some(draw));
        self.materials_changed |= self.draws[draw].add_kind(self.sequence[id].kind, &self.palette);
        id
    }

    #[inline]
    fn edit<'a>(
        &'a mut self,
        draw: DrawId,
        table: &'a mut Table<QuadRef>,
    ) -> (&'a mut Slots, Edit<'a>) {
        self.ranges_changed = true;
        let region = &mut self.draws[draw].region;
        (&mut self.slots, Edit { region, sequence: &mut self.sequence, table })
    }
}
