//! Scrolls to the items of a virtual list, and moves the focus among them.

use quadrille_ui::{Key, internal::Embed};

use super::along;
use crate::stage::{
    ObjectId, Stage,
    input::focus,
    list::{
        focus_item,
        grid::{Grid, Slot},
    },
    pane,
};

/// Handles Home, End and the page keys, which go to items that may have no objects yet. Returns
/// whether the focus is in a virtual list and the key is one of those.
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
    let page = f64::from(grid.cells.view[grid.cells.axis]);
    let last = grid.count.saturating_sub(1);
    let beyond = |distance: f64| grid.line_at(grid.start(line) + distance);
    let in_line = |line: usize| grid.index_in((line, place)).unwrap_or(last);
    let index = match key {
        Key::Home => 0,
        Key::End => last,
        Key::PageUp => in_line(beyond(-page)),
        // An item that is longer than the view must not hold the focus for ever.
        Key::PageDown => in_line(beyond(page).max(line + 1)),
        _ => return false,
    };
    stage.router.widgets.set_focus_shown(true);
    focus_item(stage, id, index);
    true
}

/// The slot and the index of the item that holds the focus, if the list is virtual.
pub(super) fn focused_item(stage: &Stage, id: ObjectId) -> Option<(Slot, usize)> {
    let item = stage
        .objects
        .ancestry(focus::focus(stage)?)
        .find(|&item| stage.objects[item].parent == Some(id))?;
    let mut live = stage.virtual_lists.get(id)?.live.iter();
    live.find(|(_, live)| live.item == item).map(|(&slot, live)| (slot, live.index))
}

/// Scrolls an item into view. Without animation, it is kept in view while the lines around it are
/// measured.
pub(in crate::stage) fn reveal(stage: &mut Stage, id: ObjectId, index: usize, is_animated: bool) {
    stage.run_layout(id);
    scroll_to_index(stage, id, index, is_animated);
    stage.virtual_lists[id].target = (!is_animated).then_some(index);
    stage.request_layout(id);
}

pub(super) fn scroll_to_index(stage: &mut Stage, id: ObjectId, index: usize, is_animated: bool) {
    let grid = &stage.virtual_lists[id].grid;
    let axis = grid.cells.axis;
    let line = grid.line_of(index, grid.line_at(pane::offset(stage, id)[axis]));
    let [start, end] = [grid.start(line), grid.end(line)].map(|at| along(axis, at, f64::NAN));
    pane::scroll_to_show(stage, id, [start, end], is_animated);
}

/// Stops keeping an item in view, because the pane is being scrolled elsewhere.
pub(in crate::stage) fn forget_target(stage: &mut Stage, id: ObjectId) {
    if let Some(list) = stage.virtual_lists.get_mut(id) {
        list.target = None;
    }
}

/// Maps a page of a looping list, which repeats its pages, to the same page in the first copy.
pub(in crate::stage) fn page_in_copy(stage: &Stage, id: ObjectId, page: usize) -> usize {
    let grid = stage.virtual_lists.get(id).map(|list| &list.grid).filter(|grid| grid.is_looping);
    let pages = |grid: &Grid| {
        (grid.start(grid.lines_in_copy()) / f64::from(grid.cells.view[grid.cells.axis])).round()
            as usize
    };
    grid.map_or(page, |grid| page % pages(grid).max(1))
}
