//! What dragging and the wheel do to sliders, scroll bars and panes.

use quadrille_draw::glam::Vec2;

use super::Event;
use crate::{
    ObjectKind,
    format::PaneFlag,
    stage::{ObjectId, Stage, geometry::from_axis},
};

/// A press that strays this far drags the pane under it, and is no longer a click.
const DRAG_THRESHOLD: f32 = 8.0;
const ARROW_STEP: f32 = 25.0;
const NOTCH_STEP: f32 = 50.0;

/// A `handle` is where the drag began, in the space of the object that is dragged.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drag {
    Undecided {
        origin: Vec2,
    },
    Slider {
        id: ObjectId,
        handle: Vec2,
        share: f32,
    },
    /// `gain` is how far the content scrolls as the pointer moves.
    Scroll {
        id: ObjectId,
        handle: Vec2,
        start: Vec2,
        gain: Vec2,
    },
}

impl Drag {
    pub(super) fn object(&self) -> Option<ObjectId> {
        match *self {
            Self::Undecided { .. } => None,
            Self::Slider { id, .. } | Self::Scroll { id, .. } => Some(id),
        }
    }
}

impl Stage {
    pub(super) fn begin_drag(&mut self, point: Vec2) -> Option<Drag> {
        let pressed = self.pointer.pressed.clone();
        for &id in &pressed {
            if let Some((pane, axis)) = self.scroll_bars.get(id).and_then(|bar| bar.target) {
                return self.press_scroll_bar(id, pane, axis, point);
            }
            let local = self.to_local(id, point);
            if self.objects[id].kind == ObjectKind::Slider
                && self.gauges.contains_key(id)
                && let Some(handle) = self.slider_handle(id, local, &pressed)
            {
                let share = self.gauges[id].share();
                if handle != local {
                    self.slide(id, share, local - handle);
                }
                return Some(Drag::Slider { id, handle, share });
            }
        }
        Some(Drag::Undecided { origin: point })
    }

    /// The grip is dragged, an arrow scrolls a step, and the track a page.
    fn press_scroll_bar(
        &mut self,
        bar: ObjectId,
        id: ObjectId,
        axis: usize,
        point: Vec2,
    ) -> Option<Drag> {
        let (parts, pane) = (&self.scroll_bars[bar], &self.panes[id]);
        let is_pressed =
            |part: Option<ObjectId>| part.is_some_and(|part| self.pointer.pressed.contains(&part));
        let start = pane.position;
        if is_pressed(parts.grip) {
            let gain =
                from_axis(axis, pane.reach()[axis] / self.grip_travel(bar)[axis].max(1.0), 0.0);
            return Some(Drag::Scroll { id, handle: self.to_local(id, point), start, gain });
        }
        let page = pane.view.size()[axis];
        let arrow_step = if pane.design.has(PaneFlag::Paged) { page } else { ARROW_STEP };
        let step = match parts.arrows.map(is_pressed) {
            [true, _] => -arrow_step,
            [_, true] => arrow_step,
            _ => page.copysign(self.to_local(parts.grip?, point)[axis]),
        };
        self.scroll_by_hand(id, self.after_step(id, from_axis(axis, step, 0.0)));
        None
    }

    pub(super) fn continue_drag(&mut self, point: Vec2) {
        match self.pointer.drag {
            Some(Drag::Undecided { origin }) if origin.distance(point) >= DRAG_THRESHOLD => {
                if let Some(drag) = self.pane_drag(origin, point) {
                    self.unpress();
                    self.pointer.drag = Some(drag);
                    self.continue_drag(point);
                }
            }
            Some(Drag::Slider { id, handle, share }) => {
                let drag = self.to_local(id, point) - handle;
                // A click on the grip leaves the value exactly as it is.
                if drag != Vec2::ZERO || self.gauges[id].share() != share {
                    self.slide(id, share, drag);
                }
            }
            Some(Drag::Scroll { id, handle, start, gain }) => {
                self.scroll_by_hand(id, start + (self.to_local(id, point) - handle) * gain);
            }
            _ => {}
        }
    }

    /// The innermost pressed pane that can scroll the way that the pointer has mostly gone.
    fn pane_drag(&self, origin: Vec2, point: Vec2) -> Option<Drag> {
        self.pointer.pressed.iter().find_map(|&id| {
            let pane = self.panes.get(id).filter(|pane| !pane.design.has(PaneFlag::NoDragging))?;
            let handle = self.to_local(id, origin);
            let axis = (self.to_local(id, point) - handle).abs().max_position();
            let drag = Drag::Scroll { id, handle, start: pane.position, gain: Vec2::NEG_ONE };
            (pane.reach()[axis] > 0.0).then_some(drag)
        })
    }

    pub(super) fn end_drag(&mut self) {
        if let Some(Drag::Scroll { id, start, .. }) = self.pointer.drag.take()
            && self.snap(id, start)
        {
            self.report(Event::Scrolled(id));
        }
    }

    /// Scrolls the innermost pane under the pointer that can still go that way.
    pub(super) fn turn_wheel(&mut self, notches: Vec2) {
        for id in self.pointer.hovered.clone() {
            let Some(pane) = self.panes.get(id).filter(|_| notches.is_finite()) else { continue };
            let reach = pane.reach();
            // Most wheels turn one way only, which then serves a pane that scrolls sideways.
            let mut notches =
                if reach.y == 0.0 { Vec2::X * notches.element_sum() } else { notches };
            if (pane.position + notches).clamp(Vec2::ZERO, reach) == pane.position {
                continue;
            }
            let is_paged = pane.design.has(PaneFlag::Paged);
            if is_paged || pane.design.has(PaneFlag::SnapsToItems) {
                let turned = self.pointer.wheel + notches;
                (notches, self.pointer.wheel) = (turned.trunc(), turned.fract());
            }
            let view = pane.view.size();
            let position = match is_paged {
                true => ((pane.position / view).round() + notches) * view,
                false => self.after_step(id, notches * NOTCH_STEP),
            };
            return self.scroll_by_hand(id, position);
        }
    }

    fn scroll_by_hand(&mut self, id: ObjectId, position: Vec2) {
        if position.is_finite() && self.scroll_to(id, position) {
            self.report(Event::Scrolled(id));
        }
    }
}
