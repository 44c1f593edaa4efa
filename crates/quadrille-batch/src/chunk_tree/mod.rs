//! A sequence in a B-tree, with a summary of each subtree.

mod chunk;
mod edit;
mod members;

use std::ops::Range;

use chunk::{Chunk, FAN, NO_PARENT};
use members::Members;

/// A sequence of `u32` members, in chunks of up to 16. Inserting, removing, and finding a member's
/// position all take logarithmic time.
///
/// Each member has a summary `S`, such as its bounds, and each chunk has one of all that is under
/// it. UI is painted in an order that follows its layout, so those bounds are tight and a search
/// passes over most chunks. On scattered members it is only slower, never wrong.
///
/// The owner remembers which chunk each member is in, and is told when a split or a merge moves one.
#[derive(Clone, Debug)]
pub struct ChunkTree<S> {
    chunks: Vec<Chunk<S>>,
    free: Vec<u32>,
    root: u32,
    len: u32,
}

/// Where a member is. It holds until the next insertion or removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    chunk: u32,
    index: u32,
}

impl Place {
    #[inline]
    fn new(chunk: u32, index: usize) -> Self {
        Self { chunk, index: index as u32 }
    }

    #[inline]
    fn index(self) -> usize {
        self.index as usize
    }

    /// What [`ChunkTree::find`] needs to find the member again.
    #[inline]
    pub fn chunk(self) -> u32 {
        self.chunk
    }
}

/// A direction along a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards the first member.
    Earlier,
    /// Towards the last.
    Later,
}

/// A member, or a run of members, as a search meets it.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'tree, S> {
    /// Its summary, as of the last refresh.
    pub summary: &'tree S,
    /// Whether anything in it has changed since then.
    pub is_stale: bool,
    /// How many members it has.
    pub count: u32,
    /// The member, unless it is a run.
    pub member: Option<u32>,
}

/// What a search does after an [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Goes on to the next.
    Skip,
    /// Goes through the entries of a run. On a member it is the same as `Skip`.
    Enter,
    /// Ends.
    Stop,
}

/// What [`ChunkTree::refresh`] needs to know.
pub trait Refresh<S> {
    /// The summary of two neighbouring runs together.
    fn join(&self, earlier: S, later: S) -> S;

    /// Whether to go into a run or a member that is not stale. It is asked in order.
    fn wants(&mut self, summary: &S) -> bool;

    /// Brings a member's summary up to date, and returns false if it must stay stale.
    fn visit(&mut self, member: u32, summary: &mut S) -> bool;
}

impl<S: Copy + Default> Default for ChunkTree<S> {
    fn default() -> Self {
        Self { chunks: vec![Chunk::new(true)], free: Vec::new(), root: 0, len: 0 }
    }
}

impl<S: Copy + Default> ChunkTree<S> {
    /// How many members there are.
    #[inline]
    pub fn count(&self) -> u32 {
        self.len
    }

    /// The place of a member of `chunk`.
    #[inline]
    pub fn find(&self, chunk: u32, member: u32) -> Place {
        let Chunk { ids, len, .. } = self.chunk(chunk);
        // New members mostly follow the last of a chunk.
        let last = (*len as usize).wrapping_sub(1) % FAN;
        if ids[last] == member {
            return Place::new(chunk, last);
        }
        // Comparing all 16 ids at once vectorises, and costs less than the mispredicted branch that
        // ends a search.
        let matches =
            (0..FAN).fold(0u32, |set, index| set | u32::from(ids[index] == member) << index);
        let index = matches.trailing_zeros() as usize % FAN;
        debug_assert!(index < (*len as usize) && ids[index] == member, "it is in another chunk");
        Place::new(chunk, index)
    }

    /// The member at a place.
    #[inline]
    pub fn member(&self, place: Place) -> u32 {
        self.chunk(place.chunk).ids[place.index()]
    }

    /// The summary of the member at a place.
    #[inline]
    pub(crate) fn summary(&self, place: Place) -> &S {
        &self.chunk(place.chunk).summaries[place.index()]
    }

