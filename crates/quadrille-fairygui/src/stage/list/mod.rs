//! Lists: components whose children are items, laid out in order and selected as buttons.

mod layout;
pub(crate) mod tree;

use std::sync::Arc;

pub(super) use layout::lay_out_list;
pub(crate) use tree::TreeNode;

use super::{
    ObjectId, Seat, Stage, construct, container, controller, pane, widget, widget::button,
};
use crate::{
    Error, Event, ObjectKind,
    format::{self, ListItem, Selection, Stacking},
};

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) design: Arc<format::List>,
    /// So that the controller does not narrow a selection of several to one.
    is_turning_controller: bool,
}

pub(super) fn add_list(
    stage: &mut Stage,
    id: ObjectId,
    design: &Arc<format::List>,
) -> Result<(), Error> {
    stage.lists.insert(id, List { design: design.clone(), is_turning_controller: false });
    container::add_container(stage, id, &design.viewport, true)?;
    for stored in &design.items {
        let url = if stored.url.is_empty() { &design.default_item } else { &stored.url };
        if let Some(item) = construct::instantiate_url(stage, url, id, Seat::Added) {
            adopt_item(stage, item, stored);
        }
        stage.check()?;
    }
    Ok(())
}

/// Makes an instance that has just been put in a list one of its items.
pub(crate) fn adopt_item(stage: &mut Stage, item: ObjectId, stored: &ListItem) {
    button::leave_switching_to_list(stage, item);
    stage.objects[item].name = stored.name.clone();
    widget::apply_caption(stage, item, &stored.caption);
    construct::apply_overrides(stage, item, &stored.overrides);
    let Some(list) = stage.objects.holder(item) else { return };
    if stage.objects[list].kind == ObjectKind::Tree {
        tree::add_tree_node(stage, item, stored.depth, stored.is_folder);
    }
    items_changed(stage, list);
}

/// Which of a list's items cover which can change when any comes or goes.
pub(super) fn items_changed(stage: &mut Stage, id: ObjectId) {
    if stage.lists.get(id).is_some_and(|list| list.design.stacking != Stacking::Ascending) {
        container::restack_later(stage, id);
    }
}

/// Whether a list leaves room for an item. Any other component does for every child.
pub(super) fn keeps_place_for(stage: &Stage, id: ObjectId, child: ObjectId) -> bool {
    let child = &stage.objects[child];
    let keeps = |list: &List| !child.is_withheld && (child.is_visible || !list.design.folds_hidden);
    stage.lists.get(id).is_none_or(keeps)
}

/// The children of any component, the lowest first.
pub(super) fn stacked_children(
    stage: &Stage,
    id: ObjectId,
) -> impl DoubleEndedIterator<Item = ObjectId> {
    let children = &stage.objects[id].children;
    let apex = match stage.lists.get(id).map(|list| list.design.stacking) {
        Some(Stacking::Descending) => 0,
        Some(Stacking::Arch { apex }) => apex.min(children.len()),
        _ => children.len(),
    };
    children[..apex].iter().chain(children[apex..].iter().rev()).copied()
}

pub(crate) fn is_selected(stage: &Stage, id: ObjectId) -> bool {
    stage.buttons.get(id).is_some_and(|button| button.is_selected)
}

/// Selects one item and no other, or none.
pub(crate) fn select_only(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    let items = stage.objects[id].children.clone();
    stage.spend(id, items.len());
    for (at, item) in items.into_iter().enumerate() {
        button::set_selected(stage, item, Some(at) == index);
    }
    announce_selection(stage, id, index);
}

fn announce_selection(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    if let (Some(index), false) = (index, stage.lists[id].is_turning_controller) {
        stage.lists[id].is_turning_controller = true;
        controller::turn_parent(stage, id, stage.lists[id].design.selection_controller, index);
        stage.lists[id].is_turning_controller = false;
    }
}

pub(super) fn list_follows_controller(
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

/// `target` is what was hit, inside the item.
pub(super) fn click_item(stage: &mut Stage, list: ObjectId, item: ObjectId, target: ObjectId) {
    let Some(index) = stage.objects[list].children.iter().position(|&one| one == item) else {
        return;
    };
    let design = stage.lists[list].design.clone();
    match design.selection {
        _ if !stage.buttons.contains_key(item) => {}
        Selection::One => select_only(stage, list, Some(index)),
        Selection::Several => {
            button::set_selected(stage, item, !is_selected(stage, item));
            announce_selection(stage, list, is_selected(stage, item).then_some(index));
        }
        Selection::Never => {}
    }
    if design.click_expands {
        tree::click_tree_cell(stage, item, target);
    }
    if design.scrolls_to_clicked && stage.panes.contains_key(list) {
        stage.run_layout(list);
        pane::scroll_to_show(stage, list, stage.objects[item].bounds());
    }
    stage.router.report(Event::ItemClicked { list, item, index });
}
