//! A draw order that is kept from frame to frame, so that an edit costs only itself.
//!
//! # The rule
//!
//! A *piece* is some consecutive quads with one material. Pieces form a sequence in painter's
//! order, and each is in one *draw*. A draw's *rank* is its place among the draws, and within it
//! pieces keep painter's order. The picture is that of painter's order as long as
//!
//! > of two pieces that overlap, the earlier is not in a draw of higher rank.
//!
//! Removing a piece, shrinking it, or giving it other quads cannot break that rule. A piece that is
//! new, has moved or has grown is *pending*, and [`DrawOrder::commit`] settles those.
//!
//! # Placing one piece
//!
//! The earlier pieces that it overlaps give it a *floor*, the highest of their ranks, and the later
//! ones a *ceiling*. It stays where it is if that is between the two. Otherwise it joins a draw there
//! that accepts its material, or opens one. The sequence is a [`ChunkTree`](crate::chunk_tree::ChunkTree) whose
//! chunks know their bounds and their first and last draw, so a search skips all that lies elsewhere
//! or cannot tighten the limit. A damage number over a thousand cells meets a few of them.
//!
//! Sometimes no draw fits between floor and ceiling, as when a label grows under the next cell's
//! frame. Then the pieces on one side are *evicted* from their draws and placed in their turn. The
//! side with fewer gives way, so a cursor that slides under a window sinks, and the window stays.
//!
//! # Rebatching a run
//!
//! Searches are slow among pieces whose order has nothing to do with their positions, such as the
//! nameplates of a crowd. When placing a run of pending pieces looks dearer than batching it, the
//! [`Batcher`](crate::Batcher) is given that run alone, and its draws are fitted in between the floor
//! and the ceiling of the whole run. The still screen under and over it is not touched. A *full
//! batching* is the same with the run of all pieces: the first build is one.
//!
//! # Drift
//!
//! Pieces that are placed one by one come to take more draws than they need. Neighbouring draws are
//! merged whenever they can be, and beyond that `drift` says when to batch the edited run again.
//!
//! `planner` chooses among these, `placer` and `rebatcher` carry them out, and `assignment` keeps
//! the `sequence`, the `draws` and their `slots` in the order table in step.

mod assignment;
mod draws;
mod drift;
mod invariants;
mod placer;
mod planner;
mod ranks;
mod rebatcher;
mod sequence;
mod slots;

use quadrille_draw::{
    Draw, DrawList, Material, Rect,
    internal::{self, QuadRef, Table, Tables},
};

use crate::{
    Order,
    chunk_tree::{Place, Side, Step},
};
use assignment::Assignment;
pub use planner::Work;
use planner::{Pending, Planner};
pub use sequence::PieceId;
use sequence::Stored;

/// Consecutive quads with one material.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// Any number by which the caller knows it.
    pub owner: u32,
    /// What it needs of a draw.
    pub material: &'a Material,
    /// Encloses every pixel and stencil value that it may read or write. It must have an area.
    pub bounds: Rect,
    /// Its first quad.
    pub first: QuadRef,
    /// How many quads it has: one or more.
    pub quads: u32,
}

/// Pieces in painter's order, and the draws that show them. It writes a list's order and draws.
#[derive(Debug, Default)]
pub struct DrawOrder {
    state: Assignment,
    planner: Planner,
    pending: Pending,
    is_edited: bool,
}

impl DrawOrder {
    /// Sets whether pieces may pass each other. In painter's order, each insertion batches them all.
    pub fn set_order(&mut self, order: Order) {
        self.pending.is_everything |= self.planner.order != order;
        self.planner.order = order;
        self.is_edited = true;
    }

    /// Adds a piece over `after`, or under all others.
    #[inline(always)]
    pub fn insert(&mut self, after: Option<PieceId>, piece: &Piece) -> PieceId {
        let &Piece { owner, material, bounds, first, quads } = piece;
        debug_assert!(quads > 0 && !bounds.is_empty());
        let kind = self.state.palette.acquire(material);
        let stored = Stored { owner, kind, first, quads, slot: 0, chunk: 0 };
        let id = self.state.sequence.insert(after, stored, bounds);
        self.pending.inserted += 1;
        self.pending.pieces.push(id);
        self.is_edited = true;
        id
    }

    /// Replaces a piece by one with the same owner.
    #[inline(always)]
    pub fn update(&mut self, id: PieceId, piece: &Piece, table: &mut Table<QuadRef>) {
        let old = self.state.sequence[id];
        let place = self.state.sequence.place(id);
        debug_assert!(old.owner == piece.owner && piece.quads > 0);
        if self.state.palette[old.kind] != *piece.material {
            self.set_material(id, place, piece.material, table);
        }
        if old.first != piece.first || old.quads != piece.quads {
            self.set_quads(id, piece.first, piece.quads, table);
        }
        self.set_bounds_at(id, place, piece.bounds);
    }

    fn set_material(
        &mut self,
        id: PieceId,
        place: Place,
        new: &Material,
        table: &mut Table<QuadRef>,
    ) {
        let kind = self.state.palette.acquire(new);
        self.state.set_kind(place, kind, table);
        self.planner.drift.note_lost_material();
        self.is_edited = true;
        if self.state.draw_at(place).is_none() {
            self.pending.pieces.push(id);
        }
    }

    /// [`DrawOrder::update`] for a piece that only has other quads.
    pub fn set_quads(
        &mut self,
        id: PieceId,
        first: QuadRef,
        quads: u32,
        table: &mut Table<QuadRef>,
    ) {
        self.state.set_quads(self.state.sequence.place(id), first, quads, table);
        self.is_edited = true;
    }

