//! Virtual lists and grids, which have nodes only for the items in view.

use std::{collections::BTreeMap, ops::Range};

use quadrille_draw::{
    Rect,
    glam::{DVec2, Vec2},
};
use quadrille_scene::{Node, NodeId, Scene};

use super::{LineLengths, Scroller};
use crate::{Event, builders::builders, surface::Surface};

/// The items of a virtual list, or the cells of a virtual grid, for [`Pane::with_items`](crate::Pane::with_items).
///
/// Each comes as an empty group in [`Event::ItemShown`], and is removed when it has left the view. If it
/// is given a [`Layout`](crate::Layout), it is as broad as its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Items {
    count: usize,
    length: f32,
    is_measured: bool,
    gap: Vec2,
    columns: Columns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Columns {
    Count(usize),
    AsFit(f32),
}

impl Items {
    /// The most items of a list.
    pub const MAX_COUNT: usize = LineLengths::MAX_LINES - 1;
    /// The most items that have nodes at once.
    pub const MAX_SHOWN: usize = 10_000;

    /// Items that are all this high, or this wide in a pane that scrolls sideways.
    pub fn new(count: usize, length: f32) -> Self {
        let length = if length.is_finite() { length.max(1.0) } else { 1.0 };
        Self {
            count: count.min(Self::MAX_COUNT),
            length,
            is_measured: false,
            gap: Vec2::ZERO,
            columns: Columns::Count(1),
        }
    }

    /// Items of any height. Each is measured once it is filled, and until then counts as `estimate`.
    pub fn measured(count: usize, estimate: f32) -> Self {
        Self { is_measured: true, ..Self::new(count, estimate) }
    }

    /// Puts this many cells side by side, which share the breadth.
    #[must_use]
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: Columns::Count(columns), ..self }
    }

    /// Puts as many cells of this breadth side by side as fit.
    #[must_use]
    pub fn with_cell_breadth(self, breadth: f32) -> Self {
        Self { columns: Columns::AsFit(breadth), ..self }
    }

    builders! {
        /// Sets the room between cells, across and down.
        with_gap(gap: impl Into<Vec2>);
    }
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    node: NodeId,
    /// None until the game has had the chance to fill it.
    length: Option<f32>,
}

/// A *line* is the cells that stand side by side. Its length includes the gap after it.
#[derive(Clone, Debug)]
pub(crate) struct VirtualList {
    design: Items,
    axis: usize,
    columns: usize,
    lengths: LineLengths,
    shown: BTreeMap<usize, Shown>,
    /// The items whose nodes are out of date.
    outdated: Vec<NodeId>,
    /// An item to bring into view, until its length is known.
    pub(crate) target: Option<usize>,
}

impl VirtualList {
    pub(super) fn new(mut design: Items, scroller: &Scroller) -> Self {
        design.gap = design.gap.map(|gap| if gap.is_finite() { gap.max(0.0) } else { 0.0 });
        let mut list = Self {
            design,
            axis: scroller.main_axis() as usize,
            columns: 1,
            lengths: LineLengths::default(),
            shown: BTreeMap::new(),
            outdated: Vec::new(),
            target: None,
        };
        list.forget_lengths();
        list
    }

    pub(crate) fn count(&self) -> usize {
        self.design.count
    }

    pub(crate) fn item(&self, index: usize) -> Option<NodeId> {
        self.shown.get(&index).map(|shown| shown.node)
    }

    pub(crate) fn index_of(&self, item: NodeId) -> Option<usize> {
        self.shown.iter().find(|(_, shown)| shown.node == item).map(|(&index, _)| index)
    }

    /// The item in the same column that is this far on, or the last or the first of all.
    pub(crate) fn item_beyond(&self, index: usize, distance: f64) -> usize {
        let line = index / self.columns;
        let position = self.lengths.start(line) + distance;
        // An item that is longer than the distance must not hold the focus for ever.
        let least = if distance > 0.0 { line + 1 } else { 0 };
        let line = self.lengths.line_at(position).max(least);
        let item = line.saturating_mul(self.columns).saturating_add(index % self.columns);
        if position < 0.0 { 0 } else { item.min(self.count().saturating_sub(1)) }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.shown.values().map(|shown| shown.node).chain(self.outdated.iter().copied())
    }

