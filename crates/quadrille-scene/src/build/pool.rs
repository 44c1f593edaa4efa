//! Hands out the entries of the draw list's tables. Entry 0 of each is neutral, and means none.

use quadrille_draw::DrawList;
use rustc_hash::FxHashMap;

use crate::Scene;

#[derive(Debug)]
pub(super) struct Pools {
    pub(super) states: Entries,
    pub(super) clips: Entries,
    pub(super) filters: Entries,
    pub(super) records: Blocks,
}

impl Pools {
    /// Pools of the entries that `list` does not have yet.
    pub(super) fn after(list: &DrawList) -> Self {
        let from = |end: usize| Entries { end: end as u32, free: Vec::new() };
        Self {
            states: from(list.states().len()),
            clips: from(list.clips().len()),
            filters: from(list.filters().len()),
            records: Blocks {
                end: list.records().len() as u32,
                held: 0,
                free: FxHashMap::default(),
            },
        }
    }
}

#[derive(Debug)]
pub(super) struct Entries {
    end: u32,
    free: Vec<u32>,
}

impl Entries {
    /// The entry in `held`, which is given one if it has none.
    #[inline]
    pub(super) fn ensure(&mut self, held: &mut u32) -> u32 {
        if *held == 0 {
            *held = self.free.pop().unwrap_or(self.end);
            self.end = self.end.max(*held + 1);
        }
        *held
    }

    #[inline]
    pub(super) fn free(&mut self, entry: u32) {
        if entry != 0 {
            self.free.push(entry);
        }
    }
}

/// Consecutive records.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Block {
    pub(super) start: u32,
    capacity: u32,
}

impl Block {
    pub(super) fn single(start: u32) -> Self {
        Self { start, capacity: u32::from(start != 0) }
    }
}

#[derive(Debug)]
pub(super) struct Blocks {
    end: u32,
    /// The capacity of the blocks in use.
    held: u32,
    /// The starts of free blocks, by capacity.
    free: FxHashMap<u32, Vec<u32>>,
}

impl Blocks {
    /// Makes `block` hold `count` records, moving it only if it is too small or far too large.
    #[inline]
    pub(super) fn fit(&mut self, block: &mut Block, count: u32) {
        if count > block.capacity || block.capacity > 4 * count + 64 {
            self.free(*block);
            *block = self.allocate(count);
        }
    }

    /// Whether a node that holds `block` must go without records.
    #[inline]
    pub(super) fn refuse(&self, block: Block) -> bool {
        self.held >= Scene::MAX_RECORDS && block.capacity == 0
    }

    fn allocate(&mut self, count: u32) -> Block {
        // Four capacities to each doubling: few enough to be reused, and at most a fifth unused.
        let capacity = count.next_multiple_of((count.next_power_of_two() / 8).max(1));
        let start = self.free.get_mut(&capacity).and_then(Vec::pop).unwrap_or(self.end);
        self.end = self.end.max(start + capacity);
        self.held += capacity;
        Block { start, capacity }
    }

    pub(super) fn free(&mut self, block: Block) {
        if block.capacity != 0 {
            self.held -= block.capacity;
            self.free.entry(block.capacity).or_default().push(block.start);
        }
    }
}
