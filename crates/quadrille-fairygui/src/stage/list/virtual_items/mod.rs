//! Virtual lists, which have objects only for the items in view, and recycle them.
//!
//! This module holds a list's state and changes its count of items. `pool` gives objects to the
//! items in view, `layout` measures and places them, and `navigation` scrolls to an item.
//!
//! An item's size is known only once the game has filled it. So showing it takes two layouts: the
//! first reports `Event::ItemShown`, and one in a later call measures the result.

mod layout;
mod navigation;
mod pool;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use quadrille_draw::glam::DVec2;
use quadrille_ui::Items;

pub(super) use layout::lay_out;
use navigation::focused_item;
pub(in crate::stage) use navigation::{forget_target, jump, page_in_copy, reveal};
pub(crate) use pool::exchange;

use super::{
    clear_items,
    grid::{Cells, Grid, Slot},
};
use crate::{
    Event,
    library::Asset,
    stage::{ObjectId, Stage, container, geometry::AXES, pane},
};

#[derive(Debug)]
pub(crate) struct VirtualList {
    pub(in crate::stage) default_item: Asset,
    grid: Grid,
    live: BTreeMap<Slot, Live>,
    /// Objects that wait to be used again.
    pool: Vec<ObjectId>,
    pub(super) selected: BTreeSet<usize>,
    /// Whether the game must fill the items in view again.
    is_outdated: bool,
    /// An item to keep in view, until the lengths around it are known.
    target: Option<usize>,
}

/// An item that has an object.
#[derive(Clone, Copy, Debug)]
struct Live {
    item: ObjectId,
    index: usize,
    /// The call in which the game was asked to fill the item. Its size can be measured only in a
    /// later call.
    shown_in: u64,
    is_measured: bool,
}

impl VirtualList {
    pub(crate) fn count(&self) -> usize {
        self.grid.count
    }

    pub(crate) fn is_looping(&self) -> bool {
        self.grid.is_looping
    }

    pub(super) fn items(&self) -> impl DoubleEndedIterator<Item = (usize, ObjectId)> {
        self.live.values().map(|live| (live.index, live.item))
    }

    /// Where the first `count` items end, along the axis of scrolling.
    pub(super) fn end_of(&self, count: usize) -> f32 {
        count
            .min(self.count())
            .checked_sub(1)
            .map_or(0.0, |last| self.grid.end(last / self.grid.cells.per_line) as f32)
    }

    /// How far an arrow or a notch of the wheel scrolls the list.
    pub(in crate::stage) fn step(&self) -> f32 {
        self.grid.cells.size[self.grid.cells.axis].max(1.0)
    }
}

/// Makes a list virtual, and removes the items that it has. The list must have a pane.
pub(crate) fn make_virtual(stage: &mut Stage, id: ObjectId, default_item: Asset) {
    clear_items(stage, id);
    let grid = Grid::new(Cells::new(
        &stage.lists[id].design,
        container::view(stage, id).size(),
        default_item.size,
    ));
    let list = VirtualList {
        default_item,
        grid,
        live: BTreeMap::new(),
        pool: Vec::new(),
        selected: BTreeSet::new(),
        is_outdated: false,
        target: None,
    };
    stage.virtual_lists.insert(id, list);
    pane::configure_scroller(stage, id);
}

pub(crate) fn set_count(stage: &mut Stage, id: ObjectId, count: usize) {
    let list = &mut stage.virtual_lists[id];
    list.grid.count = count.min(Items::MAX_COUNT);
    list.selected.split_off(&count);
    list.is_outdated = true;
    stage.request_layout(id);
}

/// Replaces a range of items by `count` new ones. The selection, the focus and the view stay with
/// their items.
pub(crate) fn splice(stage: &mut Stage, id: ObjectId, replaced: Range<usize>, count: usize) {
    stage.run_layout(id);
    let offset = pane::offset(stage, id);
    let focused = focused_item(stage, id);
    let list = &mut stage.virtual_lists[id];
    let end = replaced.end.min(list.count());
    let replaced = replaced.start.min(end)..end;
    let count = count.min(Items::MAX_COUNT - (list.count() - replaced.len()));
    let moved = |index: usize| {
        if index >= end {
            index - replaced.len() + count
        } else {
            index.min(replaced.start + count)
        }
    };
    let Cells { axis, per_line, .. } = list.grid.cells;
    let old_lines = list.grid.lines_in_copy();
    let first = list.grid.line_at(offset[axis]);
    let before = list.grid.start(first);
    list.grid.splice(replaced.clone(), count, first % old_lines);
    // A looping list has several copies of its lines, and an item stays in the same one.
    let new_lines = list.grid.lines_in_copy();
    let slot_of = |old_line: usize, index: usize| {
        (old_line / old_lines * new_lines + index / per_line, index % per_line)
    };
    let shift = list.grid.start(slot_of(first, moved(first % old_lines * per_line)).0) - before;
    let kept =
        std::mem::take(&mut list.selected).into_iter().filter(|index| !replaced.contains(index));
    list.selected = kept.map(moved).collect();
    list.target = list.target.map(moved);
    list.is_outdated = true;
    let last = list.count().saturating_sub(1);
    stage.lists[id].anchor = stage.lists[id].anchor.map(moved);
    if let Some(awaited) = stage.router.awaited_item.as_mut().filter(|awaited| awaited.list == id) {
        awaited.index = moved(awaited.index).min(last);
    }
    stage
        .router
        .events
        .retain(|event| !matches!(event, Event::ItemShown { list, .. } if *list == id));
    // All are filled again anyway, so only the object that has the focus need stay with its item.
    let focused_slot = focused.map(|(slot, _)| slot);
    for slot in Vec::from_iter(stage.virtual_lists[id].live.keys().copied()) {
        if Some(slot) != focused_slot {
            pool::return_to_pool(stage, id, slot);
        }
    }
    let live = &mut stage.virtual_lists[id].live;
    if let Some(((line, _), kept)) = live.pop_first() {
        let index = moved(kept.index).min(last);
        live.insert(slot_of(line, index), Live { index, ..kept });
    }
    // A view at the very start stays there, so that items inserted at the top come into view.
    if offset[axis] > 0.0 {
        pane::adjust(stage, id, |scroller| scroller.shift(AXES[axis], shift));
    }
    stage.request_layout(id);
}

pub(crate) fn set_looping(stage: &mut Stage, id: ObjectId, is_looping: bool) {
    stage.virtual_lists[id].grid.is_looping = is_looping;
    pane::configure_scroller(stage, id);
    stage.request_layout(id);
}

/// Has a virtual list check which items it needs, after its view or the focus has moved. Does
/// nothing to any other object.
pub(in crate::stage) fn request_layout_if_virtual(stage: &mut Stage, id: ObjectId) {
    if stage.virtual_lists.contains_key(id) {
        stage.request_layout(id);
    }
}

/// A vector from its parts along an axis and across it.
fn along(axis: usize, along: f64, across: f64) -> DVec2 {
    if axis == 0 { DVec2::new(along, across) } else { DVec2::new(across, along) }
}
