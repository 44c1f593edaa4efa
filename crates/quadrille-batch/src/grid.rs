//! Finds the open batches that lie under a rectangle.

use std::ops::Range;

use quadrille_draw::{
    Rect,
    glam::{UVec2, Vec2, Vec2Swizzles, Vec4},
};

use crate::window::Slots;

/// After this many misses in one cell, whatever is in the cell counts as overlapped. That may
/// cost a draw, and keeps a pile of items from costing quadratic time.
const MAX_TESTS_PER_CELL: usize = 128;
/// How much wider than the average item a cell is. Wider cells put each item in fewer of them, but
/// need more overlap tests.
const CELL_SCALE: f32 = 1.5;
/// Every `f32` from this on is a whole number.
const WHOLE_FROM: f32 = (1 << 23) as f32;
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
        let mut bounds = Rect::NOTHING;
        let mut sizes = Vec2::ZERO;
        let mut areas = 0.0;
        let mut count = 0u32;
        for &item in items.iter().filter(|item| !item.is_empty()) {
            bounds = bounds.union(item);
            count += 1;
            sizes += item.size();
            areas += item.size().element_product();
        }
        let most = UVec2::splat(count.clamp(1, WHOLE_FROM as u32));
        let count = count as f32;
        let least_area = f32::max(areas, bounds.size().element_product()) / count;
        let mean = sizes / count;
        let cell = mean * (least_area / mean.element_product()).sqrt().max(1.0) * CELL_SCALE;
        self.size = (bounds.size() / cell).as_uvec2().clamp(UVec2::ONE, most);
        self.origin = bounds.min;
        self.cells_per_unit = self.size.as_vec2() / bounds.size();
        self.cells.clear();
        self.cells.resize(self.size.element_product() as usize, Cell { slots: 0, newest: END });
        self.links.clear();
        self.links.reserve(3 * most.x as usize);
    }

    /// The cells under a rectangle.
    #[inline]
    pub(crate) fn area(&self, Rect { min, max }: Rect) -> Area {
        let corners = Vec4::from((min, max));
        let last = (self.size - 1).as_vec2().xyxy();
        let places = (corners - self.origin.xyxy()) * self.cells_per_unit.xyxy();
        // Adding 2^23 rounds a number into its lowest bits, several times quicker than a cast.
        let shifted = (places - 0.5).max(Vec4::ZERO).min(last) + WHOLE_FROM;
        let [left, top, right, bottom] =
            shifted.to_array().map(|place| place.to_bits() - WHOLE_FROM.to_bits());
        let columns = self.size.x as usize;
        Area {
            first_row: top as usize * columns + left as usize
                ..top as usize * columns + right as usize + 1,
            rows: bottom + 1 - top,
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, item: usize, area: &Area, slot: usize) {
        for row in area.rows(self.size.x) {
            for cell in &mut self.cells[row] {
                self.links.push(Link { item: item as u32, older: cell.newest });
                *cell = Cell { slots: cell.slots | 1 << slot, newest: self.links.len() as u32 - 1 };
            }
        }
    }

    /// Which of the `asked` slots have an item under one that lies on `area`. `slot_if_under` gives
    /// an earlier item's slot, if it is under that one.
    #[inline]
    pub(crate) fn overlapped(
        &self,
        area: &Area,
        asked: Slots,
        slot_if_under: impl Fn(usize) -> Option<Slots>,
    ) -> Slots {
        let mut missing = asked;
        for row in area.rows(self.size.x) {
            for cell in &self.cells[row] {
                let mut next = cell.newest;
                let mut tests = 0;
                while cell.slots & missing != 0
                    && let Some(link) = self.links.get(next as usize)
                {
                    missing &= !slot_if_under(link.item as usize).unwrap_or(0);
                    next = link.older;
                    tests += 1;
                    if tests == MAX_TESTS_PER_CELL {
                        missing &= !cell.slots;
                    }
                }
            }
        }
        asked & !missing
    }
}

/// A rectangle of cells.
pub(crate) struct Area {
    first_row: Range<usize>,
    rows: u32,
}

impl Area {
    #[inline]
    fn rows(&self, columns: u32) -> impl Iterator<Item = Range<usize>> {
        let Range { start, end } = self.first_row;
        (0..self.rows).map(move |row| (row * columns) as usize).map(move |by| start + by..end + by)
    }
}