    /// The place of the member that has `position` others before it.
    pub fn nth(&self, mut position: u32) -> Option<Place> {
        let mut place = Place::new(self.root, 0);
        while position < self.len {
            let chunk = self.chunk(place.chunk);
            if chunk.is_leaf {
                return Some(Place::new(place.chunk, position as usize));
            } else if position < chunk.counts[place.index()] {
                place = Place::new(chunk.ids[place.index()], 0);
            } else {
                position -= chunk.counts[place.index()];
                place.index += 1;
            }
        }
        None
    }

    /// How many members come before a place.
    #[inline]
    pub fn position(&self, place: Place) -> u32 {
        let before = |at: Place| self.chunk(at.chunk).counts[..at.index()].iter().sum::<u32>();
        let above = std::iter::successors(self.above(place.chunk), |at| self.above(at.chunk));
        place.index + above.map(before).sum::<u32>()
    }

    /// Each place with its position. That is quicker for places that mostly share a chunk.
    #[inline]
    pub(crate) fn with_positions(
        &self,
        places: impl Iterator<Item = Place>,
    ) -> impl Iterator<Item = (u32, Place)> {
        let mut chunk = NO_PARENT;
        let mut start = 0;
        places.map(move |place| {
            if std::mem::replace(&mut chunk, place.chunk) != place.chunk {
                start = self.position(Place::new(chunk, 0));
            }
            (start + place.index, place)
        })
    }

    /// Whether one place comes before another.
    #[inline]
    pub fn precedes(&self, mut one: Place, mut other: Place) -> bool {
        // All leaves are equally deep, so the two paths meet.
        while one.chunk != other.chunk
            && let Some(parents) = self.above(one.chunk).zip(self.above(other.chunk))
        {
            (one, other) = parents;
        }
        one.index() < other.index()
    }

    /// The first or the last member.
    #[inline]
    pub fn end(&self, side: Side) -> Option<Place> {
        (self.len > 0).then(|| self.end_of(self.root, side))
    }

    /// The member beside a place.
    #[inline]
    pub(crate) fn neighbour(&self, mut place: Place, side: Side) -> Option<Place> {
        loop {
            let chunk = self.chunk(place.chunk);
            let (index, facing) = match side {
                Side::Earlier => (place.index().wrapping_sub(1), Side::Later),
                Side::Later => (place.index() + 1, Side::Earlier),
            };
            if index >= chunk.len() {
                place = self.above(place.chunk)?;
            } else if chunk.is_leaf {
                return Some(Place::new(place.chunk, index));
            } else {
                return Some(self.end_of(chunk.ids[index], facing));
            }
        }
    }

