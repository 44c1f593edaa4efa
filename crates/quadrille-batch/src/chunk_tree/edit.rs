//! Insertion and removal, and the splits and merges that keep the tree balanced.

use super::{Chunk, ChunkTree, Entry, FAN, NO_PARENT, Place, Side};

/// Neighbouring chunks with this many entries between them become one. It is well below `FAN`, so
/// that adding and removing one member cannot split and merge by turns.
const MERGED_AT: usize = 10;

impl<S: Copy + Default> ChunkTree<S> {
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
            Some(after) => Place::new(after.chunk, after.index() + 1),
            None => self.end_of(self.root, Side::Earlier),
        };
        if self.chunk(place.chunk).len() == FAN {
            place = self.split(place, &mut moved);
        }
        self.chunk_mut(place.chunk).insert(place.index(), member, S::default(), 1);
        self.recount_above(place.chunk, 1);
        place
    }

    /// Removes a member. `moved` is as for [`ChunkTree::insert`].
    #[inline]
    pub fn remove(&mut self, place: Place, mut moved: impl FnMut(u32, u32)) {
        self.chunk_mut(place.chunk).remove(place.index());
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
        // The last chunk is split at its end and not in half, so that a sequence that is appended
        // to fills its chunks.
        let is_last = self.neighbour(Place::new(left, FAN - 1), Side::Later).is_none();
        let kept = if is_last && place.index() >= FAN - 1 { place.index() } else { FAN / 2 };
        let right = self.allocate(self.chunk(left).is_leaf);
        self.transfer(left, kept, right, moved);
        if let Some((parent, index)) = self.above(left).map(|at| (at.chunk, at.index())) {
            let count = self.chunk(right).count();
            let chunk = self.chunk_mut(parent);
            chunk.counts[index] -= count;
            chunk.insert(index + 1, right, S::default(), count);
            self.adopt(parent, index + 1, moved);
            self.invalidate(Place::new(parent, index));
            self.invalidate(Place::new(parent, index + 1));
        }
        match place.index().checked_sub(kept) {
            Some(index) => Place::new(right, index),
            None => place,
        }
    }

    /// Drops a chunk that is empty, or joins a small one to a small neighbour.
    #[inline(never)]
    fn merge(&mut self, id: u32, moved: &mut impl FnMut(u32, u32)) {
        let Some((parent, index)) = self.above(id).map(|at| (at.chunk, at.index())) else {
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
            quadrille_draw::internal::push_gently(&mut self.chunks, Chunk::new(is_leaf));
            return self.chunks.len() as u32 - 1;
        };
        *self.chunk_mut(id) = Chunk::new(is_leaf);
        id
    }

    #[inline]
    fn recount_above(&mut self, mut id: u32, change: i32) {
        self.len = self.len.wrapping_add_signed(change);
        while let Some((chunk, index)) = self.above(id).map(|at| (at.chunk, at.index())) {
            let parent = self.chunk_mut(chunk);
            parent.counts[index] = parent.counts[index].wrapping_add_signed(change);
            parent.stale |= 1 << index;
            id = chunk;
        }
    }
}
