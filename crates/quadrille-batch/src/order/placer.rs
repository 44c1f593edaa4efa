//! Finds a draw for one piece at a time.

use std::collections::VecDeque;

use quadrille_draw::{
    Rect,
    internal::{QuadRef, Table},
};

use super::{
    assignment::Assignment,
    ranks::{DrawId, Ranks},
    sequence::{PieceId, Query},
};
use crate::chunk_tree::{Place, Side};

/// To choose the side to evict from, at most this many pieces are counted on each.
const COUNTED_BLOCKERS: usize = 32;
/// What moving a piece to a draw costs, in steps of a search.
const STEPS_PER_ASSIGNMENT: u64 = 48;

#[derive(Debug, Default)]
pub(super) struct Placer {
    /// The pieces that were pushed out of their draws, and the way that each was pushed.
    evicted: VecDeque<(PieceId, Side)>,
    blockers: Vec<PieceId>,
    /// The first and the last of the pending pieces that are being placed.
    run: Option<[Place; 2]>,
    /// Counts the pieces that it has put in a draw.
    pub(super) assigned: u64,
    /// Counts the draws that it has looked at or renumbered.
    draw_steps: u64,
}

impl Placer {
    /// Counts all work so far, in steps of a search.
    pub(super) fn cost(&self, state: &Assignment) -> u64 {
        state.sequence.steps() + self.draw_steps + self.assigned * STEPS_PER_ASSIGNMENT
    }

    pub(super) fn set_run(&mut self, ends: [Place; 2]) {
        self.run = Some(ends);
    }

    /// Leaves a piece in a draw where it is in order with all that it overlaps. That may evict others.
    #[inline]
    pub(super) fn place(
        &mut self,
        place: Place,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) {
        if !state.draw_at(place).is_some_and(|draw| is_in_order(place, draw, state)) {
            state.unassign(place, table);
            self.assign(place, None, state, table);
        }
    }

    /// The next evicted piece, which [`Placer::assign`] must find a draw.
    pub(super) fn next_evicted(&mut self) -> Option<(PieceId, Side)> {
        self.evicted.pop_front()
    }

    pub(super) fn has_evicted(&self) -> bool {
        !self.evicted.is_empty()
    }

    pub(super) fn forget_evicted(&mut self) {
        self.evicted.clear();
    }

    /// Finds a draw for a piece that has none. A piece that was `pushed` one way evicts others only
    /// that way, so every chain of evictions runs along painter's order and ends.
    pub(super) fn assign(
        &mut self,
        place: Place,
        pushed: Option<Side>,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) {
        let draw = previous_draw(place, state)
            .unwrap_or_else(|| self.find_draw(place, pushed, state, table));
        state.assign(place, draw, table);
        state.sequence.propagate_draw(place, state.draws.ranks());
        self.assigned += 1;
    }

    fn find_draw(
        &mut self,
        place: Place,
        pushed: Option<Side>,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> DrawId {
        let Assignment { sequence, draws, palette, .. } = state;
        let [earlier, later] = queries(place, sequence.tree().summary(place).bounds);
        let floor = sequence.limit(earlier, Ranks::NO_FLOOR, draws.ranks());
        let ceiling = sequence.limit(later, Ranks::NO_CEILING, draws.ranks());
        let kind = sequence[sequence.at(place)].kind;
        self.draw_steps += u64::from(draws.len());

        // A piece that was evicted towards earlier draws takes the highest one that fits, and any
        // other the lowest. That leaves the most ranks for the pieces that are placed next.
        let mut open = draws.accepting([floor, ceiling], kind, palette);
        let found = if pushed == Some(Side::Earlier) { open.next_back() } else { open.next() };
        drop(open);
        if let Some(draw) = found {
            return draw;
        }
        if floor < ceiling {
            let is_high = pushed == Some(Side::Earlier);
            let below = if is_high { draws.len().min(ceiling - 1) } else { floor };
            return draws.open_after(below, palette[kind]);
        }

        let side = pushed.unwrap_or_else(|| {
            // Pending pieces are about to be placed anyway, so evicting them costs nothing. Only
            // the pieces outside the run count.
            let [first, last] = self.run.unwrap_or([place; 2]);
            let outside = [Query { from: first, ..earlier }, Query { from: last, ..later }];
            self.side_with_fewer_blockers(outside, [floor, ceiling], state)
        });
        let Assignment { draws, palette, .. } = state;
        let (nearest, below, query) = match side {
            Side::Earlier => {
                (draws.accepting([1, ceiling], kind, palette).next_back(), ceiling - 1, earlier)
            }
            Side::Later => {
                (draws.accepting([floor, draws.len()], kind, palette).next(), floor, later)
            }
        };
        let draw = nearest.unwrap_or_else(|| draws.open_after(below, palette[kind]));
        self.evict(query, state.draws.ranks()[draw], state, table);
        draw
    }

    /// The side on which fewer pieces would be evicted, when the floor is not under the ceiling.
    pub(super) fn side_with_fewer_blockers(
        &mut self,
        [earlier, later]: [Query; 2],
        [floor, ceiling]: [u32; 2],
        state: &mut Assignment,
    ) -> Side {
        let mut count = |query, rank| {
            let ranks = state.draws.ranks();
            state.sequence.blockers(query, rank, ranks, COUNTED_BLOCKERS, &mut self.blockers);
            self.blockers.len()
        };
        if count(earlier, ceiling - 1) < count(later, floor + 1) {
            Side::Earlier
        } else {
            Side::Later
        }
    }

    /// Takes out of their draws the pieces that a query finds on the wrong side of `rank`.
    pub(super) fn evict(
        &mut self,
        query: Query,
        rank: u32,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) {
        state.sequence.blockers(query, rank, state.draws.ranks(), usize::MAX, &mut self.blockers);
        for &id in &self.blockers {
            state.unassign(state.sequence.place(id), table);
            self.evicted.push_back((id, query.side));
        }
    }
}

/// The draw of the piece before, if this one can join it. That needs no floor and no ceiling, and
/// keeps together what painter's order would.
#[inline]
fn previous_draw(place: Place, state: &mut Assignment) -> Option<DrawId> {
    let draw = state.draw_at(state.sequence.tree().neighbour(place, Side::Earlier)?)?;
    let kind = state.sequence[state.sequence.at(place)].kind;
    (state.draws[draw].accepts(kind, &state.palette) && is_in_order(place, draw, state))
        .then_some(draw)
}

/// Whether a piece overlaps one in the highest draw of all earlier pieces.
pub(super) fn lies_over_all(place: Place, state: &mut Assignment) -> bool {
    let Assignment { sequence, draws, .. } = state;
    let [own, all] = [sequence.tree().summary(place).bounds, Rect::EVERYTHING].map(|bounds| {
        let earlier = Query { from: place, side: Side::Earlier, bounds };
        sequence.limit(earlier, Ranks::NO_FLOOR, draws.ranks())
    });
    own == all
}

#[inline]
fn is_in_order(place: Place, draw: DrawId, state: &mut Assignment) -> bool {
    let Assignment { sequence, draws, .. } = state;
    let [earlier, later] = queries(place, sequence.tree().summary(place).bounds);
    let rank = draws.ranks()[draw];
    (rank == draws.len() || !sequence.is_blocked(earlier, rank, draws.ranks()))
        && (rank == 1 || !sequence.is_blocked(later, rank, draws.ranks()))
}

#[inline]
fn queries(from: Place, bounds: Rect) -> [Query; 2] {
    [Side::Earlier, Side::Later].map(|side| Query { from, side, bounds })
}
