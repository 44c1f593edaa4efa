//! Virtual lists, which have objects only for the items in view, and use those again and again.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use quadrille_draw::glam::{DVec2, Vec2};
use quadrille_ui::{Items, Key, internal::Embed};

use super::{
    add_item, clear_items, focus_item,
    grid::{Cells, Grid, Slot},
    items_changed,
};
use crate::{
    Event,
    format::{ListItem, Stacking},
    library::Asset,
    stage::{
        ObjectId, Pivot, Seat, Stage, container, geometry,
        geometry::{AXES, from_axis},
        input::focus,
        object, pane, property,
        widget::button,
    },
};

/// Items are placed from a multiple of this length, since a float cannot tell the pixels of a long list apart.
const ORIGIN_STEP: f64 = 65536.0;
/// How many lines on each side of the view a fling can snap to.
const SNAPPED_LINES: usize = 256;

#[derive(Debug)]
pub(crate) struct VirtualList {
    pub(in crate::stage) default_item: Asset,
    grid: Grid,
    live: BTreeMap<Slot, Live>,
    /// Objects that wait to be used again.
    pool: Vec<ObjectId>,
    pub(super) selected: BTreeSet<usize>,
    /// Whether the items in view are to be filled again.
    is_outdated: bool,
    /// An item to keep in view, until the lengths around it are known.
    target: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Live {
    item: ObjectId,
    index: usize,
    /// The call in which the game was asked to fill it. Until a later one, its size says nothing.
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

    /// Where the first items end.
    pub(super) fn end_of(&self, count: usize) -> f32 {
        count
            .min(self.count())
            .checked_sub(1)
            .map_or(0.0, |last| self.grid.end(last / self.grid.cells.per_line) as f32)
    }

    /// How far a step scrolls it.
    pub(in crate::stage) fn step(&self) -> f32 {
        self.grid.cells.size[self.grid.cells.axis].max(1.0)
    }
}

/// The list has a pane. Its stored items go.
pub(crate) fn make_virtual(stage: &mut Stage, id: ObjectId, default_item: Asset) {
    clear_items(stage, id);
    let grid = Grid::new(Cells::new(
        &stage.lists[id].design,
        container::view(stage, id).size(),
        default_item.size,
    ));
    let (live, pool, selected, is_outdated, target) = Default::default();
    stage
        .virtual_lists
        .insert(id, VirtualList { default_item, grid, live, pool, selected, is_outdated, target });
    pane::configure_scroller(stage, id);
}

pub(crate) fn set_count(stage: &mut Stage, id: ObjectId, count: usize) {
    let list = &mut stage.virtual_lists[id];
    list.grid.count = count.min(Items::MAX_COUNT);
    list.selected.split_off(&count);
    list.is_outdated = true;
    stage.request_layout(id);
}

/// Puts `count` new items in place of some. The selection, the focus and the view stay with their items.
pub(crate) fn splice(stage: &mut Stage, id: ObjectId, replaced: Range<usize>, count: usize) {
    stage.run_layout(id);
    let (offset, focused) = (pane::offset(stage, id), focused_item(stage, id));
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
    let first = list.grid.line_at(offset[axis]) % list.grid.lines_in_copy();
    let before = list.grid.start(first);
    list.grid.splice(replaced.clone(), count, first);
    let shift = list.grid.start(moved(first * per_line) / per_line) - before;
    let kept =
        std::mem::take(&mut list.selected).into_iter().filter(|index| !replaced.contains(index));
    list.selected = kept.map(moved).collect();
    list.target = list.target.map(moved);
    list.is_outdated = true;
    let last = list.count().saturating_sub(1);
    stage.lists[id].anchor = stage.lists[id].anchor.map(moved);
    // At the very start, new items there push the others down.
    if offset[axis] > 0.0 {
        pane::adjust(stage, id, |scroller| scroller.shift(AXES[axis], shift));
    }
    if let Some((_, index)) = focused.filter(|&(_, index)| moved(index).min(last) != index) {
        stage.router.awaited_item = Some((id, moved(index).min(last)));
    }
    stage.request_layout(id);
}

/// Home, End and the page keys, which go to items that have no objects yet. Returns whether the focus is in
/// a virtual list and the key is one of those.
pub(in crate::stage) fn jump(stage: &mut Stage, key: Key) -> bool {
    let widgets = &stage.router.widgets;
    let focused = focus::focus(stage).filter(|_| !widgets.is_typing() && widgets.navigates());
    let mut holders = focused.into_iter().flat_map(|id| stage.objects.ancestry(id));
    let id = holders.find(|&id| stage.panes.contains_key(id) && Some(id) != focused);
    drop(holders);
    let Some((id, ((line, place), _))) = id.and_then(|id| Some((id, focused_item(stage, id)?)))
    else {
        return false;
    };
    let grid = &stage.virtual_lists[id].grid;
    let (page, last) = (f64::from(grid.cells.view[grid.cells.axis]), grid.count.saturating_sub(1));
    let beyond = |distance: f64| {
        grid.index_in((grid.line_at(grid.start(line) + distance), place)).unwrap_or(last)
    };
    let index = match key {
        Key::Home => 0,
        Key::End => last,
        Key::PageUp => beyond(-page),
        Key::PageDown => beyond(page),
        _ => return false,
    };
    stage.router.widgets.set_focus_shown(true);
    focus_item(stage, id, index);
    true
}

/// The slot and the index of the item that holds the focus, if the list is virtual.
fn focused_item(stage: &Stage, id: ObjectId) -> Option<(Slot, usize)> {
    let item = stage
        .objects
        .ancestry(focus::focus(stage)?)
        .find(|&item| stage.objects[item].parent == Some(id))?;
    let mut live = stage.virtual_lists.get(id)?.live.iter();
    live.find(|(_, live)| live.item == item).map(|(&slot, live)| (slot, live.index))
}

pub(crate) fn set_looping(stage: &mut Stage, id: ObjectId, is_looping: bool) {
    stage.virtual_lists[id].grid.is_looping = is_looping;
    pane::configure_scroller(stage, id);
    stage.request_layout(id);
}

/// For any object whose view or focus has moved.
pub(in crate::stage) fn look_again(stage: &mut Stage, id: ObjectId) {
    if stage.virtual_lists.contains_key(id) {
        stage.request_layout(id);
    }
}

/// For any pane that is scrolled somewhere else.
pub(in crate::stage) fn forget_target(stage: &mut Stage, id: ObjectId) {
    stage.virtual_lists.get_mut(id).into_iter().for_each(|list| list.target = None);
}

/// A looping list has each page several times.
pub(in crate::stage) fn page_in_copy(stage: &Stage, id: ObjectId, page: usize) -> usize {
    let grid = stage.virtual_lists.get(id).map(|list| &list.grid).filter(|grid| grid.is_looping);
    let pages = |grid: &Grid| {
        (grid.start(grid.lines_in_copy()) / f64::from(grid.cells.view[grid.cells.axis])).round()
            as usize
    };
    grid.map_or(page, |grid| page % pages(grid).max(1))
}

pub(in crate::stage) fn reveal(stage: &mut Stage, id: ObjectId, index: usize, is_animated: bool) {
    stage.run_layout(id);
    scroll_to_index(stage, id, index, is_animated);
    stage.virtual_lists[id].target = (!is_animated).then_some(index);
    stage.request_layout(id);
}

fn scroll_to_index(stage: &mut Stage, id: ObjectId, index: usize, is_animated: bool) {
    let grid = &stage.virtual_lists[id].grid;
    let axis = grid.cells.axis;
    let line = grid.line_of(index, grid.line_at(pane::offset(stage, id)[axis]));
    let [start, end] = [grid.start(line), grid.end(line)].map(|at| along(axis, at, f64::NAN));
    pane::scroll_to_show(stage, id, [start, end], is_animated);
}

/// Puts an instance of another component in an item's place, and returns that.
pub(crate) fn exchange(
    stage: &mut Stage,
    id: ObjectId,
    item: ObjectId,
    asset: &Asset,
) -> Option<ObjectId> {
    let (&slot, live) = stage.virtual_lists[id].live.iter().find(|(_, live)| live.item == item)?;
    if stage.objects[item].source.as_ref() == Some(asset) {
        return Some(item);
    }
    let index = live.index;
    put_away(stage, id, slot);
    let other = bring_out(stage, id, slot, asset)?;
    prepare(stage, id, other, index);
    stage.request_layout(id);
    Some(other)
}

pub(super) fn lay_out(stage: &mut Stage, id: ObjectId) {
    let list = &stage.virtual_lists[id];
    let cells = Cells::new(
        &stage.lists[id].design,
        container::view(stage, id).size(),
        list.default_item.size,
    );
    let list = &mut stage.virtual_lists[id];
    list.is_outdated |= list.grid.cells != cells;
    list.grid.set_cells(cells);
    measure(stage, id);
    if let Some(index) =
        stage.virtual_lists[id].target.filter(|&index| index < stage.virtual_lists[id].count())
    {
        scroll_to_index(stage, id, index, false);
    }
    wrap_round(stage, id);
    let is_settled = fill_view(stage, id);
    place_items(stage, id);
    // Its own changes have asked for this again.
    stage.objects[id].awaits_layout = false;
    if is_settled {
        stage.virtual_lists[id].target = None;
    } else {
        stage.request_layout_later(id);
    }
}

fn along(axis: usize, along: f64, across: f64) -> DVec2 {
    if axis == 0 { DVec2::new(along, across) } else { DVec2::new(across, along) }
}

/// The first line in view that was measured before stays where it is, and so does the end.
fn measure(stage: &mut Stage, id: ObjectId) {
    let (call, offset) = (stage.call_number(), pane::offset(stage, id));
    let unread = stage.router.events.iter().filter_map(|event| {
        if let Event::ItemShown { item, .. } = event { Some(*item) } else { None }
    });
    let unfilled = BTreeSet::from_iter(unread);
    let VirtualList { grid, live, is_outdated, .. } = &mut stage.virtual_lists[id];
    let (axis, old_length) = (grid.cells.axis, grid.length());
    let [first, last] =
        [0.0, grid.cells.view[axis].into()].map(|past| grid.line_at(offset[axis] + past));
    let anchor = live
        .range((first, 0)..(last + 1, 0))
        .find(|(_, live)| live.is_measured)
        .map_or(first, |(slot, _)| slot.0);
    let (before, mut lengths) = (grid.start(anchor), BTreeMap::new());
    for (&slot, live) in live.iter_mut().filter(|(slot, live)| {
        live.shown_in != call
            && !unfilled.contains(&live.item)
            && !*is_outdated
            && grid.index_in(**slot) == Some(live.index)
    }) {
        let length: &mut f32 = lengths.entry(slot.0).or_default();
        *length = length.max(stage.objects[live.item].size[axis]);
        live.is_measured = true;
    }
    let has_changed = lengths
        .into_iter()
        .fold(false, |has_changed, (line, length)| grid.set_length(line, length) | has_changed);
    let (shift, cells) = (grid.start(anchor) - before, grid.cells);
    let breadth = match cells.columns {
        Some(_) => cells.view.y,
        None => (cells.per_line.min(grid.count) as f32 * (cells.size + cells.gaps)[1 - axis]
            - cells.gaps[1 - axis])
            .max(0.0),
    };
    let (content, is_looping) = (along(axis, grid.length(), breadth.into()), grid.is_looping);
    let reach = old_length - f64::from(cells.view[axis]);
    let keeps_to_end = has_changed
        && !is_looping
        && reach > 0.0
        && pane::destination(stage, id)[axis] >= reach - 0.5;
    if has_changed {
        pane::adjust(stage, id, |scroller| scroller.shift(AXES[axis], shift));
    }
    pane::set_content_size(stage, id, content);
    if keeps_to_end {
        pane::adjust(stage, id, |scroller| {
            scroller.scroll_to(along(axis, f64::INFINITY, f64::NAN), scroller.is_moving())
        });
    }
    let design = &stage.lists[id].design;
    container::align(
        stage,
        id,
        ((cells.view - content.as_vec2()).max(Vec2::ZERO) * design.align).trunc(),
    );
}

/// A looping list jumps by half its length, which shows the same, whenever it nears an end.
fn wrap_round(stage: &mut Stage, id: ObjectId) {
    let offset = pane::offset(stage, id);
    let VirtualList { grid, live, .. } = &mut stage.virtual_lists[id];
    let (axis, margin) = (grid.cells.axis, grid.lines_in_margin());
    let way = match grid.line_at(offset[axis]) / margin {
        _ if !grid.is_looping || grid.count == 0 => return,
        0 => 1,
        1..4 => return,
        _ => -1,
    };
    let moved = |((line, place), live): (Slot, Live)| {
        ((line.wrapping_add_signed(3 * way * margin as isize) % (1 << 48), place), live)
    };
    *live = std::mem::take(live).into_iter().map(moved).collect();
    let distance = way as f64 * grid.start(3 * margin);
    pane::adjust(stage, id, |scroller| scroller.shift(AXES[axis], distance));
    pane::set_content_size(stage, id, stage.panes[id].content);
}

/// The slots in view, and those around the focus, so that it has somewhere to go.
fn wanted_slots(stage: &Stage, id: ObjectId) -> BTreeSet<Slot> {
    let grid = &stage.virtual_lists[id].grid;
    let (offset, view) =
        (pane::offset(stage, id)[grid.cells.axis], f64::from(grid.cells.view[grid.cells.axis]));
    let in_view = grid
        .slots(grid.line_at(offset)..=grid.line_at(offset + view - 0.01))
        .take(Items::MAX_SHOWN);
    let line = focused_item(stage, id).map(|((line, _), _)| line);
    in_view
        .chain(line.into_iter().flat_map(|line| grid.slots(line.saturating_sub(1)..=line + 1)))
        .collect()
}

/// Returns whether every item has been filled and measured.
fn fill_view(stage: &mut Stage, id: ObjectId) -> bool {
    let (wanted, call) = (wanted_slots(stage, id), stage.call_number());
    let list = &mut stage.virtual_lists[id];
    let (is_outdated, asset) = (std::mem::take(&mut list.is_outdated), list.default_item.clone());
    let gone = Vec::from_iter(list.live.keys().filter(|slot| !wanted.contains(slot)).copied());
    let is_due = |slot: Slot| {
        let index = list.grid.index_in(slot)?;
        (is_outdated || list.live.get(&slot).is_none_or(|live| live.index != index))
            .then_some((slot, index))
    };
    let due = Vec::from_iter(wanted.into_iter().filter_map(is_due));
    // What the game has not read yet may be of an object that now stands for another item.
    let reused = BTreeSet::from_iter(
        gone.iter()
            .chain(due.iter().map(|(slot, _)| slot))
            .filter_map(|slot| Some(list.live.get(slot)?.item)),
    );
    if !reused.is_empty() {
        stage.router.events.retain(
            |event| !matches!(event, Event::ItemShown { item, .. } if reused.contains(item)),
        );
    }
    gone.into_iter().for_each(|slot| put_away(stage, id, slot));
    for (slot, index) in due {
        let kept = stage.virtual_lists[id]
            .live
            .get(&slot)
            .filter(|live| stage.objects[live.item].source.as_ref() == Some(&asset));
        let item = kept.map(|live| live.item).or_else(|| {
            put_away(stage, id, slot);
            bring_out(stage, id, slot, &asset)
        });
        let Some(item) = item else { return true };
        stage.virtual_lists[id]
            .live
            .insert(slot, Live { item, index, shown_in: call, is_measured: false });
        prepare(stage, id, item, index);
        stage.router.report(Event::ItemShown { list: id, item, index });
    }
    stage.virtual_lists[id].live.values().all(|live| live.is_measured)
}

fn put_away(stage: &mut Stage, id: ObjectId, slot: Slot) {
    if let Some(Live { item, .. }) = stage.virtual_lists[id].live.remove(&slot) {
        object::reseat(stage, item, Seat::Attached, usize::MAX);
        property::set_withheld(stage, item, true);
        stage.virtual_lists[id].pool.push(item);
    }
}

fn bring_out(stage: &mut Stage, id: ObjectId, slot: Slot, asset: &Asset) -> Option<ObjectId> {
    let list = &mut stage.virtual_lists[id];
    let (index, place) = (list.grid.index_in(slot)?, list.live.range(..slot).count());
    let pooled = list
        .pool
        .iter()
        .rposition(|&item| stage.objects[item].source.as_ref() == Some(asset))
        .map(|at| list.pool.remove(at));
    let item = pooled.or_else(|| {
        add_item(stage, id, asset, &ListItem::default()).map_err(|error| stage.fail(error)).ok()
    })?;
    object::reseat(stage, item, Seat::Added, place);
    property::set_withheld(stage, item, false);
    property::set_visible(stage, item, true);
    items_changed(stage, id);
    let shown_in = stage.call_number();
    stage.virtual_lists[id].live.insert(slot, Live { item, index, shown_in, is_measured: false });
    Some(item)
}

fn prepare(stage: &mut Stage, id: ObjectId, item: ObjectId, index: usize) {
    let list = &stage.virtual_lists[id];
    let (cells, is_selected) = (list.grid.cells, list.selected.contains(&index));
    geometry::resize(
        stage,
        item,
        Vec2::select(cells.stretches.into(), cells.size, stage.objects[item].raw_size),
        Pivot::Ignored,
    );
    button::set_selected(stage, item, is_selected);
}

fn place_items(stage: &mut Stage, id: ObjectId) {
    let (offset, VirtualList { grid, live, .. }) =
        (pane::offset(stage, id), &stage.virtual_lists[id]);
    let Cells { axis, view, columns, size, gaps, .. } = grid.cells;
    let (origin, first) =
        ((offset[axis].max(0.0) / ORIGIN_STEP).floor() * ORIGIN_STEP, grid.line_at(offset[axis]));
    let mut pen = 0.0;
    let corners = Vec::from_iter(live.iter().map(|(&(line, place), live)| {
        let start = (grid.start(line) - origin) as f32;
        let across = if place == 0 { 0.0 } else { pen };
        pen = across + (stage.objects[live.item].size.ceil() + gaps)[1 - axis];
        let on_page = |columns: usize| {
            Vec2::X * start
                + Vec2::new((place % columns) as f32, (place / columns) as f32) * (size + gaps)
        };
        (live.item, columns.map_or(from_axis(axis, start, across), on_page))
    }));
    if pane::snaps_to_items(stage, id) {
        let lines = first.saturating_sub(SNAPPED_LINES)..(first + SNAPPED_LINES).min(grid.lines());
        let stops = Vec::from_iter(lines.map(|line| along(axis, grid.start(line), 0.0)));
        pane::adjust(stage, id, |scroller| scroller.set_stops(stops));
    }
    corners.iter().for_each(|&(item, corner)| geometry::place_corner(stage, item, corner));
    pane::set_origin(stage, id, along(axis, origin, 0.0));

    let middle = (offset[axis] - origin) as f32 + view[axis] / 2.0;
    let distance =
        |&at: &usize| (stage.objects[corners[at].0].bounds().center()[axis] - middle).abs() as u32;
    if let (Stacking::Arch { apex }, Some(nearest)) =
        (stage.lists[id].stacking, (0..corners.len()).min_by_key(distance))
        && apex != nearest
    {
        stage.lists[id].stacking = Stacking::Arch { apex: nearest };
        items_changed(stage, id);
    }
}
