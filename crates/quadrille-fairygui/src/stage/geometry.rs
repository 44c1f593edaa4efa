//! Moving and resizing, and all that follows from them.

use quadrille_draw::glam::Vec2;
use quadrille_ui::Axis;

use super::{ObjectId, Seat, Stage};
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

impl Stage {
    pub(crate) fn place(&mut self, id: ObjectId, position: Vec2) {
        let step = position - self.objects[id].position;
        if step == Vec2::ZERO || !step.is_finite() {
            return;
        }
        self.react(id, |stage| {
            stage.edit(id).position = position;
            stage.move_members(id, step);
            stage.record_gear(id, GearKind::Position);
            // A list places its items itself.
            if stage.objects.holder(id).is_some_and(|holder| !stage.lists.contains_key(holder)) {
                stage.content_changed(id);
                stage.member_moved(id);
                stage.tell_followers_of_move(id);
            }
        });
    }

    pub(super) fn place_corner(&mut self, id: ObjectId, corner: Vec2) {
        let object = &self.objects[id];
        self.place(id, corner + object.anchor() * object.size);
    }

    /// Sets the left or the top edge.
    pub(super) fn place_edge(&mut self, id: ObjectId, axis: usize, edge: f32) {
        let object = &self.objects[id];
        self.place_along(id, axis, edge + (object.anchor() * object.size)[axis]);
    }

    pub(super) fn place_along(&mut self, id: ObjectId, axis: usize, coordinate: f32) {
        self.place(id, with_axis(self.objects[id].position, axis, coordinate));
    }

    pub(crate) fn resize(&mut self, id: ObjectId, wanted: Vec2, pivot: Pivot) {
        if self.objects[id].raw_size == wanted || !wanted.is_finite() {
            return;
        }
        self.react(id, |stage| {
            let growth = stage.set_size_quietly(id, wanted);
            stage.fit_contents(id);
            let object = &stage.objects[id];
            let pivot_stays = object.is_anchored || pivot == Pivot::Kept;
            if pivot_stays && !object.is_anchored {
                stage.place(id, object.position - object.pivot * growth);
            }
            stage.resize_members(id, growth);
            stage.record_gear(id, GearKind::Size);
            stage.follow_own_resize(id, growth, pivot_stays);
            stage.content_changed(id);
            stage.member_resized(id);
            stage.tell_followers_of_resize(id);
        });
    }

    pub(super) fn resize_along(&mut self, id: ObjectId, axis: usize, length: f32, pivot: Pivot) {
        self.resize(id, with_axis(self.objects[id].raw_size, axis, length), pivot);
    }

    /// Sets off nothing. Returns how much the object grew.
    pub(super) fn set_size_quietly(&mut self, id: ObjectId, wanted: Vec2) -> Vec2 {
        let object = self.repaint(id);
        let size = wanted.min(object.limits.max).max(object.limits.min);
        object.raw_size = wanted;
        size - std::mem::replace(&mut object.size, size)
    }

    fn fit_contents(&mut self, id: ObjectId) {
        if self.fields.contains_key(id) {
            self.field_resized(id);
        } else if self.loaders.contains_key(id) {
            self.fit_loader(id);
        } else if self.containers.contains_key(id) {
            self.fit_container(id);
            if !self.objects[id].is_under_construction {
                self.show_value(id);
            }
        }
    }

    /// Tells a list or a scroll pane that one of its children came, went, moved or changed size.
    pub(super) fn content_changed(&mut self, child: ObjectId) {
        let object = &self.objects[child];
        if let (Some(parent), false) = (object.parent, object.seat == Seat::Attached)
            && (self.lists.contains_key(parent) || self.panes.contains_key(parent))
        {
            self.request_layout(parent);
        }
    }
}

pub(super) fn with_axis(mut vector: Vec2, axis: usize, value: f32) -> Vec2 {
    vector[axis] = value;
    vector
}

/// A vector from its parts along an axis and across it.
pub(super) fn from_axis(axis: usize, along: f32, across: f32) -> Vec2 {
    with_axis(Vec2::splat(across), axis, along)
}
