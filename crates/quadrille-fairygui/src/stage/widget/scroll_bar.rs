//! Scroll bars.

use quadrille_draw::glam::Vec2;

use quadrille_ui::Widget;

use crate::{
    format::PaneFlag,
    stage::{ObjectId, Pivot, Stage, geometry::from_axis},
};

const ARROW_STEP: f32 = 25.0;

#[derive(Debug)]
pub(in crate::stage) struct ScrollBar {
    track: Option<ObjectId>,
    grip: Option<ObjectId>,
    /// The one that scrolls back, and the one that scrolls on.
    arrows: [Option<ObjectId>; 2],
    has_fixed_grip: bool,
    /// The pane that it scrolls, and along which axis.
    target: Option<(ObjectId, usize)>,
    /// While the grip is held: where that began in the bar, and the pane's position then.
    grasp: Option<[f32; 2]>,
}

impl Stage {
    pub(super) fn add_scroll_bar(&mut self, id: ObjectId, has_fixed_grip: bool) {
        let [track, grip, back, on] =
            ["bar", "grip", "arrow1", "arrow2"].map(|name| self.objects.child_named(id, name));
        let bar = ScrollBar {
            track,
            grip,
            arrows: [back, on],
            has_fixed_grip,
            target: None,
            grasp: None,
        };
        self.scroll_bars.insert(id, bar);
    }

    pub(in crate::stage) fn bind_scroll_bar(&mut self, id: ObjectId, pane: ObjectId, axis: usize) {
        if let Some(bar) = self.scroll_bars.get_mut(id) {
            bar.target = Some((pane, axis));
            self.listen(id, Widget::handle());
        }
    }

    /// The grip is taken, an arrow scrolls a step, and the track a page.
    pub(in crate::stage) fn press_scroll_bar(
        &mut self,
        id: ObjectId,
        pressed: &[ObjectId],
        point: Vec2,
    ) -> Option<()> {
        let &ScrollBar { grip, arrows, target, .. } = self.scroll_bars.get(id)?;
        let ((pane, axis), is_pressed) =
            (target?, |part: Option<ObjectId>| part.is_some_and(|part| pressed.contains(&part)));
        let grasp = [self.to_local(id, point)?[axis], self.panes[pane].position[axis]];
        self.scroll_bars[id].grasp = is_pressed(grip).then_some(grasp);
        let page = self.panes[pane].view.size()[axis];
        let arrow_step =
            if self.panes[pane].design.has(PaneFlag::Paged) { page } else { ARROW_STEP };
        let step = match arrows.map(is_pressed) {
            _ if is_pressed(grip) => return None,
            [true, _] => -arrow_step,
            [_, true] => arrow_step,
            _ => page.copysign(self.to_local(grip?, point)?[axis]),
        };
        self.scroll(pane, true, |scroller| _ = scroller.step(from_axis(axis, step, 0.0), false));
        Some(())
    }

    pub(in crate::stage) fn drag_scroll_bar(&mut self, id: ObjectId, point: Vec2) -> Option<()> {
        let bar = self.scroll_bars.get(id)?;
        let ((pane, axis), [start, position]) = (bar.target?, bar.grasp?);
        let gain = self.panes[pane].reach[axis] / self.grip_travel(id)[axis].max(1.0);
        let position = position + (self.to_local(id, point)?[axis] - start) * gain;
        self.scroll(pane, true, |scroller| {
            scroller.scroll_to(from_axis(axis, position, f32::NAN).as_dvec2(), false)
        });
        Some(())
    }

    pub(in crate::stage) fn arrows_length(&self, id: ObjectId, axis: usize) -> f32 {
        let arrows = self.scroll_bars.get(id).into_iter().flat_map(|bar| bar.arrows).flatten();
        arrows.map(|arrow| self.objects[arrow].size[axis]).sum()
    }

    /// How far the grip can move along each axis.
    fn grip_travel(&self, id: ObjectId) -> Vec2 {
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
