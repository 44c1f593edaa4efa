//! Chooses how the pending pieces of a commit get their draws: one by one, as a run, or with all.

use std::ops::Range;

use quadrille_draw::internal::{QuadRef, Table};

use super::{
    assignment::Assignment,
    drift::Drift,
    placer::{self, Placer},
    rebatcher::{KEPT_PIECES, Rebatcher},
    sequence::PieceId,
};
use crate::{Order, chunk_tree::Place};

/// What rebatching is reckoned to cost for each piece, in steps of a search. That is about twice its
/// true cost, since single pieces fit in better with those around them.
const STEPS_PER_BATCHED_PIECE: u64 = 400;
/// Placing is given this many steps before its cost is judged.
const FREE_STEPS: u64 = 4096;
/// Pending pieces belong to one run if at most this many others lie between them.
const LONGEST_GAP: u32 = 256;
/// A shorter run is always placed piece by piece.
const LEAST_REBATCHED: usize = 64;

/// What one [`DrawOrder::commit`](super::DrawOrder::commit) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The pieces that were given a draw, or were batched to see whether that saves one.
    pub pieces_placed: u64,
    /// The pieces and chunks that searches looked at.
    pub overlap_tests: u64,
    /// How often all pieces were batched.
    pub full_batchings: u64,
}

/// The pieces that may be out of order, or have no draw.
#[derive(Debug, Default)]
pub(super) struct Pending {
    /// May name a piece twice, or one that has been removed.
    pub(super) pieces: Vec<PieceId>,
    /// How many of them are new.
    pub(super) inserted: u32,
    pub(super) is_everything: bool,
}

/// Placing has cost more than a full batching would, and was given up half done.
struct OverBudget;

#[derive(Debug, Default)]
pub(super) struct Planner {
    pub(super) order: Order,
    pub(super) drift: Drift,
    placer: Placer,
    rebatcher: Rebatcher,
    /// The pending pieces with their positions.
    sorted: Vec<(u32, Place)>,
    /// The placer's cost at which it gives up.
    budget: u64,
    work: Work,
}

