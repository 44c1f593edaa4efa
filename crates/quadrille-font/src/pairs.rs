//! Kerning pairs, for look-up.

use crate::Kerning;

/// The pairs in buckets by their first id, each bucket sorted. That is built several times faster
/// than a hash table of the pairs, whose time also grows faster than its size.
#[derive(Clone, Debug)]
pub(crate) struct Pairs {
    /// Where each bucket begins, and where the last ends. The buckets number a power of two.
    starts: Vec<u32>,
    sorted: Vec<Kerning>,
}

impl Pairs {
    pub(crate) fn new(pairs: &[Kerning]) -> Self {
        let buckets = (pairs.len() / 4).next_power_of_two();
        let bucket = |pair: &Kerning| pair.first as usize & (buckets - 1);
        let mut starts = vec![0; buckets + 1];
        pairs.iter().for_each(|pair| starts[bucket(pair)] += 1);
        for index in 0..buckets {
            starts[index + 1] += starts[index];
        }
        // Each entry is now the end of its bucket, and reaches the start as the bucket fills.
        let mut sorted = vec![Kerning::default(); pairs.len()];
        for pair in pairs.iter().rev() {
            starts[bucket(pair)] -= 1;
            sorted[starts[bucket(pair)] as usize] = *pair;
        }
        for ends in starts.windows(2) {
            sorted[ends[0] as usize..ends[1] as usize].sort_unstable_by_key(key);
        }
        Self { starts, sorted }
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.sorted.windows(2).any(|two| key(&two[0]) == key(&two[1]))
    }

    #[inline]
    pub(crate) fn amount(&self, first: u32, second: u32) -> f32 {
        let bucket = first as usize & (self.starts.len() - 2);
        let pairs = &self.sorted[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        let wanted = key(&Kerning { first, second, amount: 0.0 });
        pairs.binary_search_by_key(&wanted, key).map_or(0.0, |index| pairs[index].amount)
    }
}

#[inline]
pub(crate) fn key(pair: &Kerning) -> u64 {
    u64::from(pair.first) << 32 | u64::from(pair.second)
}
