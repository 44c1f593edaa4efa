//! Gives objects to the items in view, and recycles those that have left it.

use std::collections::BTreeSet;

use quadrille_draw::glam::Vec2;
use quadrille_ui::Items;

use super::{Live, navigation::focused_item};
use crate::{
    Event,
    format::ListItem,
    library::Asset,
    stage::{
        ChildKind, ObjectId, Pivot, Stage, geometry,
        input::focus::AwaitedItem,
        list::{add_item, grid::Slot, items_changed},
        object, pane, property,
        widget::button,
    },
};

/// Gives each wanted slot an object, and asks the game to fill those that are new or outdated.
/// Returns whether every item has been filled and measured.
pub(super) fn fill_view(stage: &mut Stage, id: ObjectId) -> bool {
    let wanted = wanted_slots(stage, id);
    let call = stage.call_number();
    let list = &mut stage.virtual_lists[id];
    let is_outdated = std::mem::take(&mut list.is_outdated);
    let asset = list.default_item.clone();
    let gone = Vec::from_iter(list.live.keys().filter(|slot| !wanted.contains(slot)).copied());
    let is_due = |slot: Slot| {
        let index = list.grid.index_in(slot)?;
        (is_outdated || list.live.get(&slot).is_none_or(|live| live.index != index))
            .then_some((slot, index))
    };
    let due = Vec::from_iter(wanted.into_iter().filter_map(is_due));
    // An unread `ItemShown` for a reused object would have the game fill it as the wrong item.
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
    for slot in gone {
        return_to_pool(stage, id, slot);
    }
    for (slot, index) in due {
        let kept = stage.virtual_lists[id]
            .live
            .get(&slot)
            .filter(|live| stage.objects[live.item].source.as_ref() == Some(&asset));
        let item = kept.map(|live| live.item).or_else(|| {
            return_to_pool(stage, id, slot);
            take_from_pool(stage, id, slot, &asset)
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
    return_to_pool(stage, id, slot);
    let other = take_from_pool(stage, id, slot, asset)?;
    prepare(stage, id, other, index);
    stage.request_layout(id);
    Some(other)
}

/// The slots in view, and those around the focus, so that it has somewhere to go.
fn wanted_slots(stage: &Stage, id: ObjectId) -> BTreeSet<Slot> {
    let grid = &stage.virtual_lists[id].grid;
    let offset = pane::offset(stage, id)[grid.cells.axis];
    let view = f64::from(grid.cells.view[grid.cells.axis]);
    let in_view = grid
        .slots(grid.line_at(offset)..=grid.line_at(offset + view - 0.01))
        .take(Items::MAX_SHOWN);
    let line = focused_item(stage, id).map(|((line, _), _)| line);
    in_view
        .chain(line.into_iter().flat_map(|line| grid.slots(line.saturating_sub(1)..=line + 1)))
        .collect()
}

/// If the object has the focus, the next object for the same item inherits that.
pub(super) fn return_to_pool(stage: &mut Stage, id: ObjectId, slot: Slot) {
    if let Some((_, index)) = focused_item(stage, id).filter(|&(focused, _)| focused == slot) {
        stage.router.awaited_item.get_or_insert(AwaitedItem { list: id, index, reveals: false });
    }
    if let Some(Live { item, .. }) = stage.virtual_lists[id].live.remove(&slot) {
        object::set_child_kind(stage, item, ChildKind::Attached, usize::MAX);
        property::set_hidden_internally(stage, item, true);
        stage.virtual_lists[id].pool.push(item);
    }
}

fn take_from_pool(stage: &mut Stage, id: ObjectId, slot: Slot, asset: &Asset) -> Option<ObjectId> {
    let list = &mut stage.virtual_lists[id];
    let index = list.grid.index_in(slot)?;
    let place = list.live.range(..slot).count();
    let pooled = list
        .pool
        .iter()
        .rposition(|&item| stage.objects[item].source.as_ref() == Some(asset))
        .map(|at| list.pool.remove(at));
    let item = pooled.or_else(|| {
        add_item(stage, id, asset, &ListItem::default()).map_err(|error| stage.fail(error)).ok()
    })?;
    object::set_child_kind(stage, item, ChildKind::Added, place);
    property::set_hidden_internally(stage, item, false);
    property::set_visible(stage, item, true);
    items_changed(stage, id);
    let shown_in = stage.call_number();
    stage.virtual_lists[id].live.insert(slot, Live { item, index, shown_in, is_measured: false });
    Some(item)
}

/// Gives an object the size and the selection of the item at `index`.
fn prepare(stage: &mut Stage, id: ObjectId, item: ObjectId, index: usize) {
    let list = &stage.virtual_lists[id];
    let cells = list.grid.cells;
    let is_selected = list.selected.contains(&index);
    geometry::resize(
        stage,
        item,
        Vec2::select(cells.stretches.into(), cells.size, stage.objects[item].raw_size),
        Pivot::Ignored,
    );
    button::set_selected(stage, item, is_selected);
}