    /// Every member, in order.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = u32> {
        Members::of(self)
    }

    /// Shows `meet` what lies on one side of a place, the nearest first. With no place, that is
    /// everything. Returns whether the search was stopped.
    #[inline]
    pub fn search(
        &self,
        from: Option<Place>,
        side: Side,
        mut meet: impl FnMut(Entry<S>) -> Step,
    ) -> bool {
        let Some(from) = from else {
            let root = self.chunk(self.root);
            return self.search_chunk(root, 0..root.len(), side, &mut meet);
        };
        std::iter::successors(Some(from), |place| self.above(place.chunk)).any(|place| {
            let chunk = self.chunk(place.chunk);
            let indices = match side {
                Side::Earlier => 0..place.index(),
                Side::Later => place.index() + 1..chunk.len(),
            };
            self.search_chunk(chunk, indices, side, &mut meet)
        })
    }

    fn search_chunk(
        &self,
        chunk: &Chunk<S>,
        mut indices: Range<usize>,
        side: Side,
        meet: &mut impl FnMut(Entry<S>) -> Step,
    ) -> bool {
        while let Some(index) = match side {
            Side::Earlier => indices.next_back(),
            Side::Later => indices.next(),
        } {
            let step = meet(chunk.entry(index));
            if step == Step::Stop {
                return true;
            }
            if step == Step::Enter && !chunk.is_leaf {
                let child = self.chunk(chunk.ids[index]);
                if self.search_chunk(child, 0..child.len(), side, meet) {
                    return true;
                }
            }
        }
        false
    }

    /// Marks a member as stale.
    #[inline]
    pub fn invalidate(&mut self, place: Place) {
        self.chunk_mut(place.chunk).stale |= 1 << place.index();
        self.invalidate_above(place.chunk);
    }

    /// A member's summary, to edit. The summaries above it become stale.
    #[inline]
    pub(crate) fn summary_mut(&mut self, place: Place) -> &mut S {
        self.invalidate_above(place.chunk);
        &mut self.chunk_mut(place.chunk).summaries[place.index()]
    }

    /// Lets `widen` edit the summaries above a place, from the lowest up, until it returns false.
    /// That keeps stale summaries good enough for a search, at less cost than a refresh.
    #[inline]
    pub(crate) fn widen_above(&mut self, mut place: Place, mut widen: impl FnMut(&mut S) -> bool) {
        while let Some(above) = self.above(place.chunk)
            && widen(&mut self.chunk_mut(above.chunk).summaries[above.index()])
        {
            place = above;
        }
    }

    /// Visits, in order, the members that are stale or wanted, and returns the summary of all.
    #[inline]
    pub fn refresh(&mut self, refresh: &mut impl Refresh<S>) -> S {
        self.refresh_chunk(self.root, refresh)
    }

    fn refresh_chunk(&mut self, id: u32, refresh: &mut impl Refresh<S>) -> S {
        let mut all = S::default();
        let mut index = 0;
        loop {
            let chunk = self.chunk_mut(id);
            let next_stale = index + (chunk.stale >> index).trailing_zeros() as usize;
            for summary in &chunk.summaries[index..next_stale.min(chunk.len())] {
                if refresh.wants(summary) {
                    break;
                }
                all = refresh.join(all, *summary);
                index += 1;
            }
            if index >= chunk.len() {
                return all;
            }
            let entry = chunk.ids[index];
            let is_fresh = if chunk.is_leaf {
                refresh.visit(entry, &mut chunk.summaries[index])
            } else {
                self.chunk_mut(id).summaries[index] = self.refresh_chunk(entry, refresh);
                self.chunk(entry).stale == 0
            };
            let chunk = self.chunk_mut(id);
            chunk.stale = chunk.stale & !(1 << index) | u32::from(!is_fresh) << index;
            all = refresh.join(all, chunk.summaries[index]);
            index += 1;
        }
    }

    #[inline]
    fn invalidate_above(&mut self, mut id: u32) {
        while let Some((chunk, index)) = self.above(id).map(|at| (at.chunk, at.index()))
            && self.chunk(chunk).stale & 1 << index == 0
        {
            self.chunk_mut(chunk).stale |= 1 << index;
            id = chunk;
        }
    }

    /// The first or the last place under a chunk.
    #[inline]
    fn end_of(&self, mut id: u32, side: Side) -> Place {
        loop {
            let chunk = self.chunk(id);
            let index = if side == Side::Earlier { 0 } else { chunk.len() - 1 };
            if chunk.is_leaf {
                return Place::new(id, index);
            }
            id = chunk.ids[index];
        }
    }

    /// A chunk's entry in its parent.
    #[inline]
    fn above(&self, id: u32) -> Option<Place> {
        let &Chunk { parent, index_in_parent, .. } = self.chunk(id);
        let index = index_in_parent as usize % FAN;
        (parent != NO_PARENT).then_some(Place::new(parent, index))
    }

    #[inline]
    fn chunk(&self, id: u32) -> &Chunk<S> {
        &self.chunks[id as usize]
    }

    #[inline]
    fn chunk_mut(&mut self, id: u32) -> &mut Chunk<S> {
        &mut self.chunks[id as usize]
    }
}