impl Planner {
    /// Leaves no piece pending, and no draw that can go.
    pub(super) fn settle(
        &mut self,
        pending: &mut Pending,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> Work {
        let steps = state.sequence.steps();
        let assigned = self.placer.assigned;
        let rebatching = STEPS_PER_BATCHED_PIECE * u64::from(state.sequence.len());
        self.budget = self.placer.cost(state) + FREE_STEPS + rebatching;
        let is_mostly_new = pending.inserted > state.sequence.len() / 2;
        if pending.is_everything || is_mostly_new || self.place(pending, state, table).is_err() {
            self.batch_all(state, table);
        }
        state.tidy(table);
        if self.audit(state, table).is_err() || self.drift.is_worse_than_painter(state) {
            self.batch_all(state, table);
            state.tidy(table);
        }

        // Working memory is freed only by a commit that places nothing, so that a large change in
        // every frame does not allocate each time.
        if self.work.pieces_placed == 0 {
            self.rebatcher.shrink();
            if pending.pieces.capacity() > KEPT_PIECES.max(4 * pending.pieces.len()) {
                pending.pieces = Vec::new();
                self.sorted = Vec::new();
            }
        }
        pending.pieces.clear();
        pending.inserted = 0;
        pending.is_everything = false;
        self.work.pieces_placed += self.placer.assigned - assigned;
        self.work.overlap_tests = state.sequence.steps() - steps;
        std::mem::take(&mut self.work)
    }

    fn place(
        &mut self,
        pending: &Pending,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> Result<(), OverBudget> {
        let live = pending.pieces.iter().filter(|&&id| state.sequence[id].quads != 0);
        let mut places = live.map(|&id| state.sequence.place(id));
        if self.order == Order::Painter {
            // In painter's order no move can put pieces out of order. A piece without a draw needs
            // a full batching.
            let have_draws = places.all(|place| state.draw_at(place).is_some());
            return if have_draws { Ok(()) } else { Err(OverBudget) };
        }
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.clear();
        sorted.extend(state.sequence.tree().with_positions(places));
        sorted.sort_unstable_by_key(|&(position, _)| position);
        sorted.dedup();
        let mut runs = sorted.chunk_by(|one, next| next.0 - one.0 <= LONGEST_GAP);
        let outcome = runs.try_for_each(|run| self.place_run(run, state, table));
        self.sorted = sorted;
        outcome
    }

    /// Places pieces one by one, until the rest looks dearer than rebatching the run.
    fn place_run(
        &mut self,
        run: &[(u32, Place)],
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> Result<(), OverBudget> {
        let (start, first) = run[0];
        let (end, last) = run[run.len() - 1];
        let positions = start..end + 1;
        let rebatching = STEPS_PER_BATCHED_PIECE * positions.len() as u64;
        let cost_before = self.placer.cost(state);
        let assigned_before = self.placer.assigned;
        state.sequence.refresh(state.draws.ranks());
        self.placer.set_run([first, last]);

        // A new window whose panel lies over all earlier draws can share none of them.
        let is_long = run.len() >= LEAST_REBATCHED;
        let mut rebatches = is_long
            && run.len() == positions.len()
            && run.iter().all(|&(_, place)| state.draw_at(place).is_none())
            && placer::lies_over_all(first, state);
        let mut placed = 0;
        while placed < run.len() && !rebatches {
            self.placer.place(run[placed].1, state, table);
            self.place_evicted(state, table)?;
            placed += 1;
            let spent = self.placer.cost(state) - cost_before;
            let left = (run.len() - placed) as u64;
            rebatches = is_long && spent > FREE_STEPS && spent * left > rebatching * placed as u64;
        }

        // Even a move that leaves each piece in its draw may have made another draw needless.
        let edits = self.placer.assigned - assigned_before + 1;
        self.drift.note(positions.clone(), state.sequence.len(), edits);
        if rebatches {
            self.drift.note_batching(positions.clone(), state.sequence.len());
            let draws = self.plan(positions, state);
            self.check_budget(draws, state)?;
            self.adopt(state, table);
            self.place_evicted(state, table)?;
        }
        Ok(())
    }

    #[inline]
    fn place_evicted(
        &mut self,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> Result<(), OverBudget> {
        while self.placer.cost(state) <= self.budget {
            let Some((id, pushed)) = self.placer.next_evicted() else { return Ok(()) };
            let place = state.sequence.place(id);
            let position = state.sequence.tree().position(place);
            self.drift.note(position..position + 1, state.sequence.len(), 0);
            self.placer.assign(place, Some(pushed), state, table);
        }
        Err(OverBudget)
    }

    /// Rebatches the edited run, if that is due and saves a draw.
    fn audit(
        &mut self,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> Result<(), OverBudget> {
        let Some(run) = self.drift.due(state).filter(|_| self.order == Order::Batched) else {
            return Ok(());
        };
        // Only the draws that the run has to itself can be saved.
        let before = state.draws.len();
        let own = state.draws_within(&run);
        let is_full = run.len() == state.sequence.len() as usize;
        if own > 1
            && let draws = self.plan(run, state)
            && draws < own
            && (is_full || self.check_budget(draws, state).is_ok())
        {
            self.adopt(state, table);
            if self.placer.has_evicted() {
                self.place_evicted(state, table)?;
            }
            state.tidy(table);
        }
        self.drift.audited(state.draws.len() < before, state.draws.len());
        Ok(())
    }

    /// Whether the budget covers fitting in this many draws, each of which looks at all the others.
    fn check_budget(&self, draws: u32, state: &Assignment) -> Result<(), OverBudget> {
        let cost = self.placer.cost(state) + u64::from(draws) * u64::from(state.draws.len());
        if cost <= self.budget { Ok(()) } else { Err(OverBudget) }
    }

    fn batch_all(&mut self, state: &mut Assignment, table: &mut Table<QuadRef>) {
        self.plan(0..state.sequence.len(), state);
        self.adopt(state, table);
    }

    /// Batches a run, and returns how many draws it would take.
    fn plan(&mut self, run: Range<u32>, state: &Assignment) -> u32 {
        self.work.pieces_placed += run.len() as u64;
        self.work.full_batchings += u64::from(run.len() == state.sequence.len() as usize);
        self.rebatcher.plan(run, self.order, state)
    }

    fn adopt(&mut self, state: &mut Assignment, table: &mut Table<QuadRef>) {
        if self.rebatcher.adopt(&mut self.placer, state, table) {
            self.drift.reset(state.draws.len());
        }
    }
}
