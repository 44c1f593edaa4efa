//! The pieces in painter's order, and the search for those that overlap.

use std::num::NonZeroU32;

use quadrille_draw::{
    Rect,
    internal::{QuadRef, push_gently},
};

use super::ranks::{DrawId, Ranks};
use crate::{
    chunk_tree::{ChunkTree, Entry, Place, Refresh, Side, Step},
    palette::Kind,
};

/// Names a piece until it is removed. A later piece may then get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceId(NonZeroU32);

impl PieceId {
    /// A number from 1 up to the most pieces that there have been at once.
    #[inline]
    pub fn number(self) -> u32 {
        self.0.get()
    }

    /// The reverse of [`PieceId::number`].
    #[inline]
    pub fn from_number(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    #[inline]
    pub(super) fn from_member(member: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(member))
    }

    #[inline]
    fn member(self) -> u32 {
        self.0.get() - 1
    }
}

/// What is kept of a piece outside the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub(super) owner: u32,
    pub(super) kind: Kind,
    pub(super) first: QuadRef,
    /// 0 once the piece is removed.
    pub(super) quads: u32,
    /// Where its quads begin in the order table, while it has a draw.
    pub(super) slot: u32,
    pub(super) chunk: u32,
}

/// The bounds of a run of pieces, and the first and the last of their draws.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) bounds: Rect,
    first_draw: DrawId,
    last_draw: DrawId,
}

impl Default for Extent {
    fn default() -> Self {
        Self { bounds: Rect::NOTHING, first_draw: DrawId::AFTER_ALL, last_draw: DrawId::BEFORE_ALL }
    }
}

impl Extent {
    /// The draw of a single piece.
    #[inline]
    pub(super) fn draw(&self) -> Option<DrawId> {
        (self.last_draw != DrawId::BEFORE_ALL).then_some(self.last_draw)
    }

    pub(super) fn is_one_draw(&self) -> bool {
        self.first_draw == self.last_draw
    }
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    tree: ChunkTree<Extent>,
    pieces: Vec<Stored>,
    free: Vec<PieceId>,
    /// Counts the entries that searches have looked at.
    steps: u64,
}

