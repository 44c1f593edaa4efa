//! Moving and resizing, and all that follows from them.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_ui::Axis;

use super::{
    ChildKind, ObjectId, Stage, container, gear, group, list, loader, relation, text, widget::gauge,
};
use crate::format::GearKind;

/// What a resize keeps in place, for an object whose pivot is not its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pivot {
    /// The pivot.
    Kept,
    /// The top left corner.
    Ignored,
}

pub(super) const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];

pub(crate) fn place(stage: &mut Stage, id: ObjectId, position: Vec2) {
    let step = position - stage.objects[id].position;
    if step == Vec2::ZERO || !step.is_finite() {
        return;
    }
    stage.react(id, |stage| {
        stage.edit(id).position = position;
        group::move_members(stage, id, step);
        gear::record_gear(stage, id, GearKind::Position);
        // A list places its items itself.
        if stage.objects.holder(id).is_some_and(|holder| !stage.lists.contains_key(holder)) {
            content_changed(stage, id);
            group::member_moved(stage, id);
            relation::tell_followers_of_move(stage, id);
        }
    });
}

pub(crate) fn place_corner(stage: &mut Stage, id: ObjectId, corner: Vec2) {
    let object = &stage.objects[id];
    place(stage, id, corner + object.anchor() * object.size);
}

/// Sets the left or the top edge.
pub(super) fn place_edge(stage: &mut Stage, id: ObjectId, axis: usize, edge: f32) {
    let object = &stage.objects[id];
    place_along(stage, id, axis, edge + (object.anchor() * object.size)[axis]);
}

pub(super) fn place_along(stage: &mut Stage, id: ObjectId, axis: usize, coordinate: f32) {
    place(stage, id, with_axis(stage.objects[id].position, axis, coordinate));
}

pub(crate) fn resize(stage: &mut Stage, id: ObjectId, wanted: Vec2, pivot: Pivot) {
    if stage.objects[id].raw_size == wanted || !wanted.is_finite() {
        return;
    }
    stage.react(id, |stage| {
        let growth = set_size_quietly(stage, id, wanted);
        fit_contents(stage, id);
        let object = &stage.objects[id];
        let pivot_stays = object.is_anchored || pivot == Pivot::Kept;
        if pivot_stays && !object.is_anchored {
            place(stage, id, object.position - object.pivot * growth);
        }
        group::resize_members(stage, id, growth);
        gear::record_gear(stage, id, GearKind::Size);
        relation::follow_own_resize(stage, id, growth, pivot_stays);
        content_changed(stage, id);
        group::member_resized(stage, id);
        relation::tell_followers_of_resize(stage, id);
    });
}

pub(super) fn resize_along(
    stage: &mut Stage,
    id: ObjectId,
    axis: usize,
    length: f32,
    pivot: Pivot,
) {
    resize(stage, id, with_axis(stage.objects[id].raw_size, axis, length), pivot);
}

/// Sets an object's size without telling its relations, its gears or its contents. Returns how much
/// it grew.
pub(super) fn set_size_quietly(stage: &mut Stage, id: ObjectId, wanted: Vec2) -> Vec2 {
    let object = stage.repaint(id);
    let size = wanted.min(object.limits.max).max(object.limits.min);
    object.raw_size = wanted;
    size - std::mem::replace(&mut object.size, size)
}

fn fit_contents(stage: &mut Stage, id: ObjectId) {
    if stage.fields.contains_key(id) {
        text::field_resized(stage, id);
    } else if stage.loaders.contains_key(id) {
        loader::fit_loader(stage, id);
    } else if stage.containers.contains_key(id) {
        container::fit_container(stage, id);
        if !stage.objects[id].is_under_construction {
            gauge::show_value(stage, id);
        }
    }
}

/// Tells a list or a scroll pane that one of its children came, went, moved or changed size.
pub(super) fn content_changed(stage: &mut Stage, child: ObjectId) {
    let object = &stage.objects[child];
    match object.parent.filter(|_| object.child_kind != ChildKind::Attached) {
        Some(list) if stage.lists.contains_key(list) => {
            list::invalidate_layout(stage, list, Some(child))
        }
        Some(pane) if stage.panes.contains_key(pane) => stage.request_layout(pane),
        _ => {}
    }
}

/// The upright box around an object in UI units, as the scene last had it.
pub(crate) fn frame(stage: &Stage, id: ObjectId) -> Rect {
    let object = &stage.objects[id];
    stage.scene.rect_to_ui(object.node, Rect::from_size(object.size)).unwrap_or_default()
}

/// Rounds each coordinate. Halves go to the even neighbour, as in FairyGUI.
pub(super) fn rounded(vector: Vec2) -> Vec2 {
    vector.map(f32::round_ties_even)
}

pub(super) fn with_axis(mut vector: Vec2, axis: usize, value: f32) -> Vec2 {
    vector[axis] = value;
    vector
}

/// A vector from its parts along an axis and across it.
pub(super) fn from_axis(axis: usize, along: f32, across: f32) -> Vec2 {
    with_axis(Vec2::splat(across), axis, along)
}
