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
//! that accepts its material, or opens one. The sequence is a [`ChunkTree`](crate::ChunkTree) whose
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

mod assignment;
mod draws;
mod drift;
mod invariants;
mod placer;
mod rebatcher;
mod sequence;
mod slots;

use std::ops::Range;

use quadrille_draw::{Draw, DrawList, Material, QuadRef, Rect, Table};

use crate::{
    Order,
    chunk_tree::{Place, Side},
};
use assignment::Assignment;
use drift::Drift;
use placer::Placer;
use rebatcher::Rebatcher;
pub use sequence::PieceId;
use sequence::Stored;

/// What rebatching is reckoned to cost for each piece, in steps of a search. That is about twice its
/// true cost, since single pieces fit in better with those around them.
const STEPS_PER_BATCHED_PIECE: u64 = 400;
/// Placing is given this many steps before its cost is judged.
const FREE_STEPS: u64 = 4096;
/// Pending pieces belong to one run if at most this many others lie between them.
const LONGEST_GAP: u32 = 256;
/// A shorter run is always placed piece by piece.
const LEAST_REBATCHED: usize = 64;
/// With debug assertions, each commit checks all the invariants of up to this many pieces.
const MOST_CHECKED: u32 = 256;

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

/// What one [`DrawOrder::commit`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The pieces that were given a draw, or were batched to see whether that saves one.
    pub pieces_placed: u64,
    /// The pieces and chunks that searches looked at.
    pub overlap_tests: u64,
    /// How often all pieces were batched.
    pub full_batchings: u64,
}

/// Pieces in painter's order, and the draws that show them. It writes a list's order and draws.
#[derive(Debug, Default)]
pub struct DrawOrder {
    state: Assignment,
    placer: Placer,
    rebatcher: Rebatcher,
    drift: Drift,
    order: Order,
    /// May name a piece twice, or one that has been removed.
    pending: Vec<PieceId>,
    /// The pending pieces with their positions, during a commit.
    sorted: Vec<(u32, Place)>,
    /// Counts the insertions since the last commit.
    inserted: u32,
    is_edited: bool,
    needs_full_batching: bool,
    work: Work,
}

impl DrawOrder {
    /// Sets whether pieces may pass each other. In painter's order, each insertion batches them all.
    pub fn set_order(&mut self, order: Order) {
        self.needs_full_batching |= std::mem::replace(&mut self.order, order) != order;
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
        self.inserted += 1;
        self.pending.push(id);
        self.is_edited = true;
        id
    }

    /// Replaces a piece by one with the same owner.
    #[inline(always)]
    pub fn update(&mut self, id: PieceId, piece: &Piece, order: &mut Table<QuadRef>) {
        let (old, place) = (self.state.sequence[id], self.state.sequence.place(id));
        debug_assert!(old.owner == piece.owner && piece.quads > 0);
        if self.state.palette[old.kind] != *piece.material {
            self.set_material(id, place, piece.material, order);
        }
        if old.first != piece.first || old.quads != piece.quads {
            self.set_quads(id, piece.first, piece.quads, order);
        }
        self.set_bounds_at(id, place, piece.bounds);
    }

    fn set_material(
        &mut self,
        id: PieceId,
        place: Place,
        new: &Material,
        order: &mut Table<QuadRef>,
    ) {
        let kind = self.state.palette.acquire(new);
        self.state.set_kind(place, kind, order);
        self.drift.note_lost_material();
        self.is_edited = true;
        if self.state.draw_at(place).is_none() {
            self.pending.push(id);
        }
    }

