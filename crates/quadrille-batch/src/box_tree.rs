//! Bounding boxes over a sequence, for finding the members near a rectangle.

use std::ops::Range;

use quadrille_draw::Rect;

const FAN_BITS: usize = 4;
const FAN: usize = 1 << FAN_BITS;

/// A box around every 16 members of a sequence, one around every 16 of those, and so on.
///
/// UI is painted in an order that follows its layout, so these boxes are tight, and a search
/// takes logarithmic time with no sorting. On scattered members it is only slower, never wrong.
/// The tree does not hold the members: their owner tells it which have changed.
#[derive(Clone, Debug, Default)]
pub struct BoxTree {
    len: usize,
    /// The smallest boxes first. A box whose members have changed is [`Rect::EVERYTHING`].
    levels: Vec<Vec<Rect>>,
    height: usize,
}

impl BoxTree {
    /// Starts over with `len` members, all changed.
    pub fn reset(&mut self, len: usize) {
        (self.len, self.height) = (len, 0);
        let mut boxes = len;
        while boxes > 1 || self.height == 0 {
            boxes = boxes.div_ceil(FAN).max(1);
            if self.levels.len() == self.height {
                self.levels.push(Vec::new());
            }
            self.levels[self.height].clear();
            self.levels[self.height].resize(boxes, Rect::EVERYTHING);
            self.height += 1;
        }
    }

    /// Notes that a member has changed. Until [`BoxTree::refresh`], every search finds it.
    #[inline]
    pub fn invalidate(&mut self, mut member: usize) {
        for level in &mut self.levels[..self.height] {
            member >>= FAN_BITS;
            match level.get_mut(member) {
                Some(bounds) if *bounds != Rect::EVERYTHING => *bounds = Rect::EVERYTHING,
                _ => return,
            }
        }
    }

    /// Measures the changed members again, and returns the bounds of all.
    pub fn refresh(&mut self, bounds_of: impl Fn(usize) -> Rect) -> Rect {
        let Some(top) = self.height.checked_sub(1) else { return Rect::NOTHING };
        self.refresh_box(top, 0, &bounds_of)
    }

    fn refresh_box(&mut self, level: usize, index: usize, of: &impl Fn(usize) -> Rect) -> Rect {
        if self.levels[level][index] == Rect::EVERYTHING {
            let bounds = self.inside(level, index).fold(Rect::NOTHING, |bounds, inner| {
                bounds.union(if level == 0 {
                    of(inner)
                } else {
                    self.refresh_box(level - 1, inner, of)
                })
            });
            self.levels[level][index] = bounds;
        }
        self.levels[level][index]
    }

    /// The next few members, from `start` on, whose box has changed or passes `test`.
    pub fn next_near(&self, start: usize, test: impl Fn(Rect) -> bool) -> Option<Range<usize>> {
        let mut member = start;
        while member < self.len {
            let shift = |level: usize| FAN_BITS * (level + 1);
            let misses = |&level: &usize| {
                let bounds = self.levels[level][member >> shift(level)];
                // A box that began before `member` was passed on the way here.
                let begins = member == start || member.trailing_zeros() as usize >= shift(level);
                begins && bounds != Rect::EVERYTHING && !test(bounds)
            };
            match (0..self.height).rev().find(misses) {
                Some(level) => member = ((member >> shift(level)) + 1) << shift(level),
                None => return Some(member..self.inside(0, member >> FAN_BITS).end),
            }
        }
        None
    }

    fn inside(&self, level: usize, index: usize) -> Range<usize> {
        let below = level.checked_sub(1).map_or(self.len, |below| self.levels[below].len());
        index * FAN..below.min((index + 1) * FAN)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn row(index: usize) -> Rect {
        Rect::new(0.0, index as f32 * 10.0, 100.0, 10.0)
    }

    #[test]
    fn a_search_among_many_rows_tests_few_boxes() {
        let mut tree = BoxTree::default();
        tree.reset(100_000);
        assert_eq!(tree.refresh(row), Rect::new(0.0, 0.0, 100.0, 1e6));

        let tests = Cell::new(0);
        let near = |bounds: Rect| {
            tests.set(tests.get() + 1);
            bounds.overlaps(row(50_005))
        };
        assert_eq!(tree.next_near(0, near), Some(50_000..50_016));
        assert_eq!(tree.next_near(50_016, near), None);
        assert!(tests.get() < 100, "{} tests", tests.get());
    }

    #[test]
    fn a_changed_member_is_found_until_it_is_measured() {
        let mut tree = BoxTree::default();
        tree.reset(1000);
        tree.refresh(row);
        tree.invalidate(999);
        assert_eq!(tree.next_near(0, |_| false), Some(992..1000));
        let moved = tree.refresh(|index| row(if index == 999 { 5000 } else { index }));
        assert_eq!((moved.max.y, tree.next_near(0, |_| false)), (50_010.0, None));
    }
}
