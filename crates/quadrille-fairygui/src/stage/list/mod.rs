//! Lists: components whose children are items, laid out in order and selected as buttons.

mod grid;
mod layout;
pub(crate) mod selection;
pub(crate) mod tree;
pub(crate) mod virtual_items;

use std::sync::Arc;

pub(super) use layout::{lay_out_list, unsettle};
pub(crate) use tree::TreeNode;
pub(crate) use virtual_items::VirtualList;

use super::{
    ObjectId, Pivot, Seat, Stage, construct, container, geometry, input::interest, object, pane,
    widget, widget::button,
};
use crate::{
    Error,
    format::{self, ListItem, Stacking},
    library::Asset,
};

/// A list that is fitted to its items is no shorter than this.
const LEAST_FITTED: f32 = 10.0;

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) design: Arc<format::List>,
    stacking: Stacking,
    settled: layout::Settled,
    /// The index that Shift selects from.
    anchor: Option<usize>,
    /// So that the controller does not narrow a selection of several to one.
    is_turning_controller: bool,
}

pub(super) fn add_list(
    stage: &mut Stage,
    id: ObjectId,
    design: &Arc<format::List>,
) -> Result<(), Error> {
    let (settled, anchor, is_turning_controller) = Default::default();
    stage.lists.insert(
        id,
        List {
            design: design.clone(),
            stacking: design.stacking,
            settled,
            anchor,
            is_turning_controller,
        },
    );
    container::add_container(stage, id, &design.viewport, true)?;
    for stored in &design.items {
        let url = if stored.url.is_empty() { &design.default_item } else { &stored.url };
        if let Some(asset) = stage
            .library
            .resolve(url)
            .filter(Asset::is_picture)
            .or_else(|| construct::component_at(stage, url, id))
        {
            add_item(stage, id, &asset, stored)?;
        }
        stage.check()?;
    }
    Ok(())
}

pub(crate) fn add_item(
    stage: &mut Stage,
    list: ObjectId,
    asset: &Asset,
    stored: &ListItem,
) -> Result<ObjectId, Error> {
    let item = construct::instantiate(stage, asset, Some(list), Seat::Added)?;
    button::leave_switching_to_list(stage, item);
    stage.objects[item].name = stored.name.clone();
    if stage.containers.contains_key(item) {
        interest::stand_in_for_contents(stage, item);
    }
    // A cell's icon has gears for its controllers, which would replace a stored one.
    if tree::is_tree(stage, list) {
        tree::add_tree_node(stage, item, stored.depth, stored.is_folder);
    }
    widget::apply_caption(stage, item, &stored.caption);
    construct::apply_overrides(stage, item, &stored.overrides);
    items_changed(stage, list);
    Ok(item)
}

pub(crate) fn clear_items(stage: &mut Stage, id: ObjectId) {
    stage.lists[id].anchor = None;
    stage.objects[id]
        .children
        .clone()
        .into_iter()
        .rev()
        .for_each(|item| object::discard(stage, item));
}

/// Which of a list's items cover which can change when any comes or goes.
pub(super) fn items_changed(stage: &mut Stage, id: ObjectId) {
    if stage.lists.get(id).is_some_and(|list| list.stacking != Stacking::Ascending) {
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
    let apex = match stage.lists.get(id).map(|list| list.stacking) {
        Some(Stacking::Descending) => 0,
        Some(Stacking::Arch { apex }) => apex.min(children.len()),
        _ => children.len(),
    };
    children[..apex].iter().chain(children[apex..].iter().rev()).copied()
}

/// A virtual list has objects for only some of them.
pub(crate) fn item_count(stage: &Stage, id: ObjectId) -> usize {
    stage.virtual_lists.get(id).map_or(stage.objects[id].children.len(), VirtualList::count)
}

/// The items that have objects, each with its index.
pub(crate) fn items(
    stage: &Stage,
    id: ObjectId,
) -> impl DoubleEndedIterator<Item = (usize, ObjectId)> {
    let live = stage.virtual_lists.get(id);
    let ordinary = if live.is_some() { &[][..] } else { &stage.objects[id].children };
    ordinary.iter().copied().enumerate().chain(live.into_iter().flat_map(VirtualList::items))
}

pub(crate) fn index_of(stage: &Stage, list: ObjectId, item: ObjectId) -> Option<usize> {
    items(stage, list).rfind(|&(_, other)| other == item).map(|(index, _)| index)
}

pub(crate) fn scroll_to_item(stage: &mut Stage, id: ObjectId, index: usize, is_animated: bool) {
    if stage.virtual_lists.contains_key(id) {
        return virtual_items::reveal(stage, id, index, is_animated);
    }
    stage.run_layout(id);
    if let Some(&item) = stage.objects[id].children.get(index) {
        pane::scroll_to_child(stage, id, item, is_animated);
    }
}

pub(crate) fn focus_item(stage: &mut Stage, id: ObjectId, index: usize) {
    scroll_to_item(stage, id, index, false);
    stage.router.awaited_item = Some((id, index));
}

/// Resizes it so that its view ends with one of its items, or with the last.
pub(crate) fn fit_to_items(stage: &mut Stage, id: ObjectId, count: usize) {
    stage.run_layout(id);
    let axis = grid::scroll_axis(&stage.lists[id].design);
    let end = stage.virtual_lists.get(id).map(|list| list.end_of(count)).unwrap_or_else(|| {
        let items =
            stage.objects[id].children.iter().filter(|&&item| keeps_place_for(stage, id, item));
        items.take(count).map(|&item| stage.objects[item].bounds().max[axis]).fold(0.0, f32::max)
    });
    let border = (stage.objects[id].size - container::view(stage, id).size())[axis];
    geometry::resize_along(stage, id, axis, end.max(LEAST_FITTED) + border, Pivot::Ignored);
}
