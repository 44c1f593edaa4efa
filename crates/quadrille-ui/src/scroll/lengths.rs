//! Where each of very many lines begins, when only a few have been measured.

use std::{collections::BTreeMap, ops::Range};

use rustc_hash::FxHashMap;

/// A splice keeps this many measurements on each side of the view, so that it never stalls a frame.
const MOST_KEPT: usize = 1024;

/// Where each line of a virtual list begins. Its memory follows the lines that were measured, and no step
/// depends on how many there are.
#[derive(Clone, Debug, Default)]
pub struct LineLengths {
    usual: f64,
    /// A sparse Fenwick tree of how far each line differs from the usual length.
    sums: FxHashMap<usize, f64>,
    /// The lengths that those were summed from.
    measured: BTreeMap<usize, f64>,
}

impl LineLengths {
    /// The lines that can be told apart.
    pub const MAX_LINES: usize = 1 << 30;

    /// Lines that all have this length, until they are set.
    pub fn new(usual: f64) -> Self {
        Self { usual, ..Self::default() }
    }

    /// The sum of the lengths before a line.
    pub fn start(&self, line: usize) -> f64 {
        let nodes =
            std::iter::successors(Some(line), |&node| (node > 0).then(|| node & (node - 1)));
        line as f64 * self.usual + nodes.map(|node| self.sum(node)).sum::<f64>()
    }

    /// Sets the length of a line. Returns whether that was a change.
    pub fn set(&mut self, line: usize, length: f64) -> bool {
        let line = line.min(Self::MAX_LINES);
        let change = length - (self.start(line + 1) - self.start(line));
        let mut node = line + 1;
        let differs = change.is_finite() && change.abs() > 1e-3;
        if differs {
            self.measured.insert(line, length);
        }
        while differs && node <= Self::MAX_LINES {
            *self.sums.entry(node).or_default() += change;
            node += 1 << node.trailing_zeros();
        }
        differs
    }

    /// Puts `count` lines of the usual length in place of some. The others keep their lengths, if they are
    /// among the nearest to the line `near`.
    pub fn splice(&mut self, replaced: Range<usize>, count: usize, near: usize) {
        let old = std::mem::replace(self, Self::new(self.usual)).measured;
        let kept = old.range(..near).rev().take(MOST_KEPT).chain(old.range(near..).take(MOST_KEPT));
        for (&line, &length) in kept.filter(|(line, _)| !replaced.contains(line)) {
            self.set(
                if line < replaced.start { line } else { line - replaced.len() + count },
                length,
            );
        }
    }

    /// The last line that begins at or before a position.
    pub fn line_at(&self, mut position: f64) -> usize {
        let mut line = 0;
        for step in (0..Self::MAX_LINES.ilog2()).rev().map(|bit| 1 << bit) {
            let length = step as f64 * self.usual + self.sum(line + step);
            if length <= position {
                position -= length;
                line += step;
            }
        }
        line
    }

    fn sum(&self, node: usize) -> f64 {
        self.sums.get(&node).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_are_the_sums_of_a_plain_list() {
        let (mut lengths, mut plain, mut rng) =
            (LineLengths::new(10.0), [10.0; 300], fastrand::Rng::with_seed(1));
        for _ in 0..200 {
            let (line, length) = (rng.usize(..300), f64::from(rng.u8(1..)));
            plain[line] = length;
            lengths.set(line, length);
        }
        for line in 0..300 {
            let start: f64 = plain[..line].iter().sum();
            assert_eq!(lengths.start(line), start);
            assert_eq!([start, start + plain[line] - 0.5].map(|at| lengths.line_at(at)), [line; 2]);
        }
    }
}