    pub(super) fn usual_pitch(&self) -> f32 {
        self.design.length + self.design.gap[self.axis]
    }

    /// Puts `count` new items in place of some. What is in view after them stays where it is.
    pub(crate) fn splice(&mut self, scroller: &mut Scroller, replaced: Range<usize>, count: usize) {
        let end = replaced.end.min(self.count());
        let start = replaced.start.min(end);
        let count = count.min(Items::MAX_COUNT - (self.count() - (end - start)));
        let moved = |index: usize| {
            if index >= end { index - end + start + count } else { index.min(start + count) }
        };
        let (first, line_start) = self.first_in_view(scroller);
        let near = first;
        let is_in_place = count == end - start || end == self.count();
        let first = if is_in_place { first } else { moved(first) };
        self.design.count = moved(self.count());
        for (index, shown) in std::mem::take(&mut self.shown) {
            if (start..end).contains(&index) {
                self.outdated.push(shown.node);
            } else {
                self.shown.insert(moved(index), shown);
            }
        }
        self.target = self.target.map(moved);
        if !is_in_place || self.count() == 0 {
            if self.columns == 1 {
                self.lengths.splice(start..end, count, near);
            } else {
                self.forget_lengths();
            }
            // At the very start, new items there push the others down.
            if scroller.position()[self.axis] > 0.0 {
                scroller.shift(
                    scroller.main_axis(),
                    self.lengths.start(first / self.columns) - line_start,
                );
            }
        }
    }

    /// Measures the items that have been filled, and makes those that are missing. The items around any of
    /// `kept` stay. Returns whether it is settled, as it is not while items wait to be filled.
    pub(super) fn update(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        [pane, content]: [NodeId; 2],
        (scroller, view): (&mut Scroller, Vec2),
        kept: &[NodeId],
    ) -> bool {
        self.outdated.drain(..).for_each(|item| _ = scene.remove(item));
        self.shown.retain(|_, shown| scene.contains(shown.node));
        let breadth = self.fit_columns(scroller, view[1 - self.axis]);
        let given = scroller
            .main_axis()
            .vector((!self.design.is_measured).then_some(self.design.length), Some(breadth));
        self.shown
            .values()
            .for_each(|shown| surface.layouts.set_floating(scene, shown.node, Some(given)));
        if !surface.layouts.is_settled() {
            return false;
        }
        self.measure(scene, surface, scroller);
        let length = self.lengths.start(self.count().div_ceil(self.columns))
            - f64::from(self.design.gap[self.axis]);
        scroller.set_extent(
            Rect::from_size(view),
            scroller.main_axis().vector::<_, DVec2>(length, 0.0),
        );
        if let Some(index) = self.target.take().filter(|&index| index < self.count()) {
            let [start, end] = [0, 1].map(|next| self.lengths.start(index / self.columns + next));
            let corner = |along: f64| scroller.main_axis().vector::<_, DVec2>(along, 0.0);
            scroller.scroll_to_show(
                corner(start),
                corner(end - f64::from(self.design.gap[self.axis])),
                false,
            );
            self.target = Some(index);
        }

        let wanted = self.wanted(scroller, kept);
        let mut is_settled = true;
        for index in wanted.iter().cloned().flatten() {
            if !self.shown.contains_key(&index) {
                // Items lie in the order of their indices, which is the order of Tab.
                let place = self.shown.range(..index).count();
                let Ok(item) = scene.insert(content, place, Node::group()) else { break };
                self.shown.insert(index, Shown { node: item, length: None });
                surface.layouts.set_floating(scene, item, Some(given));
                surface.emit(Event::ItemShown { node: pane, index, item });
                is_settled = false;
            }
        }
        if is_settled {
            self.target = None;
            let is_gone =
                |index: &usize, _: &mut Shown| !wanted.iter().any(|range| range.contains(index));
            self.shown.extract_if(.., is_gone).for_each(|(_, shown)| _ = scene.remove(shown.node));
        }
        for (index, shown) in &self.shown {
            let across = (index % self.columns) as f32 * (breadth + self.design.gap[1 - self.axis]);
            let [along, across] = [self.lengths.start(index / self.columns), across.into()]
                .map(|at| surface.snap(at));
            _ = scene.set_precise_position(
                shown.node,
                scroller.main_axis().vector::<_, DVec2>(along, across),
            );
        }
        is_settled
    }

