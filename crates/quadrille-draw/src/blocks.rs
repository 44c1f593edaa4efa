//! Hands out runs of consecutive entries of a table.

/// Consecutive entries of a table. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    start: u32,
    capacity: u32,
}

impl Block {
    /// Its first entry.
    #[inline]
    pub const fn start(self) -> u32 {
        self.start
    }

    /// The entry after its last.
    #[inline]
    pub const fn end(self) -> u32 {
        self.start + self.capacity
    }

    /// How many entries it has.
    #[inline]
    pub const fn capacity(self) -> u32 {
        self.capacity
    }
}

/// An allocator with four sizes to each doubling: few enough for blocks to be reused, and close
/// enough to leave at most a fifth of a block unused.
#[derive(Debug, Default)]
pub struct Blocks {
    end: u32,
    held: u32,
    /// The starts of the free blocks of each size, the smallest size first.
    free: Vec<Vec<u32>>,
}

impl Blocks {
    /// An allocator of the entries from `start` on.
    pub fn starting_at(start: u32) -> Self {
        Self { end: start, ..Self::default() }
    }

    /// Takes back every block, and starts over at entry 0.
    pub fn clear(&mut self) {
        self.end = 0;
        self.held = 0;
        self.free.iter_mut().for_each(Vec::clear);
    }

    /// The capacity of the blocks in use.
    #[inline]
    pub const fn held(&self) -> u32 {
        self.held
    }

    /// A block of at least `count` entries.
    #[inline]
    pub fn allocate(&mut self, count: u32) -> Block {
        let (size, capacity) = size_of_block(count);
        let start = self.free.get_mut(size).and_then(Vec::pop).unwrap_or(self.end);
        self.end = self.end.max(start + capacity);
        self.held += capacity;
        Block { start, capacity }
    }

    /// Takes back a block.
    #[inline]
    pub fn free(&mut self, block: Block) {
        if block.capacity != 0 {
            let (size, _) = size_of_block(block.capacity);
            if self.free.len() <= size {
                self.free.resize_with(size + 1, Vec::new);
            }
            self.free[size].push(block.start);
            self.held -= block.capacity;
        }
    }
}

/// The number and the capacity of the smallest size that holds `count` entries.
#[inline]
fn size_of_block(count: u32) -> (usize, u32) {
    let shift = count.next_power_of_two().trailing_zeros().saturating_sub(3);
    let steps = count.div_ceil(1 << shift);
    ((4 * shift + steps) as usize, steps << shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_one_capacity_and_wastes_under_a_fifth() {
        let mut previous = size_of_block(0);
        for count in 1..100_000 {
            let (size, capacity) = size_of_block(count);
            assert!(count <= capacity && 5 * (capacity - count) < capacity);
            assert_eq!(size, previous.0 + usize::from(capacity != previous.1));
            previous = (size, capacity);
        }
    }
}
