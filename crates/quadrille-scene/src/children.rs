//! The children of a group, and the search for those that matter.

use quadrille_batch::internal::{ChunkTree, Refresh, Side, Step};
use quadrille_draw::Rect;
use smallvec::SmallVec;

use crate::flatten::{Crowd, Summary};

/// Up to this many children are kept in an array, and looked at one by one.
const MOST_LISTED: usize = 16;

/// Node indices, in painter's order.
#[derive(Clone, Debug)]
pub(crate) enum Children {
    Few(SmallVec<[u32; 4]>),
    Many(Box<Many>),
}

/// The children of a large group. Each child's node remembers its chunk, and a child that has
/// changed is stale in the tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Many {
    pub(crate) tree: ChunkTree<Summary>,
    pub(crate) crowd: Crowd,
}

impl Default for Children {
    #[inline]
    fn default() -> Self {
        Self::Few(SmallVec::new())
    }
}

impl Children {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = u32> {
        let (few, many) = match self {
            Self::Few(few) => (&few[..], None),
            Self::Many(many) => (&[][..], Some(many.tree.members())),
        };
        few.iter().copied().chain(many.into_iter().flatten())
    }

    /// Puts a changed child before the one that is now at `index`, or last. `moved` is told the
    /// chunk of each child that gets a new one.
    #[inline]
    pub(crate) fn insert(&mut self, index: usize, child: u32, mut moved: impl FnMut(u32, u32)) {
        match self {
            Self::Few(few) if few.len() < MOST_LISTED && index >= few.len() => few.push(child),
            Self::Few(few) if few.len() < MOST_LISTED => few.insert(index, child),
            Self::Few(few) => {
                few.insert(index.min(few.len()), child);
                let mut many = Box::<Many>::default();
                few.iter().for_each(|&child| many.insert(usize::MAX, child, &mut moved));
                *self = Self::Many(many);
            }
            Self::Many(many) => many.insert(index, child, &mut moved),
        }
    }

    /// `moved` is as for [`Children::insert`].
    pub(crate) fn remove(&mut self, child: u32, chunk: u32, moved: impl FnMut(u32, u32)) {
        match self {
            Self::Few(few) => few.retain(|other| *other != child),
            Self::Many(many) => many.tree.remove(many.tree.find(chunk, child), moved),
        }
    }

    /// Notes that a child has changed, so that every search finds it.
    #[inline]
    pub(crate) fn invalidate(&mut self, child: u32, chunk: u32) {
        if let Self::Many(many) = self {
            many.tree.invalidate(many.tree.find(chunk, child));
        }
    }

    /// The first result of `find`, from the top down, on at least the children that have changed or
    /// whose bounds pass `test`.
    pub(crate) fn search<T>(
        &self,
        test: impl Fn(Rect) -> bool,
        mut find: impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        let many = match self {
            Self::Few(few) => return few.iter().rev().find_map(|&child| find(child)),
            Self::Many(many) => many,
        };
        let mut found = None;
        many.tree.search(None, Side::Earlier, |entry| {
            if !entry.is_stale && !test(entry.summary.bounds) {
                return Step::Skip;
            }
            found = entry.member.and_then(&mut find);
            if found.is_some() { Step::Stop } else { Step::Enter }
        });
        found
    }

    /// Visits, in order, the children that have changed or are wanted, and sums up all.
    #[inline]
    pub(crate) fn refresh(&mut self, visitor: &mut impl ChildVisitor) -> Summary {
        match self {
            Self::Few(few) => few.iter().fold(Summary::default(), |all, &child| {
                let (mut summary, has_changed) = visitor.stored(child);
                if has_changed || visitor.wants(&summary) {
                    visitor.visit(child, &mut summary);
                }
                all.then(summary)
            }),
            Self::Many(many) => many.tree.refresh(visitor),
        }
    }
}

/// What [`Children::refresh`] needs beyond a tree's: a small group keeps no summaries of its own.
pub(crate) trait ChildVisitor: Refresh<Summary> {
    /// The summary that a child's node holds, and whether the child has changed since.
    fn stored(&self, child: u32) -> (Summary, bool);
}

impl Many {
    #[inline]
    fn insert(&mut self, index: usize, child: u32, moved: &mut impl FnMut(u32, u32)) {
        let after = match index.checked_sub(1) {
            Some(_) if index >= self.tree.count() as usize => self.tree.end(Side::Later),
            Some(before) => self.tree.nth(before as u32),
            None => None,
        };
        let place = self.tree.insert(after, child, &mut *moved);
        self.tree.invalidate(place);
        moved(child, place.chunk());
    }
}