    /// Returns the breadth of a cell.
    fn fit_columns(&mut self, scroller: &mut Scroller, room: f32) -> f32 {
        let gap = self.design.gap[1 - self.axis];
        let columns = match self.design.columns {
            Columns::Count(columns) => columns,
            Columns::AsFit(breadth) => ((room + gap) / (breadth + gap)) as usize,
        };
        let columns = columns.clamp(1, Items::MAX_SHOWN);
        if columns != self.columns {
            let (first, line_start) = self.first_in_view(scroller);
            self.columns = columns;
            self.forget_lengths();
            scroller.shift(scroller.main_axis(), self.lengths.start(first / columns) - line_start);
        }
        match self.design.columns {
            Columns::AsFit(breadth) => breadth.max(0.0),
            Columns::Count(_) => ((room + gap) / columns as f32 - gap).floor().max(0.0),
        }
    }

    /// Measures the items that have nodes. The scroll position is shifted so that the first item in view
    /// which had been measured before stays where it is.
    fn measure(&mut self, scene: &mut Scene, surface: &mut Surface, scroller: &mut Scroller) {
        if !self.design.is_measured {
            return;
        }
        let (first, _) = self.first_in_view(scroller);
        let end =
            self.line_at(scroller.offset()[self.axis] + f64::from(scroller.view_size()[self.axis]));
        let mut in_view = self.shown.range(first..((end + 1) * self.columns).max(first));
        let anchor =
            in_view.find(|(_, shown)| shown.length.is_some()).map_or(first, |(&index, _)| index)
                / self.columns;
        let before = self.lengths.start(anchor);
        for shown in self.shown.values_mut() {
            let laid_out = surface.layouts.size(shown.node);
            let size = laid_out.unwrap_or_else(|| surface.layouts.extent(scene, shown.node));
            shown.length = Some(size[self.axis]);
        }
        let mut cells = self
            .shown
            .iter()
            .map(|(index, shown)| (index / self.columns, shown.length.unwrap_or(0.0)))
            .peekable();
        while let Some((line, mut length)) = cells.next() {
            while let Some((_, other)) = cells.next_if(|&(next, _)| next == line) {
                length = length.max(other);
            }
            let length = if length.is_finite() { length.max(1.0) } else { self.design.length };
            self.lengths.set(line, f64::from(length + self.design.gap[self.axis]));
        }
        scroller.shift(scroller.main_axis(), self.lengths.start(anchor) - before);
    }

    /// The items in view, and those around each that is kept, so that the focus has somewhere to go.
    fn wanted(&self, scroller: &Scroller, kept: &[NodeId]) -> Vec<Range<usize>> {
        let items = |first: usize, last: usize| {
            let start = (first * self.columns).min(self.count());
            start..((last + 1) * self.columns).min(self.count()).min(start + Items::MAX_SHOWN)
        };
        let (offset, view) =
            (scroller.offset()[self.axis], f64::from(scroller.view_size()[self.axis]));
        let in_view = items(self.line_at(offset), self.line_at(offset + view - 0.01));
        let kept = self.shown.iter().filter(|(_, shown)| kept.contains(&shown.node));
        let around = kept
            .map(|(index, _)| index / self.columns)
            .map(|line| items(line.saturating_sub(1), line + 1));
        std::iter::once(in_view).chain(around).collect()
    }

    /// The index of the first item in view, and where its line begins.
    fn first_in_view(&self, scroller: &Scroller) -> (usize, f64) {
        let line = self.line_at(scroller.offset()[self.axis]);
        (line * self.columns, self.lengths.start(line))
    }

    fn line_at(&self, position: f64) -> usize {
        self.lengths.line_at(position).min(self.count().saturating_sub(1) / self.columns)
    }

    fn forget_lengths(&mut self) {
        self.lengths = LineLengths::new(self.usual_pitch().into());
    }
}
