//! The children of a group, and the search for those near a rectangle.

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

    /// Puts a child last, and returns its place.
    #[inline]
    pub(crate) fn push(&mut self, child: u32) -> u32 {
        self.is_indexed = false;
        self.places.push(child);
        self.places.len() as u32 - 1
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.places.len() - self.gaps as usize
    }

    /// Puts a child before the one that is now at `index`. `moved` is told each new place.
    pub(crate) fn insert(&mut self, index: usize, child: u32, moved: impl FnMut(u32, u32)) {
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

    /// The first result of `find`, from the top down, on at least the children that have changed or
    /// pass `test`.
    pub(crate) fn search<T>(
        &self,
        test: impl Fn(Rect) -> bool,
        find: impl Fn(u32) -> Option<T>,
    ) -> Option<T> {
        let among = |run: &[u32]| {
            run.iter().rev().filter(|&&child| child != GAP).find_map(|&child| find(child))
        };
        match &self.boxes {
            Some(boxes) if self.is_indexed => boxes.search(test, |run| among(&self.places[run])),
            _ => among(&self.places),
        }
    }

    /// Measures, in order, at least the children that have changed or pass `test`, and returns the
    /// bounds of all.
    #[inline]
    pub(crate) fn refresh(
        &mut self,
        test: impl Fn(Rect) -> bool,
        mut measure: impl FnMut(u32) -> Rect,
    ) -> Rect {
        if self.places.len() < INDEXED_FROM {
            return self.iter().map(measure).fold(Rect::NOTHING, Rect::union);
        }
        let (places, boxes) = (&self.places, self.boxes.get_or_insert_default());
        if !std::mem::replace(&mut self.is_indexed, true) {
            boxes.reset(places.len());
        }
        let at = |place| if places[place] == GAP { Rect::NOTHING } else { measure(places[place]) };
        boxes.refresh(test, at)
    }
}
