//! A sequence in a B-tree, with a summary of each subtree.

use std::ops::Range;

/// The most entries in a chunk.
const FAN: usize = 16;
/// Neighbouring chunks with this many entries between them become one. It is well below `FAN`, so
/// that adding and removing one member cannot split and merge by turns.
const MERGED_AT: usize = 10;
const NO_PARENT: u32 = u32::MAX;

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

/// A leaf, whose entries are members, or a branch, whose entries are chunks.
#[derive(Clone, Debug)]
#[repr(C)]
struct Chunk<S> {
    parent: u32,
    /// The entries whose summaries are out of date. Every entry above one of them is stale too.
    stale: u32,
    len: u32,
    index_in_parent: u32,
    is_leaf: bool,
    ids: [u32; FAN],
    summaries: [S; FAN],
    /// How many members lie under each entry.
    counts: [u32; FAN],
}

/// Where a member is. It holds until the next insertion or removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    chunk: u32,
    index: usize,
}

impl Place {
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
            return Place { chunk, index: last };
        }
        // Comparing all at once costs less than the branch that would end a loop.
        let matches =
            (0..FAN).fold(0u32, |set, index| set | u32::from(ids[index] == member) << index);
        let index = matches.trailing_zeros() as usize % FAN;
        debug_assert!(index < (*len as usize) && ids[index] == member, "it is in another chunk");
        Place { chunk, index }
    }

    /// The member at a place.
    #[inline]
    pub fn member(&self, place: Place) -> u32 {
        self.chunk(place.chunk).ids[place.index]
    }

    /// The summary of the member at a place.
    #[inline]
    pub fn summary(&self, place: Place) -> &S {
        &self.chunk(place.chunk).summaries[place.index]
    }

    /// The place of the member that has `position` others before it.
    pub fn nth(&self, mut position: u32) -> Option<Place> {
        let mut place = Place { chunk: self.root, index: 0 };
        while position < self.len {
            let chunk = self.chunk(place.chunk);
            if chunk.is_leaf {
                return Some(Place { index: position as usize, ..place });
            } else if position < chunk.counts[place.index] {
                place = Place { chunk: chunk.ids[place.index], index: 0 };
            } else {
                position -= chunk.counts[place.index];
                place.index += 1;
            }
        }
        None
    }

    /// How many members come before a place.
    #[inline]
    pub fn position(&self, place: Place) -> u32 {
        let before = |at: Place| self.chunk(at.chunk).counts[..at.index].iter().sum::<u32>();
        let above = std::iter::successors(self.above(place.chunk), |at| self.above(at.chunk));
        place.index as u32 + above.map(before).sum::<u32>()
    }

    /// Each place with its position. That is quicker for places that mostly share a chunk.
    #[inline]
    pub fn with_positions(
        &self,
        places: impl Iterator<Item = Place>,
    ) -> impl Iterator<Item = (u32, Place)> {
        let (mut chunk, mut start) = (NO_PARENT, 0);
        places.map(move |place| {
            if std::mem::replace(&mut chunk, place.chunk) != place.chunk {
                start = self.position(Place { chunk, index: 0 });
            }
            (start + place.index as u32, place)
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
        one.index < other.index
    }

    /// The first or the last member.
    #[inline]
    pub fn end(&self, side: Side) -> Option<Place> {
        (self.len > 0).then(|| self.end_of(self.root, side))
    }

    /// The member beside a place.
    #[inline]
    pub fn neighbour(&self, mut place: Place, side: Side) -> Option<Place> {
        loop {
            let chunk = self.chunk(place.chunk);
            let (index, facing) = match side {
                Side::Earlier => (place.index.wrapping_sub(1), Side::Later),
                Side::Later => (place.index + 1, Side::Earlier),
            };
            if index >= chunk.len() {
                place = self.above(place.chunk)?;
            } else if chunk.is_leaf {
                return Some(Place { index, ..place });
            } else {
                return Some(self.end_of(chunk.ids[index], facing));
            }
        }
    }

    /// Every member, in order.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = u32> {
        let ends = [Side::Earlier, Side::Later].map(|side| self.end(side));
        Members { tree: self, ends, left: self.len }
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
                Side::Earlier => 0..place.index,
                Side::Later => place.index + 1..chunk.len(),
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
        self.chunk_mut(place.chunk).stale |= 1 << place.index;
        self.invalidate_above(place.chunk);
    }

    /// A member's summary, to edit. The summaries above it become stale.
    #[inline]
    pub fn summary_mut(&mut self, place: Place) -> &mut S {
        self.invalidate_above(place.chunk);
        &mut self.chunk_mut(place.chunk).summaries[place.index]
    }

    /// Lets `widen` edit the summaries above a place, from the lowest up, until it returns false.
    /// That keeps stale summaries good enough for a search, at less cost than a refresh.
    #[inline]
    pub fn widen_above(&mut self, mut place: Place, mut widen: impl FnMut(&mut S) -> bool) {
        while let Some(above) = self.above(place.chunk)
            && widen(&mut self.chunk_mut(above.chunk).summaries[above.index])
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
        let (mut all, mut index) = (S::default(), 0);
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

    /// Adds a member with the default summary after a place, or before all others. `moved` is told the new chunk of each
    /// other member that gets one.
    #[inline]
    pub fn insert(
        &mut self,
        after: Option<Place>,
        member: u32,
        mut moved: impl FnMut(u32, u32),
    ) -> Place {
        let mut place = match after {
            Some(after) => Place { index: after.index + 1, ..after },
            None => self.end_of(self.root, Side::Earlier),
        };
        if self.chunk(place.chunk).len() == FAN {
            place = self.split(place, &mut moved);
        }
        self.chunk_mut(place.chunk).insert(place.index, member, S::default(), 1);
        self.recount_above(place.chunk, 1);
        place
    }

    /// Removes a member. `moved` is as for [`ChunkTree::insert`].
    #[inline]
    pub fn remove(&mut self, place: Place, mut moved: impl FnMut(u32, u32)) {
        self.chunk_mut(place.chunk).remove(place.index);
        self.recount_above(place.chunk, -1);
        if self.chunk(place.chunk).len() < MERGED_AT {
            self.merge(place.chunk, &mut moved);
        }
    }

    /// Makes room at a place in a full chunk, and returns where that place then is.
    #[inline(never)]
    fn split(&mut self, place: Place, moved: &mut impl FnMut(u32, u32)) -> Place {
        let left = place.chunk;
        if self.above(left).is_none() {
            self.root = self.allocate(false);
            let count = self.chunk(left).count();
            self.chunk_mut(self.root).insert(0, left, S::default(), count);
            self.adopt(self.root, 0, moved);
        }
        if let Some(above) = self.above(left).filter(|above| self.chunk(above.chunk).len() == FAN) {
            self.split(above, moved);
        }
        // Splitting at the end leaves full chunks behind a sequence that grows there.
        let kept = if place.index >= FAN - 1 { place.index } else { FAN / 2 };
        let right = self.allocate(self.chunk(left).is_leaf);
        self.transfer(left, kept, right, moved);
        if let Some(Place { chunk: parent, index }) = self.above(left) {
            let count = self.chunk(right).count();
            let chunk = self.chunk_mut(parent);
            chunk.counts[index] -= count;
            chunk.insert(index + 1, right, S::default(), count);
            self.adopt(parent, index + 1, moved);
            self.invalidate(Place { chunk: parent, index });
            self.invalidate(Place { chunk: parent, index: index + 1 });
        }
        match place.index.checked_sub(kept) {
            Some(index) => Place { chunk: right, index },
            None => place,
        }
    }

    /// Drops a chunk that is empty, or joins a small one to a small neighbour.
    #[inline(never)]
    fn merge(&mut self, id: u32, moved: &mut impl FnMut(u32, u32)) {
        let Some(Place { chunk: parent, index }) = self.above(id) else {
            return self.lower_root();
        };
        let siblings = &self.chunk(parent).ids[..self.chunk(parent).len()];
        let len = |index: usize| self.chunk(siblings[index]).len();
        let emptied = if len(index) == 0 {
            index
        } else {
            let mut pairs = index.max(1)..siblings.len().min(index + 2);
            let Some(right) = pairs.find(|&right| len(right - 1) + len(right) <= MERGED_AT) else {
                return;
            };
            self.transfer(siblings[right], 0, siblings[right - 1], moved);
            let chunk = self.chunk_mut(parent);
            chunk.counts[right - 1] += chunk.counts[right];
            chunk.stale |= 1 << (right - 1);
            right
        };
        self.free.push(self.chunk(parent).ids[emptied]);
        self.chunk_mut(parent).remove(emptied);
        self.adopt(parent, emptied, moved);
        self.merge(parent, moved);
    }

    /// Drops roots that have one child.
    fn lower_root(&mut self) {
        while let &Chunk { is_leaf: false, len: 1, ids: [child, ..], .. } = self.chunk(self.root) {
            self.free.push(std::mem::replace(&mut self.root, child));
            self.chunk_mut(child).parent = NO_PARENT;
        }
    }

    /// Moves the entries of one chunk from `start` on to the end of another.
    fn transfer(&mut self, from: u32, start: usize, to: u32, moved: &mut impl FnMut(u32, u32)) {
        let Ok([source, target]) = self.chunks.get_disjoint_mut([from as usize, to as usize])
        else {
            return;
        };
        let first = target.len();
        for index in start..source.len() {
            target.stale |= (source.stale >> index & 1) << target.len;
            source.stale &= !(1 << index);
            let Entry { summary, count, .. } = source.entry(index);
            target.push(source.ids[index], *summary, count);
        }
        source.len = start as u32;
        self.adopt(to, first, moved);
    }

    /// Tells the entries of a chunk, from `start` on, where they are.
    fn adopt(&mut self, id: u32, start: usize, moved: &mut impl FnMut(u32, u32)) {
        for index in start..self.chunk(id).len() {
            let entry = self.chunk(id).ids[index];
            if self.chunk(id).is_leaf {
                moved(entry, id);
            } else {
                let child = self.chunk_mut(entry);
                child.parent = id;
                child.index_in_parent = index as u32;
            }
        }
    }

    fn allocate(&mut self, is_leaf: bool) -> u32 {
        let Some(id) = self.free.pop() else {
            quadrille_draw::push_gently(&mut self.chunks, Chunk::new(is_leaf));
            return self.chunks.len() as u32 - 1;
        };
        *self.chunk_mut(id) = Chunk::new(is_leaf);
        id
    }

    #[inline]
    fn recount_above(&mut self, mut id: u32, change: i32) {
        self.len = self.len.wrapping_add_signed(change);
        while let Some(Place { chunk, index }) = self.above(id) {
            let parent = self.chunk_mut(chunk);
            parent.counts[index] = parent.counts[index].wrapping_add_signed(change);
            parent.stale |= 1 << index;
            id = chunk;
        }
    }

    #[inline]
    fn invalidate_above(&mut self, mut id: u32) {
        while let Some(Place { chunk, index }) = self.above(id)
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
                return Place { chunk: id, index };
            }
            id = chunk.ids[index];
        }
    }

    /// A chunk's entry in its parent.
    #[inline]
    fn above(&self, id: u32) -> Option<Place> {
        let &Chunk { parent, index_in_parent, .. } = self.chunk(id);
        let index = index_in_parent as usize % FAN;
        (parent != NO_PARENT).then_some(Place { chunk: parent, index })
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

impl<S: Copy + Default> Chunk<S> {
    fn new(is_leaf: bool) -> Self {
        Self {
            parent: NO_PARENT,
            stale: 0,
            len: 0,
            index_in_parent: 0,
            is_leaf,
            ids: [0; FAN],
            summaries: [S::default(); FAN],
            counts: [1; FAN],
        }
    }

    #[inline]
    fn len(&self) -> usize {
        (self.len as usize).min(FAN)
    }

    fn count(&self) -> u32 {
        self.counts[..self.len()].iter().sum()
    }

    #[inline]
    fn entry(&self, index: usize) -> Entry<'_, S> {
        let index = index % FAN;
        Entry {
            summary: &self.summaries[index],
            is_stale: self.stale & 1 << index != 0,
            count: self.counts[index],
            member: self.is_leaf.then_some(self.ids[index]),
        }
    }

    #[inline]
    fn push(&mut self, id: u32, summary: S, count: u32) {
        self.insert(self.len(), id, summary, count);
    }

    #[inline]
    fn insert(&mut self, index: usize, id: u32, summary: S, count: u32) {
        let len = self.len();
        if index < len {
            self.shift(index..len, index + 1);
            let kept = self.stale & ((1 << index) - 1);
            self.stale = kept | (self.stale ^ kept) << 1;
        }
        self.ids[index] = id;
        self.summaries[index] = summary;
        if !self.is_leaf {
            self.counts[index] = count;
        }
        self.len += 1;
    }

    #[inline]
    fn remove(&mut self, index: usize) {
        self.shift(index + 1..self.len(), index);
        let below = (1 << index) - 1;
        self.stale = self.stale & below | self.stale >> 1 & !below;
        self.len -= 1;
    }

    #[inline]
    fn shift(&mut self, from: Range<usize>, to: usize) {
        self.ids.copy_within(from.clone(), to);
        self.summaries.copy_within(from.clone(), to);
        if !self.is_leaf {
            self.counts.copy_within(from, to);
        }
    }
}

struct Members<'tree, S> {
    tree: &'tree ChunkTree<S>,
    /// The first and the last of those that are left.
    ends: [Option<Place>; 2],
    left: u32,
}

impl<S: Copy + Default> Members<'_, S> {
    fn take_from(&mut self, end: usize, inwards: Side) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        let place = self.ends[end]?;
        self.ends[end] = self.tree.neighbour(place, inwards);
        Some(self.tree.member(place))
    }
}

impl<S: Copy + Default> Iterator for Members<'_, S> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.take_from(0, Side::Later)
    }
}

impl<S: Copy + Default> DoubleEndedIterator for Members<'_, S> {
    fn next_back(&mut self) -> Option<u32> {
        self.take_from(1, Side::Earlier)
    }
}
