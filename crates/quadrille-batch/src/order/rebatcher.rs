//! Batches a run of pieces afresh, and fits its draws in among the others.

use std::ops::Range;

use quadrille_draw::{
    Rect,
    internal::{QuadRef, Table},
};

use super::{
    assignment::Assignment,
    placer::Placer,
    ranks::{DrawId, Ranks},
    sequence::Query,
};
use crate::{
    Batcher, Batches, Order,
    chunk_tree::{Place, Side},
    items::ItemSlices,
    palette::Kind,
};

/// The working memory for a run up to this long is always kept.
pub(super) const KEPT_PIECES: usize = 1 << 14;

/// Holds the draws that the batcher gave a run, until they are adopted.
#[derive(Debug, Default)]
pub(super) struct Rebatcher {
    batcher: Batcher,
    /// The place of each piece, and how many quads it has.
    members: Vec<(Place, u32)>,
    bounds: Vec<Rect>,
    kinds: Vec<Kind>,
    batches: Batches,
    targets: Vec<Target>,
}

/// Where the pieces of one batch go.
#[derive(Clone, Copy, Debug)]
struct Target {
    draw: DrawId,
    quads: u32,
    /// Whether the draw has no other pieces.
    is_own: bool,
}

impl Rebatcher {
    /// Batches the pieces at some positions by themselves, and returns how many draws they take.
    pub(super) fn plan(&mut self, run: Range<u32>, order: Order, state: &Assignment) -> u32 {
        let Self { members, bounds, kinds, .. } = self;
        let sequence = &state.sequence;
        clear_for(members, run.len());
        clear_for(bounds, run.len());
        clear_for(kinds, run.len());
        for place in sequence.places_from(sequence.tree().nth(run.start)).take(run.len()) {
            let piece = &sequence[sequence.at(place)];
            members.push((place, piece.quads));
            bounds.push(sequence.tree().summary(place).bounds);
            kinds.push(piece.kind);
        }
        let items = ItemSlices { bounds, kinds, materials: state.palette.materials() };
        self.batcher.batch_slices(items, order, &mut self.batches);
        self.batches.materials.len() as u32
    }

    /// Moves the pieces to the draws of the plan. Pieces outside the run may be evicted. Returns
    /// whether the run was that of all pieces.
    pub(super) fn adopt(
        &mut self,
        placer: &mut Placer,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> bool {
        let is_full = self.members.len() == state.sequence.len() as usize;
        let limits = if is_full {
            placer.forget_evicted();
            state.close_all();
            [Ranks::NO_FLOOR, Ranks::NO_CEILING]
        } else {
            state.sequence.refresh(state.draws.ranks());
            // From last to first, each piece leaves at the end of its region, so no blanks have to
            // be written.
            self.members.iter().rev().for_each(|&(place, _)| state.unassign(place, table));
            self.clear_ranks(placer, state, table)
        };
        self.choose_targets(limits, state);
        for (&(place, _), &batch) in self.members.iter().zip(&self.batches.draw_of_items) {
            match self.targets[batch as usize] {
                Target { draw, is_own: true, .. } => state.append(place, draw),
                Target { draw, .. } => state.assign(place, draw, table),
            }
        }
        for target in self.targets.iter().filter(|target| target.is_own) {
            state.slots.write(
                state.draws[target.draw].region.drawn.clone(),
                &state.sequence,
                table,
            );
        }
        state.sequence.refresh(state.draws.ranks());
        is_full
    }

    /// Gives back the memory of a long run.
    pub(super) fn shrink(&mut self) {
        if self.members.capacity() > KEPT_PIECES {
            *self = Self::default();
        }
    }

    /// The floor and the ceiling that the other pieces set for the whole run. If the one is not
    /// under the other, pieces are evicted until it is.
    fn clear_ranks(
        &self,
        placer: &mut Placer,
        state: &mut Assignment,
        table: &mut Table<QuadRef>,
    ) -> [u32; 2] {
        let bounds = self.bounds.iter().copied().fold(Rect::NOTHING, Rect::union);
        let earlier = Query { from: self.members[0].0, side: Side::Earlier, bounds };
        let later =
            Query { from: self.members[self.members.len() - 1].0, side: Side::Later, bounds };
        let floor = self.limit(earlier, Ranks::NO_FLOOR, state);
        let ceiling = self.limit(later, Ranks::NO_CEILING, state);
        if floor < ceiling {
            return [floor, ceiling];
        }
        match placer.side_with_fewer_blockers([earlier, later], [floor, ceiling], state) {
            Side::Earlier => {
                placer.evict(earlier, ceiling - 1, state, table);
                [ceiling - 1, ceiling]
            }
            Side::Later => {
                placer.evict(later, floor + 1, state, table);
                [floor, floor + 1]
            }
        }
    }

    /// The tightest floor or ceiling of any piece of the run. None can be tighter than that of the
    /// run's whole bounds, so the search stops on reaching it.
    fn limit(&self, whole: Query, none: u32, state: &mut Assignment) -> u32 {
        let Assignment { sequence, draws, .. } = state;
        let tightest = sequence.limit(whole, none, draws.ranks());
        let mut limit = none;
        for &bounds in &self.bounds {
            if limit == tightest {
                break;
            }
            limit = sequence.limit(Query { bounds, ..whole }, limit, draws.ranks());
        }
        limit
    }

    /// Each batch joins the lowest draw that it can, or else opens one right after that of the
    /// batch before.
    fn choose_targets(&mut self, [floor, ceiling]: [u32; 2], state: &mut Assignment) {
        let Assignment { draws, slots, .. } = state;
        self.targets.clear();
        let mut lowest = floor;
        let mut highest = draws.len().min(ceiling - 1);
        for material in &self.batches.materials {
            let is_taken = !self.targets.is_empty();
            let fits = |&rank: &u32| draws[draws.at(rank)].material.merge(material).is_some();
            lowest =
                ((lowest + u32::from(is_taken)).max(1)..=highest).find(fits).unwrap_or_else(|| {
                    draws.open_after(lowest, *material);
                    highest += 1;
                    lowest + 1
                });
            let draw = draws.at(lowest);
            self.targets.push(Target { draw, quads: 0, is_own: draws[draw].is_empty() });
        }
        for (&(_, quads), &batch) in self.members.iter().zip(&self.batches.draw_of_items) {
            self.targets[batch as usize].quads += quads;
        }
        for target in self.targets.iter().filter(|target| target.is_own) {
            slots.reserve(&mut draws[target.draw].region, target.quads);
        }
    }
}

fn clear_for<T>(array: &mut Vec<T>, len: usize) {
    array.clear();
    array.reserve(len);
}
