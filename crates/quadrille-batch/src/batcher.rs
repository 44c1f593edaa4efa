//! Chooses a draw for each item.

use quadrille_draw::Material;

use crate::{Batches, Items, grid::Grid, items::ItemSlices, window::Window};

/// Whether items may be reordered. Both orders give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Items pass those that they do not overlap. Never takes more draws than [`Order::Painter`].
    #[default]
    Batched,
    /// Only neighbours share a draw.
    Painter,
}

/// Batches lists of items in time proportional to their length. Keep one to reuse its memory.
#[derive(Debug, Default)]
pub struct Batcher {
    window: Window,
    grid: Grid,
}

impl Batcher {
    /// Replaces `batches` by those of `items`.
    pub fn batch(&mut self, items: &Items, order: Order, batches: &mut Batches) {
        self.batch_slices(items.as_slices(), order, batches);
    }

    pub(crate) fn batch_slices(&mut self, items: ItemSlices, order: Order, batches: &mut Batches) {
        batches.draw_of_items.clear();
        batches.draw_of_items.resize(items.kinds.len(), Batches::NO_DRAW);
        let most_draws = if order == Order::Batched { Window::SLOTS } else { usize::MAX };
        if !merge_neighbours(items, most_draws, batches)
            || order == Order::Batched && any_could_merge(&batches.materials)
        {
            self.reorder(items, batches);
        }
    }

    fn reorder(&mut self, items: ItemSlices, batches: &mut Batches) {
        let Self { window, grid } = self;
        window.clear();
        grid.reset(items.bounds);
        for (index, kind, bounds) in items.drawn() {
            let assigned = &batches.draw_of_items;
            let area = grid.area(bounds);
            let slot =
                window.place(kind, &items.materials[kind as usize], bounds, |window, asked| {
                    grid.overlapped(&area, asked, |earlier| {
                        items.bounds[earlier]
                            .overlaps(bounds)
                            .then(|| window.slot_of(assigned[earlier]))
                    })
                });
            grid.insert(index, &area, slot);
            batches.draw_of_items[index] = window.batch_in(slot);
        }
        window.finish(batches);
    }
}

/// Batches in painter's order, where only neighbours share a draw. Gives up and returns false once
/// there are more than `most_draws`.
fn merge_neighbours(items: ItemSlices, most_draws: usize, batches: &mut Batches) -> bool {
    let Batches { materials, draw_of_items } = batches;
    materials.clear();
    let mut previous = None;
    for (index, kind, _) in items.drawn() {
        if previous.replace(kind) != Some(kind) {
            let material = &items.materials[kind as usize];
            match materials.last_mut() {
                Some(last) if let Some(merged) = last.merge(material) => *last = merged,
                _ => materials.push(*material),
            }
            if materials.len() > most_draws {
                return false;
            }
        }
        draw_of_items[index] = materials.len() as u32 - 1;
    }
    true
}

/// Whether any two draws could be one. If not, reordering cannot help, as with many sprites under a
/// few labels.
fn any_could_merge(draws: &[Material]) -> bool {
    (0..draws.len()).any(|i| draws[..i].iter().any(|earlier| earlier.merge(&draws[i]).is_some()))
}
