//! The five ways in which FairyGUI lays out the items of a list.

use std::ops::Range;

use quadrille_draw::glam::Vec2;

use super::Axis;
use crate::builders::builders;

/// The items that an [`Arrangement`] places. Resizing one may change its other side, as with text.
pub trait Arranged {
    /// How many there are.
    fn count(&self) -> usize;
    /// The size that one has now.
    fn size(&self, index: usize) -> Vec2;
    /// What its part of a stretched line is in proportion to.
    fn weight(&self, index: usize) -> Vec2 {
        self.size(index)
    }
    /// Sets its width or its height.
    fn resize(&mut self, index: usize, axis: Axis, length: f32);
    /// Sets its top left corner.
    fn place(&mut self, index: usize, corner: Vec2);

    /// Places them for a view of this size, and returns the size of the content.
    fn arrange(&mut self, arrangement: Arrangement, view: Vec2) -> Vec2
    where
        Self: Sized,
    {
        arrangement.arrange(self, view)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Line,
    Lines,
    Pages,
}

/// Items in a line, in lines that wrap, or in pages, for
/// [`Pane::with_arrangement`](crate::Pane::with_arrangement).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement {
    kind: Kind,
    axis: Axis,
    gap: Vec2,
    counts: [usize; 2],
    stretch: bool,
}

impl Arrangement {
    /// One row, or one column.
    pub fn line(axis: Axis) -> Self {
        Self { kind: Kind::Line, axis, gap: Vec2::ZERO, counts: [0; 2], stretch: false }
    }

    /// Lines along an axis, each as long as the view.
    pub fn lines(axis: Axis) -> Self {
        Self { kind: Kind::Lines, ..Self::line(axis) }
    }

    /// Rows that fill pages of the view's size, which lie side by side.
    pub fn pages() -> Self {
        Self { kind: Kind::Pages, ..Self::line(Axis::Horizontal) }
    }

    builders! {
        /// Sets the room between items, across and down.
        with_gap(gap: impl Into<Vec2>);
        /// Sets how many columns and rows there are. With 0, there are as many as fit.
        with_counts(counts: [usize; 2]);
        /// Sets whether items are resized to fill the view: across a single line, and wherever a count
        /// is given.
        with_stretch(stretch: bool);
    }

    fn arrange(&self, items: &mut impl Arranged, view: Vec2) -> Vec2 {
        if self.kind == Kind::Line { self.line_up(items, view) } else { self.wrap(items, view) }
    }

    fn across(&self) -> Axis {
        if self.axis == Axis::Horizontal { Axis::Vertical } else { Axis::Horizontal }
    }

    fn line_up(&self, items: &mut impl Arranged, view: Vec2) -> Vec2 {
        let (along, across) = (self.axis as usize, self.across() as usize);
        let (mut end, mut broadest) = (0.0, 0.0_f32);
        for index in 0..items.count() {
            if self.stretch {
                items.resize(index, self.across(), view[across]);
            }
            let start = if end == 0.0 { 0.0 } else { end + self.gap[along] };
            items.place(index, self.axis.vector(start, 0.0));
            let size = items.size(index).ceil();
            end = start + size[along];
            broadest = broadest.max(size[across]);
        }
        self.axis.vector(end, broadest)
    }

    fn wrap(&self, items: &mut impl Arranged, view: Vec2) -> Vec2 {
        let (along, across) = (self.axis as usize, self.across() as usize);
        let (is_paged, most_lines) = (self.kind == Kind::Pages, self.counts[across]);
        let fixed_height = (is_paged && self.stretch && most_lines > 0)
            .then(|| ((view.y - (most_lines - 1) as f32 * self.gap.y) / most_lines as f32).floor());
        let (mut line, mut lines, mut page) = (0..0, 0, 0.0);
        let (mut end, mut longest) = (0.0, 0.0_f32);
        while line.end < items.count() {
            line = line.end..line.end + self.line_length(items, line.end, view[along]);
            if self.stretch && self.counts[along] > 0 {
                self.share(
                    items,
                    line.clone(),
                    view[along] - (line.len() - 1) as f32 * self.gap[along],
                );
            }
            if let Some(height) = fixed_height {
                line.clone().for_each(|index| items.resize(index, Axis::Vertical, height));
            }
            let thickness =
                line.clone().map(|index| items.size(index)[across]).fold(0.0, f32::max).ceil();
            let mut start = if lines == 0 { 0.0 } else { end + self.gap[across] };
            let is_full = if most_lines > 0 {
                lines >= most_lines
            } else {
                lines > 0 && start + thickness > view.y
            };
            if is_paged && is_full {
                page += 1.0;
                (lines, start) = (0, 0.0);
            }
            let mut pen = 0.0;
            for index in line.clone() {
                items.place(index, self.axis.vector(page * view.x + pen, start));
                pen += items.size(index)[along].ceil();
                longest = longest.max(pen);
                pen += self.gap[along];
            }
            lines += 1;
            end = start + thickness;
        }
        match is_paged {
            true => Vec2::new((page + 1.0) * view.x, if page > 0.0 { view.y } else { end }),
            false => self.axis.vector(longest, end),
        }
    }

    /// How many items go in the line that begins with `first`: at least one.
    fn line_length(&self, items: &impl Arranged, first: usize, room: f32) -> usize {
        let along = self.axis as usize;
        if self.counts[along] > 0 {
            return self.counts[along].min(items.count() - first);
        }
        let mut pen = 0.0;
        let fits = |&index: &usize| {
            let (start, length) = (pen, items.size(index)[along]);
            pen += length.ceil() + self.gap[along];
            start + length <= room
        };
        (first..items.count()).take_while(fits).count().max(1)
    }

    fn share(&self, items: &mut impl Arranged, line: Range<usize>, mut room: f32) {
        let along = self.axis as usize;
        let mut total: f32 = line.clone().map(|index| items.weight(index)[along]).sum();
        for index in line {
            let weight = items.weight(index)[along];
            items.resize(index, self.axis, (weight / total * room).round_ties_even());
            room -= items.size(index)[along];
            total -= weight;
        }
    }
}
