//! Finds the open batches that lie under a rectangle.

use std::ops::Range;

use quadrille_draw::{
    Rect,
    glam::{UVec2, Vec2},
};

use crate::window::Slots;

/// After this many misses in one cell, whatever is in the cell counts as overlapped. That may
/// cost a draw, and keeps a pile of items from costing quadratic time.
const MAX_TESTS_PER_CELL: usize = 128;
const END: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Grid {
    origin: Vec2,
    cells_per_unit: Vec2,
    size: UVec2,
    cells: Vec<Cell>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    /// Every slot that has had an item here.
    slots: Slots,
    newest: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    older: u32,
}

impl Grid {
    /// Cells are no smaller than the average item, and about as many as the items at most. Both
    /// the cells and the links are then in proportion to the items, however those lie.
    pub(crate) fn reset(&mut self, items: &[Rect]) {
        let (mut bounds, mut sizes, mut areas) = (Rect::NOTHING, Vec2::ZERO, 0.0);
        let mut count = 0u32;
        for &item in items.iter().filter(|item| !item.is_empty()) {
            (bounds, count) = (bounds.union(item), count + 1);
            sizes += item.size();
            areas += item.size().element_product();
        }
        let (most, count) = (UVec2::splat(count.max(1)), count as f32);
        let least_area = f32::max(areas, bounds.size().element_product()) / count;
        let mean = sizes / count;
        let cell = mean * (least_area / mean.element_product()).sqrt().max(1.0);
        self.size = (bounds.size() / cell).as_uvec2().clamp(UVec2::ONE, most);
        self.origin = bounds.min;
        self.cells_per_unit = self.size.as_vec2() / bounds.size();
        self.cells.clear();
        self.cells.resize(self.size.element_product() as usize, Cell { slots: 0, newest: END });
        self.links.clear();
    }

    #[inline]
    pub(crate) fn insert(&mut self, item: usize, bounds: Rect, slot: usize) {
        for row in self.rows_under(bounds) {
            for cell in &mut self.cells[row] {
                self.links.push(Link { item: item as u32, older: cell.newest });
                *cell = Cell { slots: cell.slots | 1 << slot, newest: self.links.len() as u32 - 1 };
            }
        }
    }

    /// Which of the `asked` slots have an item that overlaps `bounds`. `slot_if_under` gives an
    /// earlier item's slot, if it does.
    #[inline]
    pub(crate) fn overlapped(
        &self,
        bounds: Rect,
        asked: Slots,
        slot_if_under: impl Fn(usize) -> Option<Slots>,
    ) -> Slots {
        let mut found = 0;
        self.rows_under(bounds).flat_map(|row| &self.cells[row]).for_each(|cell| {
            let mut next = cell.newest;
            let mut tests = 0;
            while cell.slots & asked & !found != 0 && next != END {
                let Link { item, older } = self.links[next as usize];
                found |= slot_if_under(item as usize).unwrap_or(0);
                (next, tests) = (older, tests + 1);
                if tests == MAX_TESTS_PER_CELL {
                    found |= cell.slots;
                }
            }
        });
        found & asked
    }

    /// The cells under a rectangle, row by row.
    #[inline]
    fn rows_under(&self, bounds: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let cell =
            |at: Vec2| ((at - self.origin) * self.cells_per_unit).as_uvec2().min(self.size - 1);
        let (first, last, columns) = (cell(bounds.min), cell(bounds.max), self.size.x);
        let index = move |row: u32, column: u32| (row * columns + column) as usize;
        (first.y..last.y + 1).map(move |row| index(row, first.x)..index(row, last.x) + 1)
    }
}
