//! Where the items of a virtual list lie, without their objects.
//!
//! A *line* is the items that stand side by side across the way of scrolling, or a whole page. A looping list
//! is several *copies* of its lines. A *slot* is a line of some copy, and a place in that line.

use std::ops::{Range, RangeInclusive};

use quadrille_draw::glam::Vec2;
use quadrille_ui::internal::LineLengths;

use crate::format::{List, ListLayout};

/// The most items in a line.
const MOST_ACROSS: usize = 1000;
/// A looping list keeps at least this length, more than any fling, on each side of its view.
const LOOP_MARGIN: f64 = 4096.0;

pub(super) type Slot = (usize, usize);

pub(super) fn scroll_axis(design: &List) -> usize {
    match design.layout {
        ListLayout::Line(axis) => axis,
        ListLayout::Flow(axis) => 1 - axis,
        ListLayout::Pages => 0,
    }
}

/// The shape of a virtual list's grid, which follows from its design, its view and its default
/// item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cells {
    pub(super) axis: usize,
    pub(super) view: Vec2,
    pub(super) per_line: usize,
    /// The columns of a page, if lines are pages.
    pub(super) columns: Option<usize>,
    pub(super) size: Vec2,
    /// The axes along which items are resized to `size`.
    pub(super) stretches: [bool; 2],
    pub(super) gaps: Vec2,
}

impl Cells {
    pub(super) fn new(design: &List, view: Vec2, usual: Vec2) -> Self {
        let axis = scroll_axis(design);
        let gaps = design.gaps;
        let is_paged = matches!(design.layout, ListLayout::Pages);
        let stated =
            if matches!(design.layout, ListLayout::Line(_)) { [1; 2] } else { design.counts };
        let fitting = (view + gaps) / (usual + gaps);
        let counts = [0, 1].map(|axis| {
            if stated[axis] > 0 { stated[axis] } else { fitting[axis] as usize }
                .clamp(1, MOST_ACROSS)
        });
        let stretches = [0, 1]
            .map(|side| design.resizes_items && stated[side] > 0 && (is_paged || side != axis));
        let shares = ((view + gaps) / Vec2::from(counts.map(|count| count as f32)) - gaps).floor();
        let per_line =
            if is_paged { (counts[0] * counts[1]).min(MOST_ACROSS) } else { counts[1 - axis] };
        let size = Vec2::select(stretches.into(), shares, usual);
        Self { axis, view, per_line, columns: is_paged.then_some(counts[0]), size, stretches, gaps }
    }

    /// The room after a line.
    pub(super) fn gap(&self) -> f64 {
        if self.columns.is_some() { 0.0 } else { self.gaps[self.axis].into() }
    }

    /// The length of a line that has not been measured, with its gap.
    pub(super) fn pitch(&self) -> f64 {
        (f64::from(if self.columns.is_some() { self.view } else { self.size }[self.axis])
            + self.gap())
        .max(1.0)
    }
}

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) cells: Cells,
    pub(super) count: usize,
    pub(super) is_looping: bool,
    /// The lengths of the lines of one copy.
    lengths: LineLengths,
}

impl Grid {
    pub(super) fn new(cells: Cells) -> Self {
        Self { cells, count: 0, is_looping: false, lengths: LineLengths::new(cells.pitch()) }
    }

    /// Changes the grid's shape. Measured lengths are kept unless the items per line or the default
    /// length have changed.
    pub(super) fn set_cells(&mut self, cells: Cells) {
        if (cells.per_line, cells.pitch()) != (self.cells.per_line, self.cells.pitch()) {
            self.lengths = LineLengths::new(cells.pitch());
        }
        self.cells = cells;
    }

    /// Replaces a range of items by `count` new ones. Measured lengths are kept only if each line
    /// holds one item.
    pub(super) fn splice(&mut self, replaced: Range<usize>, count: usize, near: usize) {
        self.count = self.count - replaced.len() + count;
        if self.cells.per_line == 1 {
            self.lengths.splice(replaced, count, near);
        } else {
            self.lengths = LineLengths::new(self.cells.pitch());
        }
    }

    pub(super) fn lines_in_copy(&self) -> usize {
        self.count.div_ceil(self.cells.per_line).max(1)
    }

    /// How many lines a looping list keeps between its view and either end, in whole copies. The
    /// list is six such margins long.
    pub(super) fn lines_in_margin(&self) -> usize {
        let margin = LOOP_MARGIN.max(self.cells.view[self.cells.axis].into());
        self.lines_in_copy()
            * ((margin / self.lengths.start(self.lines_in_copy())).ceil() as usize)
                .clamp(1, 1 << 16)
    }

    pub(super) fn lines(&self) -> usize {
        if self.is_looping && self.count > 0 {
            6 * self.lines_in_margin()
        } else {
            self.count.div_ceil(self.cells.per_line)
        }
    }

    pub(super) fn start(&self, line: usize) -> f64 {
        let lines = self.lines_in_copy();
        (line / lines) as f64 * self.lengths.start(lines) + self.lengths.start(line % lines)
    }

    pub(super) fn end(&self, line: usize) -> f64 {
        self.start(line + 1) - self.cells.gap()
    }

    pub(super) fn length(&self) -> f64 {
        self.lines().checked_sub(1).map_or(0.0, |last| self.end(last))
    }

    pub(super) fn line_at(&self, position: f64) -> usize {
        let lines = self.lines_in_copy();
        let position = position.max(0.0);
        let copy = (position / self.lengths.start(lines)).floor();
        let line = self.lengths.line_at(position - copy * self.lengths.start(lines)).min(lines - 1);
        (copy as usize)
            .saturating_mul(lines)
            .saturating_add(line)
            .min(self.lines().saturating_sub(1))
    }

    /// The line of an item, in the copy that is nearest to another line.
    pub(super) fn line_of(&self, index: usize, near: usize) -> usize {
        let line = index / self.cells.per_line;
        let lines = self.lines_in_copy();
        if self.is_looping {
            (near + lines / 2).saturating_sub(line) / lines * lines + line
        } else {
            line
        }
    }

    /// The index of the item in a slot. None for an empty slot.
    pub(super) fn index_in(&self, (line, place): Slot) -> Option<usize> {
        let index = line % self.lines_in_copy() * self.cells.per_line + place;
        (index < self.count && place < self.cells.per_line && line < self.lines()).then_some(index)
    }

    pub(super) fn slots(&self, lines: RangeInclusive<usize>) -> impl Iterator<Item = Slot> {
        lines.flat_map(|line| {
            (0..self.cells.per_line)
                .map(move |place| (line, place))
                .take_while(|&slot| self.index_in(slot).is_some())
        })
    }

    /// Records a line's measured length, and returns whether that changed it.
    pub(super) fn set_length(&mut self, line: usize, length: f32) -> bool {
        self.cells.columns.is_none()
            && self.lengths.set(
                line % self.lines_in_copy(),
                (f64::from(length.ceil()) + self.cells.gap()).max(1.0),
            )
    }
}
