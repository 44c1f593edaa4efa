//! The children of a group, and the search for those near a rectangle.

use std::ops::Range;

use quadrille_batch::BoxTree;
use quadrille_draw::Rect;
use smallvec::SmallVec;

/// Where a child was removed. Closing each gap at once would make emptying a group quadratic.
const GAP: u32 = u32::MAX;
/// Fewer children than this are searched one by one.
const INDEXED_FROM: usize = 32;

/// Node indices, in painter's order. A child's *place* is its index here.
#[derive(Clone, Debug, Default)]
pub(crate) struct Children {
    places: SmallVec<[u32; 4]>,
    gaps: u32,
    /// Whether `boxes` is for the present places.
    is_indexed: bool,
    boxes: Option<Box<BoxTree>>,
}

impl Children {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.places.iter().copied().filter(|&child| child != GAP)
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Option<u32> {
        self.places.get(place).copied().filter(|&child| child != GAP)
    }

    /// One more than the last place.
    pub(crate) fn places(&self) -> usize {
        self.places.len()
    }

    /// Puts a child before the one that is now at `index`, or last. `moved` is told each new place.
    pub(crate) fn insert(&mut self, index: usize, child: u32, mut moved: impl FnMut(u32, u32)) {
        self.is_indexed = false;
        if index >= self.places.len() - self.gaps as usize {
            moved(child, self.places.len() as u32);
            return self.places.push(child);
        }
        self.places.retain(|child| *child != GAP);
        self.places.insert(index, child);
        self.renumber(moved);
    }

    pub(crate) fn remove(&mut self, place: u32, moved: impl FnMut(u32, u32)) {
        self.places[place as usize] = GAP;
        self.gaps += 1;
        self.invalidate(place);
        if self.gaps as usize * 2 > self.places.len() {
            self.places.retain(|child| *child != GAP);
            self.renumber(moved);
        }
    }

    fn renumber(&mut self, mut moved: impl FnMut(u32, u32)) {
        (self.gaps, self.is_indexed) = (0, false);
        (0..).zip(&self.places).for_each(|(place, &child)| moved(child, place));
    }

    /// Notes that a child has changed, so that every search finds it.
    #[inline]
    pub(crate) fn invalidate(&mut self, place: u32) {
        if let Some(boxes) = &mut self.boxes {
            boxes.invalidate(place as usize);
        }
    }

    /// The next places, from `start` on, that may hold a child which has changed or passes `test`.
    #[inline]
    pub(crate) fn next_near(
        &self,
        start: usize,
        test: impl Fn(Rect) -> bool,
    ) -> Option<Range<usize>> {
        match &self.boxes {
            Some(boxes) if self.is_indexed => boxes.next_near(start, test),
            _ => Some(start..self.places.len()).filter(|rest| !rest.is_empty()),
        }
    }

    /// The bounds of all children, found from those that have changed.
    #[inline]
    pub(crate) fn refresh(&mut self, bounds_of: impl Fn(u32) -> Rect) -> Rect {
        if self.places.len() < INDEXED_FROM {
            return self.iter().map(bounds_of).fold(Rect::NOTHING, Rect::union);
        }
        let (places, boxes) = (&self.places, self.boxes.get_or_insert_default());
        if !std::mem::replace(&mut self.is_indexed, true) {
            boxes.reset(places.len());
        }
        boxes.refresh(
            |place| if places[place] == GAP { Rect::NOTHING } else { bounds_of(places[place]) },
        )
    }
}
