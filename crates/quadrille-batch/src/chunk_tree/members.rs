//! The members of a tree, from either end.

use super::{ChunkTree, Place, Side};

pub(super) struct Members<'tree, S> {
    tree: &'tree ChunkTree<S>,
    /// The first and the last of those that are left.
    ends: [Option<Place>; 2],
    left: u32,
}

impl<'tree, S: Copy + Default> Members<'tree, S> {
    pub(super) fn of(tree: &'tree ChunkTree<S>) -> Self {
        let ends = [Side::Earlier, Side::Later].map(|side| tree.end(side));
        Self { tree, ends, left: tree.count() }
    }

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