impl Sequence {
    #[inline]
    pub(super) fn tree(&self) -> &ChunkTree<Extent> {
        &self.tree
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.tree.count()
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub(super) fn place(&self, id: PieceId) -> Place {
        self.tree.find(self[id].chunk, id.member())
    }

    #[inline]
    pub(super) fn at(&self, place: Place) -> PieceId {
        PieceId::from_member(self.tree.member(place))
    }

    /// The places from one on, in order.
    #[inline]
    pub(super) fn places_from(&self, first: Option<Place>) -> impl Iterator<Item = Place> {
        std::iter::successors(first, |&place| self.tree.neighbour(place, Side::Later))
    }

    #[inline]
    pub(super) fn precedes(&self, one: Place, other: PieceId) -> bool {
        self.tree.precedes(one, self.place(other))
    }

    /// Adds a piece without a draw.
    #[inline(always)]
    pub(super) fn insert(&mut self, after: Option<PieceId>, new: Stored, bounds: Rect) -> PieceId {
        let id = self.free.pop().unwrap_or(PieceId::from_member(self.pieces.len() as u32));
        let place = self.link(after, id);
        self.tree.summary_mut(place).bounds = bounds;
        let new = Stored { chunk: place.chunk(), ..new };
        match self.pieces.get_mut(id.member() as usize) {
            Some(old) => *old = new,
            None => push_gently(&mut self.pieces, new),
        }
        id
    }

    fn link(&mut self, after: Option<PieceId>, id: PieceId) -> Place {
        let after = after.map(|after| self.place(after));
        let moved = |member: u32, chunk| self.pieces[member as usize].chunk = chunk;
        self.tree.insert(after, id.member(), moved)
    }

    #[inline]
    pub(super) fn remove(&mut self, place: Place) {
        let id = self.at(place);
        self.tree.remove(place, |member, chunk| self.pieces[member as usize].chunk = chunk);
        self[id].quads = 0;
        self.free.push(id);
    }

    /// Searches do not see the new bounds until a [`Sequence::refresh`].
    #[inline]
    pub(super) fn set_bounds(&mut self, place: Place, bounds: Rect) {
        self.tree.summary_mut(place).bounds = bounds;
    }

    /// Searches do not see the new draw until a [`Sequence::refresh`] or a
    /// [`Sequence::propagate_draw`].
    #[inline]
    pub(super) fn set_draw(&mut self, place: Place, draw: Option<DrawId>) {
        let extent = self.tree.summary_mut(place);
        extent.first_draw = draw.unwrap_or(DrawId::AFTER_ALL);
        extent.last_draw = draw.unwrap_or(DrawId::BEFORE_ALL);
    }

    /// Lets searches find a piece in its new draw.
    #[inline]
    pub(super) fn propagate_draw(&mut self, place: Place, ranks: &Ranks) {
        let own = *self.tree.summary(place);
        self.tree.widen_above(place, |above| {
            let before = [above.first_draw, above.last_draw];
            *above = ranks.join(*above, own);
            before != [above.first_draw, above.last_draw]
        });
    }

    /// Makes every summary exact.
    pub(super) fn refresh(&mut self, mut ranks: &Ranks) {
        self.tree.refresh(&mut ranks);
    }

    /// The bounds of the pieces that follow `after`, up to and with `last`.
    pub(super) fn bounds(&self, after: Option<Place>, last: Place) -> Rect {
        let start = after.map_or(0, |after| self.tree.position(after) + 1);
        let mut left = self.tree.position(last) + 1 - start;
        let mut bounds = Rect::NOTHING;
        self.tree.search(after, Side::Later, |entry| {
            if left == 0 {
                return Step::Stop;
            }
            if entry.is_stale || entry.count > left {
                return Step::Enter;
            }
            bounds = bounds.union(entry.summary.bounds);
            left -= entry.count;
            Step::Skip
        });
        bounds
    }

    /// Shows `found` the pieces on one side of a place that overlap `bounds` and are drawn on the
    /// wrong side of `rank`, with their ranks. It returns the rank to go on with, or none to stop.
    #[inline]
    fn search(
        &mut self,
        Query { from, side, bounds }: Query,
        mut rank: u32,
        ranks: &Ranks,
        mut found: impl FnMut(PieceId, u32) -> Option<u32>,
    ) -> bool {
        let mut steps = 0;
        let was_stopped =
            self.tree.search(Some(from), side, |Entry { summary, member, .. }| {
                steps += 1;
                if !summary.bounds.overlaps(bounds) {
                    return Step::Skip;
                }
                let (theirs, is_wrong) = match side {
                    Side::Earlier => (ranks[summary.last_draw], ranks[summary.last_draw] > rank),
                    Side::Later => (ranks[summary.first_draw], ranks[summary.first_draw] < rank),
                };
                match member {
                    _ if !is_wrong => Step::Skip,
                    None => Step::Enter,
                    Some(member) => {
                        found(PieceId::from_member(member), theirs).map_or(Step::Stop, |next| {
                            rank = next;
                            Step::Skip
                        })
                    }
                }
            });
        self.steps += steps;
        was_stopped
    }

    /// Whether a piece in the draw at `rank` would be out of order with any on that side.
    #[inline]
    pub(super) fn is_blocked(&mut self, query: Query, rank: u32, ranks: &Ranks) -> bool {
        self.search(query, rank, ranks, |_, _| None)
    }

    /// Replaces `blockers` by the pieces that make [`Sequence::is_blocked`] true, `most` at most.
    pub(super) fn blockers(
        &mut self,
        query: Query,
        rank: u32,
        ranks: &Ranks,
        most: usize,
        blockers: &mut Vec<PieceId>,
    ) {
        blockers.clear();
        self.search(query, rank, ranks, |id, _| {
            blockers.push(id);
            (blockers.len() < most).then_some(rank)
        });
    }

    /// The floor that earlier pieces set on a rank, or the ceiling that later ones do. It is at
    /// least as tight as `known`.
    pub(super) fn limit(&mut self, query: Query, known: u32, ranks: &Ranks) -> u32 {
        let mut limit = known;
        self.search(query, known, ranks, |_, rank| {
            limit = rank;
            Some(rank)
        });
        limit
    }
}

/// The pieces on one side of a place that overlap some bounds.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) from: Place,
    pub(super) side: Side,
    pub(super) bounds: Rect,
}

impl Refresh<Extent> for &Ranks {
    #[inline]
    fn join(&self, earlier: Extent, later: Extent) -> Extent {
        let lower = |one, other| if self[one] <= self[other] { one } else { other };
        let higher = |one, other| if self[one] >= self[other] { one } else { other };
        Extent {
            bounds: earlier.bounds.union(later.bounds),
            first_draw: lower(earlier.first_draw, later.first_draw),
            last_draw: higher(earlier.last_draw, later.last_draw),
        }
    }

    #[inline]
    fn wants(&mut self, _: &Extent) -> bool {
        false
    }

    #[inline]
    fn visit(&mut self, _: u32, _: &mut Extent) -> bool {
        true
    }
}

impl std::ops::Index<PieceId> for Sequence {
    type Output = Stored;

    #[inline]
    fn index(&self, id: PieceId) -> &Stored {
        &self.pieces[id.member() as usize]
    }
}

impl std::ops::IndexMut<PieceId> for Sequence {
    #[inline]
    fn index_mut(&mut self, id: PieceId) -> &mut Stored {
        &mut self.pieces[id.member() as usize]
    }
}
