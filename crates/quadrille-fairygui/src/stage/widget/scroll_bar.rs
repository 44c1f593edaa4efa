//! Scroll bars.

use quadrille_draw::glam::Vec2;

use crate::stage::{ObjectId, Pivot, Stage};

#[derive(Debug)]
pub(in crate::stage) struct ScrollBar {
    track: Option<ObjectId>,
    pub(in crate::stage) grip: Option<ObjectId>,
    /// The one that scrolls back, and the one that scrolls on.
    pub(in crate::stage) arrows: [Option<ObjectId>; 2],
    has_fixed_grip: bool,
    /// The pane that it scrolls, and along which axis.
    pub(in crate::stage) target: Option<(ObjectId, usize)>,
}

impl Stage {
    pub(super) fn add_scroll_bar(&mut self, id: ObjectId, has_fixed_grip: bool) {
        let [track, grip, back, on] =
            ["bar", "grip", "arrow1", "arrow2"].map(|name| self.child_named(id, name));
        let bar = ScrollBar { track, grip, arrows: [back, on], has_fixed_grip, target: None };
        self.scroll_bars.insert(id, bar);
    }

    pub(in crate::stage) fn bind_scroll_bar(&mut self, id: ObjectId, pane: ObjectId, axis: usize) {
        if let Some(bar) = self.scroll_bars.get_mut(id) {
            bar.target = Some((pane, axis));
        }
    }

    pub(in crate::stage) fn arrows_length(&self, id: ObjectId, axis: usize) -> f32 {
        let arrows = self.scroll_bars.get(id).into_iter().flat_map(|bar| bar.arrows).flatten();
        arrows.map(|arrow| self.objects[arrow].size[axis]).sum()
    }

    /// How far the grip can move along each axis.
    pub(in crate::stage) fn grip_travel(&self, id: ObjectId) -> Vec2 {
        let bar = &self.scroll_bars[id];
        let size = |part: Option<ObjectId>| part.map_or(Vec2::ZERO, |part| self.objects[part].size);
        size(bar.track) - size(bar.grip)
    }

    /// `seen` is the share of the content that is in view, and `scrolled` that of the way.
    pub(in crate::stage) fn place_grip(&mut self, id: ObjectId, seen: f32, scrolled: f32) {
        let Some(&ScrollBar {
            track: Some(track),
            grip: Some(grip),
            target: Some((_, axis)),
            has_fixed_grip,
            ..
        }) = self.scroll_bars.get(id)
        else {
            return;
        };
        if !has_fixed_grip {
            let length = (self.objects[track].size[axis] * seen).floor();
            self.resize_along(grip, axis, length, Pivot::Kept);
        }
        let start = self.objects[track].position[axis];
        self.place_along(grip, axis, (start + self.grip_travel(id)[axis] * scrolled).round());
        self.set_visible(grip, seen > 0.0 && seen < 1.0);
    }
}
