//! Lists: components whose children are items, laid out in order and selected as buttons.

mod grid;
mod layout;
pub(crate) mod selection;
pub(crate) mod tree;
pub(crate) mod virtual_items;

use std::sync::Arc;

pub(super) use layout::{invalidate_layout, lay_out_list};
pub(crate) use tree::TreeNode;
pub(crate) use virtual_items::VirtualList;

use super::{
    ChildKind, ObjectId, Pivot, Stage, construct, container, geometry, input::interaction, object,
    pane, widget, widget::button,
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
    checkpoints: layout::Checkpoints,
    /// The index that a click with Shift extends the selection from.
    anchor: Option<usize>,
    /// Set while the selection turns its controller, so that the controller does not narrow a
    /// selection of several items to one.
    is_turning_controller: bool,
}

pub(super) fn add_list(
    stage: &mut Stage,
    id: ObjectId,
    design: &Arc<format::List>,
) -> Result<(), Error> {
    stage.lists.insert(
        id,
        List {
            design: design.clone(),
            stacking: design.stacking,
            checkpoints: layout::Checkpoints::default(),
            anchor: None,
            is_turning_controller: false,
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
    let item = construct::instantiate(stage, asset, Some(list), ChildKind::Added)?;
    button::leave_switching_to_list(stage, item);
    stage.objects[item].name = stored.name.clone();
    if stage.containers.contains_key(item) {
        interaction::make_focusable_as_fallback(stage, item);
    }
    // A cell's icon has gears for its controllers, which would replace a stored one.
    if tree::is_tree(stage, list) {
        tree::add_tree_node(stage, item, stored.depth, stored.is_folder);
    }
    widget::apply_caption(stage, item, &stored.caption);
    construct::apply_overrides(stage, item, &stored.overrides);
    stack_last_item(stage, list, item)?;
    Ok(item)
}

/// Puts the node of a list's new last item where [`stacked_children`] has it. The other items keep
/// their order, so they need no restacking.
fn stack_last_item(stage: &mut Stage, list: ObjectId, item: ObjectId) -> Result<(), Error> {
    let index = match stage.lists[list].stacking {
        Stacking::Ascending => return Ok(()),
        Stacking::Descending => 0,
        Stacking::Arch { apex } => apex,
    };
    Ok(stage.scene.reparent(stage.objects[item].node, stage.containers[list].content, index)?)
}

pub(crate) fn clear_items(stage: &mut Stage, id: ObjectId) {
    stage.lists[id].anchor = None;
    for item in stage.objects[id].children.clone().into_iter().rev() {
        object::discard(stage, item);
    }
}

/// Restacks a list after an item came or went, unless later items simply cover earlier ones.
pub(super) fn items_changed(stage: &mut Stage, id: ObjectId) {
    if stage.lists.get(id).is_some_and(|list| list.stacking != Stacking::Ascending) {
        container::restack_later(stage, id);
    }
}

/// Whether a list leaves room for an item. A component that is not a list does for every child.
pub(super) fn keeps_place_for(stage: &Stage, id: ObjectId, child: ObjectId) -> bool {
    let child = &stage.objects[child];
    let keeps = |list: &List| {
        !child.is_hidden_internally && (child.is_visible || !list.design.folds_hidden)
    };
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

/// How many items a list has, including those of a virtual list that have no objects.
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
    stage.router.awaited_item =
        Some(super::input::focus::AwaitedItem { list: id, index, reveals: true });
}

/// Resizes a list so that its view ends with its first `count` items.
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