    /// [`DrawOrder::update`] for a piece that only has other quads.
    pub fn set_quads(
        &mut self,
        id: PieceId,
        first: QuadRef,
        quads: u32,
        order: &mut Table<QuadRef>,
    ) {
        self.state.set_quads(self.state.sequence.place(id), first, quads, order);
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
                self.pending.push(id);
                self.is_edited = true;
            }
        }
    }

    /// Removes a piece.
    pub fn remove(&mut self, id: PieceId, order: &mut Table<QuadRef>) {
        self.remove_run([id, id], order);
    }

    /// Removes two pieces, and all between them.
    pub fn remove_run(&mut self, [first, last]: [PieceId; 2], order: &mut Table<QuadRef>) {
        let (state, mut next) = (&mut self.state, Some(last));
        let position = state.sequence.tree().position(state.sequence.place(first));
        let mut removed = 0;
        // From the last, no chunk has to shift its members and no region to write blanks.
        while let Some(id) = next {
            let (place, kind) = (state.sequence.place(id), state.sequence[id].kind);
            let previous = state.sequence.tree().neighbour(place, Side::Earlier);
            let previous = previous.map(|previous| state.sequence.at(previous));
            // One of a crowd can go without changing what painter's order takes.
            if previous.is_none_or(|previous| state.sequence[previous].kind != kind) {
                self.drift.note_lost_material();
            }
            state.unassign(place, order);
            state.palette.release(kind);
            state.sequence.remove(place);
            removed += 1;
            next = previous.filter(|_| id != first);
        }
        self.drift.note(position..position, state.sequence.len(), removed);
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
            Some((owner, Draw::new(draws[self.state.draw_at(place)?].material, slot..slot + quads)))
        })
    }

    /// Settles the edits since the last commit, and brings the list's draws up to date.
    #[inline]
    pub fn commit(&mut self, list: &mut DrawList) -> Work {
        if std::mem::take(&mut self.is_edited) { self.settle(list) } else { Work::default() }
    }

    #[inline(never)]
    fn settle(&mut self, list: &mut DrawList) -> Work {
        let (steps, assigned) = (self.state.sequence.steps(), self.placer.assigned);
        let order = list.order_mut();
        if !self.place_pending(order) {
            self.batch_all(order);
        }
        self.state.tidy(order);
        self.correct_drift(order);
        if std::mem::take(&mut self.state.ranges_changed) {
            let draws = list.draws_mut();
            draws.clear();
            draws.extend(self.state.list());
        }
        if self.work.pieces_placed == 0 {
            self.shrink();
        }
        debug_assert!(
            self.state.sequence.len() > MOST_CHECKED || invariants::hold(&self.state, list)
        );
        self.pending.clear();
        self.inserted = 0;
        self.work.pieces_placed += self.placer.assigned - assigned;
        self.work.overlap_tests = self.state.sequence.steps() - steps;
        std::mem::take(&mut self.work)
    }

    /// Returns false if all pieces must be batched instead.
    fn place_pending(&mut self, order: &mut Table<QuadRef>) -> bool {
        let sequence = &self.state.sequence;
        if std::mem::take(&mut self.needs_full_batching) || self.inserted > sequence.len() / 2 {
            return false;
        }
        let live = self.pending.iter().filter(|&&id| sequence[id].quads != 0);
        let mut places = live.map(|&id| sequence.place(id));
        if self.order == Order::Painter {
            return places.all(|place| self.state.draw_at(place).is_some());
        }
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.clear();
        sorted.extend(sequence.tree().with_positions(places));
        sorted.sort_unstable_by_key(|&(position, _)| position);
        sorted.dedup();

        let all = STEPS_PER_BATCHED_PIECE * u64::from(sequence.len());
        let limit = self.placer.cost(&self.state) + FREE_STEPS + all;
        let mut runs = sorted.chunk_by(|one, next| next.0 - one.0 <= LONGEST_GAP);
        let is_placed = runs.all(|run| self.place_run(run, limit, order));
        self.sorted = sorted;
        is_placed
    }

    /// Returns false once the placer's cost has passed `limit`.
    fn place_run(&mut self, run: &[(u32, Place)], limit: u64, order: &mut Table<QuadRef>) -> bool {
        let positions = run[0].0..run[run.len() - 1].0 + 1;
        let rebatching = STEPS_PER_BATCHED_PIECE * positions.len() as u64;
        let (cost_before, assigned_before) = (self.placer.cost(&self.state), self.placer.assigned);
        let is_long = run.len() >= LEAST_REBATCHED;
        let is_new = |&(_, place): &(u32, Place)| self.state.draw_at(place).is_none();
        let is_all_new = is_long && run.len() == positions.len() && run.iter().all(is_new);
        let ends = [run[0].1, run[run.len() - 1].1];
        self.state.sequence.refresh(self.state.draws.ranks());
        self.placer.set_run(ends);
        // A window whose panel lies over all earlier draws can share none, so it is batched alone.
        let mut rebatches = is_all_new && placer::lies_over_all(ends[0], &mut self.state);

        let mut placed = 0;
        while placed < run.len() && !rebatches {
            self.placer.place(run[placed].1, &mut self.state, order);
            if !self.place_evicted(limit, order) {
                return false;
            }
            placed += 1;
            let spent = self.placer.cost(&self.state) - cost_before;
            let left = (run.len() - placed) as u64;
            rebatches = is_long && spent > FREE_STEPS && spent * left > rebatching * placed as u64;
        }
        // A move that leaves a piece in its draw may still have freed another.
        let edits = self.placer.assigned - assigned_before + 1;
        self.drift.note(positions.clone(), self.state.sequence.len(), edits);
        if rebatches {
            self.plan(positions);
            return self.adopt(limit, order);
        }
        true
    }

    /// Returns false once the placer's cost has passed `limit`.
    #[inline]
    fn place_evicted(&mut self, limit: u64, order: &mut Table<QuadRef>) -> bool {
        while self.placer.cost(&self.state) <= limit {
            let Some((id, pushed)) = self.placer.next_evicted() else { return true };
            let place = self.state.sequence.place(id);
            let position = self.state.sequence.tree().position(place);
            self.drift.note(position..position + 1, self.state.sequence.len(), 0);
            self.placer.assign(place, Some(pushed), &mut self.state, order);
        }
        false
    }

    fn correct_drift(&mut self, order: &mut Table<QuadRef>) {
        let draws = self.state.draws.len();
        let due = self.drift.due(&self.state);
        if let Some(run) = due.filter(|_| self.order == Order::Batched) {
            // Only the draws that the run has to itself can be saved.
            let own = self.state.draws_within(&run);
            let saves = own > 1 && self.plan(run) < own;
            if saves {
                let all = STEPS_PER_BATCHED_PIECE * u64::from(self.state.sequence.len());
                if !self.adopt(self.placer.cost(&self.state) + all, order) {
                    self.batch_all(order);
                }
                self.state.tidy(order);
            }
            self.drift.audited(self.state.draws.len() < draws, self.state.draws.len());
        }
        if self.drift.is_worse_than_painter(&self.state) {
            self.batch_all(order);
            self.state.tidy(order);
        }
    }

    fn batch_all(&mut self, order: &mut Table<QuadRef>) {
        self.plan(0..self.state.sequence.len());
        self.adopt(u64::MAX, order);
    }

    /// Batches a run, and returns how many draws it would take.
    fn plan(&mut self, run: Range<u32>) -> u32 {
        self.work.pieces_placed += run.len() as u64;
        self.work.full_batchings += u64::from(run.len() == self.state.sequence.len() as usize);
        self.rebatcher.plan(run, self.order, &self.state)
    }

    /// Carries out the plan. Returns false once the placer's cost has passed `limit`.
    fn adopt(&mut self, limit: u64, order: &mut Table<QuadRef>) -> bool {
        if self.rebatcher.adopt(&mut self.placer, &mut self.state, order) {
            self.drift.reset(self.state.draws.len());
        }
        self.place_evicted(limit, order)
    }

    /// Gives back the working memory of a bulk change that is over.
    fn shrink(&mut self) {
        self.rebatcher.shrink();
        if self.pending.capacity() > rebatcher::KEPT_PIECES.max(4 * self.pending.len()) {
            self.pending = Vec::new();
            self.sorted = Vec::new();
        }
    }
}
