//! One node of the tree.

use std::ops::Range;

use super::Entry;

/// The most entries in a chunk.
pub(super) const FAN: usize = 16;
pub(super) const NO_PARENT: u32 = u32::MAX;

/// A leaf, whose entries are members, or a branch, whose entries are chunks.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Chunk<S> {
    pub(super) parent: u32,
    /// The entries whose summaries are out of date. Every entry above one of them is stale too.
    pub(super) stale: u32,
    pub(super) len: u32,
    pub(super) index_in_parent: u32,
    pub(super) is_leaf: bool,
    pub(super) ids: [u32; FAN],
    pub(super) summaries: [S; FAN],
    /// How many members lie under each entry.
    pub(super) counts: [u32; FAN],
}

impl<S: Copy + Default> Chunk<S> {
    pub(super) fn new(is_leaf: bool) -> Self {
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
    pub(super) fn len(&self) -> usize {
        (self.len as usize).min(FAN)
    }

    pub(super) fn count(&self) -> u32 {
        self.counts[..self.len()].iter().sum()
    }

    #[inline]
    pub(super) fn entry(&self, index: usize) -> Entry<'_, S> {
        let index = index % FAN;
        Entry {
            summary: &self.summaries[index],
            is_stale: self.stale & 1 << index != 0,
            count: self.counts[index],
            member: self.is_leaf.then_some(self.ids[index]),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, id: u32, summary: S, count: u32) {
        self.insert(self.len(), id, summary, count);
    }

    #[inline]
    pub(super) fn insert(&mut self, index: usize, id: u32, summary: S, count: u32) {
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
    pub(super) fn remove(&mut self, index: usize) {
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