    /// [`DrawOrder::update`] for a piece that has only moved.
    #[inline]
    pub fn set_bounds(&mut self, id: PieceId, bounds: Rect) {
        self.set_bounds_at(id, self.state.sequence.place(id), bounds);
    }

    #[inline]
    fn set_bounds_at(&mut self, id: PieceId, place: Place, bounds: Rect) {
        debug_assert!(!bounds.is_empty());
        let old = self.state.sequence.tree().summary(place).bounds;
        if old != bounds {
            self.state.sequence.set_bounds(place, bounds);
            if !old.contains_rect(bounds) {
                self.pending.pieces.push(id);
                self.is_edited = true;
            }
        }
    }

    /// Removes a piece.
    pub fn remove(&mut self, id: PieceId, table: &mut Table<QuadRef>) {
        self.remove_run([id, id], table);
    }

    /// Removes two pieces, and all between them.
    pub fn remove_run(&mut self, [first, last]: [PieceId; 2], table: &mut Table<QuadRef>) {
        let state = &mut self.state;
        let mut next = Some(last);
        let position = state.sequence.tree().position(state.sequence.place(first));
        let mut removed = 0;
        // Removing from last to first is cheapest: no chunk shifts its members, and no region has
        // to write blanks.
        while let Some(id) = next {
            let place = state.sequence.place(id);
            let kind = state.sequence[id].kind;
            let previous = state.sequence.tree().neighbour(place, Side::Earlier);
            let previous = previous.map(|previous| state.sequence.at(previous));
            // If the piece before has the same material, painter's order takes as many draws
            // without this one.
            if previous.is_none_or(|previous| state.sequence[previous].kind != kind) {
                self.planner.drift.note_lost_material();
            }
            state.unassign(place, table);
            state.palette.release(kind);
            state.sequence.remove(place);
            removed += 1;
            next = previous.filter(|_| id != first);
        }
        self.planner.drift.note(position..position, state.sequence.len(), removed);
        self.is_edited = true;
    }

    /// The owner of a piece.
    #[inline]
    pub fn owner(&self, id: PieceId) -> u32 {
        self.state.sequence[id].owner
    }

    /// Whether two pieces have the same material.
    #[inline]
    pub fn are_alike(&self, one: PieceId, other: PieceId) -> bool {
        self.state.sequence[one].kind == self.state.sequence[other].kind
    }

    /// The piece beside another.
    #[inline]
    pub fn neighbour(&self, id: PieceId, side: Side) -> Option<PieceId> {
        let sequence = &self.state.sequence;
        sequence.tree().neighbour(sequence.place(id), side).map(|place| sequence.at(place))
    }

    /// The piece that follows `after`, or with none the first.
    #[inline]
    pub fn following(&self, after: Option<PieceId>) -> Option<PieceId> {
        let sequence = &self.state.sequence;
        match after {
            Some(after) => self.neighbour(after, Side::Later),
            None => sequence.tree().end(Side::Earlier).map(|place| sequence.at(place)),
        }
    }

    /// The bounds of the pieces that follow `after`, up to and with `last`.
    pub fn bounds(&self, after: Option<PieceId>, last: Option<PieceId>) -> Rect {
        let sequence = &self.state.sequence;
        let [after, last] = [after, last].map(|id| id.map(|id| sequence.place(id)));
        last.map_or(Rect::NOTHING, |last| sequence.bounds(after, last))
    }

    /// The owner of each piece that has a draw, and its part of that draw, in painter's order.
    pub fn pieces(&self) -> impl Iterator<Item = (u32, Draw)> {
        let Assignment { sequence, draws, .. } = &self.state;
        sequence.places_from(sequence.tree().end(Side::Earlier)).filter_map(|place| {
            let Stored { owner, slot, quads, .. } = sequence[sequence.at(place)];
            Some((
                owner,
                internal::draw(draws[self.state.draw_at(place)?].material, slot..slot + quads),
            ))
        })
    }

    /// Like [`DrawOrder::pieces`], for those under a piece that overlap `area`, in painter's order.
    /// Each has its own material: that of its draw may name the texture of a later piece.
    pub fn under(&self, id: PieceId, area: Rect) -> Vec<(u32, Draw)> {
        let Assignment { sequence, palette, .. } = &self.state;
        let mut found = Vec::new();
        sequence.tree().search(Some(sequence.place(id)), Side::Earlier, |entry| {
            if !entry.is_stale && !entry.summary.bounds.overlaps(area) {
                return Step::Skip;
            }
            if let Some(member) = entry.member {
                let Stored { owner, kind, slot, quads, .. } =
                    sequence[PieceId::from_member(member)];
                found.push((owner, internal::draw(palette[kind], slot..slot + quads)));
            }
            Step::Enter
        });
        found.reverse();
        found
    }

    /// How many pieces lie under this one.
    pub fn position(&self, id: PieceId) -> u32 {
        self.state.sequence.tree().position(self.state.sequence.place(id))
    }

    /// Whether the next commit has anything to settle.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Settles the edits since the last commit, and brings the list's draws up to date.
    #[inline]
    pub fn commit(&mut self, list: &mut DrawList) -> Work {
        if std::mem::take(&mut self.is_edited) { self.settle(list) } else { Work::default() }
    }

    #[inline(never)]
    fn settle(&mut self, list: &mut DrawList) -> Work {
        let work = self.planner.settle(&mut self.pending, &mut self.state, list.order_mut());
        if std::mem::take(&mut self.state.ranges_changed) {
            let draws = list.draws_mut();
            draws.clear();
            draws.extend(self.state.list());
        }
        debug_assert!(invariants::hold(&self.state, list));
        work
    }
}
