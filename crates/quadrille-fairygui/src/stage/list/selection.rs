//! Which items of a list are selected. In an ordinary list each item's button holds that state; a
//! virtual list keeps a set of indices.

use quadrille_ui::internal::Embed;

use super::{index_of, item_count, items, scroll_to_item};
use crate::{
    Event,
    format::Selection,
    stage::{ObjectId, Stage, controller, pane, widget::button},
};

pub(crate) fn selected(stage: &Stage, id: ObjectId) -> Vec<usize> {
    match stage.virtual_lists.get(id) {
        Some(list) => list.selected.iter().copied().collect(),
        None => items(stage, id)
            .filter(|&(_, item)| button::is_selected(stage, item))
            .map(|(index, _)| index)
            .collect(),
    }
}

/// Selects one item and no other, or none.
pub(crate) fn select_only(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    let index = index.filter(|&index| index < item_count(stage, id));
    if let Some(list) = stage.virtual_lists.get_mut(id) {
        list.selected = index.into_iter().collect();
    }
    show(stage, id, |at| Some(Some(at) == index));
    stage.lists[id].anchor = index;
    turn_controller(stage, id, index);
}

/// Selects or deselects one item, and leaves the others as they are.
pub(crate) fn set_item_selected(stage: &mut Stage, id: ObjectId, index: usize, is_selected: bool) {
    if let Some(list) = stage.virtual_lists.get_mut(id) {
        if is_selected {
            list.selected.insert(index);
        } else {
            list.selected.remove(&index);
        }
    }
    show(stage, id, |at| (at == index).then_some(is_selected));
    stage.lists[id].anchor = Some(index);
    turn_controller(stage, id, is_selected.then_some(index));
}

fn extend(stage: &mut Stage, id: ObjectId, anchor: usize, index: usize) {
    let range = anchor.min(index)..anchor.max(index) + 1;
    if stage.spend(id, range.len()) {
        if let Some(list) = stage.virtual_lists.get_mut(id) {
            list.selected.extend(range.clone());
        }
        show(stage, id, |at| range.contains(&at).then_some(true));
        turn_controller(stage, id, Some(index));
    }
}

/// Sets each item's button to the `state` for its index. None leaves a button as it is.
fn show(stage: &mut Stage, id: ObjectId, state: impl Fn(usize) -> Option<bool>) {
    stage.spend(id, stage.objects[id].children.len());
    for (item, is_selected) in
        Vec::from_iter(items(stage, id).filter_map(|(index, item)| Some((item, state(index)?))))
    {
        button::set_selected(stage, item, is_selected);
    }
}

/// Turns the list's selection controller to the page at `index`.
fn turn_controller(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    if let Some(index) = index
        && !stage.lists[id].is_turning_controller
    {
        stage.lists[id].is_turning_controller = true;
        controller::turn_parent(stage, id, stage.lists[id].design.selection_controller, index);
        stage.lists[id].is_turning_controller = false;
    }
}

pub(in crate::stage) fn list_follows_controller(
    stage: &mut Stage,
    id: ObjectId,
    controller: usize,
    page: usize,
) {
    if let Some(list) = stage.lists.get(id)
        && list.design.selection_controller == Some(controller)
        && list.design.selection != Selection::Never
        && !list.is_turning_controller
    {
        select_only(stage, id, Some(page));
    }
}

pub(in crate::stage) fn click_item(stage: &mut Stage, list: ObjectId, item: ObjectId) {
    if let Some(index) = select_by_click(stage, list, item, false) {
        stage.router.report(Event::ItemClicked { list, item, index });
    }
}

pub(in crate::stage) fn right_click_item(stage: &mut Stage, list: ObjectId, item: ObjectId) {
    if let Some(index) = select_by_click(stage, list, item, true) {
        stage.router.report(Event::ItemRightClicked { list, item, index });
    }
}

/// Changes the selection as a click on an item does, and returns the item's index.
fn select_by_click(
    stage: &mut Stage,
    list: ObjectId,
    item: ObjectId,
    is_right: bool,
) -> Option<usize> {
    let index = index_of(stage, list, item)?;
    let design = stage.lists[list].design.clone();
    let keys = stage.router.widgets.modifiers();
    let is_selected = button::is_selected(stage, item);
    let anchor = stage.lists[list].anchor.filter(|&anchor| anchor < item_count(stage, list));
    match design.selection {
        _ if !stage.buttons.contains_key(item) => {}
        Selection::Never => {}
        Selection::One => select_only(stage, list, Some(index)),
        _ if keys.shift && is_selected => {}
        _ if keys.shift
            && let Some(anchor) = anchor =>
        {
            extend(stage, list, anchor, index)
        }
        mode if keys.control || mode == Selection::Toggling => {
            set_item_selected(stage, list, index, !is_selected)
        }
        _ if is_right && is_selected => {}
        _ => select_only(stage, list, Some(index)),
    }
    if design.scrolls_to_clicked && stage.virtual_lists.contains_key(list) {
        // A looping list has several copies of each index, so this scrolls to the object that was
        // clicked.
        pane::scroll_to_child(stage, list, item, true);
    } else if design.scrolls_to_clicked {
        scroll_to_item(stage, list, index, true);
    }
    Some(index)
}
