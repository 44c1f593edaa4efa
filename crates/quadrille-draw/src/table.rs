//! An array that remembers which of its entries changed.

use std::ops::{Deref, Range};

use bytemuck::Pod;

use crate::{change_log::ChangeLog, growth::reserve_gently};

/// Changes this close are uploaded as one: a copy region costs more than the bytes between.
const BRIDGED_BYTES: usize = 192;

/// An array that a backend mirrors. It reads as a slice, and tracks the entries that really change.
#[derive(Clone, Debug)]
pub struct Table<T> {
    entries: Vec<T>,
    changes: ChangeLog,
}

impl<T: Pod> Table<T> {
    pub(crate) fn new(entries: &[T]) -> Self {
        let changes = ChangeLog::new((BRIDGED_BYTES / size_of::<T>()) as u32);
        Self { entries: entries.to_vec(), changes }
    }

    /// Appends an entry and returns its index.
    pub fn push(&mut self, entry: T) -> u32 {
        let index = self.entries.len() as u32;
        self.set(index, entry);
        index
    }

    /// Replaces one entry, growing the table to hold it. Returns whether that was a change.
    #[inline]
    pub fn set(&mut self, index: u32, entry: T) -> bool {
        self.write(index, &[entry])
    }

    /// Changes an entry in place, if there is one. It counts as changed whatever `change` does.
    #[inline]
    pub fn modify(&mut self, index: u32, change: impl FnOnce(&mut T)) {
        if let Some(entry) = self.entries.get_mut(index as usize) {
            change(entry);
            self.changes.mark(index..index + 1);
        }
    }

    /// Replaces entries from `start` on, growing the table to hold them. Returns whether that was
    /// a change.
    #[inline]
    pub fn write(&mut self, start: u32, entries: &[T]) -> bool {
        let range = start as usize..start as usize + entries.len();
        let bytes = bytemuck::cast_slice::<T, u8>;
        match self.entries.get_mut(range.clone()) {
            _ if entries.is_empty() => return false,
            Some(old) if bytes(old) == bytes(entries) => return false,
            Some(old) => old.copy_from_slice(entries),
            None => self.append(range.start, entries),
        }
        self.changes.mark(start..range.end as u32);
        true
    }

    /// Sets a range of entries, growing the table to hold them. `entry` is given the index within
    /// the range. They count as changed whatever they held.
    #[inline]
    pub fn fill(&mut self, range: Range<u32>, entry: impl Fn(u32) -> T) {
        if range.is_empty() {
            return;
        }
        if range.end as usize > self.entries.len() {
            self.grow(range.end as usize);
        }
        let entries = &mut self.entries[range.start as usize..range.end as usize];
        (0..).zip(entries).for_each(|(index, old)| *old = entry(index));
        self.changes.mark(range);
    }

    /// Adds zeroed entries up to `len`.
    #[inline]
    fn grow(&mut self, len: usize) {
        let old_len = self.entries.len();
        reserve_gently(&mut self.entries, len - old_len);
        self.entries.resize(len, T::zeroed());
        self.changes.mark(old_len as u32..len as u32);
    }

    fn append(&mut self, start: usize, entries: &[T]) {
        if start > self.entries.len() {
            self.grow(start);
        }
        self.entries.truncate(start);
        reserve_gently(&mut self.entries, entries.len());
        self.entries.extend_from_slice(entries);
    }

    /// Replaces `ranges` by the entries that were published after a revision of the draw list,
    /// sorted and disjoint. Returns false if that was too long ago to tell.
    #[inline]
    #[must_use]
    pub fn changes_since(&self, revision: u64, ranges: &mut Vec<Range<u32>>) -> bool {
        self.changes.since(revision, ranges)
    }

    /// Changes whenever an entry does.
    pub fn edits(&self) -> u64 {
        self.changes.marks
    }

    #[inline]
    pub(crate) fn has_pending(&self) -> bool {
        self.changes.has_pending()
    }

    #[inline]
    pub(crate) fn publish(&mut self, revision: u64) {
        self.changes.publish(revision);
    }
}

impl<T: Pod> Default for Table<T> {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn publish(table: &mut Table<u32>, revision: u64) -> Vec<Range<u32>> {
        let mut ranges = Vec::new();
        table.publish(revision);
        assert!(table.changes_since(revision - 1, &mut ranges));
        ranges
    }

    #[test]
    fn only_real_changes_are_published_in_order() {
        let mut table = Table::new(&[0u32; 1000]);
        for (index, value) in [(900, 1), (500, 0), (12, 1), (10, 1), (900, 2)] {
            table.set(index, value);
        }
        assert_eq!(publish(&mut table, 1), [10..13, 900..901]);
        assert_eq!(publish(&mut table, 2), []);
    }

    #[test]
    fn growing_counts_the_gap_as_changed() {
        let mut table = Table::new(&[7u32; 2]);
        table.write(1, &[8, 9]);
        table.set(500, 1);
        assert_eq!((&table[..4], table.len()), (&[7, 8, 9, 0][..], 501));
        assert_eq!(publish(&mut table, 1), vec![1..501; 1]);
    }
}
