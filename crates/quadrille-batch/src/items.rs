//! What a batcher is given.

use quadrille_draw::{Material, Rect};

use crate::palette::{Kind, Palette};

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
    bounds: Vec<Rect>,
    kinds: Vec<Kind>,
    palette: Palette,
}

impl Items {
    /// Adds an item over the others.
    #[inline]
    pub fn push(&mut self, item: &Item) {
        self.kinds.push(self.palette.acquire(&item.material));
        self.bounds.push(item.bounds);
    }

    /// Replaces an item, if there is one at `index`.
    pub fn set(&mut self, index: usize, item: &Item) {
        if let Some(kind) = self.kinds.get_mut(index) {
            let old = std::mem::replace(kind, self.palette.acquire(&item.material));
            self.palette.release(old);
            self.bounds[index] = item.bounds;
        }
    }

    /// Keeps the first `len` items, and all the memory.
    pub fn truncate(&mut self, len: usize) {
        self.bounds.truncate(len);
        self.kinds.drain(self.bounds.len()..).for_each(|kind| self.palette.release(kind));
    }

    /// The bounds of each item.
    #[inline]
    pub fn bounds(&self) -> &[Rect] {
        &self.bounds
    }

    pub(crate) fn as_slices(&self) -> ItemSlices<'_> {
        ItemSlices { bounds: &self.bounds, kinds: &self.kinds, materials: self.palette.materials() }
    }
}

/// Items that are stored elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct ItemSlices<'a> {
    pub(crate) bounds: &'a [Rect],
    pub(crate) kinds: &'a [Kind],
    /// The material of each kind.
    pub(crate) materials: &'a [Material],
}

impl ItemSlices<'_> {
    /// The index, kind and bounds of each item that has an area.
    #[inline]
    pub(crate) fn drawn(self) -> impl Iterator<Item = (usize, Kind, Rect)> {
        let all = self.kinds.iter().zip(self.bounds).enumerate();
        all.map(|(index, (&kind, &bounds))| (index, kind, bounds)).filter(|item| !item.2.is_empty())
    }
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
