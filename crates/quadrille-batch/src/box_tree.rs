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

    /// Measures again the members whose box has changed or passes `test`, in order, and returns the
    /// bounds of all.
    #[inline]
    pub fn refresh(
        &mut self,
        test: impl Fn(Rect) -> bool,
        mut measure: impl FnMut(usize) -> Rect,
    ) -> Rect {
        let Some(top) = self.height.checked_sub(1) else { return Rect::NOTHING };
        self.refresh_boxes(top, 0..1, &test, &mut measure)
    }

    fn refresh_boxes(
        &mut self,
        level: usize,
        indices: Range<usize>,
        test: &impl Fn(Rect) -> bool,
        measure: &mut impl FnMut(usize) -> Rect,
    ) -> Rect {
        indices.fold(Rect::NOTHING, |all, index| {
            let mut bounds = self.levels[level][index];
            if bounds == Rect::EVERYTHING || test(bounds) {
                let inside = self.inside(level, index);
                bounds = match level.checked_sub(1) {
                    Some(below) => self.refresh_boxes(below, inside, test, measure),
                    None => inside.map(&mut *measure).fold(Rect::NOTHING, Rect::union),
                };
                self.levels[level][index] = bounds;
            }
            all.union(bounds)
        })
    }

    /// The first result of `find` on the runs of members, last run first, whose box has changed or
    /// passes `test`.
    #[inline]
    pub fn search<T>(
        &self,
        test: impl Fn(Rect) -> bool,
        mut find: impl FnMut(Range<usize>) -> Option<T>,
    ) -> Option<T> {
        self.search_boxes(self.height.checked_sub(1)?, 0..1, &test, &mut find)
    }

    fn search_boxes<T>(
        &self,
        level: usize,
        indices: Range<usize>,
        test: &impl Fn(Rect) -> bool,
        find: &mut impl FnMut(Range<usize>) -> Option<T>,
    ) -> Option<T> {
        let boxes = indices.clone().zip(&self.levels[level][indices]).rev();
        let mut near = boxes.filter(|&(_, &bounds)| test(bounds) || bounds == Rect::EVERYTHING);
        near.find_map(|(index, _)| match level {
            0 => find(self.inside(level, index)),
            _ => self.search_boxes(level - 1, self.inside(level, index), test, find),
        })
    }

    #[inline]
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

    fn tree_of(rows: usize) -> BoxTree {
        let mut tree = BoxTree::default();
        tree.reset(rows);
        assert_eq!(tree.refresh(|_| false, row), Rect::new(0.0, 0.0, 100.0, rows as f32 * 10.0));
        tree
    }

    /// The members that a search for `area` finds.
    fn found(tree: &BoxTree, area: Rect) -> Vec<usize> {
        let mut members = Vec::new();
        tree.search(
            |bounds| bounds.overlaps(area),
            |run| {
                members.extend(run);
                None::<()>
            },
        );
        members
    }

    #[test]
    fn a_search_among_many_rows_tests_few_boxes() {
        let (mut tree, tests, mut measured) = (tree_of(100_000), Cell::new(0), Vec::new());
        let near = |bounds: Rect| {
            tests.set(tests.get() + 1);
            bounds.overlaps(row(50_005))
        };
        tree.refresh(near, |index| {
            measured.push(index);
            row(index)
        });
        assert_eq!(measured, Vec::from_iter(50_000..50_016));
        assert_eq!(found(&tree, row(50_005)), measured);
        assert!(tests.get() < 100, "{} tests", tests.get());
    }

    #[test]
    fn a_changed_member_is_found_until_it_is_measured() {
        let mut tree = tree_of(1000);
        tree.invalidate(999);
        assert_eq!(found(&tree, row(6000)), Vec::from_iter(992..1000));
        let moved = tree.refresh(|_| false, |index| row(if index == 999 { 5000 } else { index }));
        assert_eq!((moved.max.y, found(&tree, row(6000))), (50_010.0, vec![]));
    }
}
