//! Measures a virtual list's items, and places them in its pane.

use std::collections::{BTreeMap, BTreeSet};

use quadrille_draw::glam::Vec2;

use super::{Live, VirtualList, along, navigation::scroll_to_index, pool::fill_view};
use crate::{
    Event,
    format::Stacking,
    stage::{
        ObjectId, Stage, container, geometry,
        geometry::{AXES, from_axis},
        list::{
            grid::{Cells, Slot},
            items_changed,
        },
        pane,
    },
};

/// Items are placed from a multiple of this length, since a float cannot tell the pixels of a long list apart.
const ORIGIN_STEP: f64 = 65536.0;
/// How many lines on each side of the view a fling can snap to.
const SNAPPED_LINES: usize = 256;

pub(in crate::stage::list) fn lay_out(stage: &mut Stage, id: ObjectId) {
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
    // Placing the items has requested this layout again, which is not needed.
    stage.objects[id].awaits_layout = false;
    if is_settled {
        stage.virtual_lists[id].target = None;
    } else {
        stage.request_layout_later(id);
    }
}

/// Records the lengths of the items that the game has filled. The scroll position is corrected so
/// that the first measured line in view does not move, and a view at the end stays at the end.
fn measure(stage: &mut Stage, id: ObjectId) {
    let call = stage.call_number();
    let offset = pane::offset(stage, id);
    let unread = stage.router.events.iter().filter_map(|event| {
        if let Event::ItemShown { item, .. } = event { Some(*item) } else { None }
    });
    let unfilled = BTreeSet::from_iter(unread);
    let VirtualList { grid, live, is_outdated, .. } = &mut stage.virtual_lists[id];
    let axis = grid.cells.axis;
    let old_length = grid.length();
    let [first, last] =
        [0.0, grid.cells.view[axis].into()].map(|past| grid.line_at(offset[axis] + past));
    let anchor = live
        .range((first, 0)..(last + 1, 0))
        .find(|(_, live)| live.is_measured)
        .map_or(first, |(slot, _)| slot.0);
    let before = grid.start(anchor);
    let mut lengths = BTreeMap::new();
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
    let mut has_changed = false;
    for (line, length) in lengths {
        has_changed |= grid.set_length(line, length);
    }
    let shift = grid.start(anchor) - before;
    let cells = grid.cells;
    let breadth = match cells.columns {
        Some(_) => cells.view.y,
        None => (cells.per_line.min(grid.count) as f32 * (cells.size + cells.gaps)[1 - axis]
            - cells.gaps[1 - axis])
            .max(0.0),
    };
    let content = along(axis, grid.length(), breadth.into());
    let is_looping = grid.is_looping;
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

/// Moves a looping list by half its length whenever it nears an end. The same items are in view
/// afterwards.
fn wrap_round(stage: &mut Stage, id: ObjectId) {
    let offset = pane::offset(stage, id);
    let VirtualList { grid, live, .. } = &mut stage.virtual_lists[id];
    let axis = grid.cells.axis;
    let margin = grid.lines_in_margin();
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

fn place_items(stage: &mut Stage, id: ObjectId) {
    let offset = pane::offset(stage, id);
    let VirtualList { grid, live, .. } = &stage.virtual_lists[id];
    let Cells { axis, view, columns, size, gaps, .. } = grid.cells;
    let origin = (offset[axis].max(0.0) / ORIGIN_STEP).floor() * ORIGIN_STEP;
    let first = grid.line_at(offset[axis]);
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
    for &(item, corner) in corners.iter() {
        geometry::place_corner(stage, item, corner);
    }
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
