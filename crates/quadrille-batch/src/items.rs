//! What a batcher is given.

use quadrille_draw::{Material, Rect};
use rustc_hash::FxHashMap;

/// This many materials are found sooner by comparing than by hashing.
const SEARCHED: usize = 8;

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it needs of a draw.
    pub material: Material,
    /// Encloses every pixel and stencil value that it may read or write.
    pub bounds: Rect,
}

impl Item {
    /// An item from its two parts.
    #[inline]
    pub const fn new(material: Material, bounds: Rect) -> Self {
        Self { material, bounds }
    }
}

/// Items in painter's order: later ones cover earlier ones.
///
/// Each distinct material is stored once.
#[derive(Clone, Debug, Default)]
pub struct Items {
    pub(crate) bounds: Vec<Rect>,
    /// The place of each item's material in the palette.
    pub(crate) kinds: Vec<u32>,
    pub(crate) palette: Vec<Material>,
    /// The places of all but the first few materials.
    later_kinds: FxHashMap<Material, u32>,
}

impl Items {
    /// Adds an item over the others.
    #[inline]
    pub fn push(&mut self, item: &Item) {
        let kind = self.kind_of(&item.material);
        self.kinds.push(kind);
        self.bounds.push(item.bounds);
    }

    /// Replaces an item, if there is one at `index`.
    pub fn set(&mut self, index: usize, item: &Item) {
        if index < self.kinds.len() {
            (self.kinds[index], self.bounds[index]) = (self.kind_of(&item.material), item.bounds);
        }
    }

    /// Keeps the first `len` items, and all the memory.
    pub fn truncate(&mut self, len: usize) {
        self.bounds.truncate(len);
        self.kinds.truncate(len);
        if len == 0 {
            self.palette.clear();
            self.later_kinds.clear();
        }
    }

    /// The bounds of each item.
    #[inline]
    pub fn bounds(&self) -> &[Rect] {
        &self.bounds
    }

    /// [`Items::bounds`], to edit.
    #[doc(hidden)] // Serves the scene alone.
    #[inline]
    pub fn bounds_mut(&mut self) -> &mut [Rect] {
        &mut self.bounds
    }

    /// For each item, a number that it shares with exactly those of the same material.
    #[doc(hidden)] // Serves the scene alone.
    #[inline]
    pub fn kinds(&self) -> &[u32] {
        &self.kinds
    }

    /// The index, kind and bounds of each item that has an area.
    #[inline]
    pub(crate) fn drawn(&self) -> impl Iterator<Item = (usize, u32, Rect)> {
        let all = self.kinds.iter().zip(&self.bounds).enumerate();
        all.map(|(index, (&kind, &bounds))| (index, kind, bounds)).filter(|item| !item.2.is_empty())
    }

    #[inline]
    fn kind_of(&mut self, material: &Material) -> u32 {
        let is_it = |known: &Material| known.texture == material.texture && equal(known, material);
        let found = self.palette.iter().take(SEARCHED).position(is_it);
        found.map_or_else(|| self.later_kind_of(material), |kind| kind as u32)
    }

    fn later_kind_of(&mut self, material: &Material) -> u32 {
        let next = self.palette.len() as u32;
        let is_hashed = self.palette.len() >= SEARCHED;
        let kind =
            if is_hashed { *self.later_kinds.entry(*material).or_insert(next) } else { next };
        if kind == next {
            self.palette.push(*material);
        }
        kind
    }
}

/// Inlined into a search, this would load every field before the first texture is compared.
#[inline(never)]
fn equal(one: &Material, other: &Material) -> bool {
    one == other
}

impl FromIterator<Item> for Items {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut all = Self::default();
        all.extend(items);
        all
    }
}

impl Extend<Item> for Items {
    fn extend<I: IntoIterator<Item = Item>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(&item));
    }
}
