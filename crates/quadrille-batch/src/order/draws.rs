//! The draws: their order, and the material that each needs for its pieces.

use quadrille_draw::Material;
use smallvec::SmallVec;

use super::{
    ranks::{DrawId, Ranks},
    slots::Region,
};
use crate::palette::{Kind, Palette};

#[derive(Debug, Default)]
pub(super) struct OpenDraw {
    /// Covers all its pieces. Until [`OpenDraw::narrow`], it also covers those that have left.
    pub(super) material: Material,
    pub(super) region: Region,
    /// How many of its pieces have each kind.
    kinds: SmallVec<[(Kind, u32); 2]>,
    has_lost_a_kind: bool,
}

impl OpenDraw {
    #[inline]
    pub(super) fn accepts(&self, kind: Kind, palette: &Palette) -> bool {
        self.kinds.iter().any(|&(own, _)| own == kind)
            || self.material.merge(&palette[kind]).is_some()
    }

    /// Counts a piece that it accepts. Returns whether its material may have changed.
    #[inline(always)]
    pub(super) fn add_kind(&mut self, kind: Kind, palette: &Palette) -> bool {
        if let Some((_, pieces)) = self.kinds.iter_mut().find(|(own, _)| *own == kind) {
            *pieces += 1;
            return false;
        }
        self.add_new_kind(kind, palette);
        true
    }

    fn add_new_kind(&mut self, kind: Kind, palette: &Palette) {
        debug_assert!(self.accepts(kind, palette), "a piece joined a draw that cannot show it");
        self.kinds.push((kind, 1));
        self.material = self.material.merge(&palette[kind]).unwrap_or(self.material);
    }

    /// Returns whether its material may be wider than it need be.
    #[inline]
    pub(super) fn remove_kind(&mut self, kind: Kind) -> bool {
        if let Some(index) = self.kinds.iter().position(|&(own, _)| own == kind) {
            self.kinds[index].1 -= 1;
            if self.kinds[index].1 == 0 {
                self.kinds.swap_remove(index);
                self.has_lost_a_kind = true;
            }
        }
        self.has_lost_a_kind
    }

    /// Gives it the narrowest material that covers its pieces.
    pub(super) fn narrow(&mut self, palette: &Palette) {
        if std::mem::take(&mut self.has_lost_a_kind) {
            let mut materials = self.kinds.iter().map(|&(kind, _)| palette[kind]);
            let first = materials.next();
            let merged =
                first.and_then(|first| materials.try_fold(first, |all, one| all.merge(&one)));
            self.material = merged.unwrap_or(self.material);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }
}

#[derive(Debug)]
pub(super) struct Draws {
    by_id: Vec<OpenDraw>,
    free: Vec<DrawId>,
    /// First to last.
    order: Vec<DrawId>,
    ranks: Ranks,
}

impl Default for Draws {
    fn default() -> Self {
        Self {
            by_id: vec![OpenDraw::default(), OpenDraw::default()],
            free: Vec::new(),
            order: Vec::new(),
            ranks: Ranks(vec![Ranks::NO_FLOOR, Ranks::NO_CEILING]),
        }
    }
}

impl Draws {
    /// How many there are, which is also the rank of the last.
    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.order.len() as u32
    }

    #[inline]
    pub(super) fn ranks(&self) -> &Ranks {
        &self.ranks
    }

    #[inline]
    pub(super) fn at(&self, rank: u32) -> DrawId {
        self.order[rank as usize - 1]
    }

    /// First to last.
    pub(super) fn iter(&self) -> impl Iterator<Item = &OpenDraw> {
        self.order.iter().map(|&id| &self[id])
    }

    /// The draws from one rank to another that accept a kind, the lowest first.
    #[inline]
    pub(super) fn accepting(
        &self,
        [floor, ceiling]: [u32; 2],
        kind: Kind,
        palette: &Palette,
    ) -> impl DoubleEndedIterator<Item = DrawId> {
        let all = (floor.max(1)..=ceiling.min(self.len())).map(|rank| self.at(rank));
        all.filter(move |&id| self[id].accepts(kind, palette))
    }

    /// Adds a draw without pieces, right after the one at `rank`.
    pub(super) fn open_after(&mut self, rank: u32, material: Material) -> DrawId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.by_id.push(OpenDraw::default());
            self.ranks.0.push(0);
            DrawId(self.by_id.len() as u32 - 1)
        });
        self[id].material = material;
        self.order.insert(rank as usize, id);
        self.renumber_after(rank);
        id
    }

    /// Drops the draws for which `closes` is true, which it must leave without a region.
    pub(super) fn close_if(&mut self, mut closes: impl FnMut(&mut OpenDraw) -> bool) {
        let before = self.order.len();
        self.order.retain(|&id| {
            let draw = &mut self.by_id[id.0 as usize];
            let is_closed = closes(draw);
            if is_closed {
                draw.kinds.clear();
                self.free.push(id);
            }
            !is_closed
        });
        if self.order.len() != before {
            self.renumber_after(0);
        }
    }

    fn renumber_after(&mut self, rank: u32) {
        for (rank, id) in (rank + 1..).zip(&self.order[rank as usize..]) {
            self.ranks.0[id.0 as usize] = rank;
        }
    }
}

impl std::ops::Index<DrawId> for Draws {
    type Output = OpenDraw;

    #[inline]
    fn index(&self, id: DrawId) -> &OpenDraw {
        &self.by_id[id.0 as usize]
    }
}

impl std::ops::IndexMut<DrawId> for Draws {
    #[inline]
    fn index_mut(&mut self, id: DrawId) -> &mut OpenDraw {
        &mut self.by_id[id.0 as usize]
    }
}
