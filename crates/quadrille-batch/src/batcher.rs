//! Chooses a draw for each item.

use quadrille_draw::{Material, Rect};

use crate::{grid::Grid, window::Window};

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Whether items may be reordered. Both orders give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Items pass those that they do not overlap. Never takes more draws than [`Order::Painter`].
    #[default]
    Batched,
    /// Only neighbours share a draw.
    Painter,
}

/// The draws, and the one that each item belongs to. Within a draw, items keep their order.
#[derive(Clone, Debug, Default)]
pub struct Batches {
    pub(crate) materials: Vec<Material>,
    pub(crate) draw_of_items: Vec<u32>,
}

impl Batches {
    /// The material of each draw, first to last.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// For each item, the index of its draw.
    pub fn draw_of_items(&self) -> &[u32] {
        &self.draw_of_items
    }

    fn clear(&mut self) {
        self.materials.clear();
        self.draw_of_items.clear();
    }
}

/// Batches lists of items in time proportional to their length. Keep one to reuse its memory.
#[derive(Debug, Default)]
pub struct Batcher {
    batches: Batches,
    window: Window,
    grid: Grid,
}

impl Batcher {
    /// Batches `items`, which are in painter's order: later ones cover earlier ones.
    pub fn batch(&mut self, items: &[Item], order: Order) -> &Batches {
        self.merge_neighbours(items);
        if order == Order::Batched && self.reordering_may_help() {
            self.reorder(items);
        }
        &self.batches
    }

    fn merge_neighbours(&mut self, items: &[Item]) {
        self.batches.clear();
        let Batches { materials, draw_of_items } = &mut self.batches;
        for item in items {
            match materials.last_mut() {
                Some(last) if *last == item.material => {}
                Some(last) if let Some(merged) = last.merge(&item.material) => *last = merged,
                _ => materials.push(item.material),
            }
            draw_of_items.push(materials.len() as u32 - 1);
        }
    }

    /// It cannot when no two draws could be one, as with a crowd of sprites under a few labels.
    fn reordering_may_help(&self) -> bool {
        let draws = &self.batches.materials;
        let has_match =
            |i: usize| draws[..i].iter().any(|earlier| earlier.merge(&draws[i]).is_some());
        draws.len() > Window::SLOTS || (0..draws.len()).any(has_match)
    }

    fn reorder(&mut self, items: &[Item]) {
        let Self { batches, window, grid } = self;
        batches.clear();
        window.clear();
        grid.reset(items);
        for (index, item) in items.iter().enumerate() {
            let assigned = &batches.draw_of_items;
            let slot = window.place(item, |window, asked| {
                grid.overlapped(item.bounds, asked, |earlier| {
                    let slot = window.slot_of(assigned[earlier]);
                    (items[earlier].bounds, slot)
                })
            });
            grid.insert(index, item.bounds, slot);
            batches.draw_of_items.push(window.batch_in(slot));
        }
        window.finish(batches);
    }
}
